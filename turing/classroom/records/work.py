"""Students' work as tables. No feature is named: store/columns.py says what is a student's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from random import SystemRandom
from typing import Any

from sqlalchemy import Column, ColumnElement, Table
from sqlmodel import Session, SQLModel, select

from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.people.class_list import student_in
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.export_tables import Record, local_time
from turing.classroom.school import School
from turing.folders import feature_modules
from turing.store.columns import is_under, masked, owners, schema, table_of, under
from turing.store.queries import students_of
from turing.store.tables import AnswerRow, ClassRow, DeviceRow, GameRow, SeatRow, StudentRow

NO_RECORD = ("id", "ticket", "seed", "lobby_seed", "return_code", "marked_version")
"""Secrets, and numbers that mean nothing outside the store."""


@dataclass(frozen=True)
class StudentRecord:
    student: StudentRow
    tables: dict[str, list[Record]]


def student_of(table: Table) -> ColumnElement[int] | None:
    """Whose a row is: the student that it names, or else the one that its owner does."""
    students = table_of(StudentRow)
    if table is students:
        return table.c.id
    for column in table.c:
        if column.references(students.c.id):
            return column
    for column, owner in owners(table):
        if (theirs := student_of(owner)) is not None:
            return select(theirs).where(owner.c.id == column).scalar_subquery()
    return None


def work_tables() -> list[Table]:
    """Every table of a feature's in which a row can be a student's."""
    kinds = [
        kind
        for module in feature_modules("tables")
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, SQLModel)
        if kind.__module__ == module.__name__
    ]
    return [table for table in map(table_of, kinds) if is_under(table, table_of(StudentRow))]


def shown_columns(table: Table) -> list[Column[Any]]:
    return [c for c in table.c if not c.foreign_keys and c.name not in NO_RECORD]


def work_columns() -> dict[str, list[str]]:
    return {
        f"work_{table.name}": ["student", *(column.name for column in shown_columns(table))]
        for table in work_tables()
    }


def class_work(school: School, class_id: int, names: bool) -> dict[str, list[Record]]:
    """With no names, a class may be given the export, and may know who S12 is from the chats.

    So the work then has no writing and no times, and goes by numbers that are drawn for it alone.
    """
    rules, tables = filter_of(school, class_id), {}
    with school.store.read() as session:
        students = list(students_of(session, class_id))
        SystemRandom().shuffle(students)
        called = {s.id: s.name if names else f"W{n}" for n, s in enumerate(students, 1)}
        for table in work_tables():
            ours = under(table, table_of(ClassRow), [class_id])
            records = [
                {"student": called.get(student_id, ""), **record}
                for student_id, record in records_in(session, table, ours, rules if names else None)
            ]
            tables[f"work_{table.name}"] = sorted(records, key=lambda record: record["student"])
    return tables


def student_record(teacher: Teacher, student_id: int, safety: bool) -> StudentRecord:
    """All that is stored of one student. What they wrote in distress comes only with `safety`."""
    teacher.require_own_computer()
    school, tables = teacher.school, {}
    plain = [*work_tables(), table_of(StudentRow), table_of(AnswerRow), table_of(GameRow)]
    with school.store.read() as session:
        student = student_in(teacher, session, student_id)
        session.expunge(student)
        rules = filter_of(school, teacher.class_id)
        own = {student.name, *student.former_names}
        rules = replace(rules, names=tuple(name for name in rules.names if name not in own))
        for table in schema().sorted_tables:
            if (theirs := student_of(table)) is None or table is table_of(DeviceRow):
                continue
            in_games = is_under(table, table_of(SeatRow)) and not is_under(table, table_of(student))
            if safety or in_games or table in plain:
                found = records_in(session, table, theirs == student_id, rules, safety)
                tables[table.name] = [record for _, record in found]
    return StudentRecord(student, {name: records for name, records in tables.items() if records})


def records_in(
    session: Session,
    table: Table,
    where: ColumnElement[bool],
    rules: ClassFilter | None,
    safety: bool = False,
) -> Iterator[tuple[int, Record]]:
    """Each with its student's id. With no `rules`, text and times are left empty."""

    def exported(column: Column[Any], value: Any) -> Any:
        if text := column.info.get("text"):
            if not rules:
                return ""
            is_writing = isinstance(value, str) and value and text.masking is masked
            if is_writing and not safety and not rules.shown(value, place="private"):
                return "[withheld: see Safety]"
            return text.masking(value, rules.masked)
        if column.name == "at" or column.name.endswith("_at"):
            return local_time(value) if rules and value else ""
        return value.value if isinstance(value, Enum) else value

    columns, whose = shown_columns(table), student_of(table)
    assert whose is not None
    asked = table.select().with_only_columns(whose.label("whose"), *columns).where(where)
    for student_id, *values in session.connection().execute(asked.order_by(*table.primary_key)):
        pairs = zip(columns, values, strict=True)
        yield student_id, {column.name: exported(column, value) for column, value in pairs}
