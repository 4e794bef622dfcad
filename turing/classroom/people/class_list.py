"""The teacher's list of a class: adding names, login cards, absence and support."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlmodel import Session, col, select

from turing.classroom.people import codes
from turing.classroom.people.classes import roster
from turing.classroom.people.joining import checked_name, enrol, forgive_guesses
from turing.classroom.people.names import name_words
from turing.classroom.people.presence import absent_since
from turing.classroom.people.teacher import Teacher
from turing.game.moves import Refused
from turing.store.queries import student_by_id
from turing.store.tables import DeviceRow, StudentRow

Support = Literal["extra_time", "suggestions"]


@dataclass(frozen=True)
class Listed:
    name: str
    is_new: bool
    """False if the class has this student already."""
    is_repeat: bool


def preview(teacher: Teacher, names: Sequence[str]) -> list[Listed]:
    """A name that is listed twice is two students, and a list given twice adds nobody."""
    known = Counter(in_any_order(member.student.name) for member in roster(teacher))
    seen, listed = Counter[str](), []
    for name in map(checked_name, names):
        seen[key := in_any_order(name)] += 1
        listed.append(Listed(name, seen[key] > known[key], seen[key] > 1))
    return listed


def in_any_order(name: str) -> str:
    return " ".join(sorted(name_words(name)))


def add_students(teacher: Teacher, names: Sequence[str]) -> None:
    school = teacher.school
    with teacher.changing() as (session, school_class):
        school_class.has_list = True
        for each in preview(teacher, names):
            if each.is_new:
                student = enrol(school, session, school_class.id, each.name)
                student.seen_at = absent_since(school.clock())


def use_list(teacher: Teacher, on: bool) -> None:
    with teacher.changing() as (_, school_class):
        school_class.has_list = on


def student_in(teacher: Teacher, session: Session, student_id: int) -> StudentRow:
    student = student_by_id(session, student_id)
    if student.class_id != teacher.class_id:
        raise Refused("That student is not in this class.")
    return student


def reset_card(teacher: Teacher, student_id: int) -> None:
    """New pictures and a new return code. Whoever used the old ones is signed out."""
    with teacher.writing() as session:
        student = student_in(teacher, session, student_id)
        column = col(StudentRow.return_code)
        student.return_code = codes.unused_code(session, column, codes.RETURN_CODE)
        student.seen_at = absent_since(teacher.school.clock())
        forgive_guesses(teacher.school, student)
        for device in session.exec(select(DeviceRow).filter_by(student_id=student_id)):
            device.student_id = None


def mark_absent(teacher: Teacher, student_id: int) -> None:
    """Until one of their screens is next on."""
    with teacher.writing() as session:
        student_in(teacher, session, student_id).seen_at = absent_since(teacher.school.clock())


def set_support(teacher: Teacher, student_id: int, support: Support, on: bool) -> None:
    with teacher.writing() as session:
        setattr(student_in(teacher, session, student_id), support, on)
