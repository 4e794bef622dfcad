"""Students' own fables, for the Mirror. Classmates read them without the writer's name."""

from dataclasses import dataclass

from sqlmodel import Session

from turing.classroom.filter import screened
from turing.classroom.people.classes import teachers_class
from turing.classroom.people.devices import digest, require_member
from turing.classroom.records.erasure import remove
from turing.classroom.school import School
from turing.features.mirror.tables import FableRow, fables_in
from turing.game.moves import Refused, one_line
from turing.learning.mirror import MORALS
from turing.learning.mirror.writing import FEWEST_WORDS
from turing.store.tables import StudentRow

MAX_FABLE = 900


@dataclass(frozen=True)
class WriteFable:
    moral: str
    """A key of MORALS."""
    text: str


def write_fable(school: School, session: Session, student: StudentRow, move: WriteFable) -> None:
    text = " ".join(one_line(move.text, MAX_FABLE, "A fable").split())
    if move.moral not in MORALS:
        raise Refused("Choose a moral from the list.")
    if len(text.split()) < FEWEST_WORDS["fable"]:
        raise Refused(f"Write a little more: at least {FEWEST_WORDS['fable']} words.")
    if any(fable.moral == move.moral for fable in fables_by(school, student)):
        raise Refused("You have written a fable for that moral. Choose another.")
    ticket = f"fable {digest(text)}"
    text = screened(school, student.class_id, text, student_id=student.id, ticket=ticket)
    session.add(FableRow(student_id=student.id, moral=move.moral, text=text, at=school.clock()))


def fables_by(school: School, student: StudentRow) -> list[FableRow]:
    ours = school.store.recall(fables_in, student.class_id)
    return [fable for fable in ours if fable.student_id == student.id]


def own_fables(school: School, device: str) -> list[FableRow]:
    return fables_by(school, require_member(school, device))


def class_fables(school: School, device: str, class_id: int) -> list[tuple[FableRow, str]]:
    """Each with its writer's name."""
    teachers_class(school, device, class_id)
    ours = school.store.recall(fables_in, class_id)
    return [(fable, school.student(fable.student_id).name) for fable in ours]


def remove_fable(school: School, device: str, class_id: int, fable_id: int) -> None:
    with school.store.write() as session:
        ours = class_fables(school, device, class_id)
        remove(session, FableRow.id, [fable.id for fable, _ in ours if fable.id == fable_id])
    school.scrub()
