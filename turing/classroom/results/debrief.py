"""The debrief of a round, a day or a whole class. It is safe to show on the projector."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlmodel import Session, col, func, select

from turing.analysis.discussion import Prompt, prompts
from turing.analysis.findings import Findings, findings
from turing.classroom.filter import filter_of
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.errors import Problem
from turing.game.formats import FORMATS
from turing.game.room import Phase, Room
from turing.store.queries import class_rounds, reported_lines
from turing.store.revisions import within
from turing.store.rooms import played_rooms, times_of
from turing.store.tables import CauseRow, ClassKind, MessageRow, RoomRow, RoundRow, SeatRow

ALL = "all"
MOST_PERIODS = 12
STAND_IN = "Rules, standing in for the AI model"


@dataclass(frozen=True)
class Span:
    label: str
    round_ids: tuple[int, ...]


@dataclass(frozen=True)
class Debrief:
    class_name: str
    simulated: bool
    span: Span
    found: Findings
    prompts: list[Prompt]


def day_of(round: RoundRow) -> date:
    return date.fromtimestamp(round.starts_at)


def spans_of(school: School, class_id: int) -> dict[str, Span]:
    """What can be looked at, by a key that suits an address: everything, then the newest first."""
    rounds = school.store.recall(class_rounds, class_id)
    wall = school.clock()
    revealed = [r for r in rounds if times_of(r).phase(times_of(r).clock(wall)) is Phase.REVEAL]
    days: dict[date, list[RoundRow]] = {}
    for round in revealed:
        days.setdefault(day_of(round), []).append(round)
    spans = {ALL: Span("All rounds", tuple(round.id for round in revealed))}
    for day, played in days.items():
        if len(days) > 1 and (len(played) > 1 or played[0].from_lobby):
            spans[str(day)] = Span(f"All of {day:%d %b %Y}", tuple(r.id for r in played))
        for round in played:
            if not round.from_lobby:
                label = f"Round {round.number}: {FORMATS[round.format].name}, {day:%d %b}"
                spans[str(round.id)] = Span(label, (round.id,))
    return spans


def list_spans(teacher: Teacher) -> dict[str, Span]:
    return spans_of(teacher.school, teacher.class_id)


def debrief(teacher: Teacher, key: str = ALL) -> Debrief:
    return debrief_of(teacher.school, teacher.class_id, key)


def debrief_of(school: School, class_id: int, key: str = ALL) -> Debrief:
    school_class = school.school_class(class_id)
    if not (span := spans_of(school, class_id).get(key)):
        raise Problem("That round has not been revealed, or it has been deleted.")
    found = school.store.recall(study_rounds, span.round_ids)
    rules = filter_of(school, class_id)
    cited = [replace(line, text=text) for line in found.cited if (text := rules.shown(line.text))]
    simulated = school_class.kind is ClassKind.REHEARSAL
    return Debrief(school_class.name, simulated, span, replace(found, cited=cited), prompts(found))


@within(RoundRow)
def study_rounds(session: Session, round_ids: tuple[int, ...]) -> Findings:
    played = played_rooms(session, col(RoundRow.id).in_(round_ids), math.inf)
    names = period_names(list({round.id: round.row for round, _, _ in played}.values()))
    stood_in = played_by_rules(session, round_ids)
    return findings(
        {room_id: credited(room, room_id, stood_in) for _, room_id, room in played},
        {room_id: names[round.id] for round, room_id, _ in played},
        reported_lines(session, select(RoomRow.id).where(col(RoomRow.round_id).in_(round_ids))),
    )


def played_by_rules(session: Session, round_ids: tuple[int, ...]) -> set[tuple[int, str]]:
    """The room and alias of each bot for which the stand-in wrote more lines than its model."""
    record = col(CauseRow.record)
    by_stand_in = func.count().filter(record["stand_in"].as_boolean())
    by_model = func.count().filter(record["source"].as_string() == "model")
    seats = select(SeatRow.room_id, SeatRow.alias).join(RoomRow)
    lines = seats.join(MessageRow, col(MessageRow.seat_id) == SeatRow.id).join(CauseRow)
    ours = lines.where(col(RoomRow.round_id).in_(round_ids))
    found = session.exec(ours.group_by(col(SeatRow.id)).having(by_stand_in > by_model))
    return {(room_id, alias) for room_id, alias in found}


def credited(room: Room, room_id: int, stood_in: set[tuple[int, str]]) -> Room:
    """A persona gets neither credit nor blame for a game that its model did not play."""
    seats = (
        replace(seat, bot=STAND_IN) if seat.bot and (room_id, seat.alias) in stood_in else seat
        for seat in room.seats
    )
    return replace(room, seats=tuple(seats))


def period_names(rounds: Sequence[RoundRow]) -> dict[int, str]:
    """By round id: rounds, days or months, whichever is the finest that fits on one chart."""
    for shape in ("{round}", "{day:%d %b %Y}", "{day:%B %Y}"):
        names = {
            row.id: shape.format(
                round=f"Lobby, {day_of(row):%d %b}" if row.from_lobby else f"Round {row.number}",
                day=day_of(row),
            )
            for row in rounds
        }
        if len(set(names.values())) <= MOST_PERIODS:
            break
    return names
