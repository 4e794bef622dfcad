"""Students' own fables, for the Mirror. Classmates read them without the writer's name."""

from dataclasses import dataclass
from typing import Annotated

from sqlmodel import Session

from turing.classroom.moves import Key, Move, Text
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.copies import wipe
from turing.classroom.records.erasure import change, remove, remove_quotes
from turing.classroom.school import School
from turing.features.mirror.tables import FableRow, fables_in
from turing.game.moves import Refused
from turing.learning.mirror import MORALS
from turing.learning.mirror.writing import FEWEST_WORDS
from turing.store.columns import table_of
from turing.store.tables import StudentRow

MAX_FABLE = 900


@dataclass(frozen=True)
class WriteFable(Move[None]):
    moral: Key
    """A key of MORALS."""
    text: Annotated[str, Text("A fable", MAX_FABLE, "story")]

    is_public = True

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        text = " ".join(self.text.split())
        if self.moral not in MORALS:
            raise Refused("Choose a moral from the list.")
        if len(text.split()) < FEWEST_WORDS["fable"]:
            raise Refused(f"Write a little more: at least {FEWEST_WORDS['fable']} words.")
        theirs = fables_by(school, student)
        if any(fable.text and fable.moral == self.moral for fable in theirs):
            raise Refused("You have written a fable for that moral. Choose another.")
        remove(session, FableRow.id, [fable.id for fable in theirs if not fable.text])
        session.add(FableRow(student_id=student.id, moral=self.moral, text=text, at=school.clock()))


def fables_by(school: School, student: StudentRow) -> list[FableRow]:
    ours = school.store.recall(fables_in, student.class_id)
    return [fable for fable in ours if fable.student_id == student.id]


def own_fables(learner: Learner) -> list[FableRow]:
    return fables_by(learner.school, learner.student)


def class_fables(teacher: Teacher) -> list[tuple[FableRow, str]]:
    """Each with its writer's name."""
    ours = teacher.school.store.recall(fables_in, teacher.class_id)
    return [(fable, teacher.school.student(fable.student_id).name) for fable in ours if fable.text]


def remove_fable(teacher: Teacher, fable_id: int) -> None:
    """Its row stays, with no text, to tell the writer until they write another."""
    ids = [fable.id for fable, _ in class_fables(teacher) if fable.id == fable_id]

    def empty(session: Session) -> None:
        change(session, FableRow.id, ids, text="")
        remove_quotes(session, table_of(FableRow), ids)

    wipe(teacher, empty)
