"""The teacher's classes and who is in them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlmodel import Session, col, select

from turing.classroom.people import codes
from turing.classroom.people.devices import require_teacher
from turing.classroom.people.presence import Presence, presence
from turing.classroom.school import School
from turing.game.moves import Refused, one_line
from turing.safety.filter import screen
from turing.store.database import insert
from turing.store.queries import class_by_id, student_ids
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
    school: School, device: str, name: str, age: int = 14, kind: ClassKind = ClassKind.REAL
) -> ClassRow:
    require_teacher(school, device)
    name = one_line(name, MAX_CLASS_NAME, "A class name")
    if not name:
        raise Refused("Give the class a name, such as 9B Computing.")
    check_age(age)
    with school.store.write() as session:
        code = codes.unused_code(session, col(ClassRow.code), codes.CLASS_CODE)
        now = school.clock()
        return insert(
            session,
            ClassRow(name=name, code=code, age=age, kind=kind, created_at=now, opened_at=now),
        )


def check_age(age: int) -> None:
    if age not in AGES:
        raise Refused(f"The age must be from {AGES[0]} to {AGES[-1]}.")


def list_classes(school: School, device: str) -> Sequence[ClassRow]:
    """The one that was opened last comes first."""
    require_teacher(school, device)
    listed = select(ClassRow).where(ClassRow.kind != ClassKind.ALONE)
    with school.store.read() as session:
        return session.exec(listed.order_by(col(ClassRow.opened_at).desc())).all()


def teachers_class(school: School, device: str, class_id: int) -> ClassRow:
    require_teacher(school, device)
    return school.taught(class_id)


@contextmanager
def changing(school: School, device: str, class_id: int) -> Iterator[tuple[Session, ClassRow]]:
    """A write by the teacher, and the class's row to change in it."""
    with school.store.write() as session:
        require_teacher(school, device)
        yield session, class_by_id(session, class_id)


def open_class(school: School, device: str, class_id: int) -> None:
    with changing(school, device, class_id) as (_, taught):
        taught.opened_at = school.clock()


def roster(school: School, device: str, class_id: int) -> list[Member]:
    teachers_class(school, device, class_id)
    ids = school.store.recall(student_ids, class_id)
    students = sorted(map(school.student, ids), key=lambda s: s.name.casefold())
    return [Member(s, presence(s, school.clock()), school.is_playing(s)) for s in students]


def present(members: Sequence[Member], *presences: Presence) -> list[StudentRow]:
    return [
        m.student
        for m in members
        if m.presence in presences and m.student.standing is Standing.MEMBER
    ]


def tell_bots(
    school: School, device: str, class_id: int, age: int, facts: Mapping[str, str]
) -> None:
    """Set what the bots know of the class and its day."""
    check_age(age)
    cleaned = {key: one_line(text, MAX_FACT, f"The {key}") for key, text in facts.items()}
    for key, text in cleaned.items():
        if screen(text).action != "allow":
            raise Refused(f"The message filter would stop a bot from saying that about the {key}.")
    with changing(school, device, class_id) as (_, row):
        row.age, row.facts_at = age, school.clock()
        row.facts = {key: text for key, text in cleaned.items() if text}


def todays_facts(row: ClassRow, now: float) -> dict[str, str]:
    """Last week's weather would give a bot away, so facts lapse overnight."""
    return row.facts if now - row.facts_at < FACT_SECONDS else {}
