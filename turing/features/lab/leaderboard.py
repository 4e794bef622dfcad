"""How often each contest bot was taken for a person, beside the built-in bots and the class."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from sqlmodel import Session, col, or_, select

from turing.analysis.accuracy import calls_in
from turing.analysis.passing import Passing, passing
from turing.analysis.shares import Share
from turing.classroom.experiments.wording import shown
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.erasure import FORMER_BOT
from turing.classroom.results.debrief import ALL, spans_of
from turing.classroom.school import School
from turing.features.lab.contest import Entry, entries_where
from turing.features.lab.tables import Status
from turing.game.formats import Format
from turing.game.room import Room
from turing.store.revisions import within
from turing.store.rooms import played_rooms
from turing.store.tables import (
    CauseRow,
    ClassKind,
    MessageRow,
    PersonaRow,
    RoomRow,
    RoundRow,
    SeatRow,
    StudentRow,
)

STAND_IN = "\0"
"""In place of a bot's title, which is never this."""


@dataclass(frozen=True)
class Row:
    title: str
    kind: Literal["entry", "built-in", "people"]
    passed: Share
    author: int | None = None


@dataclass(frozen=True)
class Board:
    format: Format
    rows: list[Row]
    """First the one that most surely passes, so that one lucky verdict does not lead."""
    chance: float


@dataclass(frozen=True)
class Leaderboard:
    boards: list[Board]
    """One for each format, since it is far easier to pass among five than one to one."""
    left_out: dict[str, int]
    """By title, the games in which a stand-in spoke for the bot."""


def for_student(learner: Learner) -> Leaderboard:
    return leaderboard(learner.school, learner.class_id)


def for_teacher(teacher: Teacher) -> Leaderboard:
    return leaderboard(teacher.school, teacher.class_id)


def leaderboard(school: School, class_id: int) -> Leaderboard:
    formats, left_out = school.store.recall(tally, spans_of(school, class_id)[ALL].round_ids)
    with school.store.read() as session:
        entries: dict[str, Entry] = {
            session.get_one(PersonaRow, entry.row.persona_id).title: entry
            for entry in entries_where(session, col(StudentRow.class_id) == class_id)
            if entry.row.persona_id
        }
    sent_back = (title for title, entry in entries.items() if entry.row.status is Status.SENT_BACK)
    unlisted = {STAND_IN, FORMER_BOT, *sent_back}

    def row(title: str, passed: Share) -> Row:
        if title not in entries:
            return Row(title, "built-in", passed)
        return Row(shown(school, class_id, title), "entry", passed, entries[title].author.id)

    is_rehearsal = school.school_class(class_id).kind is ClassKind.REHEARSAL
    people = "The simulated students" if is_rehearsal else "The people in your class"
    boards = []
    for played in formats:
        rows = [row(*bot) for bot in played.each_bot.items() if bot[0] not in unlisted]
        if played.people.total:
            rows.append(Row(people, "people", played.people))
        rows.sort(key=lambda row: -row.passed.interval[0])
        if rows:
            boards.append(Board(played.format, rows, played.bots_chance))
    return Leaderboard(
        boards,
        {shown(school, class_id, t): n for t, n in left_out.items() if t not in unlisted},
    )


def stand_in_rooms(session: Session, round_ids: tuple[int, ...]) -> set[int]:
    stood_in = select(MessageRow.seat_id).join(CauseRow)
    stood_in = stood_in.where(col(CauseRow.record)["stand_in"].as_boolean())
    rooms = select(SeatRow.room_id).join(RoomRow).where(col(RoomRow.round_id).in_(round_ids))
    helped = or_(col(SeatRow.missed) > 0, col(SeatRow.id).in_(stood_in))
    return set(session.exec(rooms.where(col(SeatRow.student_id).is_(None), helped)))


@within(RoundRow)
def tally(session: Session, round_ids: tuple[int, ...]) -> tuple[list[Passing], Counter[str]]:
    """The people in a stand-in's room still count. Its bot does not."""
    spoilt, rooms = stand_in_rooms(session, round_ids), list[Room]()
    left_out = Counter[str]()
    for _, room_id, room in played_rooms(session, col(RoundRow.id).in_(round_ids), math.inf, False):
        if room_id in spoilt and room.bot and not room.void:
            left_out[str(room.seat(room.bot).bot)] += 1
            seats = (replace(seat, bot=seat.bot and STAND_IN) for seat in room.seats)
            room = replace(room, seats=tuple(seats))
        rooms.append(room)
    return passing(calls_in(rooms)), left_out
