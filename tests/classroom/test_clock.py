"""Deadlines, when the teacher gives extra time or the laptop falls asleep."""

import pytest
from sqlalchemy import event

from tests.browser.driving import wait_until
from turing.classroom.people import conduct
from turing.classroom.play.runner import Runner
from turing.classroom.screen.switchboard import Switchboard
from turing.game.moves import Refused


def test_extra_time_doubles_turns_and_verdicts(lesson):
    first, _ = lesson.join(2)
    lesson.as_teacher(conduct.set_switch, "extra_time", True)
    lesson.start(format="duel", bot_chance=0)
    assert lesson.room(first)["turn"].ends_at == lesson.now + 40
    lesson.now = lesson.round.times.chat_ends_at + 119
    lesson.judge(first)
    assert lesson.room(first)["phase"] == "verdict"
    lesson.now += 1
    assert lesson.room(first)["phase"] == "reveal"


def test_a_vote_in_the_last_second_counts_and_a_later_one_is_told_why_not(lesson, pair):
    lesson.now = lesson.round.times.verdicts_close_at - 0.01
    lesson.judge(pair[0])
    lesson.now += 0.02
    with pytest.raises(Refused, match="Time ran out"):
        lesson.judge(pair[1])
    assert lesson.room(pair[1])["reveal"]["tally"]["verdicts"] == 1


@pytest.mark.parametrize(("minutes", "phase"), [(10, "chat"), (60, "reveal")])
def test_a_round_goes_on_after_a_short_sleep_and_is_over_after_a_long_one(
    lesson, pair, minutes, phase
):
    lesson.say(pair[0], "before")
    runner, ticks = Runner(lesson.school), []
    runner.tick = lambda: ticks.append(lesson.now)
    with runner.running():
        wait_until(lambda: ticks)
        lesson.now += minutes * 60
        wait_until(lambda: ticks.count(lesson.now) > 1)
    assert lesson.room(pair[1])["phase"] == phase
    assert lesson.texts(pair[1]) == ["before"]


def test_a_vote_that_is_being_stored_as_the_reveal_comes_is_in_the_results(lesson, pair):
    def another_page_polls(_):
        lesson.now += 0.02
        assert lesson.room(pair[1])["reveal"]["tally"]["verdicts"] == 0

    lesson.now = lesson.round.times.verdicts_close_at - 0.01
    lesson.screen(pair[1])
    event.listen(lesson.school.store.engine, "commit", another_page_polls, once=True)
    lesson.judge(pair[0])
    reveal = lesson.room(pair[0])["reveal"]
    assert (reveal["tally"]["verdicts"], reveal["score"]["record"]) == (1, [True])


def test_no_screen_gets_the_reveal_when_the_switchboard_wakes_before_the_bots(lesson, pair):
    board, heard = Switchboard(lesson.school), []
    with board.connected(pair[0], heard.append), board.running():
        wait_until(lambda: heard)
        lesson.now += 600
        wait_until(lambda: len(heard) > 1)
    assert '"phase": "reveal"' not in "".join(heard)
