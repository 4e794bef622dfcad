"""Who is in the lesson. A missed poll is not leaving: phones sleep and hidden tabs slow down."""

from contextlib import suppress
from enum import StrEnum

from turing.classroom.school import School
from turing.errors import Problem
from turing.store.queries import student_by_id
from turing.store.tables import StudentRow

RECORD_EVERY = 30
# On a lesson's page, a hidden tab polls only once a minute.
HERE_SECONDS = RECORD_EVERY + 70
ASLEEP_SECONDS = 30 * 60


class Presence(StrEnum):
    HERE = "here"
    ASLEEP = "screen off"
    ABSENT = "absent"


def presence(student: StudentRow, now: float) -> Presence:
    if student.simulated or now - student.seen_at <= HERE_SECONDS:
        return Presence.HERE
    return Presence.ASLEEP if now - student.seen_at <= ASLEEP_SECONDS else Presence.ABSENT


def absent_since(now: float) -> float:
    """Absent at once, but not so long ago that automatic deletion would take them."""
    return now - ASLEEP_SECONDS - 1


def note_presence(school: School, student: StudentRow) -> None:
    now = school.clock()
    if abs(now - student.seen_at) < RECORD_EVERY:
        return
    # A full disk must not stop students from reading.
    with suppress(Problem), school.store.write() as session:
        student_by_id(session, student.id).seen_at = now
