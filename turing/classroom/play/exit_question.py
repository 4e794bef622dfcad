"""A last question that each student answers for the teacher alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from sqlmodel import Session, col, select

from turing.classroom.moves import Move, Text
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.unsent import Unsent
from turing.classroom.school import School
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused, one_line
from turing.store.queries import last_answered_at
from turing.store.tables import AnswerRow, ClassRow, StudentRow

OPEN_SECONDS = 2 * 3600


@dataclass(frozen=True)
class Answer(Move[None]):
    text: Annotated[str, Text("Your answer", MAX_LINE, "private")]

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        school_class = school.school_class(student.class_id)
        if not is_open(school, school_class):
            raise Refused("The question has closed.")
        if has_answered(school, school_class, student):
            return
        session.add(
            AnswerRow(
                student_id=student.id,
                question=school_class.exit_question,
                text=self.text,
                at=school.clock(),
            )
        )


def ask(teacher: Teacher, question: str) -> None:
    """An empty question closes the last one, taking in what has been typed for it."""
    teacher.school.memory(Unsent).send(teacher.class_id)
    with teacher.changing() as (_, school_class):
        school_class.exit_question = one_line(question, MAX_LINE, "A question")
        school_class.asked_at = teacher.school.clock()


def is_open(school: School, school_class: ClassRow) -> bool:
    return (
        bool(school_class.exit_question) and school.clock() < school_class.asked_at + OPEN_SECONDS
    )


def has_answered(school: School, school_class: ClassRow, student: StudentRow) -> bool:
    return school.store.recall(last_answered_at, student.id) >= school_class.asked_at


def answers(teacher: Teacher) -> Sequence[tuple[AnswerRow, str]]:
    """Newest first, each with its student's name."""
    query = (
        select(AnswerRow, StudentRow.name)
        .join(StudentRow)
        .where(StudentRow.class_id == teacher.class_id)
    )
    with teacher.school.store.read() as session:
        return session.exec(query.order_by(col(AnswerRow.at).desc()).limit(500)).all()
