"""Each student's points and record over a class's revealed rounds."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from sqlmodel import Session, col, select

from turing.classroom.school import School
from turing.game.aliases import numbered_pen_name
from turing.game.scoring import Tally, counted, is_right, points, tally
from turing.store.revisions import within
from turing.store.rooms import StoredRound, played_rooms
from turing.store.tables import ClassRow, RoundRow

TODAY_SECONDS = 10 * 3600


@dataclass
class Scorecard:
    points: int = 0
    record: list[bool] = field(default_factory=list)
    """Whether each verdict was right, oldest first."""


@cache
def pen_name_of(student_id: int) -> str:
    """What the projector calls a student. No two share one."""
    return numbered_pen_name(student_id)


def scores_after(
    school: School, round: StoredRound, seconds: float = math.inf
) -> dict[int, Scorecard]:
    """By student id, as they stood at this round's reveal, from the rounds of so long before it."""
    wall = round.times.reveal_at + round.times.paused_for
    rounds = school.store.recall(revealed_in, round.row.class_id, wall - seconds, wall)
    return school.store.recall(add_up, rounds)


def scores_today(school: School, round: StoredRound) -> dict[int, Scorecard]:
    """Every lesson starts level, so that anyone can reach the podium."""
    return scores_after(school, round, TODAY_SECONDS)


@within(ClassRow)
def revealed_in(session: Session, class_id: int, since: float, until: float) -> tuple[int, ...]:
    within_time = (col(RoundRow.reveal_at) + col(RoundRow.paused_for)).between(since, until + 0.001)
    ours = select(RoundRow.id).filter_by(class_id=class_id, paused_at=None)
    return tuple(session.exec(ours.where(within_time)))


@within(RoundRow)
def add_up(session: Session, round_ids: tuple[int, ...]) -> dict[int, Scorecard]:
    scores: dict[int, Scorecard] = defaultdict(Scorecard)
    rooms = played_rooms(session, col(RoundRow.id).in_(round_ids), math.inf, chat=False)
    for round, room_id, room in rooms:
        verdicts = {seat.alias: verdict for seat, verdict in counted(room)}
        for student_id, seat in round.students.items():
            if seat.room_id == room_id:
                scores[student_id].points += points(room, room.seat(seat.alias))
                if seat.alias in verdicts:
                    scores[student_id].record.append(is_right(room, verdicts[seat.alias]))
    return dict(scores)


def tally_of(school: School, round: StoredRound) -> Tally:
    """Of a revealed round."""
    return school.store.recall(count_verdicts, round.id)


@within(RoundRow)
def count_verdicts(session: Session, round_id: int) -> Tally:
    played = played_rooms(session, col(RoundRow.id) == round_id, math.inf, chat=False)
    return tally([room for _, _, room in played])
