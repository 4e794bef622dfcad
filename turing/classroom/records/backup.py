"""Saving the whole store as one file, and putting such a file back."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from sqlalchemy.exc import DatabaseError

from turing.classroom.people.teacher import Teacher
from turing.classroom.records.copies import (
    RESTORED_PREFIX,
    after_deleting,
    before_restores,
    connect,
    copy_store,
    delete_files,
    is_damaged,
)
from turing.classroom.school import School
from turing.errors import Problem
from turing.game.moves import Refused
from turing.store.database import Store

MAX_MEGABYTES = 1000
SCRATCH_PREFIX = "scratch-"

NOT_A_BACKUP = "That file is not a Turing Classroom backup, or it is damaged. Nothing was changed."
TOO_NEW = (
    "That backup is from a newer Turing Classroom. Install the latest version, then try again. "
    "Nothing was changed."
)

# Who is the teacher belongs to this computer, not to the backup. So do its own settings, and ids
# that it has used stay used.
KEEP_OURS = """
    DELETE FROM main.sign_in;
    UPDATE main.device SET teacher = 0;
    DELETE FROM main.device WHERE student_id IS NULL;
    INSERT INTO main.device (digest, teacher, teacher_until)
        SELECT digest, 1, teacher_until FROM ours.device WHERE teacher
        ON CONFLICT (digest) DO UPDATE SET teacher = 1, teacher_until = excluded.teacher_until;
    REPLACE INTO main.setting (name, value) SELECT name, value FROM ours.setting;
    CREATE TEMP TABLE used AS SELECT name, max(seq) FROM (
        SELECT * FROM main.sqlite_sequence UNION ALL SELECT * FROM ours.sqlite_sequence
    ) GROUP BY name;
    DELETE FROM main.sqlite_sequence;
    INSERT INTO main.sqlite_sequence SELECT * FROM used;
"""
LAYOUT = """
    SELECT item.type, item.name, field.name
    FROM sqlite_master AS item LEFT JOIN pragma_table_info(item.name) AS field
    WHERE item.name NOT LIKE 'sqlite%'
"""


@contextmanager
def scratch_file(school: School) -> Iterator[Path]:
    """In the data folder, which other users of this computer cannot read."""
    try:
        with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=school.store.path.parent) as folder:
            yield Path(folder) / "backup.db"
    except (OSError, sqlite3.Error) as error:
        raise Problem(
            f"This computer could not copy the records: {error}. Check that its disk has space."
        ) from error


def make_backup(teacher: Teacher) -> bytes:
    teacher.require_own_computer()
    with scratch_file(teacher.school) as path:
        copy_store(teacher.school.store.path, path)
        if is_damaged(path):
            raise Problem(
                "The records are damaged, so a backup of them could not be restored. "
                "Restart the app, and it goes back to its recent copy."
            )
        with connect(path) as backup:
            backup.execute("PRAGMA journal_mode=DELETE")
        return path.read_bytes()


def restore(teacher: Teacher, backup: IO[bytes]) -> None:
    """Replace every class with the backup's, and keep a copy of what was there."""
    teacher.require_own_computer()
    school = teacher.school
    ours = school.store.path
    with scratch_file(school) as path:
        with path.open("wb") as file:
            shutil.copyfileobj(backup, file)
        check_and_migrate(path, ours)
        with school.store.lock:
            if school.live_rounds():
                raise Refused("A round is being played. Restore after its reveal.")
            with connect(path) as incoming:
                incoming.execute("ATTACH ? AS ours", [str(ours)])
                incoming.executescript(KEEP_OURS)
            copy_store(ours, replaced := path.with_name("replaced.db"))
            replaced.rename(unused_copy_path(school))
            copy_store(path, ours)
            school.scrub()
    after_deleting(school.store)


def check_and_migrate(path: Path, ours: Path) -> None:
    try:
        with connect(path) as backup:
            versions = backup.execute("SELECT version_num FROM alembic_version").fetchall()
            # Other programs have an alembic_version too, but no students with return codes.
            backup.execute("SELECT return_code FROM student LIMIT 1").fetchall()
            if len(versions) != 1 or backup.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise Refused(NOT_A_BACKUP)
        try:
            Store(path).close()
        except Problem as problem:
            damaged = isinstance(problem.__cause__, DatabaseError)
            raise Refused(NOT_A_BACKUP if damaged else TOO_NEW) from problem
        with connect(path) as backup, connect(ours) as live:
            differs = set(backup.execute(LAYOUT)) != set(live.execute(LAYOUT))
            if differs or backup.execute("PRAGMA foreign_key_check").fetchall():
                raise Refused(NOT_A_BACKUP)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Refused(NOT_A_BACKUP) from error


def made_at(copy: Path) -> int:
    return int(copy.stem.removeprefix(RESTORED_PREFIX))


def unused_copy_path(school: School) -> Path:
    at = max([int(school.clock()), *(made_at(copy) + 1 for copy in before_restores(school))])
    return school.store.path.with_name(f"{RESTORED_PREFIX}{at:010}.db")


def kept_copies(teacher: Teacher) -> list[int]:
    """When each was made, newest first."""
    return [made_at(copy) for copy in reversed(before_restores(teacher.school))]


def restore_copy(teacher: Teacher, at: int) -> None:
    copy = next((copy for copy in before_restores(teacher.school) if made_at(copy) == at), None)
    if not copy:
        raise Refused("That copy has been deleted.")
    with teacher.school.store.lock, copy.open("rb") as file:
        restore(teacher, file)


def delete_copies(teacher: Teacher) -> None:
    teacher.require_own_computer()
    delete_files(teacher.school.store, f"{RESTORED_PREFIX}*")


def clear_scratch(school: School) -> None:
    """Remove what a crash in the middle of a backup or a restore left behind."""
    for folder in school.store.path.parent.glob(f"{SCRATCH_PREFIX}*"):
        shutil.rmtree(folder, ignore_errors=True)
