"""Keeping order: who may join and speak, what is hidden, and what does not count."""

import re
from typing import Literal

from sqlmodel import Session, col, select

from turing.classroom.people import codes
from turing.classroom.people.joining import SitAt, checked_name
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.controls import retime
from turing.classroom.records.copies import wipe
from turing.classroom.records.erasure import clear_prompts
from turing.classroom.safeguarding import acts
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused, one_line
from turing.store.queries import student_by_id
from turing.store.tables import (
    ActRow,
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

Switch = Literal["locked", "needs_approval", "asks_table", "shows_scores", "extra_time"]


def set_switch(teacher: Teacher, switch: Switch, on: bool) -> None:
    with teacher.changing() as (_, school_class):
        setattr(school_class, switch, on)


def change_code(teacher: Teacher) -> None:
    with teacher.changing() as (session, school_class):
        school_class.code = codes.unused_code(session, col(ClassRow.code), codes.CLASS_CODE)


def announce(teacher: Teacher, text: str) -> None:
    """An empty text takes the last announcement down."""
    text = one_line(text, MAX_LINE, "An announcement")
    with teacher.changing() as (session, school_class):
        school_class.announcement, school_class.announced_at = text, teacher.school.clock()
        if text:
            acts.record(session, teacher, "announced", text=text)


def announcement(school_class: ClassRow, now: float) -> str:
    return (
        school_class.announcement if now < school_class.announced_at + ANNOUNCEMENT_SECONDS else ""
    )


def set_words(teacher: Teacher, block: str, allow: str) -> None:
    def cleaned(typed: str) -> list[str]:
        words = sorted(
            {one_line(word, MAX_WORD, "A word or phrase") for word in re.split(r"[\n,;]", typed)}
            - {""}
        )
        if len(words) > MAX_WORDS:
            raise Refused(f"A list can have at most {MAX_WORDS} words.")
        return words

    with teacher.changing() as (_, school_class):
        school_class.block_words, school_class.allow_words = cleaned(block), cleaned(allow)


def set_muted(teacher: Teacher, student_id: int, muted: bool) -> None:
    with teacher.writing() as session:
        student = student_by_id(session, student_id)
        if student.muted != muted:
            student.muted = muted
            acts.record(session, teacher, "muted" if muted else "unmuted", student_id=student_id)


def set_standing(teacher: Teacher, student_id: int, standing: Standing) -> None:
    """A removed student's seat just falls silent: an announcement would show it was a person's."""
    with teacher.changing() as (session, school_class):
        student = student_by_id(session, student_id)
        if student.standing is not standing:
            let_in = "readmitted" if student.standing is Standing.REMOVED else "let in"
            act = "removed" if standing is Standing.REMOVED else let_in
            acts.record(session, teacher, act, student_id=student_id)
        student.standing = standing
        # Otherwise they could walk straight back in under another name.
        school_class.needs_approval |= standing is Standing.REMOVED
        for round in teacher.school.live_rounds(teacher.class_id):
            retime(teacher.school, session, round)


def edit_student(teacher: Teacher, student_id: int, name: str, table: int | None) -> None:
    with teacher.writing() as session:
        student = student_by_id(session, student_id)
        if (name := checked_name(name)) != student.name:
            student.former_names, student.name = [*student.former_names, student.name], name
        SitAt(table).apply(teacher.school, session, student)


def set_void(teacher: Teacher, room_id: int, void: bool) -> None:
    with teacher.writing() as session:
        room = session.get_one(RoomRow, room_id)
        if room.void != void:
            room.void = void
            record_in_room(
                session, teacher, room_id, "voided the room" if void else "counted the room again"
            )


def record_in_room(session: Session, teacher: Teacher, room_id: int, act: str) -> None:
    """Once, however often the button is tapped."""
    latest = select(ActRow.act).filter_by(room_id=room_id).order_by(col(ActRow.id).desc())
    if session.exec(latest).first() != act:
        acts.record(session, teacher, act, room_id=room_id)


def hide_line(teacher: Teacher, room_id: int, number: int) -> None:
    """Wipe a line, its reports and every record of a bot that read it. An incident keeps it."""

    def change(session: Session) -> None:
        message = session.exec(select(MessageRow).filter_by(room_id=room_id, number=number)).first()
        if not message or not message.seat_id:
            raise Refused(f"No player's line in this room has the number {number}.")
        message.text, message.hidden = "", True
        for report in session.exec(
            select(HeldRow).filter_by(message_id=message.id, incident=False)
        ):
            report.text, report.read = "", True
        clear_prompts(session, [room_id], from_line=number)

    wipe(teacher, change)
    with teacher.writing() as session:
        record_in_room(session, teacher, room_id, f"hid line {number}")


def verdict_of(session: Session, room_id: int, alias: str) -> VerdictRow:
    theirs = select(VerdictRow).join(SeatRow).filter_by(room_id=room_id, alias=alias)
    return session.exec(theirs).one()


def pass_comment(teacher: Teacher, room_id: int, alias: str) -> None:
    """Let the others in the room read a judge's own words."""
    with teacher.writing() as session:
        verdict_of(session, room_id, alias).passed = True


def hide_comment(teacher: Teacher, room_id: int, alias: str) -> None:

    def change(session: Session) -> None:
        verdict_of(session, room_id, alias).comment = ""

    wipe(teacher, change)
    with teacher.writing() as session:
        record_in_room(session, teacher, room_id, f"hid {alias}'s reason")
