"""The lesson files keep the unit's promises, and their worked examples are true."""

import re

import pytest

from turing.analysis.shares import Share
from turing.bots.eliza import Eliza, parse_script
from turing.bots.reply import eliza_script
from turing.features.lessons.ui.activities import ACTIVITIES
from turing.features.lessons.ui.guides import CSS, parts_of
from turing.learning.unit import eliza_tasks, luck
from turing.learning.unit.glossary import glossary
from turing.learning.unit.lessons import every_lesson, lessons
from turing.learning.unit.pictures import pictures
from turing.learning.unit.quiz import quiz
from turing.ui.markup import render

each_lesson = pytest.mark.parametrize("taught", lessons().values(), ids=lessons())
each_guide = pytest.mark.parametrize("guide", every_lesson().values(), ids=every_lesson())


def page(guide, part):
    return render(f"lessons/guides/{part}", guide=guide, part=part, parts=parts_of(guide), css=CSS)


@each_lesson
def test_every_step_is_short_and_has_something_to_do(taught):
    for step in taught.steps:
        assert step.tasks, step.title
        assert len(step.text.split()) <= 70, step.title
        assert not step.activity or step.activity.kind in ACTIVITIES
    assert len(taught.tasks) == sum(len(step.tasks) for step in taught.steps)
    assert sum(bool(step.picture) for step in taught.steps) >= 3


@each_lesson
def test_a_question_has_at_most_one_right_answer_and_explains_them_all(taught):
    for question in taught.questions:
        assert sum(choice.right for choice in question.choices) <= 1
        assert len({choice.text for choice in question.choices}) == len(question.choices)
        assert all(len(choice.why) > 20 for choice in question.choices)


def test_neither_position_nor_length_gives_the_answers_away():
    asked = [q for each in lessons().values() for q in each.questions if q.answer]
    for position in range(3):
        assert sum(q.choices.index(q.answer) == position for q in asked) < len(asked) / 2
    longest = [max(question.choices, key=lambda choice: len(choice.text)) for question in asked]
    assert sum(choice.right for choice in longest) < len(asked) / 2


@each_guide
def test_a_plan_takes_45_minutes_and_every_part_can_be_drawn(guide):
    assert guide.starts[-1] == 45
    assert all(guide.title in page(guide, part) for part in parts_of(guide))
    assert all((guide.objectives, guide.misconceptions, guide.discussion, guide.standards))


@each_guide
def test_what_students_are_handed_has_no_answers(guide):
    answers = [exercise.answer for exercise in guide.worksheet]
    answers += [q.answer.why for q in guide.questions if q.answer]
    handed = "".join(
        page(guide, part) for part in parts_of(guide) if part not in ("plan", "answers")
    )
    for answer in answers:
        html = render("lessons/sources", sources=[answer]).split("<p>")[1].split("</p>")[0]
        assert html in page(guide, "answers")
        assert html not in handed


def test_eliza_really_says_what_the_lesson_shows():
    (_, _, said), (_, _, reply) = pictures()["hamster"].rows
    assert Eliza(eliza_script("")).reply(said).text == reply
    assert Eliza(eliza_script("")).reply("my brother is annoying").text in str(
        pictures()["eliza-steps"].rows
    )
    tasks = lessons()["eliza"].tasks
    starter = parse_script("\n".join(tasks["rules"].lines))
    assert Eliza(starter).reply("cats want more fish").text == tasks["predict"].answer.text


def test_a_way_to_break_eliza_is_ticked_only_when_it_has_happened():
    lines = ["I like trains", "purple monkey", "It rains. I hate maths", "My flurble", "maths"]
    lines += ["maths"]
    met = [
        sum(eliza_tasks.breakages(eliza_tasks.converse(eliza_script(""), lines[:n])).values())
        for n in range(1, 7)
    ]
    assert met == [0, 1, 2, 3, 3, 4]


def test_a_rule_of_ones_own_must_be_new_used_and_have_a_piece():
    starter = "\n".join(lessons()["eliza"].tasks["rules"].lines)

    def goals(rule, said):
        script = parse_script(starter + rule)
        exchanges = eliza_tasks.converse(script, [said])
        return list(eliza_tasks.rule_goals(script, parse_script(starter), exchanges).values())

    assert goals("", "i want cake") == [False, False, False]
    assert goals("(PLAY ((0) (NICE)))", "i want cake") == [True, False, False]
    assert goals("(PLAY ((0) (NICE)))", "i play chess") == [True, True, False]
    assert goals("(PLAY ((0 PLAY 0) (IS 3 FUN)))", "i play chess") == [True, True, True]


def test_a_bot_that_ought_to_fail_passes_about_one_contest_in_five(lesson):
    results = luck.contests(0.25, 4000, lesson.school.rng)
    assert sum(map(luck.passes, results)) / 4000 == pytest.approx(0.197, abs=0.02)


def test_eugenes_three_readings_are_those_in_the_picture():
    assert [bar.share for bar in pictures()["three-readings"].bars] == list(luck.EUGENE.values())
    assert [luck.passes(share) for share in luck.EUGENE.values()] == [False, True, True]
    assert {luck.against(s, 0.3) for s in luck.EUGENE.values()} == {"too close to 30% to call"}


def test_the_words_about_an_interval_agree_with_its_rounded_figures():
    for judges in range(3, 3001, 3):
        result = Share(judges // 3, judges)
        low = int(f"{result.interval[0]:.0%}"[:-1])
        assert ("clearly above" in luck.against(result, 0.3)) == (low > 30), judges


@each_lesson
def test_every_step_has_something_to_do_on_paper(taught):
    for step in taught.steps:
        assert step.questions or step.reflection or step.activity.on_paper, step.title


@each_lesson
def test_a_lesson_has_a_live_game_and_its_run_reaches_all_of_its_written_work(taught):
    assert any(beat.play for beat in taught.run)
    assert taught.written
    assert not [task for step in taught.extras for task in step.tasks if task in taught.written]


def test_the_quiz_covers_every_lesson_and_names_the_cause_of_each_wrong_choice():
    asked = list(quiz().values())
    assert {question.lesson for question in asked} == set(lessons())
    for question in asked:
        assert lessons()[question.lesson].objectives[question.objective - 1]
        assert sum(choice.right for choice in question.choices) == 1
        assert all(choice.right != bool(choice.misconception) for choice in question.choices)
    for position in range(3):
        assert sum(q.choices.index(q.answer) == position for q in asked) < len(asked) * 0.4
    for extreme in (min, max):
        picks = [extreme(q.choices, key=lambda choice: len(choice.text)) for q in asked]
        assert sum(choice.right for choice in picks) < len(asked) / 2


def test_the_glossary_has_every_term_that_a_step_introduces():
    forms = {form.lower() for term in glossary().values() for form in (term.name, *term.also)}
    texts = " ".join(step.text for each in lessons().values() for step in each.steps)
    bold = {term.lower() for term in re.findall(r"\*\*([\w -]+)\*\*", texts)}
    assert bold - forms == {"tell", "rule", "reply", "strict"}  # Everyday words too.
