"""A last question that each student answers for the teacher alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from turing.classroom.filter import HeldBack, keep_for_teacher, raise_if_distressed
from turing.classroom.people.classes import changing, teachers_class
from turing.classroom.school import School
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused, one_line
from turing.store.queries import last_answered_at
from turing.store.tables import AnswerRow, ClassRow, StudentRow

OPEN_SECONDS = 2 * 3600


@dataclass(frozen=True)
class Answer:
    text: str


def ask(school: School, device: str, class_id: int, question: str) -> None:
    """An empty question closes the last one."""
    with changing(school, device, class_id) as (_, taught):
        taught.exit_question = one_line(question, MAX_LINE, "A question")
        taught.asked_at = school.clock()


def is_open(school: School, taught: ClassRow) -> bool:
    return bool(taught.exit_question) and school.clock() < taught.asked_at + OPEN_SECONDS


def has_answered(school: School, taught: ClassRow, student: StudentRow) -> bool:
    return school.store.recall(last_answered_at, student.id) >= taught.asked_at


def answer(school: School, session: Session, student: StudentRow, move: Answer) -> None:
    taught = school.taught(student.class_id)
    if not is_open(school, taught):
        raise Refused("The question has closed.")
    if not (text := one_line(move.text, MAX_LINE, "An answer")):
        raise Refused("Type your answer first.")
    if has_answered(school, taught, student):
        return
    try:
        raise_if_distressed(school, student, text, f"answer {taught.asked_at}")
    except HeldBack as held:
        keep_for_teacher(session, held.record)
    session.add(
        AnswerRow(
            student_id=student.id, question=taught.exit_question, text=text, at=school.clock()
        )
    )


def answers(school: School, device: str, class_id: int) -> Sequence[tuple[AnswerRow, str]]:
    """Newest first, each with its student's name."""
    teachers_class(school, device, class_id)
    query = (
        select(AnswerRow, StudentRow.name).join(StudentRow).where(StudentRow.class_id == class_id)
    )
    with school.store.read() as session:
        return session.exec(query.order_by(col(AnswerRow.at).desc()).limit(500)).all()
