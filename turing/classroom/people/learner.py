"""Whoever uses the lessons and the labs: a class's student, or the teacher on their own."""

from dataclasses import dataclass
from typing import TypeVar

from turing.classroom import gate
from turing.classroom.moves import Move
from turing.classroom.people.attention import open_lessons
from turing.classroom.people.classes import create_class
from turing.classroom.people.devices import identify, require_member
from turing.classroom.people.joining import enrol
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.queries import own_learner_id
from turing.store.tables import ClassKind, Standing, StudentRow

T = TypeVar("T")
ALONE_NAME = "Playing alone"


@dataclass(frozen=True)
class Learner:
    """A device, which is looked up anew on each use. It writes only by playing moves."""

    school: School
    device: str

    @property
    def is_alone(self) -> bool:
        return identify(self.school, self.device).teacher

    @property
    def student(self) -> StudentRow:
        if self.is_alone:
            return own_student(Teacher(self.school, self.device))
        if not may_learn(self.school, student := require_member(self.school, self.device)):
            raise Refused("Your teacher has closed the lessons and the labs for now.")
        return student

    @property
    def class_id(self) -> int:
        return self.student.class_id

    def play(self, move: Move[T]) -> T:
        alone = self.school.school_class(self.class_id).kind is ClassKind.ALONE
        result: T = gate.play(self.school, gate.Student(self.device, alone=alone), move)
        return result


def may_learn(school: School, student: StudentRow) -> bool:
    school_class = school.school_class(student.class_id)
    return student.standing is Standing.MEMBER and bool(open_lessons(school_class))


def own_student(teacher: Teacher) -> StudentRow:
    """The teacher learns and plays alone in a class of one, which nobody can join."""
    school = teacher.school
    if not school.store.recall(own_learner_id):
        with school.store.lock:
            if not school.store.recall(own_learner_id):
                alone = create_class(teacher, ALONE_NAME, kind=ClassKind.ALONE)
                with teacher.writing() as session:
                    enrol(school, session, alone.id, "")
    return require_member(school, teacher.device, alone=True)
