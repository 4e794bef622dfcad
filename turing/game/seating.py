"""Who takes which role in each format."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from turing.game.dealing import deal, draw_shapes, part_old_roommates
from turing.game.formats import Format, Role
from turing.game.moves import Refused


class Place(NamedTuple):
    student: int | None
    """None for a bot."""
    role: Role


def seat_class(
    students: Sequence[int],
    format: Format,
    most_seats: int,
    chance: float,
    apart: Mapping[int, Collection[int]],
    times_judge: Mapping[int, int],
    rng: Random,
    pairs: bool = True,
) -> list[list[Place]]:
    """Rooms in seat order. Those who have judged least are the judges."""
    if len(students) < format.fewest_students:
        raise Refused(
            f"The {format.name} needs at least {format.fewest_students} people. "
            "Take a seat yourself, or choose the Interview."
        )

    def judges_first(group: Sequence[int]) -> list[int]:
        return sorted(group, key=lambda student: times_judge.get(student, 0))

    if format.has_sides:
        order = rng.sample(students, len(students))
        count = len(order) // 2
        groups = [order[start::count] for start in range(count)]  # An odd one makes a three.
        part_old_roommates(groups, apart, rng)
        ranked = (judges_first(group) for group in groups)
        return [
            three_party([Place(s, Role.JUDGE) for s in room[:-1]], room[-1], rng) for room in ranked
        ]
    if Role.PLAYER in format.briefs:
        rooms = deal(students, chance, apart, rng, min(most_seats, format.most_seats), pairs)
        return [[Place(student, Role.PLAYER) for student in room] for room in rooms]
    if format.alone:
        return [[Place(None, Role.JUDGE), Place(students[0], Role.WITNESS)]]
    return interviews(judges_first(rng.sample(students, len(students))), chance, apart, rng)


def interviews(
    students: Sequence[int], chance: float, apart: Mapping[int, Collection[int]], rng: Random
) -> list[list[Place]]:
    """The last of `students` are the witnesses, and the others draw a witness or a bot.

    If roles were settled room by room, whoever had to judge yet again would be facing a bot.
    """
    count = len(draw_shapes(len(students), chance, 2, rng))
    judges, witnesses = rng.sample(students[:count], count), students[count:]
    groups = [[judge, *witnesses[i : i + 1]] for i, judge in enumerate(judges)]
    part_old_roommates(groups, apart, rng, movable=1)
    return [
        [Place(judge, Role.JUDGE), Place(witness[0] if witness else None, Role.WITNESS)]
        for judge, *witness in rng.sample(groups, count)
    ]


def three_party(judges: list[Place], witness: int | None, rng: Random) -> list[Place]:
    return judges + rng.sample([Place(witness, Role.WITNESS), Place(None, Role.WITNESS)], 2)
