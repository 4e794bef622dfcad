"""Deleting old records automatically, if the teacher has asked for it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlmodel import Session, col, select

from turing.classroom.jobs import logging_faults, repeating
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.backup import clear_scratch
from turing.classroom.records.copies import after_deleting, before_restores
from turing.classroom.records.erasure import (
    OPEN_INCIDENT,
    erase_expired_text,
    erase_rounds,
    erase_student,
    leave_no_trace,
)
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.database import Store
from turing.store.tables import (
    ClassKind,
    ClassRow,
    HeldRow,
    RoomRow,
    RoundRow,
    SeatRow,
    SettingRow,
    StudentRow,
)

SETTING = "keep_days"
PERIODS = {7: "1 week", 30: "30 days", 90: "90 days", 180: "180 days", 365: "1 year"}
DAY, HOUR = 24 * 3600, 3600


def stored_days(store: Store) -> int | None:
    with store.read() as session:
        row = session.get(SettingRow, SETTING)
        return row.value if row and row.value in PERIODS else None


def keep_days(teacher: Teacher) -> int | None:
    """None keeps everything until the teacher deletes it."""
    return stored_days(teacher.school.store)


def set_keep_days(teacher: Teacher, days: int | None) -> None:
    teacher.require_own_computer()
    if days is not None and days not in PERIODS:
        raise Refused("Choose a time from the list.")
    with teacher.writing() as session:
        session.merge(SettingRow(name=SETTING, value=days))
    delete_expired(teacher.school)


def delete_expired(school: School) -> None:
    with school.store.lock:
        # Tidying the file would hold up the chat. A pause may last for ever, so it does not count.
        playing = any(not round.times.paused_at for round in school.live_rounds())
        if playing or not (days := stored_days(school.store)):
            return
        cutoff = school.clock() - days * DAY
        if expire(school.store, cutoff):
            school.scrub()
            after_deleting(school.store)
        for path in before_restores(school):
            with closing(Store(path)) as copy:
                expire(copy, cutoff)


def expire(store: Store, cutoff: float) -> bool:
    with store.write() as session:
        erased = erase_before(session, cutoff)
    if erased:
        leave_no_trace(store)
    return bool(erased)


def erase_before(session: Session, cutoff: float) -> int:
    """An open incident keeps its student, its round and the others who were in its room."""
    rooms = select(SeatRow.room_id).join(HeldRow).where(OPEN_INCIDENT)
    rounds = select(RoomRow.round_id).where(col(RoomRow.id).in_(rooms))
    involved = {
        *session.exec(select(HeldRow.student_id).where(OPEN_INCIDENT)),
        *session.exec(select(SeatRow.student_id).where(col(SeatRow.room_id).in_(rooms))),
    }
    old = col(RoundRow.reveal_at) + col(RoundRow.paused_for) < cutoff
    erased = erase_rounds(session, old & col(RoundRow.id).not_in(rounds))
    erased += erase_expired_text(session, cutoff)
    # A student can be dealt in while their screen is off, and that round may still be going.
    away = select(StudentRow).where(StudentRow.seen_at < cutoff, col(StudentRow.round_id).is_(None))
    # The teacher's own learner is seen only in games, and must keep the bots made in the lab.
    gone = away.join(ClassRow).where(ClassRow.kind != ClassKind.ALONE, ~col(StudentRow.simulated))
    students = [student for student in session.exec(gone) if student.id not in involved]
    for student in students:
        erase_student(session, student)
    return erased + len(students)


@contextmanager
def deleting_expired(school: School) -> Iterator[None]:
    """Delete what is too old now, and again every hour."""
    clear_scratch(school)
    with logging_faults("Automatic deletion"):
        delete_expired(school)
    with repeating("Automatic deletion", HOUR, lambda: delete_expired(school)):
        yield
