"""Whom the debrief credits with a bot's games."""

import pytest

from turing.classroom.play.runner import Runner
from turing.classroom.results import debrief


@pytest.mark.parametrize(("level", "stood_in"), [(3, True), (2, False)])
def test_a_models_persona_is_not_credited_with_a_game_that_rules_played(lesson, level, stood_in):
    (ana,) = lesson.join()
    lesson.start(levels=(level,))
    lesson.say(ana, "what is on the wall")
    lesson.wait(60, Runner(lesson.school))
    lesson.now = lesson.round.times.chat_ends_at + 1
    lesson.judge(ana)
    lesson.now += 600
    [played] = lesson.as_teacher(debrief.debrief).found.formats
    [credited] = played.each_bot
    assert (credited == debrief.STAND_IN) == stood_in
