"""Text that the filter keeps for the teacher's inbox."""

import logging
from contextlib import suppress
from typing import Any

from sqlmodel import Session, select

from turing.classroom.filter import Ruling
from turing.classroom.people.devices import digest
from turing.classroom.school import Memory, School
from turing.errors import Problem
from turing.game.moves import Refused
from turing.store.tables import ClassRow, HeldRow, SeatRow, StudentRow


class HeldBack(Refused):
    """The filter stopped a text. The gate stores `record` for the teacher."""

    def __init__(self, explanation: str, record: HeldRow) -> None:
        super().__init__(explanation)
        self.record = record


class Unsaved(Memory):
    """Signs of distress that the store could not take, as on a full disk."""

    def __init__(self, school: School) -> None:
        self.school = school
        self.rows: dict[tuple[int | None, str], HeldRow] = {}

    def forget(self) -> None:
        """Only what has lost its owner: hiding some other line must not silence an alert."""
        with self.school.store.read() as session:
            for key, row in list(self.rows.items()):
                owners = (
                    (ClassRow, row.class_id),
                    (StudentRow, row.student_id),
                    (SeatRow, row.seat_id),
                )
                if any(id and not session.get(table, id) for table, id in owners):
                    del self.rows[key]


def held_row(
    school: School,
    student_id: int | None,
    text: str,
    ruling: Ruling,
    ticket: str = "",
    **where: Any,
) -> HeldRow:
    """With no ticket, a repeat within the hour is one record. Erasing does not look in tickets."""
    now = school.clock()
    if student_id:
        where["class_id"] = school.student(student_id).class_id
    return HeldRow(
        student_id=student_id,
        ticket=ticket or f"{digest(ascii(text))[:16]} {now // 3600}",
        text=text,
        at=now,
        action=ruling.action,
        reason=ruling.reason,
        # A story's quotes the story, and only the text column is erased.
        explanation="" if ruling.sentence else ruling.explanation,
        incident=ruling.action == "flag",
        **where,
    )


def keep_for_teacher(session: Session, record: HeldRow) -> None:
    same = select(HeldRow).filter_by(student_id=record.student_id, ticket=record.ticket)
    if not (known := session.exec(same).first()):
        session.add(HeldRow(**record.model_dump()))
    elif record.action in ("flag", "hold") and known.action == record.action:
        # Said again after the teacher has dealt with it, so it needs them again.
        known.read &= bool(record.seat_id)


def tell_teacher(school: School, record: HeldRow) -> None:
    """Never fails: the student has been promised that the teacher knows."""
    try:
        with school.store.write() as session:
            keep_for_teacher(session, record)
    except Problem as problem:
        logging.getLogger(__name__).error("An alert could not be saved: %s", problem)
        if record.action == "flag":
            school.memory(Unsaved).rows[record.student_id, record.ticket] = record


def save_unsaved(school: School) -> None:
    rows = school.memory(Unsaved).rows
    with suppress(Problem):
        for key, record in list(rows.items()):
            with school.store.write() as session:
                keep_for_teacher(session, record)
            rows.pop(key, None)
