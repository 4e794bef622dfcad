"""Learning and playing alone on the computer that runs the app."""

from sqlmodel import Session

from turing.classroom.people.classes import open_class_id
from turing.classroom.people.devices import identify
from turing.classroom.people.learner import own_student
from turing.classroom.people.presence import note_presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.rounds import Setup, start_round
from turing.store.tables import SettingRow

JUST_ME = "just_me"


def choose_just_me(teacher: Teacher) -> None:
    with teacher.writing() as session:
        session.merge(SettingRow(name=JUST_ME, value=True))


def is_just_me(teacher: Teacher) -> bool:
    """They said so on the first screen, and have made no class since."""
    return teacher.school.store.recall(chose_just_me)


def chose_just_me(session: Session) -> bool:
    return bool(session.get(SettingRow, JUST_ME)) and not open_class_id(session)


def is_playing_alone(teacher: Teacher) -> bool:
    student = identify(teacher.school, teacher.device, alone=True).student
    return bool(student and teacher.school.is_playing(student))


def start_alone(teacher: Teacher, setup: Setup) -> None:
    student = own_student(teacher)
    note_presence(teacher.school, student)
    start_round(teacher.of(student.class_id), setup)
