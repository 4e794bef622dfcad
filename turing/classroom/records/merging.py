"""Making one student of two. No table is named: store/columns.py says what is a student's."""

from typing import Any

from sqlalchemy import Column, RowMapping, Table, UniqueConstraint
from sqlmodel import Session, delete, update

from turing.classroom.people.class_list import student_in
from turing.classroom.people.teacher import Teacher
from turing.game.moves import Refused
from turing.store.columns import never_masked, schema, table_of
from turing.store.tables import Standing, StudentRow


def merge_students(teacher: Teacher, keeper_id: int, double_id: int) -> None:
    """The keeper's name and login card stay. The double's work and devices become theirs."""
    school = teacher.school
    with teacher.writing() as session:
        keeper, double = (student_in(teacher, session, id) for id in (keeper_id, double_id))
        if keeper is double or keeper.simulated or double.simulated:
            raise Refused("Choose two different students, who are both real.")
        if school.is_playing(keeper) or school.is_playing(double):
            raise Refused("A round is being played. Merge after its reveal.")
        keeper.former_names = [*keeper.former_names, double.name, *double.former_names]
        for column in naming_a_student():
            hand_over(session, column, double_id, keeper_id)
        keeper.seen_at = max(keeper.seen_at, double.seen_at)
        keeper.table = keeper.table or double.table
        for flag in ("muted", "extra_time", "suggestions"):
            setattr(keeper, flag, getattr(keeper, flag) or getattr(double, flag))
        if keeper.standing is Standing.PENDING:
            keeper.standing = double.standing
        session.delete(double)


def naming_a_student() -> list[Column[Any]]:
    keys = (key for table in schema().sorted_tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.references(table_of(StudentRow))]


def hand_over(session: Session, column: Column[Any], double_id: int, keeper_id: int) -> None:
    table, run = column.table, session.connection().execute
    moved = update(table).prefix_with("OR IGNORE").values({column: keeper_id})
    session.exec(moved.where(column == double_id))
    # What is left is work that both have done, of which a student can have only one.
    for theirs in run(table.select().where(column == double_id)).mappings().all():
        for rest in unique_with(column):
            same = [column == keeper_id, *(other == theirs[other] for other in rest)]
            if ours := run(table.select().where(*same)).mappings().first():
                session.exec(update(table).where(*same).values(combined(table, ours, theirs)))
    session.exec(delete(table).where(column == double_id))


def unique_with(column: Column[Any]) -> list[list[Column[Any]]]:
    rules = (rule for rule in column.table.constraints if isinstance(rule, UniqueConstraint))
    having = (rule for rule in rules if rule.contains_column(column))
    return [[other for other in rule.columns if other is not column] for rule in having]


def combined(table: Table, ours: RowMapping, theirs: RowMapping) -> dict[str, Any]:
    """The earlier row, whose first tries came first. It gains the later one's writing."""
    first, later = sorted((ours, theirs), key=lambda row: row.get("id", 0))
    values = {}
    for column in table.c:
        if column.primary_key or column.foreign_keys:
            continue
        value, text = first[column], column.info.get("text")
        if text and text.masking is not never_masked and isinstance(value, str):
            value = "\n".join(dict.fromkeys(filter(None, (value, later[column]))))
        elif value in (None, "", []) or (column.info.get("lasting") and not value):
            value = later[column]
        elif any((t := c.info.get("text")) and t.expires == column.name for c in table.c):
            value = max(value, later[column])
        values[column.name] = value
    return values
