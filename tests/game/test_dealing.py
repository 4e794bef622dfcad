from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turing.game.aliases import NAMES, AliasDeck
from turing.game.dealing import Shape, deal, expected_rooms, shape_odds
from turing.safety.filter import screen

chances = st.sampled_from([0, 0.05, 0.3, 0.6, 0.95, 1])


def people(room):
    return [seat for seat in room if seat is not None]


@given(st.integers(1, 200), chances, st.integers())
def test_everyone_is_seated_once_in_a_room_of_two_to_five(count, chance, seed):
    rooms = deal(range(1, count + 1), chance, {}, Random(seed))
    assert sorted(student for room in rooms for student in people(room)) == [*range(1, count + 1)]
    assert all(2 <= len(room) <= 5 and room.count(None) <= 1 for room in rooms)
    if chance in (0, 1) and count > 1:
        assert {None in room for room in rooms} == {bool(chance)}


@given(st.integers(2, 60), st.integers())
def test_with_no_pairs_everybody_meets_a_bot_and_nobody_is_alone_with_it(count, seed):
    rooms = deal(range(1, count + 1), 1, {}, Random(seed), pairs=False)
    assert sum(map(len, map(people, rooms))) == count
    assert all(None in room and len(people(room)) > 1 for room in rooms)


def test_a_student_alone_gets_a_bot_whatever_the_chance():
    assert set(deal([7], 0, {}, Random(1))[0]) == {7, None}


@pytest.mark.parametrize(("count", "chance"), [(2, 0.6), (6, 0.6), (13, 0.3), (30, 0.6)])
def test_neither_room_size_nor_seat_order_says_who_is_a_bot(count, chance):
    rng = Random(count)
    rooms = [room for _ in range(4000) for room in deal(range(1, count + 1), chance, {}, rng)]
    for size in {len(room) for room in rooms}:
        sized = [room for room in rooms if len(room) == size]
        places = Counter(room.index(None) for room in sized if None in room)
        assert places.total() / len(sized) == pytest.approx(chance, abs=0.05)
        for place in range(size):
            assert places[place] / places.total() == pytest.approx(1 / size, abs=0.06)


@pytest.mark.parametrize("chance", [0.3, 0.6, 0.9])
def test_from_six_students_up_each_room_size_has_the_teachers_chance(chance):
    for count in [*range(6, 40), *range(40, 201, 23), 200]:
        for most in (2, 3, 5):
            rooms = expected_rooms(count, shape_odds(count, chance, most))
            for size in range(2, most + 1):
                with_bot, without = rooms[Shape(size, True)], rooms[Shape(size, False)]
                assert with_bot / (with_bot + without) == pytest.approx(chance, abs=0.02)


@given(st.integers(24, 120), st.integers())
def test_nobody_meets_last_rounds_roommates(count, seed):
    rng, students = Random(seed), range(1, count + 1)
    met = {
        s: set(people(room)) - {s} for room in deal(students, 0.6, {}, rng) for s in people(room)
    }
    for room in deal(students, 0.6, met, rng):
        assert not any(b in met[a] for a, b in combinations(people(room), 2))


def test_aliases_avoid_real_names_last_round_and_each_other():
    real, last = NAMES[:20], NAMES[20:60]
    deck = AliasDeck([f"{name.upper()} Example" for name in real], last, Random(0))
    drawn = [alias for _ in range(10) for alias in deck.draw(4, ())]
    assert len(set(drawn)) == 40
    assert not set(drawn) & {*real, *last}


def test_a_hall_with_more_seats_than_names_still_gets_fresh_ones():
    deck = AliasDeck([], NAMES, Random(0))
    for _ in range(150):
        assert len(set(deck.draw(5, NAMES[:5])) - set(NAMES[:5])) == 5


def test_students_can_type_every_alias():
    assert [name for name in NAMES if screen(f"i think {name} is the bot").action != "allow"] == []
