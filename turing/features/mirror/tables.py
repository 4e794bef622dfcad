"""The Mirror lab: students' fables, and what models and judges made of people's texts."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, Session, col, select

from turing.store.tables import FRESH_IDS, Row, StudentRow


class FableRow(Row, table=True):
    __tablename__ = "fable"
    __table_args__ = (UniqueConstraint("student_id", "moral"), FRESH_IDS)
    student_id: int = Field(foreign_key="student.id")
    moral: str
    text: str
    at: float


class MirrorRow(Row, table=True):
    """A model's text or a trial. Either may echo its fable or room, so it is deleted with them."""

    __tablename__ = "mirror"
    class_id: int = Field(foreign_key="class.id", index=True)
    source: str
    fable_id: int | None = Field(default=None, foreign_key="fable.id", index=True)
    room_id: int | None = Field(default=None, foreign_key="room.id", index=True)
    student_id: int | None = Field(default=None, foreign_key="student.id", index=True)
    """The judge, if it was not a model."""
    kind: str
    """text or trial."""
    record: dict[str, Any] = Field(sa_type=JSON)
    at: float


def fables_in(session: Session, class_id: int) -> Sequence[FableRow]:
    theirs = select(FableRow).join(StudentRow).where(StudentRow.class_id == class_id)
    return session.exec(theirs.order_by(col(FableRow.id))).all()


def mirror_records(session: Session, **wanted: object) -> Sequence[tuple[str, dict[str, Any]]]:
    """Kind and record, oldest first. Too changeable to remember: a run adds one at each step."""
    rows = select(MirrorRow.kind, col(MirrorRow.record)).filter_by(**wanted)
    return session.exec(rows.order_by(col(MirrorRow.id))).all()
