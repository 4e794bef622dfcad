"""A class of simulated students, for trying a lesson alone. The runner plays their seats."""

from turing.classroom.people.classes import changing, create_class
from turing.classroom.people.joining import MAX_STUDENTS, enrol
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.tables import ClassKind, ClassRow


def create_rehearsal(school: School, device: str, students: int) -> ClassRow:
    # One place is left for the teacher.
    if not 1 <= students < MAX_STUDENTS:
        raise Refused(f"A rehearsal has from 1 to {MAX_STUDENTS - 1} students.")
    name = f"Rehearsal with {students} simulated"
    taught = create_class(school, device, name, kind=ClassKind.REHEARSAL)
    with changing(school, device, taught.id) as (session, _):
        for number in range(1, students + 1):
            enrol(school, session, taught.id, f"Simulated {number}").simulated = True
    return taught
