"""A class of simulated students, for trying a lesson alone. The runner plays their seats."""

from turing.classroom.people.classes import create_class
from turing.classroom.people.joining import MAX_STUDENTS, enrol
from turing.classroom.people.teacher import Teacher
from turing.game.moves import Refused
from turing.store.tables import ClassKind, ClassRow


def create_rehearsal(teacher: Teacher, students: int) -> ClassRow:
    # One place is left for the teacher.
    if not 1 <= students < MAX_STUDENTS:
        raise Refused(f"A rehearsal has from 1 to {MAX_STUDENTS - 1} students.")
    name = f"Rehearsal with {students} simulated"
    school_class = create_class(teacher, name, kind=ClassKind.REHEARSAL)
    with teacher.writing() as session:
        for number in range(1, students + 1):
            enrol(teacher.school, session, school_class.id, f"Simulated {number}").simulated = True
    return school_class
