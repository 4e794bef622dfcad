"""The one inbox for every class: what the filter noticed, what was reported, and incidents."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, or_, select, update

from turing.classroom.filter import HELP_LINE
from turing.classroom.held import Unsaved, save_unsaved
from turing.classroom.people.conduct import hide_line
from turing.classroom.people.teacher import Teacher
from turing.classroom.safeguarding.notices import notify
from turing.classroom.school import School
from turing.game.moves import Refused, one_line
from turing.store.tables import HeldRow, MessageRow, RoomRow, SeatRow, SettingRow

CALM, CALLING = "🤖", "🦉"
"""The sign that a projected screen may show. Only the teacher is told what the owl means."""
MOST_LISTED, LINES_AROUND = 100, 6
MAX_NOTE, MAX_PASSED_TO, MAX_HELP_LINE = 1000, 100, 200

# Watched lines are many and mostly innocent. A bell that always rings would be ignored.
ONLY_WATCHED = (col(HeldRow.action) == "watch") & (col(HeldRow.reason) != "distress")
RINGS = ~col(HeldRow.read) & (~ONLY_WATCHED | col(HeldRow.incident))
WATCHED = ~col(HeldRow.read) & ~RINGS
DEALT_WITH = col(HeldRow.read).is_(True)


@dataclass(frozen=True)
class Alert:
    row: HeldRow
    class_name: str
    name: str
    """Of the student who wrote it or reported it. Empty if the whole class shared a keyboard."""
    message: MessageRow | None
    """The line, if it reached its room."""
    author: str | None
    """Its writer's real name, or None for a bot."""

    @property
    def worrying(self) -> bool:
        return self.row.action == "flag"


def count_waiting(session: Session) -> tuple[int, bool]:
    flags = func.count().filter(col(HeldRow.action) == "flag")
    waiting, worrying = session.exec(select(func.count(), flags).where(RINGS)).one()
    return waiting, bool(worrying)


def unread_ids(session: Session) -> list[int]:
    return list(session.exec(select(HeldRow.id).filter_by(read=False)))


def waiting(teacher: Teacher) -> tuple[int, bool]:
    """How many alerts there are to deal with, and whether a child may need help now."""
    count, worrying = teacher.school.store.recall(count_waiting)
    unsaved = list(teacher.school.memory(Unsaved).rows.values())
    return count + len(unsaved), worrying or bool(unsaved)


def sign(teacher: Teacher) -> str:
    return CALLING if waiting(teacher)[1] else CALM


def alerts(teacher: Teacher, which: ColumnElement[bool] = RINGS) -> list[Alert]:
    """Worrying lines first, then other incidents, then the newest."""
    school = teacher.school
    save_unsaved(school)
    query = (
        select(HeldRow, MessageRow, SeatRow.student_id)
        .select_from(HeldRow)
        .outerjoin(MessageRow, col(HeldRow.message_id) == MessageRow.id)
        .outerjoin(SeatRow, col(MessageRow.seat_id) == SeatRow.id)
        .where(which)
        .order_by(col(HeldRow.action) != "flag", ~col(HeldRow.incident), col(HeldRow.id).desc())
    )
    with school.store.read() as session:
        stored = session.exec(query.limit(MOST_LISTED)).all()
    unsaved = list(school.memory(Unsaved).rows.values()) if which is RINGS else []
    return [
        Alert(
            row,
            school.school_class(row.class_id).name if row.class_id else "",
            school.student(row.student_id).name if row.student_id else "",
            message,
            school.student(author).name if author else None,
        )
        for row, message, author in [*((row, None, None) for row in unsaved), *stored]
    ]


def incidents_of(teacher: Teacher, student_id: int | None = None) -> list[Alert]:
    """Those that deleting this student, or else the open class, would delete."""
    involved = or_(HeldRow.student_id == student_id, SeatRow.student_id == student_id)
    whose = involved if student_id else col(HeldRow.class_id) == teacher.class_id
    return alerts(teacher, col(HeldRow.incident) & whose)


def alert_by_id(teacher: Teacher, alert_id: int) -> Alert:
    if not (found := alerts(teacher, col(HeldRow.id) == alert_id)):
        raise Refused("That alert has been deleted.")
    return found[0]


def chat_around(school: School, row: HeldRow) -> list[tuple[str, str]]:
    """Speaker and text, before and after. The alert's own place has no speaker."""
    if not row.seat_id:
        return [*((speaker, text) for speaker, text in row.context), ("", row.text)]
    with school.store.read() as session:
        ours = select(RoomRow).join(SeatRow).where(SeatRow.id == row.seat_id)
        stored = session.exec(ours).one()
        message = session.get(MessageRow, row.message_id) if row.message_id else None
    round = school.round(stored.round_id)
    room = school.room(round, stored.id)
    names = {
        seat.alias: f"{school.student(student_id).name} (as {seat.alias})"
        for student_id, seat in round.students.items()
        if seat.room_id == stored.id
    } | ({room.bot: f"A bot (as {room.bot})"} if room.bot else {})
    last = message.number - 1 if message else row.after_line
    said = [(x.number, names.get(x.speaker, x.speaker), x.text) for x in room.lines if x.speaker]
    before = [(who, text) for number, who, text in said if number <= last]
    after = [(who, text) for number, who, text in said if number > last + bool(message)]
    return [*before[-LINES_AROUND:], ("", row.text), *after[:LINES_AROUND]]


def mark_read(teacher: Teacher, ids: list[int], read: bool = True) -> None:
    with teacher.writing() as session:
        session.exec(update(HeldRow).where(col(HeldRow.id).in_(ids)).values(read=read))


def write_up(teacher: Teacher, alert_id: int, note: str, passed_to: str) -> None:
    """Any alert becomes an incident by being written up."""
    one_line(note, MAX_NOTE, "The note")
    with teacher.writing() as session:
        row = session.get_one(HeldRow, alert_by_id(teacher, alert_id).row.id)
        row.note, row.passed_to = note.strip(), one_line(passed_to, MAX_PASSED_TO, "The name")
        row.incident = True


def decide_story(teacher: Teacher, alert_id: int, approved: bool) -> None:
    with teacher.writing() as session:
        row = session.get_one(HeldRow, alert_by_id(teacher, alert_id).row.id)
        if row.action != "hold":
            return
        row.action, row.read = "approved" if approved else "hold", True
    said = "Your classmates can read it now." if approved else "It will not be shown to the class."
    notify(teacher.school, row.student_id or 0, f"Your teacher has read your story. {said}")


def set_help_line(teacher: Teacher, text: str) -> None:
    with teacher.writing() as session:
        line = one_line(text, MAX_HELP_LINE, "The help line")
        session.merge(SettingRow(name=HELP_LINE, value=line))


def hide(teacher: Teacher, alert_id: int) -> None:
    alert = alert_by_id(teacher, alert_id)
    if line := alert.message:
        hide_line(teacher.of(alert.row.class_id or 0), line.room_id, line.number)
