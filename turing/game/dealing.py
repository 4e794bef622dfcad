"""Deal a class into rooms, so that a room's size says nothing about its bot."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

SIZES = {2: 1.0, 3: 3.0, 4: 4.0, 5: 2.0}
"""Seats in a room, and how often to draw that many. Three or four make the best chats."""


class Shape(NamedTuple):
    seats: int
    bot: bool

    @property
    def people(self) -> int:
        return self.seats - self.bot


def deal(
    students: Sequence[int],
    chance: float,
    met: Mapping[int, Collection[int]],
    rng: Random,
    most_seats: int = 5,
    pairs: bool = True,
) -> list[list[int | None]]:
    """Rooms as lists of seats, with None for a bot. `met` holds those to keep apart.

    A class that knows every room to have a bot must be dealt no `pairs`, or some would know who.
    """
    if pairs or chance < 1 or len(students) < 2 or most_seats < 4:
        shapes = draw_shapes(len(students), chance, most_seats, rng)
    else:
        odds = {Shape(seats, True): SIZES[seats] for seats in range(3, most_seats + 1)}
        shapes = exact_fit(len(students), odds, rng)
    order = rng.sample(students, len(students))
    cuts = accumulate((shape.people for shape in shapes), initial=0)
    groups = [order[start:end] for start, end in pairwise(cuts)]
    part_old_roommates(groups, met, rng)
    return [
        rng.sample([*group, None] if shape.bot else [*group], shape.seats)
        for group, shape in zip(groups, shapes, strict=True)
    ]


def draw_shapes(students: int, chance: float, most_seats: int, rng: Random) -> list[Shape]:
    if students == 1 or (chance == 0 and most_seats == 2 and students % 2):
        return [Shape(2, bot=False)] * (students // 2) + [Shape(2, bot=True)]
    return exact_fit(students, shape_odds(students, chance, most_seats), rng)


def exact_fit(students: int, odds: Mapping[Shape, float], rng: Random) -> list[Shape]:
    """Draw rooms until they seat the class exactly, and start again if they seat too many.

    Squeezing in the left-over students would make the odd-sized room give itself away.
    """
    while True:
        shapes: list[Shape] = []
        free = students
        while free > 0:
            shapes += rng.choices(list(odds), list(odds.values()))
            free -= shapes[-1].people
        if free == 0:
            return shapes


@lru_cache(maxsize=256)
def shape_odds(students: int, chance: float, most_seats: int) -> dict[Shape, float]:
    """Odds under which rooms of every size hold a bot with the teacher's chance.

    Keeping only exact fits favours some shapes, most of all in a small class, so the odds are
    nudged until that is cancelled. No room has more seats than the class has students, since
    such a room would be sure to hold a bot.
    """
    sizes = {seats: weight for seats, weight in SIZES.items() if seats <= min(students, most_seats)}
    bot_odds = dict.fromkeys(sizes, chance)
    for _ in range(60):
        odds = {
            Shape(seats, bot): weight / sum(sizes.values()) * share
            for seats, weight in sizes.items()
            for bot, share in ((True, bot_odds[seats]), (False, 1 - bot_odds[seats]))
        }
        if chance in (0, 1):
            break
        expected = expected_rooms(students, odds)
        for seats, share in bot_odds.items():
            with_bot = share * (chance / expected[Shape(seats, True)]) ** 0.5
            without = (1 - share) * ((1 - chance) / expected[Shape(seats, False)]) ** 0.5
            # Bounded, as the aim can be out of reach: three students in pairs need a bot.
            nudged = with_bot / (with_bot + without)
            bot_odds[seats] = min(max(nudged, chance / 8), 1 - (1 - chance) / 8)
    return odds


def expected_rooms(students: int, odds: Mapping[Shape, float]) -> dict[Shape, float]:
    """How many rooms of each shape an exact fit has, on average."""
    fits = [1.0]  # fits[n] is the chance that the draws seat exactly n students at some point.
    for n in range(1, students + 1):
        fits.append(sum(p * fits[n - s.people] for s, p in odds.items() if s.people <= n))

    def around(shape: Shape) -> float:
        rest = students - shape.people
        return sum(fits[before] * fits[rest - before] for before in range(rest + 1))

    return {shape: p * around(shape) / fits[students] for shape, p in odds.items()}


def part_old_roommates(
    groups: list[list[int]], met: Mapping[int, Collection[int]], rng: Random, movable: int = 5
) -> None:
    """Swap students between rooms wherever that leaves no more old pairs together.

    Only the first `movable` of each group may move.
    """

    def old_pairs(group: list[int]) -> int:
        return sum(other in met.get(student, ()) for student in group for other in group)

    for _ in range(3):
        for ours in groups:
            for _ in range(50):
                if not old_pairs(ours):
                    break
                theirs = rng.choice(groups)
                before = old_pairs(ours) + old_pairs(theirs)
                i, j = rng.randrange(len(ours[:movable])), rng.randrange(len(theirs[:movable]))
                ours[i], theirs[j] = theirs[j], ours[i]
                if old_pairs(ours) + old_pairs(theirs) > before:
                    ours[i], theirs[j] = theirs[j], ours[i]
