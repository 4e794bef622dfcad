"""The teacher deletes a student, a class, or the games played alone."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import Session, select

from turing.classroom.people.teacher import Teacher
from turing.classroom.records.backup import delete_copies
from turing.classroom.records.copies import after_deleting
from turing.classroom.records.erasure import erase_class, erase_student, leave_no_trace
from turing.game.moves import Refused
from turing.store.queries import class_by_id, student_by_id
from turing.store.tables import ClassKind, ClassRow, RoundRow


@contextmanager
def deleting(teacher: Teacher, *class_ids: int) -> Iterator[Session]:
    teacher.require_own_computer()
    school = teacher.school
    with school.store.lock:
        if any(school.live_rounds(class_id) for class_id in class_ids):
            raise Refused("A round is being played. Delete after its reveal.")
        with teacher.writing() as session:
            yield session
            # They may be from another school's backup, where the same id is someone else's.
            delete_copies(teacher)
        school.scrub()
        after_deleting(school.store)
        leave_no_trace(school.store)


def delete_student(teacher: Teacher, student_id: int) -> None:
    with deleting(teacher, teacher.class_id) as session:
        student = student_by_id(session, student_id)
        if student.class_id != teacher.class_id:
            raise Refused("That student is not in this class.")
        erase_student(session, student)


def delete_class(teacher: Teacher) -> None:
    with deleting(teacher, teacher.class_id) as session:
        erase_class(session, class_by_id(session, teacher.class_id).id)


def count_games_alone(teacher: Teacher) -> int:
    games = select(RoundRow.id).join(ClassRow).where(ClassRow.kind == ClassKind.ALONE)
    with teacher.school.store.read() as session:
        return len(session.exec(games).all())


def delete_games_alone(teacher: Teacher) -> None:
    with teacher.school.store.read() as session:
        class_ids = session.exec(select(ClassRow.id).filter_by(kind=ClassKind.ALONE)).all()
    with deleting(teacher, *class_ids) as session:
        for class_id in class_ids:
            erase_class(session, class_id)
