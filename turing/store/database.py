"""Opening the store, writing to it one at a time, and remembering reads until they change."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

from sqlalchemy import URL, event
from sqlalchemy.exc import DatabaseError, IntegrityError
from sqlmodel import Session, create_engine

from turing.errors import Problem
from turing.store.revisions import Read, Revisions, Writing, needs_of, overhearing
from turing.store.upgrade import upgrade

T = TypeVar("T")
Keys = TypeVarTuple("Keys")
KEEP_SECONDS, MOST_READS = 120, 10_000
CHECK_READS = "TURING_CHECK_READS"
"""With this variable set, as in the tests, each remembered read is compared with a fresh one."""


class Slot:
    read: Read | None = None
    is_wanted = True
    checked_at = -1
    """The revision at which it was last compared with a fresh read."""


class Store:
    def __init__(self, path: Path) -> None:
        # The driver's own transactions begin too late to guard a check followed by a write.
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"isolation_level": None, "timeout": 10},
            max_overflow=-1,
            hide_parameters=True,  # Errors go to a log, which deleting does not reach.
        )
        event.listen(self.engine, "connect", set_pragmas)
        self.lock = threading.RLock()
        self.path = path
        self.copying = threading.RLock()
        self.trouble = ""
        """What last went wrong with the file, until the teacher has read it."""
        self.revisions = Revisions()
        self.remembered: dict[tuple[object, ...], Slot] = {}
        self.tidied_at = time.monotonic()
        self.checks_reads = bool(os.environ.get(CHECK_READS))
        try:
            upgrade(self.engine)
        except DatabaseError as error:
            raise Problem(
                f"Cannot open {path}: {error.orig}. Check that the folder is on this computer, "
                "can be written to and has space. If the file is damaged, move the folder aside."
            ) from error

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session that sees the store as it was at one moment."""
        with self.noting_trouble("read"), Session(self.engine) as session:
            session.connection().exec_driver_sql("BEGIN")
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A session whose changes are on disk, all or none, when the block ends."""
        with (
            self.lock,
            self.noting_trouble("save"),
            Writing(self.engine, expire_on_commit=False) as session,
        ):
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session
            session.commit()
            self.revisions.advance(session.changes)

    @contextmanager
    def noting_trouble(self, verb: str) -> Iterator[None]:
        """SQLite's own words are for the teacher. A broken constraint is our fault, not trouble."""
        try:
            yield
        except IntegrityError:
            raise
        except DatabaseError as error:
            full = "full" in str(error.orig) or "I/O" in str(error.orig)
            advice = "Make room on its disk." if full else "Restart the app, which checks them."
            self.trouble = f"This computer could not {verb} its records ({error.orig}). {advice}"
            raise Problem(
                f"The teacher's computer could not {verb} this. Try again soon."
            ) from error

    def recall(self, query: Callable[[Session, *Keys], T], *keys: *Keys) -> T:
        """query(session, *keys), from memory unless a write has changed what it read.

        This keeps SQL out of polls. It is sound because one process owns the data folder.
        """
        slot = self.remembered.get((query, keys)) or self.new_slot((query, keys))
        read, slot.is_wanted = slot.read, True
        if not read or not self.revisions.is_fresh(read):
            revision = self.revisions.latest
            with self.read() as session, overhearing(session) as cells:
                value = query(session, *keys)
            read = slot.read = Read(value, revision, needs_of(query, keys, cells))
        elif self.checks_reads and slot.checked_at != self.revisions.latest:
            self.check(slot, lambda session: query(session, *keys))
        return cast(T, read.value)

    def new_slot(self, key: tuple[object, ...]) -> Slot:
        """Old rounds are not kept for ever: reads go when nobody has wanted them for a while."""
        if time.monotonic() > self.tidied_at + KEEP_SECONDS or len(self.remembered) > MOST_READS:
            self.tidied_at = time.monotonic()
            for old, slot in self.remembered.copy().items():
                if not slot.is_wanted:
                    self.remembered.pop(old, None)
                slot.is_wanted = False
        return self.remembered.setdefault(key, Slot())

    def check(self, slot: Slot, query: Callable[[Session], object]) -> None:
        if self.lock.acquire(blocking=False):  # In the middle of a write, the two may differ.
            try:
                if (read := slot.read) and self.revisions.is_fresh(read):
                    with self.read() as session:
                        assert read.value == query(session), "A remembered read has changed."
                    slot.checked_at = self.revisions.latest
            finally:
                self.lock.release()

    def scrub(self) -> None:
        """After deleting text, leave no copy of it in remembered reads or the write-ahead log."""
        with self.lock, self.engine.connect() as connection:
            self.revisions.start_afresh()
            self.remembered.clear()
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def insert(session: Session, row: T) -> T:
    """Add a row at once, so that it has its id and other rows can refer to it."""
    session.add(row)
    session.flush()
    return row


def set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    # FULL: an acknowledged message must outlive a flat battery as well as a crash.
    # On macOS that takes fullfsync too.
    for pragma in (
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")
