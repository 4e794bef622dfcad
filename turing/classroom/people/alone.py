"""Playing alone on the computer that runs the app, in a class of one that nobody can join."""

from turing.classroom.people.classes import create_class
from turing.classroom.people.devices import edit_device, identify, require_teacher
from turing.classroom.people.joining import enrol
from turing.classroom.people.presence import note_presence
from turing.classroom.play.rounds import Setup, start_round
from turing.classroom.school import School
from turing.store.tables import ClassKind, StudentRow

ALONE_NAME = "Playing alone"


def own_device(school: School, device: str) -> str:
    """A second identity for the teacher's browser, so that it can hold a seat in a class too."""
    require_teacher(school, device)
    return f"{device} alone"


def is_playing_alone(school: School, device: str) -> bool:
    student = identify(school, own_device(school, device)).student
    return bool(student and school.is_playing(student))


def start_alone(school: School, device: str, setup: Setup) -> None:
    student = solo_student(school, device)
    note_presence(school, student)
    start_round(school, device, student.class_id, setup)


def solo_student(school: School, device: str) -> StudentRow:
    with school.store.lock:
        return identify(school, own_device(school, device)).student or sit_down(school, device)


def sit_down(school: School, device: str) -> StudentRow:
    taught = create_class(school, device, ALONE_NAME, kind=ClassKind.ALONE)
    with school.store.write() as session:
        student = enrol(school, session, taught.id, "")
        edit_device(session, own_device(school, device)).student_id = student.id
    return student
