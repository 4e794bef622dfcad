"""Text that the filter keeps for the teacher."""

from dataclasses import asdict

from sqlmodel import Session, select

from turing.classroom.filter import Ruling
from turing.classroom.people.devices import digest
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.tables import HeldRow


class HeldBack(Refused):
    """The filter stopped a text. The gate stores `record` for the teacher."""

    def __init__(self, explanation: str, record: HeldRow) -> None:
        super().__init__(explanation)
        self.record = record


def held_row(
    school: School,
    student_id: int,
    text: str,
    ruling: Ruling,
    ticket: str = "",
    seat_id: int | None = None,
) -> HeldRow:
    """With no ticket, a repeat within the hour is one record. Erasing does not look in tickets."""
    now = school.clock()
    ticket = ticket or f"{digest(ascii(text))[:16]} {now // 3600}"
    return HeldRow(
        student_id=student_id, seat_id=seat_id, ticket=ticket, text=text, at=now, **asdict(ruling)
    )


def keep_for_teacher(session: Session, record: HeldRow) -> None:
    same = select(HeldRow).filter_by(student_id=record.student_id, ticket=record.ticket)
    if not session.exec(same).first():
        session.add(record)
