"""Opening the data folder and starting what runs in the background."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import FileLock, Timeout

from turing.classroom.filter import warm_up
from turing.classroom.hosting.clock import SteadyClock
from turing.classroom.jobs import repeating
from turing.classroom.play.controls import make_up_for_sleep
from turing.classroom.play.runner import Runner
from turing.classroom.records import copies
from turing.classroom.records.retention import deleting_expired
from turing.classroom.school import School
from turing.classroom.screen.switchboard import Switchboard
from turing.errors import Problem
from turing.llm.models import Models
from turing.store.database import Store

STORE_FILE = "classroom.db"
LOG_FILE = "errors.log"


class AlreadyRunning(Problem):
    pass


@contextmanager
def owning(folder: Path) -> Iterator[None]:
    """Be the only app on this folder: a second one would play every bot twice."""
    lock = FileLock(folder / "app.lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise AlreadyRunning("Turing Classroom is already running on this computer.") from error
    except OSError as error:
        raise Problem(
            f"Cannot write to {folder}: {error.strerror}. Set TURING_HOME to a folder of your own."
        ) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    handler = RotatingFileHandler(folder / LOG_FILE, "a", 1_000_000, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    logging.getLogger("turing").addHandler(handler)
    with closing(handler):
        yield
        logging.getLogger("turing").removeHandler(handler)


@contextmanager
def reading_school(folder: Path) -> Iterator[School]:
    """For a command that only reads, whether or not the app is running."""
    if not (folder / STORE_FILE).is_file():
        raise Problem(f"There are no classes in {folder} yet.")
    with closing(Store(folder / STORE_FILE)) as store:
        yield School(store, clock=SteadyClock(folder))


@contextmanager
def open_school(folder: Path) -> Iterator[School]:
    with owning(folder), logging_to(folder):
        trouble = copies.recover_if_damaged(folder / STORE_FILE)
        with closing(Store(folder / STORE_FILE)) as store, Models(folder) as models:
            threading.Thread(target=warm_up, name="filter warm-up", daemon=True).start()
            school = School(store, models, clock := SteadyClock(folder), awake_at=clock.last_awake)
            store.trouble = trouble
            make_up_for_sleep(school, shortest=0)
            switchboard = school.memory(Switchboard)
            with (
                repeating("Noting the time", 1, clock.note_awake),
                deleting_expired(school),
                copies.keeping_a_copy(school),
                Runner(school, switchboard.bots_moves).running(),
                switchboard.running(),
            ):
                yield school
