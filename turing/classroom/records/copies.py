"""Copies of the store: a recent one to go back to, and what a restore replaced."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy.exc import NoResultFound
from sqlmodel import Session

from turing.classroom.jobs import repeating
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.errors import Problem
from turing.game.moves import Refused
from turing.store.database import Store
from turing.store.tables import ClassRow

RECENT, RESTORED_PREFIX, DAMAGED_PREFIX = "recent-copy.db", "before-restore-", "damaged-"
COPY_SECONDS = 60


def connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=10, isolation_level=None))


def copy_store(source: Path, target: Path) -> None:
    """All or nothing, and with the commits that copying the file itself would miss."""
    with connect(source) as reading, connect(target) as writing:
        reading.backup(writing)


def is_damaged(path: Path) -> bool:
    """SQLite takes an empty file for a new store, and finds a bad page only on reading it."""
    if not path.stat().st_size:
        return True
    try:
        with connect(path) as store:
            return bool(store.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.OperationalError:
        return False  # Such as a full disk, which says nothing of the file.
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return True


def recover_if_damaged(path: Path) -> str:
    """Before the store is opened. Returns what to tell the teacher, if anything."""
    if not path.exists() or not is_damaged(path):
        return ""
    recent = path.with_name(RECENT)
    if not recent.exists() or is_damaged(recent):
        raise Problem(
            f"The records in {path} are damaged, and there is no copy of them. Move that file "
            "aside and start again. Then restore a backup, under Settings."
        )
    aside = f"{DAMAGED_PREFIX}{datetime.now():%Y-%m-%d-%H%M%S}.db"
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            path.with_name(path.name + ending).replace(path.with_name(aside + ending))
    made = datetime.fromtimestamp(recent.stat().st_mtime)
    recent.replace(path)
    return (
        f"The records were damaged, so the app went back to its copy of {made:%d %b, %H:%M}. "
        f"The damaged file is kept as {aside} until you next delete or hide anything."
    )


def renew_copy(store: Store) -> None:
    """Only a sound copy takes the last one's place."""
    fresh = store.path.with_name(f"{RECENT}.part")
    try:
        with store.copying:
            copy_store(store.path, fresh)
            if is_damaged(fresh):
                raise sqlite3.DatabaseError("they are damaged")
            fresh.replace(store.path.with_name(RECENT))
    except (OSError, sqlite3.Error) as error:
        fresh.unlink(missing_ok=True)
        store.trouble = (
            f"This computer could not copy its records ({error}). "
            "Check that its disk has room, then restart the app."
        )


@contextmanager
def keeping_a_copy(school: School) -> Iterator[None]:
    """Between rounds, whenever the records have changed. A big store is copied less often."""
    store, copied = school.store, -1

    def work() -> float:
        nonlocal copied
        if copied == store.revisions.latest or school.is_chatting():
            return 0
        copied = store.revisions.latest
        renew_copy(store)
        return store.path.stat().st_size / 100_000

    with repeating("The recent copy", COPY_SECONDS, work):
        yield
    if copied != store.revisions.latest:
        renew_copy(store)


def before_restores(school: School) -> list[Path]:
    """Oldest first."""
    return sorted(school.store.path.parent.glob(f"{RESTORED_PREFIX}{'[0-9]' * 10}.db"))


def delete_files(store: Store, *patterns: str) -> None:
    try:
        for pattern in patterns:
            for path in store.path.parent.glob(pattern):
                path.unlink()
    except OSError as error:
        raise Problem(
            f"Cannot delete {error.filename}: {error.strerror}. Close any program that has it open."
        ) from error


def after_deleting(store: Store) -> None:
    """The recent copy starts afresh, and a damaged file cannot be searched, so it goes."""
    with store.copying:
        had_copy = store.path.with_name(RECENT).exists()
        delete_files(store, f"{RECENT}*", f"{DAMAGED_PREFIX}*")
        if had_copy:
            renew_copy(store)


def wipe(teacher: Teacher, change: Callable[[Session], object]) -> None:
    """Make a change that takes text out, in the store and in each copy that has the class."""
    school, ours = teacher.school, teacher.school_class
    with teacher.writing() as session:
        change(session)
    school.scrub()
    with school.store.copying:
        delete_files(school.store, f"{DAMAGED_PREFIX}*")
        for path in [*before_restores(school), *school.store.path.parent.glob(RECENT)]:
            # A copy from before the text was written does not have it.
            with (
                closing(Store(path)) as copy,
                suppress(Refused, NoResultFound),
                copy.write() as session,
            ):
                if session.get_one(ClassRow, ours.id).created_at == ours.created_at:
                    change(session)
