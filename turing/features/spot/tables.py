"""Spot the bot: which games a class may read, and what each reader answered."""

from collections.abc import Sequence

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, Session, SQLModel, col, select

from turing.store.tables import FRESH_IDS, RoomRow, RoundRow, Row, StudentRow


class ReleaseRow(SQLModel, table=True):
    """The teacher lets the whole class read this room's chat."""

    __tablename__ = "release"
    room_id: int = Field(foreign_key="room.id", primary_key=True)


class AfterTestRow(SQLModel, table=True):
    """The teacher has opened the test that ends the unit."""

    __tablename__ = "after_test"
    class_id: int = Field(foreign_key="class.id", primary_key=True)


class SpotRow(Row, table=True):
    __tablename__ = "spot"
    __table_args__ = (UniqueConstraint("student_id", "item"), FRESH_IDS)
    student_id: int = Field(foreign_key="student.id")
    stage: str
    """before, practice or after."""
    item: str
    room_id: int | None = Field(default=None, foreign_key="room.id", index=True)
    accused: str | None
    right: bool
    chance: float
    at: float


def released_in(session: Session, class_id: int) -> Sequence[tuple[int, int]]:
    """Round id and room id, newest first."""
    rooms = select(RoomRow.round_id, RoomRow.id).join(ReleaseRow).join(RoundRow)
    ours = rooms.where(RoundRow.class_id == class_id)
    return session.exec(ours.order_by(col(RoomRow.id).desc())).all()


def answers_of(session: Session, student_id: int) -> Sequence[SpotRow]:
    theirs = select(SpotRow).filter_by(student_id=student_id)
    return session.exec(theirs.order_by(col(SpotRow.id))).all()


def answers_in(session: Session, class_id: int) -> Sequence[SpotRow]:
    theirs = select(SpotRow).join(StudentRow).where(StudentRow.class_id == class_id)
    return session.exec(theirs).all()
