"""Bots against people on each tell."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from turing.analysis.luck import are_apart
from turing.analysis.shares import Average, average
from turing.analysis.tells import TELLS, tells_of
from turing.game.formats import Role
from turing.game.room import Room


@dataclass(frozen=True)
class Contrast:
    tell: str
    bots: Average
    people: Average

    @property
    def scale(self) -> float:
        """The end of its chart. At least 100%, so that a tiny gap between shares looks tiny."""
        both = (self.bots, self.people)
        return max(1, *(each.interval[1] if each.interval else each.value for each in both))

    @property
    def is_clear(self) -> bool:
        return are_apart(self.bots, self.people)


def contrasts(rooms: Iterable[Room]) -> list[Contrast]:
    """A room counts once for its bot and once for its people, who answer each other.

    Judges are left out, since asking is their job.
    """
    by_room: dict[tuple[str, bool], list[float]] = defaultdict(list)
    for room in rooms:
        by_seat: dict[tuple[str, bool], list[float]] = defaultdict(list)
        for seat in () if room.void else room.seats:
            if seat.role in (Role.PLAYER, Role.WITNESS):
                tells = tells_of(room.lines, seat.alias)
                for tell in TELLS if tells else ():
                    if (value := getattr(tells, tell)) is not None:
                        by_seat[tell, bool(seat.bot)].append(value)
        for key, values in by_seat.items():
            by_room[key].append(fmean(values))
    return [
        Contrast(tell, average(by_room[tell, True]), average(by_room[tell, False]))
        for tell in TELLS
        if by_room[tell, True] and by_room[tell, False]
    ]
