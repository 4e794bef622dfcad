"""Joining a class, coming back to it, and handing a device to someone else."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, NoReturn

from limits import RateLimitItem, RateLimitItemPerDay, RateLimitItemPerMinute
from sqlmodel import Session, col, func, select

from turing.classroom.moves import Move
from turing.classroom.people import codes
from turing.classroom.people.devices import digest, edit_device
from turing.classroom.people.names import NAME_START, may_be_one, name_words, starts_name
from turing.classroom.people.presence import Presence, absent_since, presence
from turing.classroom.school import School
from turing.game.moves import Refused, one_line
from turing.store.database import insert
from turing.store.queries import student_by_id, students_of
from turing.store.tables import ClassKind, ClassRow, Standing, StudentRow

MAX_NAME = 40
MAX_STUDENTS = 500
TABLES = range(1, 51)
WRONG_CODES_BY_DEVICE = RateLimitItemPerMinute(10, namespace="wrong-device")
# A guesser can drop the cookie but not the address, which a whole class may share.
WRONG_CODES_BY_ADDRESS = RateLimitItemPerMinute(200, namespace="wrong-address")
JOINS_BY_DEVICE = RateLimitItemPerMinute(5, namespace="joins")
WRONG_PICTURES = (
    RateLimitItemPerMinute(8, 5, namespace="pictures"),
    RateLimitItemPerDay(20, namespace="pictures"),
)
NOT_THEIRS = "That name and those pictures do not go together. Try again, or ask your teacher."

Question = Literal["list", "namesake"]
"""Why a visitor is asked for their secret pictures."""


@dataclass(frozen=True)
class Visitor:
    """A browser: its cookie and its network address."""

    device: str
    address: str = ""

    def guess_limits(self) -> list[tuple[RateLimitItem, str]]:
        return [
            (WRONG_CODES_BY_DEVICE, digest(self.device)),
            (WRONG_CODES_BY_ADDRESS, self.address),
        ]


@dataclass(frozen=True)
class Join:
    class_code: str
    name: str


@dataclass(frozen=True)
class Arrive(Join):
    """As Join, for someone who has not yet said that they are new."""


@dataclass(frozen=True)
class Pictures:
    class_code: str
    name: str
    """Its start is enough."""
    pictures: list[str]


@dataclass(frozen=True)
class ComeBack:
    return_code: str


@dataclass(frozen=True)
class SwitchStudent:
    pass


@dataclass(frozen=True)
class SitAt(Move[None]):
    table: int | None

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        if self.table not in (None, *TABLES):
            raise Refused(f"A table's number is from {TABLES[0]} to {TABLES[-1]}.")
        student_by_id(session, student.id).table = self.table


def join(school: School, session: Session, visitor: Visitor, move: Join) -> None:
    device = edit_device(session, visitor.device)
    if device.student_id:
        return  # A double click, or a second tab.
    joined = class_with_code(school, session, visitor, move.class_code)
    if joined.locked and not device.teacher:
        raise Refused("This class is locked. Use your return code, or ask your teacher.")
    name = checked_name(move.name)
    if not school.limiter.hit(JOINS_BY_DEVICE, device.digest):
        raise Refused("This device has joined too many times. Wait a minute, then try again.")
    for namesake in namesakes(session, joined.id, name):
        # It may be this student's old device, whose seat would be silent. Waking it undoes this.
        if presence(namesake, school.clock()) is Presence.ASLEEP:
            namesake.seen_at = absent_since(school.clock())
    student = enrol(school, session, joined.id, name)
    if (joined.needs_approval or joined.has_list) and not device.teacher:
        student.standing = Standing.PENDING
    device.student_id = student.id


def arrive(school: School, session: Session, visitor: Visitor, move: Arrive) -> Question | None:
    """Joins, unless there is something to ask first. A list's names make no difference to that."""
    device = edit_device(session, visitor.device)
    if not (device.student_id or device.teacher):
        joined = class_with_code(school, session, visitor, move.class_code)
        name = checked_name(move.name)
        if joined.has_list:
            return "list"
        if namesakes(session, joined.id, name):
            count_guess(school, visitor)
            return "namesake"
    join(school, session, visitor, move)
    return None


def show_pictures(school: School, session: Session, visitor: Visitor, move: Pictures) -> None:
    """Every refusal is the same whether or not anybody has the name."""
    device = edit_device(session, visitor.device)
    if device.student_id:
        return
    joined = class_with_code(school, session, visitor, move.class_code)
    typed = name_words(checked_name(move.name))
    if len("".join(typed)) < NAME_START:
        raise Refused("Go back, and type at least two letters of your name.")
    target = guessed_at(joined.id, typed[0])
    if not all(school.limiter.test(limit, target) for limit in WRONG_PICTURES):
        raise Refused(
            "Too many wrong tries. Use the return code on your card, or ask your teacher."
        )
    found = [
        each
        for each in students_of(session, joined.id)
        if starts_name(typed, each.name) and codes.pictures_of(each.return_code) == move.pictures
    ]
    if len(found) != 1:
        for limit in WRONG_PICTURES:
            school.limiter.hit(limit, target)
        refuse_guess(school, visitor, NOT_THEIRS)
    found[0].seen_at = school.clock()
    device.student_id = found[0].id


def guessed_at(class_id: int, word: str) -> str:
    """Wrong pictures count against a name's start: on any device, and whoever has the name."""
    return digest(f"{class_id} {word[:NAME_START]}")


def forgive_guesses(school: School, student: StudentRow) -> None:
    for word, limit in product(name_words(student.name), WRONG_PICTURES):
        school.limiter.clear(limit, guessed_at(student.class_id, word))


def class_with_code(school: School, session: Session, visitor: Visitor, typed: str) -> ClassRow:
    code = guessed_code(school, visitor, typed, "class code")
    found = session.exec(select(ClassRow).filter_by(code=code)).first()
    if not found or found.kind is ClassKind.ALONE:
        refuse_guess(school, visitor, "No class has that code. Check it on the teacher's screen.")
    return found


def namesakes(session: Session, class_id: int, name: str) -> list[StudentRow]:
    return [each for each in students_of(session, class_id) if may_be_one(name, each.name)]


def checked_name(typed: str) -> str:
    name = one_line(typed, MAX_NAME, "A name")
    if not name:
        raise Refused("Type your name, so that your teacher knows who you are.")
    return name


def enrol(school: School, session: Session, class_id: int, name: str) -> StudentRow:
    size = session.exec(select(func.count()).where(StudentRow.class_id == class_id)).one()
    if size >= MAX_STUDENTS:
        raise Refused(f"This class is full: it has {MAX_STUDENTS} students.")
    student = StudentRow(
        class_id=class_id,
        name=name,
        return_code=codes.unused_code(session, col(StudentRow.return_code), codes.RETURN_CODE),
        joined_at=school.clock(),
        seen_at=school.clock(),
        lobby_seed=school.rng.getrandbits(60),
    )
    return insert(session, student)


def come_back(school: School, session: Session, visitor: Visitor, move: ComeBack) -> None:
    code = guessed_code(school, visitor, move.return_code, "return code")
    student = session.exec(select(StudentRow).filter_by(return_code=code)).first()
    if not student:
        refuse_guess(school, visitor, "That return code is not right. Your teacher can look it up.")
    student_by_id(session, student.id).seen_at = school.clock()
    edit_device(session, visitor.device).student_id = student.id


def switch_student(school: School, session: Session, visitor: Visitor, move: SwitchStudent) -> None:
    device = edit_device(session, visitor.device)
    if device.student_id:
        student_by_id(session, device.student_id).seen_at = absent_since(school.clock())
    device.student_id = None


def guessed_code(school: School, visitor: Visitor, typed: str, what: str) -> str:
    if not all(school.limiter.test(*limit) for limit in visitor.guess_limits()):
        raise Refused("Too many wrong codes. Wait a minute, then try again.")
    code = codes.as_stored(typed)
    if not code:
        raise Refused(f"Type the {what} first.")
    return code


def refuse_guess(school: School, visitor: Visitor, message: str) -> NoReturn:
    count_guess(school, visitor)
    raise Refused(message)


def count_guess(school: School, visitor: Visitor) -> None:
    for limit in visitor.guess_limits():
        school.limiter.hit(*limit)


VISITOR_MOVES: dict[type, Callable[[School, Session, Visitor, Any], Question | None]] = {
    Arrive: arrive,
    Join: join,
    Pictures: show_pictures,
    ComeBack: come_back,
    SwitchStudent: switch_student,
}
