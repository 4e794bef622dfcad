"""How far each class has been led through the lessons, and what each student has done."""

from collections.abc import Sequence

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Session, SQLModel, col, select

from turing.store.columns import id_of, lasting, made, owned_by, typed
from turing.store.revisions import within
from turing.store.tables import FRESH_IDS, ClassRow, Row, Standing, StudentRow


class ProgressRow(Row, table=True):
    """One student's work on one question, activity or piece of writing."""

    __tablename__ = "progress"
    __table_args__ = (UniqueConstraint("student_id", "lesson", "task"), FRESH_IDS)
    student_id: int = owned_by("student")
    lesson: str = made()
    task: str = made()
    done: bool = lasting()
    tries: list[str] = made(default_factory=list, sa_type=JSON)
    """The choices that they made, in order. Their words, which outlast a change of order."""
    text: str = typed("student_id", "at", default="")
    """For the student and the teacher alone."""
    mark: int | None = None
    marked_version: int | None = None
    """Which of the student's answers the mark is for."""
    comment: str = typed("student_id", "at", default="")
    """The teacher's."""
    at: float


class PaperMarkRow(Row, table=True):
    __tablename__ = "paper_mark"
    __table_args__ = (UniqueConstraint("student_id", "title"), FRESH_IDS)
    student_id: int = owned_by("student")
    title: str = typed("student_id", "at")
    mark: float
    out_of: int
    at: float


class QuizRow(SQLModel, table=True):
    """When the teacher last opened the end-of-unit quiz to a class."""

    __tablename__ = "quiz"
    class_id: int = owned_by("class", primary_key=True)
    opened_at: float
    closed_at: float | None = None


@within(ClassRow)
def quiz_of(session: Session, class_id: int) -> QuizRow | None:
    return session.get(QuizRow, class_id)


class RunRow(Row, table=True):
    """One class's way through one lesson."""

    __tablename__ = "lesson_run"
    __table_args__ = (UniqueConstraint("class_id", "lesson"), FRESH_IDS)
    class_id: int = owned_by("class")
    lesson: str = made()
    beat: int = 0
    seconds: float = 0
    """Spent on it before this beat."""
    rounds_before: int = id_of("round", default=0)
    """The id of the class's latest round when this beat began. A later one is the beat's game."""
    finished: bool = False
    at: float


@within(ClassRow)
def runs_of(session: Session, class_id: int) -> dict[str, RunRow]:
    """By lesson. The one that was moved last comes last."""
    rows = select(RunRow).filter_by(class_id=class_id).order_by(col(RunRow.at))
    return {row.lesson: row for row in session.exec(rows)}


@within(StudentRow)
def progress_of(session: Session, student_id: int) -> Sequence[ProgressRow]:
    return session.exec(select(ProgressRow).filter_by(student_id=student_id)).all()


def progress_in(
    session: Session, class_id: int, lesson: str | None = None
) -> Sequence[ProgressRow]:
    members = select(StudentRow.id).filter_by(class_id=class_id, standing=Standing.MEMBER)
    rows = select(ProgressRow).where(col(ProgressRow.student_id).in_(members))
    return session.exec(rows.filter_by(lesson=lesson) if lesson else rows).all()
