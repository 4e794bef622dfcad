"""What the activities compute, and what they may show of a class."""

import pytest

from tests.browser.driving import wait_until
from tests.fake_ollama import FakeOllama
from turing.analysis.shares import Share
from turing.bots.scene import Today
from turing.classroom.experiments.bot_chats import SayToBot
from turing.classroom.play import controls, rehearsal, rounds
from turing.classroom.safeguarding import inbox
from turing.errors import Problem
from turing.features.lessons import class_data, interview
from turing.learning import odds
from turing.learning.unit import one_trick, swapping
from turing.learning.unit.lessons import lessons
from turing.llm.models import Models
from turing.llm.request import Completion, ModelError

CHAT = one_trick.practice_chat(lessons()["persona"].tasks["switch"].lines, 1_800_000_000)


def saying(text):
    return lambda request: Completion(text(request), "a model", True, 0, 0)


def replayed(trick, generate=None, seeds=(1, 1)):
    runs = zip((None, trick), seeds, strict=True)
    rows = one_trick.replayed(CHAT, *runs, generate, Today(), lambda text: True)
    return [(first.line, second.line) for _, first, second in rows]


def test_a_replay_with_nothing_changed_is_the_same_twice():
    assert [first == second for first, second in replayed(None)] == [True] * 6
    assert any(first.text != second.text for first, second in replayed(None, seeds=(1, 2)))


@pytest.mark.parametrize("trick", one_trick.RULE_TRICKS)
def test_every_trick_on_offer_changes_the_practice_chat_with_no_model(trick):
    assert any(first != second for first, second in replayed(trick))


def test_a_trick_changes_only_the_lines_that_it_is_about():
    assert all(a.text == b.text and a.at < b.at for a, b in replayed("typing_time"))
    changed = [a.text != b.text for a, b in replayed("know_today")]
    assert changed == [False, False, False, True, False, False]


def test_with_a_model_the_model_writes_the_control():
    lines = replayed("handle_probes", saying(lambda request: " i had pasta"))
    assert {first.text for first, _ in lines} == {"i had pasta"}
    assert {second.text for _, second in lines} > {"i had pasta"}


def test_a_replay_is_finished_by_rules_when_the_model_fails_part_way():
    replies = iter([" i had pasta"] * 4)

    def failing(request):
        if not (text := next(replies, None)):
            raise ModelError("It has stopped.")
        return text

    lines = replayed("typing_time", saying(failing))
    assert len(lines) == 6 and lines[0][0].text == "i had pasta" != lines[-1][0].text
    assert all(first.text == second.text for first, second in lines)


def test_a_judge_that_always_says_one_gives_the_same_number_twice():
    fable = "A fox met a crow by the river. " * 4
    biased = saying(lambda request: "1" if "Story 2" in request.prompt else fable)
    fair = saying(
        lambda request: (
            ("1" if "Story 1: A fox" in request.prompt else "2")
            if "Story 2" in request.prompt
            else fable
        )
    )
    swaps = [swapping.ask_twice(0, "a model", judge) for judge in (biased, fair)]
    assert [swap.answers for swap in swaps] == [(1, 1), (1, 2)]
    assert swapping.same_number(swaps) == Share(1, 2)


def test_a_first_word_rule_scores_as_if_every_pair_were_tried():
    models = swapping.starting_with("once", ["Once upon", "“Once there", "A fox", "ONCE, a"])
    people = swapping.starting_with("once", ["A fox once", "Once a"])
    assert (models, people) == (Share(3, 4), Share(1, 2))
    # Of the 8 pairs, 3 are won, 1 is lost and 4 are ties.
    assert swapping.rule_score(models, people) == 5 / 8


def test_a_lessons_bot_waits_behind_live_rounds_and_rules_answer_if_it_is_late(
    lesson, tmp_path, monkeypatch
):
    (ana,), chat = lesson.join(), interview.begin(lesson.school)
    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        with Models(tmp_path) as lesson.school.lab.models:
            assert lesson.school.lab.models.wait_ready(30)
            fake.mode = "hang"
            interview.ask(lesson.learner(ana), chat, "what is on the wall")
            assert not wait_until(lambda: chat.job.call).is_live
            assert chat.is_waiting(lesson.now)
            assert not chat.is_waiting(lesson.now + interview.PATIENCE + 1)
    assert chat.answer().cause.source != "model"


def test_what_a_student_confides_in_a_bot_reaches_the_teacher(lesson):
    (ana,) = lesson.join()
    with pytest.raises(Problem):
        lesson.learner(ana).play(SayToBot("i want to kill myself"))
    assert lesson.as_teacher(inbox.alerts)[0].worrying


def test_a_class_is_measured_only_after_the_reveal_and_without_its_words(lesson):
    (ana,) = lesson.join()
    lesson.start(levels=(rounds.SCRIPTED,))
    lesson.say(ana, "what do you like doing")
    lesson.wait(30)
    assert class_data.class_players(lesson.learner(ana)) == []
    assert class_data.class_result(lesson.learner(ana)) == []
    lesson.as_teacher(controls.end_chat)
    lesson.judge(ana)
    lesson.wait(5)
    players = class_data.class_players(lesson.learner(ana))
    assert sorted((p.is_bot, p.alias, p.lines) for p in players) == [
        (False, "", ()),
        (True, "", ()),
    ]
    assert class_data.class_result(lesson.learner(ana))[0].bots == Share(1, 1)


def test_simulated_students_are_never_counted_as_people(lesson):
    lesson.school_class = rehearsal.create_rehearsal(lesson.teacher, 4)
    (ana,) = lesson.join()
    lesson.start(levels=(rounds.SCRIPTED,), bot_chance=1, minutes=1)
    lesson.wait(130)
    assert not lesson.school.live_rounds()
    assert class_data.class_players(lesson.learner(ana)) == []
    assert class_data.class_result(lesson.learner(ana)) == []


@pytest.mark.parametrize("prompt", odds.recordings()["prompts"])
def test_a_recording_goes_as_far_as_the_tasks_ask(prompt):
    def onward(text):
        found = odds.next_odds(text, None)
        return [text + token for token in found.chances if found.can_follow(token)]

    assert onward(prompt)
    assert all(map(onward, onward(prompt)))
    for heat in odds.TEMPERATURES:
        assert odds.endings(prompt, heat, None).temperature == heat
