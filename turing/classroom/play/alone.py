"""Playing alone on the computer that runs the app."""

from turing.classroom.people.devices import identify
from turing.classroom.people.learner import own_student
from turing.classroom.people.presence import note_presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.rounds import Setup, start_round


def is_playing_alone(teacher: Teacher) -> bool:
    student = identify(teacher.school, teacher.device, alone=True).student
    return bool(student and teacher.school.is_playing(student))


def start_alone(teacher: Teacher, setup: Setup) -> None:
    student = own_student(teacher)
    note_presence(teacher.school, student)
    start_round(teacher.of(student.class_id), setup)
