"""The activities of lessons 3, 5 and 7, against Ollama itself."""

import pytest

from tests.llm.test_real_ollama import MODEL, ask  # noqa: F401
from turing.bots.scene import Today
from turing.learning import odds
from turing.learning.unit import one_trick, swapping
from turing.learning.unit.lessons import lessons


@pytest.fixture
def model(request):
    return request.getfixturevalue("ask")


def test_lesson_3_builds_a_sentence_token_by_token(model):
    first = odds.next_odds("Once upon a", model)
    assert first.origin == odds.Origin(MODEL, recorded=False)
    assert next(iter(first.chances)) == " time"
    second = odds.next_odds(first.prompt + " time", model)
    assert any(map(second.can_follow, list(second.chances)[:6]))
    assert 0.5 < sum(second.chances.values()) <= 1.001


def test_lesson_3_repeats_itself_when_cold_and_not_when_hot(model):
    cold, hot = (odds.endings("After school I like to", heat, model, 3) for heat in (0, 2))
    assert (len(set(cold.texts)), len(set(hot.texts))) == (1, 3)


def test_lesson_5_changes_only_the_timing_for_a_trick_of_timing(model):
    chat = one_trick.practice_chat(lessons()["persona"].tasks["luck"].lines[:2], 1_800_000_000)
    runs = (None, 1), ("typing_time", 1)
    rows = list(one_trick.replayed(chat, *runs, model, Today(), lambda text: True))
    assert "model" in {control.cause.source for _, control, _ in rows}
    for _, control, changed in rows:
        assert control.line.text == changed.line.text
        assert control.line.at < changed.line.at


def test_lesson_7_has_the_model_judge_one_pair_in_both_orders(model):
    asked = []
    swap = swapping.ask_twice(0, MODEL, lambda request: asked.append(request) or model(request))
    own_first = [each.prompt.index(swap.own[:60]) < each.prompt.index("2: ") for each in asked[-2:]]
    assert own_first == [True, False]
    assert swap.origin == odds.Origin(MODEL, recorded=False)
    assert set(swap.answers) <= {1, 2}
