from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turing.game.formats import CLASS_FORMATS, Role
from turing.game.games import GAMES
from turing.game.leaving import bot_leaves_at
from turing.game.room import Line, Phase, Room, Seat, Times, Verdict, reveal_time
from turing.game.scoring import Tally, points, tally, verdict_points
from turing.game.view import view_for

ALIASES = ["Ari", "Bao", "Cal", "Dara", "Eli"]
TIMES = Times(starts_at=10, chat_ends_at=310, reveal_at=370)


def room_of(*seats, lines=()):
    return Room(GAMES["free-chat"], TIMES, seats, tuple(lines))


@st.composite
def twin_rooms(draw):
    """The same chat twice. The bot differs, and with it who judges and when the reveal comes."""
    format = draw(st.sampled_from(list(CLASS_FORMATS.values())))
    game = GAMES[draw(st.sampled_from(["free-chat", "rhyme-chain"]))]
    roles = {
        "interview": [Role.JUDGE, Role.WITNESS],
        "imitation": [Role.JUDGE, Role.WITNESS, Role.WITNESS],
    }.get(format.key, [Role.PLAYER] * draw(st.integers(2, format.most_seats)))
    aliases = ALIASES[: len(roles)]
    me = draw(st.sampled_from(aliases)) if Role.PLAYER in roles else aliases[0]
    left = {alias: draw(st.none() | st.floats(70, 309)) for alias in aliases}
    said = draw(st.lists(st.tuples(st.floats(10, 309), st.sampled_from(aliases)), max_size=8))
    lines = tuple(Line(n, who, f"line {n}", at) for n, (at, who) in enumerate(sorted(said), 1))

    def person(alias, role):
        if role is Role.WITNESS or draw(st.booleans()):
            return Seat(alias, left_at=left[alias], role=role)
        at = (left[alias] or 310) + draw(st.floats(0, 59))
        return Seat(alias, None, left[alias], Verdict(draw(st.sampled_from(aliases)), 75), at, role)

    def room(mine):
        bot = draw(st.sampled_from([None, *(alias for alias in aliases if alias != me)]))
        seats = tuple(
            mine
            if a == me
            else Seat(a, "Bot", left[a], role=role, level=5)
            if a == bot
            else person(a, role)
            for a, role in zip(aliases, roles, strict=True)
        )
        dealt = Room(game, TIMES, seats, lines, format)
        return replace(dealt, times=replace(TIMES, reveal_at=reveal_time([dealt])))

    mine = person(me, roles[0])
    return me, room(mine), room(mine)


@given(twin_rooms())
def test_rooms_that_differ_only_in_the_bot_look_the_same_until_the_reveal(twins):
    me, one, other = twins
    for now in range(0, int(min(one.times.reveal_at, other.times.reveal_at)), 3):
        assert view_for(one, me, now) == view_for(other, me, now)
    assert view_for(one, me, 370).revealed == one


def test_the_phase_follows_from_the_clock():
    room = room_of(Seat("Ari"), Seat("Bao"))
    phases = [view_for(room, "Ari", now).phase for now in (9, 10, 309, 310, 369, 370)]
    assert phases == ["waiting", "chat", "chat", "verdict", "verdict", "reveal"]


def test_a_leaver_sees_no_more_of_the_chat_until_the_reveal():
    lines = [Line(1, "Bao", "before", 90), Line(2, "Bao", "after", 110)]
    room = room_of(Seat("Ari", left_at=100), Seat("Bao"), Seat("Cal"), lines=lines)
    assert [line.text for line in view_for(room, "Ari", 120).lines] == ["before"]
    assert view_for(room, "Bao", 120).phase is Phase.CHAT
    assert len(view_for(room, "Ari", 370).lines) == 2


def test_the_last_player_in_a_room_goes_to_the_verdict():
    view = view_for(room_of(Seat("Ari", left_at=100), Seat("Bao")), "Bao", 101)
    assert (view.phase, view.may_judge, view.deadline) == (Phase.VERDICT, True, 160)


def test_bots_leave_about_as_often_as_the_rounds_people():
    people = [100.0, 150.0, 200.0, *[None] * 7]
    room = room_of(Seat("Ari"), Seat("Bao", "Bot"))
    times = [bot_leaves_at(seed, room, people) for seed in Random(0).sample(range(10**6), 2000)]
    left = [at for at in times if at]
    assert len(left) / len(times) == pytest.approx(0.3, abs=0.06)
    assert room.leave_from <= min(left) < 100


def test_the_tally_tells_the_two_kinds_of_mistake_apart():
    def judge(alias, accused):
        return Seat(alias, verdict=Verdict(accused, 50), judged_at=320)

    with_bot = room_of(
        judge("Ari", "Eli"), judge("Bao", None), judge("Cal", "Ari"), Seat("Eli", "Bot")
    )
    without = room_of(judge("Ari", None), judge("Bao", "Ari"), Seat("Cal"))
    assert tally([with_bot, without]) == Tally(2, 1, verdicts=5, right=2, fooled=2, false_alarms=2)


@pytest.mark.parametrize("belief", [50, 75, 95])
def test_honest_confidence_scores_most(belief):
    def expected(said):
        return belief * verdict_points(True, said) + (100 - belief) * verdict_points(False, said)

    assert max([50, 75, 95], key=expected) == belief


def test_playing_the_bot_does_not_pay_and_peeking_does_not_count():
    def score(verdict):
        ari = Seat("Ari", verdict=Verdict(None, 50, ("saw",)), judged_at=320)
        room = room_of(ari, Seat("Bao", verdict=verdict, judged_at=320))
        return [points(room, seat) for seat in room.seats]

    assert score(Verdict(None, 75))[0] > score(Verdict("Ari", 75))[0]
    assert score(Verdict(None, 95, ("saw",))) == [0, 0]


def test_the_worst_verdict_outscores_none_at_all():
    sure_and_wrong = Seat("Bao", verdict=Verdict("Cam", 95))
    room = room_of(Seat("Ari"), sure_and_wrong, Seat("Cam", verdict=Verdict("Bao", 95)))
    silent, *wrong = (points(room, seat) for seat in room.seats)
    assert silent == 0 < min(wrong)


def test_a_void_room_is_in_no_tally():
    room = room_of(Seat("Ari", verdict=Verdict("Bao", 75)), Seat("Bao", bot="Bot"))
    assert tally([room, replace(room, void=True)]) == tally([room]) == Tally(1, 1, 1, 1, 0, 0)
