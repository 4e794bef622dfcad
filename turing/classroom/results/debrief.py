"""The debrief of a round, a day or a whole class. It is safe to show on the projector."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlmodel import Session, col, func, select

from turing.analysis.discussion import Prompt, prompts
from turing.analysis.findings import Findings, findings
from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.tournaments import Progress, progress_of
from turing.classroom.school import School
from turing.errors import Problem
from turing.game.formats import FORMATS
from turing.game.room import Phase, Room, Seat
from turing.store.queries import class_rounds, reported_lines
from turing.store.revisions import within
from turing.store.rooms import load_rounds, played_rooms, times_of
from turing.store.tables import CauseRow, ClassKind, MessageRow, RoomRow, RoundRow, SeatRow

ALL = "all"
MOST_PERIODS = 12
STAND_IN = "Rules, standing in for the AI model"


@dataclass(frozen=True)
class Span:
    label: str
    round_ids: tuple[int, ...]
    tournament_id: int | None = None


@dataclass(frozen=True)
class Debrief:
    class_name: str
    simulated: bool
    span: Span
    found: Findings
    prompts: list[Prompt]
    tournament: Progress | None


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
    for id in dict.fromkeys(round.tournament_id for round in revealed if round.tournament_id):
        its = [round for round in revealed if round.tournament_id == id]
        label = f"Tournament from {its[-1].name}, {day_of(its[-1]):%d %b}"
        spans[f"tournament-{id}"] = Span(label, tuple(round.id for round in its), id)
    for day, played in days.items():
        if len(days) > 1 and (len(played) > 1 or played[0].from_lobby):
            spans[str(day)] = Span(f"All of {day:%d %b %Y}", tuple(r.id for r in played))
        for round in played:
            if not round.from_lobby:
                label = f"{round.name}: {FORMATS[round.format].name}, {day:%d %b}"
                spans[str(round.id)] = Span(label, (round.id,))
    return spans


def list_spans(teacher: Teacher) -> dict[str, Span]:
    return spans_of(teacher.school, teacher.class_id)


def latest_day(teacher: Teacher) -> str:
    """The key of the span that holds the latest day's rounds."""
    spans = list_spans(teacher)
    for newest in spans[ALL].round_ids[:1]:
        day = day_of(teacher.school.round(newest).row)
        ids = tuple(
            id for id in spans[ALL].round_ids if day_of(teacher.school.round(id).row) == day
        )
        return next((key for key, span in spans.items() if span.round_ids == ids), ALL)
    return ALL


def debrief(teacher: Teacher, key: str = ALL) -> Debrief:
    return debrief_of(teacher.school, teacher.class_id, key)


def debrief_of(school: School, class_id: int, key: str = ALL) -> Debrief:
    school_class = school.school_class(class_id)
    if not (span := spans_of(school, class_id).get(key)):
        raise Problem("That round has not been revealed, or it has been deleted.")
    rules = filter_of(school, class_id)
    found = school.store.recall(study_rounds, span.round_ids, rules)
    # Not even a watched line: a taunt that one room read is worse before the whole class.
    cited = [replace(x, text=rules.masked(x.text)) for x in found.cited if rules.allows(x.text)]
    simulated = school_class.kind is ClassKind.REHEARSAL
    table = progress_of(school, span.tournament_id) if span.tournament_id else None
    shown = replace(found, cited=cited)
    return Debrief(school_class.name, simulated, span, shown, prompts(found), table)


@within(RoundRow)
def study_rounds(session: Session, round_ids: tuple[int, ...], rules: ClassFilter) -> Findings:
    rounds = load_rounds(session, col(RoundRow.id).in_(round_ids))
    names = period_names([round.row for round in rounds])
    return findings(
        credited_rooms(session, round_ids, rules),
        {room_id: names[round.id] for round in rounds for room_id in round.room_ids},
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


@within(RoundRow)
def credited_rooms(
    session: Session, round_ids: tuple[int, ...], rules: ClassFilter
) -> dict[int, Room]:
    """By id, with each bot under the title that the class may see."""
    stood_in = played_by_rules(session, round_ids)

    def credited(seat: Seat, room_id: int) -> Seat:
        """A persona gets neither credit nor blame for a game that its model did not play."""
        if not seat.bot:
            return seat
        is_own_work = (room_id, seat.alias) not in stood_in
        return replace(seat, bot=(rules.shown(seat.bot) or "A bot") if is_own_work else STAND_IN)

    return {
        room_id: replace(room, seats=tuple(credited(seat, room_id) for seat in room.seats))
        for _, room_id, room in played_rooms(session, col(RoundRow.id).in_(round_ids), math.inf)
    }


def period_names(rounds: Sequence[RoundRow]) -> dict[int, str]:
    """By round id: rounds, days or months, whichever is the finest that fits on one chart."""
    for shape in ("{round}", "{day:%d %b %Y}", "{day:%B %Y}"):
        names = {
            row.id: shape.format(
                round=f"Lobby, {day_of(row):%d %b}" if row.from_lobby else row.name,
                day=day_of(row),
            )
            for row in rounds
        }
        if len(set(names.values())) <= MOST_PERIODS:
            break
    return names
