"""Who stood out in some rooms, best first."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from turing.analysis.shares import Share
from turing.game.room import Room, Seat
from turing.game.scoring import called_bot, counted, is_right
from turing.game.view import suspects


class Entrant(NamedTuple):
    room_id: int
    alias: str
    passed: Share
    """The judges who took them for a person."""


def entrants(rooms: Mapping[int, Room]) -> Iterator[tuple[Entrant, Room, Seat]]:
    for room_id, room in rooms.items():
        for seat in room.seats:
            about = [v for judge, v in counted(room) if seat.alias in suspects(room, judge)]
            passed = Share(sum(not called_bot(v, seat.alias) for v in about), len(about))
            yield Entrant(room_id, seat.alias, passed), room, seat


def most_human(rooms: Mapping[int, Room], bots: bool) -> list[Entrant]:
    """Silence wins nothing, and among equals it is harder to pass while saying more."""
    merits = {
        entrant: (entrant.passed.count, entrant.passed.rate, said)
        for entrant, room, seat in entrants(rooms)
        if bool(seat.bot) == bots and entrant.passed.count
        if (said := sum(line.speaker == seat.alias for line in room.lines))
    }
    return sorted(merits, key=merits.__getitem__, reverse=True)


def most_human_bots(rooms: Mapping[int, Room]) -> list[Entrant]:
    return most_human(rooms, bots=True)


def most_human_humans(rooms: Mapping[int, Room]) -> list[Entrant]:
    return [entrant for entrant in most_human(rooms, bots=False) if entrant.passed.rate == 1]


def best_detectives(rooms: Mapping[int, Room]) -> list[Entrant]:
    """Catching a bot beats finding none. Then the surest, then the quickest."""
    merits = {
        entrant: (bool(room.bot), verdict.confidence, -(seat.judged_at or 0))
        for entrant, room, seat in entrants(rooms)
        if (verdict := dict(counted(room)).get(seat)) and is_right(room, verdict)
    }
    return sorted(merits, key=merits.__getitem__, reverse=True)
