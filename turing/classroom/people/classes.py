"""The teacher's classes and who is in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from turing.classroom.filter import filter_of
from turing.classroom.people import codes
from turing.classroom.people.presence import Presence, presence
from turing.classroom.people.teacher import Teacher
from turing.game.moves import Refused, one_line
from turing.store.database import insert
from turing.store.queries import student_ids
from turing.store.tables import ClassKind, ClassRow, Standing, StudentRow

MAX_CLASS_NAME = 60
MAX_FACT = 60
FACT_SECONDS = 12 * 3600
AGES = range(12, 100)


@dataclass(frozen=True)
class Member:
    student: StudentRow
    presence: Presence
    playing: bool


def create_class(
    teacher: Teacher, name: str, age: int = 14, kind: ClassKind = ClassKind.REAL
) -> ClassRow:
    name = one_line(name, MAX_CLASS_NAME, "A class name")
    if not name:
        raise Refused("Give the class a name, such as 9B Computing.")
    check_age(age)
    with teacher.writing() as session:
        code = codes.unused_code(session, col(ClassRow.code), codes.CLASS_CODE)
        now = teacher.school.clock()
        return insert(
            session,
            ClassRow(
                name=name,
                code=code,
                age=age,
                kind=kind,
                created_at=now,
                opened_at=after_all(session, now),
            ),
        )


def check_age(age: int) -> None:
    if age not in AGES:
        raise Refused(f"The age must be from {AGES[0]} to {AGES[-1]}.")


def list_classes(teacher: Teacher) -> Sequence[ClassRow]:
    """The one that was opened last comes first."""
    listed = select(ClassRow).where(ClassRow.kind != ClassKind.ALONE)
    with teacher.school.store.read() as session:
        return session.exec(listed.order_by(col(ClassRow.opened_at).desc())).all()


def open_class_id(session: Session) -> int:
    """The one class that all of the teacher's screens show, or 0 if there is none yet."""
    listed = select(ClassRow.id).where(ClassRow.kind != ClassKind.ALONE)
    return (
        session.exec(
            listed.order_by(col(ClassRow.opened_at).desc(), col(ClassRow.id).desc())
        ).first()
        or 0
    )


def open_class(teacher: Teacher) -> None:
    with teacher.changing() as (session, school_class):
        school_class.opened_at = after_all(session, teacher.school.clock())


def after_all(session: Session, now: float) -> float:
    """Later than any class was opened, even if the computer's clock has been set back."""
    return max([now, *session.exec(select(ClassRow.opened_at))]) + 0.001


def roster(teacher: Teacher) -> list[Member]:
    school = teacher.school
    ids = school.store.recall(student_ids, teacher.class_id)
    students = sorted(map(school.student, ids), key=lambda s: s.name.casefold())
    return [Member(s, presence(s, school.clock()), school.is_playing(s)) for s in students]


def present(members: Sequence[Member], *presences: Presence) -> list[StudentRow]:
    return [
        m.student
        for m in members
        if m.presence in presences and m.student.standing is Standing.MEMBER
    ]


def tell_bots(teacher: Teacher, age: int, facts: Mapping[str, str]) -> None:
    """Set what the bots know of the class and its day."""
    check_age(age)
    cleaned = {key: one_line(text, MAX_FACT, f"The {key}") for key, text in facts.items()}
    for key, text in cleaned.items():
        if not filter_of(teacher.school, teacher.class_id).ruling(text).delivered:
            raise Refused(f"The message filter would stop a bot from saying that about the {key}.")
    with teacher.changing() as (_, row):
        row.age, row.facts_at = age, teacher.school.clock()
        row.facts = {key: text for key, text in cleaned.items() if text}


def todays_facts(row: ClassRow, now: float) -> dict[str, str]:
    """Last week's weather would give a bot away, so facts lapse overnight."""
    return row.facts if now - row.facts_at < FACT_SECONDS else {}
