"""The Mirror lab: students' fables, and what models and judges made of people's texts."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Session, col, select

from turing.store.columns import made, never_masked, owned_by, typed
from turing.store.revisions import within
from turing.store.tables import FRESH_IDS, ClassRow, Row, StudentRow


class FableRow(Row, table=True):
    __tablename__ = "fable"
    __table_args__ = (UniqueConstraint("student_id", "moral"), FRESH_IDS)
    student_id: int = owned_by("student")
    moral: str = made()
    text: str = typed("student_id", "at")
    at: float


class MirrorRow(Row, table=True):
    """A model's text or a trial. Either may echo its fable or room, so it is deleted with them."""

    __tablename__ = "mirror"
    class_id: int = owned_by("class", index=True)
    source: str = made()
    fable_id: int | None = owned_by("fable", quotes=True, default=None, index=True)
    room_id: int | None = owned_by("room", quotes=True, default=None, index=True)
    student_id: int | None = owned_by("student", default=None, index=True)
    """The judge, if it was not a model."""
    kind: str = made()
    """text or trial."""
    record: dict[str, Any] = typed(
        "class_id", "at", never_masked, {"fable-": "fable", "chat-": "room"}, sa_type=JSON
    )
    at: float


@within(ClassRow)
def fables_in(session: Session, class_id: int) -> Sequence[FableRow]:
    theirs = select(FableRow).join(StudentRow).where(StudentRow.class_id == class_id)
    return session.exec(theirs.order_by(col(FableRow.id))).all()


def mirror_records(session: Session, **wanted: object) -> Sequence[tuple[str, dict[str, Any]]]:
    """Kind and record, oldest first."""
    rows = select(MirrorRow.kind, col(MirrorRow.record)).filter_by(**wanted)
    return session.exec(rows.order_by(col(MirrorRow.id))).all()
