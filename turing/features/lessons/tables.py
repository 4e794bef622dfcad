"""What each student has done in the lessons."""

from collections.abc import Sequence

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Session, col, select

from turing.store.columns import made, owned_by, typed
from turing.store.revisions import within
from turing.store.tables import FRESH_IDS, Row, Standing, StudentRow


class ProgressRow(Row, table=True):
    """One student's work on one question, activity or piece of writing."""

    __tablename__ = "progress"
    __table_args__ = (UniqueConstraint("student_id", "lesson", "task"), FRESH_IDS)
    student_id: int = owned_by("student")
    lesson: str = made()
    task: str = made()
    done: bool = False
    tries: list[str] = made(default_factory=list, sa_type=JSON)
    """The choices that they made, in order. Their words, which outlast a change of order."""
    text: str = typed("student_id", "at", default="")
    """For the student and the teacher alone."""
    at: float


@within(StudentRow)
def progress_of(session: Session, student_id: int) -> Sequence[ProgressRow]:
    return session.exec(select(ProgressRow).filter_by(student_id=student_id)).all()


def progress_in(
    session: Session, class_id: int, lesson: str | None = None
) -> Sequence[ProgressRow]:
    members = select(StudentRow.id).filter_by(class_id=class_id, standing=Standing.MEMBER)
    rows = select(ProgressRow).where(col(ProgressRow.student_id).in_(members))
    return session.exec(rows.filter_by(lesson=lesson) if lesson else rows).all()
