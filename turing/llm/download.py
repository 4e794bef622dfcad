"""Downloads that the teacher starts with one click, run in the background."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turing.errors import Problem
from turing.llm import ready_made
from turing.llm.choosing import named
from turing.llm.client import Client
from turing.llm.install import import_model, pull
from turing.llm.settings import DEFAULT_MODEL, FALLBACK_MODEL, full_name
from turing.llm.sources import Progress
from turing.llm.templates import WITHOUT_THINKING


@dataclass(frozen=True)
class Download:
    status: str
    fraction: float = 0.0
    """Of the step that `status` names, from 0 to 1."""
    done: bool = False
    """It has ended, well or badly."""
    error: str | None = None


class Downloader:
    def __init__(self) -> None:
        self.latest: Download | None = None
        self._lock = threading.Lock()

    def start(self, work: Callable[[Progress], None]) -> None:
        """Does nothing while another is under way."""
        with self._lock:
            if self.latest and not self.latest.done:
                return
            self.latest = Download("Starting the download")
        threading.Thread(target=self._run, args=[work], name="download", daemon=True).start()

    def _run(self, work: Callable[[Progress], None]) -> None:
        error = None
        try:
            work(self._progress)
        except Problem as problem:
            error = str(problem)
        except Exception as fault:  # The page would otherwise show a progress bar for ever.
            logging.getLogger(__name__).exception("The download failed")
            error = f"The download failed ({fault}). Try again."
        self.latest = Download("The download has ended", 1.0, done=True, error=error)

    def _progress(self, status: str, fraction: float) -> None:
        self.latest = Download(status, min(1.0, max(0.0, fraction)))


def get_model(
    wanted: str | None, clients: Sequence[Client], folder: Path, progress: Progress
) -> None:
    """With none `wanted`, the default model, or the fallback if that cannot be had.

    Raises a Problem unless every server got the very model.
    """
    name, problems = wanted or DEFAULT_MODEL, []
    for client in clients:
        try:
            install(client, name, folder, progress)
        except Problem as problem:
            problems.append(str(problem))
            try:
                if not wanted and not named(FALLBACK_MODEL, client.local_models()):
                    pull(client, FALLBACK_MODEL, progress)
                    problems.append(f"A simpler model, {FALLBACK_MODEL}, was installed instead.")
            except Problem as second:
                problems.append(str(second))
    if problems:
        raise Problem(" ".join(dict.fromkeys(problems)))
    with suppress(OSError):
        (folder / ready_made.DEFAULT_FILE.name).unlink()


def install(client: Client, name: str, folder: Path, progress: Progress) -> None:
    if full_name(name) != DEFAULT_MODEL:
        pull(client, name, progress)
    elif not named(name, client.local_models()):
        file = ready_made.fetch(ready_made.DEFAULT_FILE, folder, progress)
        import_model(client, str(file), DEFAULT_MODEL, progress, WITHOUT_THINKING)
