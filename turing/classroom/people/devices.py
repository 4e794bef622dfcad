"""Who a device is. A device is the random token in its cookie, and nothing else."""

import hashlib
import math
import secrets
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlmodel import Session, col, delete

from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.database import insert
from turing.store.queries import device_by_digest, own_learner_id
from turing.store.tables import DeviceRow, SignInRow, Standing, StudentRow

SIGN_IN_SECONDS = 3600


@dataclass(frozen=True)
class Identity:
    teacher: bool = False
    student: StudentRow | None = None
    for_the_day: bool = False
    """The teacher's, but over plain HTTP."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def identify(school: School, device: str, alone: bool = False) -> Identity:
    """The teacher's device has two students: one for a seat in a class, and one when `alone`."""
    row = school.store.recall(device_by_digest, digest(device))
    teacher = bool(row and row.teacher and school.clock() < (row.teacher_until or math.inf))
    if not row or (alone and not teacher):
        return Identity()
    student_id = school.store.recall(own_learner_id) if alone else row.student_id
    student = school.student(student_id) if student_id else None
    return Identity(teacher, student, bool(row.teacher_until))


def require_student(school: School, device: str, alone: bool = False) -> StudentRow:
    student = identify(school, device, alone).student
    if not student:
        raise Refused("Join a class first.")
    return student


def require_member(school: School, device: str, alone: bool = False) -> StudentRow:
    student = require_student(school, device, alone)
    if student.standing is not Standing.MEMBER:
        raise Refused("Your teacher has to let you in first.")
    return student


def edit_device(session: Session, device: str) -> DeviceRow:
    if not device:
        raise Refused("Allow cookies for this page, then reload it.")
    key = digest(device)
    return session.get(DeviceRow, key) or insert(session, DeviceRow(digest=key))


def issue_sign_in(school: School) -> str:
    """The token of a link that makes one device the teacher's."""
    token, now = new_token(), school.clock()
    with school.store.write() as session:
        session.exec(delete(SignInRow).where(col(SignInRow.expires_at) < now))
        session.add(SignInRow(digest=digest(token), expires_at=now + SIGN_IN_SECONDS))
    return token


def sign_in(school: School, token: str, for_the_day: bool = False) -> str:
    """Use up a link. Returns a new device token, since someone may know the browser's old one."""
    device = new_token()
    with school.store.write() as session:
        link = session.get(SignInRow, digest(token))
        if not link or link.expires_at < school.clock():
            raise Refused("This sign-in link has been used or has expired.")
        session.delete(link)
        row = edit_device(session, device)
        row.teacher = True
        if for_the_day:
            tomorrow = date.fromtimestamp(school.clock()) + timedelta(days=1)
            row.teacher_until = datetime.combine(tomorrow, time()).timestamp()
    return device
