"""Whose verdict was right, what it scores, and how a round went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turing.game.formats import Question, Role
from turing.game.moves import SAW_THEM
from turing.game.room import Room, Seat, Verdict
from turing.game.view import suspects

RIGHT_POINTS, HONEST_POINTS, SEEMING_HUMAN_POINTS = 50, 100, 60


def called_bot(verdict: Verdict, alias: str) -> bool:
    marked = any(mark.alias == alias and mark.call == "machine" for mark in verdict.marks)
    return marked or verdict.accused == alias


def is_right(room: Room, verdict: Verdict) -> bool:
    if room.format.question is Question.KIND:
        return any(seat.level == verdict.level for seat in room.seats if seat.bot)
    if room.format.question is Question.MARKS:
        return all(m.call == ("machine" if m.alias == room.bot else "human") for m in verdict.marks)
    return verdict.accused == room.bot


def counted(room: Room) -> Iterator[tuple[Seat, Verdict]]:
    """The verdicts that statistics and scores rest on."""
    for seat in () if room.void else room.seats:
        if seat.verdict and seat.role is not Role.ADVISER and SAW_THEM not in seat.verdict.reasons:
            yield seat, seat.verdict


def verdict_points(right: bool, confidence: int) -> int:
    """Brier's rule and a bonus: in the long run, saying how sure you really are scores most."""
    return round(HONEST_POINTS * (1 - (confidence / 100 - right) ** 2)) + RIGHT_POINTS * right


def points(room: Room, seat: Seat) -> int:
    """Being taken for a person scores too, so that pretending to be the bot does not pay.

    A judge who gives no verdict scores nothing, so that even a wrong one is worth giving.
    """
    if room.judges(seat) and not seat.verdict:
        return 0
    verdicts = dict(counted(room))
    own = verdicts.get(seat)
    about_me = [v for judge, v in verdicts.items() if seat.alias in suspects(room, judge)]
    believed = sum(not called_bot(verdict, seat.alias) for verdict in about_me)
    judging = verdict_points(is_right(room, own), own.confidence) if own else 0
    return judging + round(SEEMING_HUMAN_POINTS * believed / max(1, len(about_me)))


@dataclass(frozen=True)
class Tally:
    rooms: int
    bots: int
    verdicts: int
    right: int
    fooled: int
    """Verdicts in a bot's room that missed it."""
    false_alarms: int
    """Verdicts that accused a person."""


def tally(rooms: Sequence[Room]) -> Tally:
    rooms = [room for room in rooms if not room.void]
    calls = [(room, verdict) for room in rooms for _, verdict in counted(room)]
    return Tally(
        rooms=len(rooms),
        bots=sum(room.bot is not None for room in rooms),
        verdicts=len(calls),
        right=sum(is_right(room, verdict) for room, verdict in calls),
        fooled=sum(bool(room.bot and not called_bot(verdict, room.bot)) for room, verdict in calls),
        false_alarms=sum(
            any(called_bot(verdict, seat.alias) for seat in room.seats if not seat.bot)
            for room, verdict in calls
        ),
    )
