"""Work that goes on while the app runs, and must outlive its own faults."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def logging_faults(job: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception("%s failed", job)


@contextmanager
def repeating(job: str, seconds: float, work: Callable[[], float | None]) -> Iterator[None]:
    """Rest, then work, on a thread. `work` may return a longer rest."""
    stop = threading.Event()

    def run() -> None:
        rest = seconds
        while not stop.wait(rest):
            with logging_faults(job):
                rest = max(seconds, work() or 0)

    thread = threading.Thread(target=run, name=job, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
