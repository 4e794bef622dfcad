"""Spot the bot: which games a class may read, and what each reader answered."""

from collections.abc import Sequence

from sqlalchemy import UniqueConstraint
from sqlmodel import Session, SQLModel, col, select

from turing.store.columns import made, never_masked, owned_by, typed
from turing.store.revisions import within
from turing.store.tables import FRESH_IDS, Row, StudentRow


class AfterTestRow(SQLModel, table=True):
    """The teacher has opened the test that ends the unit."""

    __tablename__ = "after_test"
    class_id: int = owned_by("class", primary_key=True)


class SpotRow(Row, table=True):
    __tablename__ = "spot"
    __table_args__ = (UniqueConstraint("student_id", "item"), FRESH_IDS)
    student_id: int = owned_by("student")
    stage: str = made()
    """before, practice or after."""
    item: str = made({"room ": "room"})
    room_id: int | None = owned_by("room", default=None, index=True)
    accused: str | None = typed("student_id", "at", never_masked)
    right: bool
    chance: float
    at: float


@within(StudentRow)
def answers_of(session: Session, student_id: int) -> Sequence[SpotRow]:
    theirs = select(SpotRow).filter_by(student_id=student_id)
    return session.exec(theirs.order_by(col(SpotRow.id))).all()


def answers_in(session: Session, class_id: int) -> Sequence[SpotRow]:
    theirs = select(SpotRow).join(StudentRow).where(StudentRow.class_id == class_id)
    return session.exec(theirs).all()
