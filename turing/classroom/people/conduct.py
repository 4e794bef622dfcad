"""Keeping order: who may join and speak, what is hidden, and what does not count."""

import re
from typing import Literal

from sqlmodel import col, select

from turing.classroom.people import codes
from turing.classroom.people.classes import changing
from turing.classroom.people.joining import SitAt, checked_name, sit_at
from turing.classroom.records.erasure import clear_prompts
from turing.classroom.school import School
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused, one_line
from turing.store.queries import student_by_id
from turing.store.tables import (
    ClassRow,
    HeldRow,
    MessageRow,
    RoomRow,
    SeatRow,
    Standing,
    VerdictRow,
)

MAX_WORDS, MAX_WORD = 200, 40
ANNOUNCEMENT_SECONDS = 5 * 60

Switch = Literal[
    "locked", "needs_approval", "asks_table", "shows_scores", "extra_time", "learning_open"
]


def set_switch(school: School, device: str, class_id: int, switch: Switch, on: bool) -> None:
    with changing(school, device, class_id) as (_, taught):
        setattr(taught, switch, on)


def change_code(school: School, device: str, class_id: int) -> None:
    with changing(school, device, class_id) as (session, taught):
        taught.code = codes.unused_code(session, col(ClassRow.code), codes.CLASS_CODE)


def announce(school: School, device: str, class_id: int, text: str) -> None:
    """An empty text takes the last announcement down."""
    with changing(school, device, class_id) as (_, taught):
        taught.announcement, taught.announced_at = (
            one_line(text, MAX_LINE, "An announcement"),
            school.clock(),
        )


def announcement(taught: ClassRow, now: float) -> str:
    return taught.announcement if now < taught.announced_at + ANNOUNCEMENT_SECONDS else ""


def set_words(school: School, device: str, class_id: int, block: str, allow: str) -> None:
    def cleaned(typed: str) -> list[str]:
        words = sorted(
            {one_line(word, MAX_WORD, "A word or phrase") for word in re.split(r"[\n,;]", typed)}
            - {""}
        )
        if len(words) > MAX_WORDS:
            raise Refused(f"A list can have at most {MAX_WORDS} words.")
        return words

    with changing(school, device, class_id) as (_, taught):
        taught.block_words, taught.allow_words = cleaned(block), cleaned(allow)


def set_muted(school: School, device: str, class_id: int, student_id: int, muted: bool) -> None:
    with changing(school, device, class_id) as (session, _):
        student_by_id(session, student_id).muted = muted


def set_standing(
    school: School, device: str, class_id: int, student_id: int, standing: Standing
) -> None:
    """A removed student's seat just falls silent: an announcement would show it was a person's."""
    with changing(school, device, class_id) as (session, taught):
        student_by_id(session, student_id).standing = standing
        # Otherwise they could walk straight back in under another name.
        taught.needs_approval |= standing is Standing.REMOVED


def edit_student(
    school: School, device: str, class_id: int, student_id: int, name: str, table: int | None
) -> None:
    with changing(school, device, class_id) as (session, _):
        student = student_by_id(session, student_id)
        student.name = checked_name(name)
        sit_at(school, session, student, SitAt(table))


def set_void(school: School, device: str, class_id: int, room_id: int, void: bool) -> None:
    with changing(school, device, class_id) as (session, _):
        session.get_one(RoomRow, room_id).void = void


def hide_line(school: School, device: str, class_id: int, room_id: int, number: int) -> None:
    """Wipe a line, its reports, and every record of a bot that may have read it."""
    with changing(school, device, class_id) as (session, _):
        message = session.exec(select(MessageRow).filter_by(room_id=room_id, number=number)).first()
        if not message or not message.seat_id:
            raise Refused(f"No player's line in this room has the number {number}.")
        message.text, message.hidden = "", True
        for report in session.exec(select(HeldRow).filter_by(message_id=message.id)):
            report.text, report.read = "", True
        clear_prompts(session, [room_id], from_line=number)
    school.scrub()


def hide_comment(school: School, device: str, class_id: int, room_id: int, alias: str) -> None:
    with changing(school, device, class_id) as (session, _):
        theirs = (
            select(VerdictRow)
            .join(SeatRow)
            .where(SeatRow.room_id == room_id, SeatRow.alias == alias)
        )
        session.exec(theirs).one().comment = ""
    school.scrub()
