"""Joining a class, coming back to it, and handing a device to someone else."""

from dataclasses import dataclass
from typing import NoReturn

from limits import RateLimitItem, RateLimitItemPerMinute
from sqlmodel import Session, col, func, select

from turing.classroom.moves import Move
from turing.classroom.people import codes
from turing.classroom.people.devices import digest, edit_device
from turing.classroom.people.presence import ASLEEP_SECONDS
from turing.classroom.school import School
from turing.game.moves import Refused, one_line
from turing.store.database import insert
from turing.store.queries import student_by_id
from turing.store.tables import ClassKind, ClassRow, Standing, StudentRow

MAX_NAME = 40
MAX_STUDENTS = 500
TABLES = range(1, 51)
WRONG_CODES_BY_DEVICE = RateLimitItemPerMinute(10, namespace="wrong-device")
# A guesser can drop the cookie but not the address, which a whole class may share.
WRONG_CODES_BY_ADDRESS = RateLimitItemPerMinute(200, namespace="wrong-address")
JOINS_BY_DEVICE = RateLimitItemPerMinute(5, namespace="joins")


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
    code = guessed_code(school, visitor, move.class_code, "class code")
    joined = session.exec(select(ClassRow).filter_by(code=code)).first()
    if not joined or joined.kind is ClassKind.ALONE:
        refuse_guess(school, visitor, "No class has that code. Check it on the teacher's screen.")
    if joined.locked and not device.teacher:
        raise Refused("This class is locked. Use your return code, or ask your teacher.")
    name = checked_name(move.name)
    if not school.limiter.hit(JOINS_BY_DEVICE, device.digest):
        raise Refused("This device has joined too many times. Wait a minute, then try again.")
    student = enrol(school, session, joined.id, name)
    if joined.needs_approval and not device.teacher:
        student.standing = Standing.PENDING
    device.student_id = student.id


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
        # Absent at once, but not so long ago that automatic deletion would take them.
        absent_since = school.clock() - ASLEEP_SECONDS - 1
        student_by_id(session, device.student_id).seen_at = absent_since
    device.student_id = None


def guessed_code(school: School, visitor: Visitor, typed: str, what: str) -> str:
    if not all(school.limiter.test(*limit) for limit in visitor.guess_limits()):
        raise Refused("Too many wrong codes. Wait a minute, then try again.")
    code = codes.as_stored(typed)
    if not code:
        raise Refused(f"Type the {what} first.")
    return code


def refuse_guess(school: School, visitor: Visitor, message: str) -> NoReturn:
    for limit in visitor.guess_limits():
        school.limiter.hit(*limit)
    raise Refused(message)
