"""The teacher deletes a student, a class, or the games played alone."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import Session, select

from turing.classroom.people.devices import require_teacher
from turing.classroom.records.backup import delete_copies
from turing.classroom.records.erasure import erase_class, erase_student, leave_no_trace
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.queries import class_by_id, student_by_id
from turing.store.tables import ClassKind, ClassRow, RoundRow


@contextmanager
def deleting(school: School, device: str, *class_ids: int) -> Iterator[Session]:
    with school.store.lock:
        require_teacher(school, device)
        if any(school.live_rounds(class_id) for class_id in class_ids):
            raise Refused("A round is being played. Delete after its reveal.")
        with school.store.write() as session:
            yield session
            # They may be from another school's backup, where the same id is someone else's.
            delete_copies(school, device)
        school.scrub()
        leave_no_trace(school.store)


def delete_student(school: School, device: str, class_id: int, student_id: int) -> None:
    with deleting(school, device, class_id) as session:
        student = student_by_id(session, student_id)
        if student.class_id != class_id:
            raise Refused("That student is not in this class.")
        erase_student(session, student)


def delete_class(school: School, device: str, class_id: int) -> None:
    with deleting(school, device, class_id) as session:
        erase_class(session, class_by_id(session, class_id).id)


def count_games_alone(school: School, device: str) -> int:
    require_teacher(school, device)
    games = select(RoundRow.id).join(ClassRow).where(ClassRow.kind == ClassKind.ALONE)
    with school.store.read() as session:
        return len(session.exec(games).all())


def delete_games_alone(school: School, device: str) -> None:
    with school.store.read() as session:
        class_ids = session.exec(select(ClassRow.id).filter_by(kind=ClassKind.ALONE)).all()
    with deleting(school, device, *class_ids) as session:
        for class_id in class_ids:
            erase_class(session, class_id)
