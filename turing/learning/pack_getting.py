"""Installing a pack from its pinned upstream source, or from a folder."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

from turing.errors import Problem
from turing.learning.pack_making import RECIPES, SCRIPT
from turing.learning.packs import ELIZA, PACKS, Pack
from turing.llm.client import certificates
from turing.llm.settings import replace_file
from turing.llm.sources import Progress
from turing.text_files import as_text

UPSTREAM = "https://raw.githubusercontent.com"
MAX_BYTES = 2_000_000
"""Of one source file. The largest is a tenth of this."""
TIMEOUT_SECONDS = 15

Read = Callable[[str], bytes]


def install(name: str, folder: Path | None = None, progress: Progress = lambda *_: None) -> None:
    """A pack that is already there stays whole if this fails."""
    pack, recipe = PACKS[name], RECIPES[name]
    status = f"{'Reading' if folder else 'Downloading'}: {pack.title}"
    sources: dict[str, str] = {}
    with reader(pack, folder) as read:
        for path in recipe.sources:
            progress(status, len(sources) / len(recipe.sources))
            sources[path] = source_text(path, read(path))
    try:
        made = recipe.make(sources)
    except (ValueError, Problem) as error:
        advice = "Check the folder." if folder else "A school's web filter may have replaced it."
        reason = str(error).rstrip(".")
        raise Problem(f"That is not the {name} pack: {reason}. {advice}") from error
    try:
        replace_file(pack.path, made.encode())
    except OSError as error:
        raise Problem(f"Could not save in {pack.path.parent}: {error.strerror}.") from error
    progress(status, 1.0)


def source_text(path: str, content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise Problem(f"{path} is over {MAX_BYTES // 10**6} MB, so it is not the pack's file.")
    return as_text(content, path)


@contextmanager
def reader(pack: Pack, folder: Path | None) -> Iterator[Read]:
    if folder:
        yield partial(read_file, pack, folder)
        return
    server = os.environ.get("TURING_PACK_SERVER", UPSTREAM).rstrip("/")
    try:
        # Unlike a chat, a download should go through the school's proxy.
        with httpx.Client(
            base_url=f"{server}/{pack.repository}/{pack.commit}",
            timeout=TIMEOUT_SECONDS,
            verify=certificates(),
        ) as client:
            yield partial(download, client)
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError) as error:
        raise Problem(
            f"{pack.title} could not be downloaded: {cause(error)}. Everything else works without "
            f"it. Try again later, or copy github.com/{pack.repository} from another computer and "
            f"run: python3 start.py data get {pack.name} --from FOLDER"
        ) from error


def cause(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"the answer was error {error.response.status_code}, so the school may block GitHub"
    if isinstance(error, httpx.HTTPError):
        return "this computer is offline, or the school blocks GitHub"
    return f"this computer's proxy or certificate settings are wrong ({error})"


def download(client: httpx.Client, path: str) -> bytes:
    content = bytearray()
    with client.stream("GET", path) as response:
        for chunk in response.raise_for_status().iter_bytes():
            content += chunk
            if len(content) > MAX_BYTES:
                break
    return bytes(content)


def read_file(pack: Pack, folder: Path, path: str) -> bytes:
    """The folder may be the repository, hold just the files, or hold one folder for each pack."""
    names = [path, Path(path).name, *([ELIZA.file] if path == SCRIPT else [])]
    places = [root / name for root in (folder / pack.name, folder) for name in names]
    found = next(filter(Path.is_file, places), None)
    if not found:
        raise Problem(
            f"{folder} has no {path}. Name the unzipped copy of github.com/{pack.repository}."
        )
    try:
        with found.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {found}: {error.strerror}.") from error


def install_all(names: Sequence[str], progress: Progress) -> None:
    def overall(done: int, status: str, fraction: float) -> None:
        progress(status, (done + fraction) / len(names))

    for done, name in enumerate(names):
        install(name, progress=partial(overall, done))
