"""One class in one file, to open on another computer beside the classes that are there.

The file is a store of its own, so the migrations keep it readable in later releases.
"""

import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import IO, Any

from sqlalchemy import Table, and_
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, insert, select

from turing.classroom.people import codes
from turing.classroom.people.classes import MAX_CLASS_NAME, after_all
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.backup import check_and_migrate, scratch_file
from turing.classroom.records.copies import connect
from turing.game.moves import Refused
from turing.store.columns import is_under, owners, schema, table_of, under
from turing.store.database import Store
from turing.store.tables import ClassKind, ClassRow, GameRow, StudentRow
from turing.store.upgrade import USED_IDS

Rows = dict[Table, list[dict[str, Any]]]
Renumber = Callable[[str, int], int]
"""From a table's name and an id to the id that takes its place."""

NOT_ONE_CLASS = "That file does not hold one class. If it is a backup, restore it instead."


def save_class(teacher: Teacher) -> bytes:
    teacher.require_own_computer()
    school = teacher.school
    if school.live_rounds(teacher.school_class.id):
        raise Refused("A round is being played. Save the class after its reveal.")
    with school.store.read() as session:
        rows = rows_of_class(session, teacher.class_id)
    with scratch_file(school) as path:
        with closing(Store(path)) as file, file.write() as session:
            add_rows(session, rows)
        with connect(path) as saved:
            saved.execute("PRAGMA journal_mode=DELETE")
        return path.read_bytes()


def open_class_file(teacher: Teacher, file: IO[bytes]) -> None:
    """Adds the class, and changes no other: not even an earlier copy of it."""
    teacher.require_own_computer()
    school = teacher.school
    with scratch_file(school) as path:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        try:
            check_and_migrate(path, school.store.path)
        except Refused as refusal:
            raise Refused(str(refusal).replace("backup", "class file")) from refusal
        with closing(Store(path)) as store, store.read() as session:
            found = session.exec(select(ClassRow.id).where(ClassRow.kind != ClassKind.ALONE)).all()
            if len(found) != 1:
                raise Refused(NOT_ONE_CLASS)
            rows = rows_of_class(session, found[0])
    try:
        with teacher.writing() as session:
            make_room(session, rows, school.clock())
            add_rows(session, rows)
    except IntegrityError as error:
        raise Refused("That class file is damaged. Nothing was changed.") from error


def rows_of_class(session: Session, class_id: int) -> Rows:
    """All that the class owns, and the shared bots and games that it has played with."""
    top, run = table_of(ClassRow), session.connection().execute
    rows: Rows = {table: [] for table in schema().sorted_tables}
    wanted: dict[str, set[int]] = {table.name: set() for table in rows}

    def note(table: str, id: int) -> int:
        wanted[table].add(id)
        return id

    def take(table: Table, where: Any) -> None:
        found = [dict(row) for row in run(table.select().where(where)).mappings()]
        rows[table] += [renumbered(table, row, note) for row in found]

    for table in rows:
        if is_under(table, top):
            take(table, under(table, top, [class_id]))
    for table in (table for table in rows if "id" in table.c):
        if missing := wanted[table.name] - {row["id"] for row in rows[table]}:
            # Only what nobody owns, so that another class's rows can never come along.
            unowned = (column.is_(None) for column, _ in owners(table))
            if table is not top:
                take(table, and_(table.c.id.in_(missing), *unowned))
    for game in rows[table_of(GameRow)]:
        game["class_id"] = class_id
    return rows


def make_room(session: Session, rows: Rows, now: float) -> None:
    """Give the rows ids and codes that this computer has not used."""
    used = {row.name: row.seq for row in session.connection().exec_driver_sql(USED_IDS)}
    shifts = {}
    for table, found in rows.items():
        if found and "id" in table.c:
            least = used.get(table.name, 0) + 1 - min(row["id"] for row in found)
            # Even, because tests and tasks are shared out by odd and even ids.
            shifts[table.name] = least + least % 2
    for table, found in rows.items():
        found[:] = [renumbered(table, row, lambda t, id: id + shifts.get(t, 0)) for row in found]
    [school_class] = rows[table_of(ClassRow)]
    school_class["opened_at"] = after_all(session, now)
    if school_class["name"] in session.exec(select(ClassRow.name)).all():
        school_class["name"] = f"{school_class['name'][: MAX_CLASS_NAME - 7]} (copy)"
    for kind, column, length in (
        (ClassRow, col(ClassRow.code), codes.CLASS_CODE),
        (StudentRow, col(StudentRow.return_code), codes.RETURN_CODE),
    ):
        taken, name = set(session.exec(select(column))), str(column).rpartition(".")[2]
        for row in rows[table_of(kind)]:
            if row[name] in taken:
                row[name] = codes.unused_code(session, column, length)


def add_rows(session: Session, rows: Rows) -> None:
    for table, found in rows.items():
        if found:
            session.exec(insert(table), params=found)


def renumbered(table: Table, row: dict[str, Any], new: Renumber) -> dict[str, Any]:
    changed = dict(row)
    for column in table.c:
        if (value := row[column.name]) is None:
            continue
        if column.name == "id":
            changed["id"] = new(table.name, value)
        for key in column.foreign_keys:
            changed[column.name] = new(key.column.table.name, value)
        if ids := column.info.get("ids"):
            changed[column.name] = with_new_ids(value, ids, new)
    return changed


def with_new_ids(value: Any, ids: Mapping[str, str], new: Renumber) -> Any:
    if isinstance(value, dict):
        return {key: with_new_ids(inner, ids, new) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_new_ids(inner, ids, new) for inner in value]
    if isinstance(value, int) and value and "" in ids:
        return new(ids[""], value)
    if isinstance(value, str) and (found := re.fullmatch(r"(\D+)(\d{1,15})(\D.*|)", value)):
        before, id, after = found.groups()
        return f"{before}{new(ids[before], int(id))}{after}" if before in ids else value
    return value
