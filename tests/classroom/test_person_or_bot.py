import pytest

from tests.browser.driving import wait_until
from tests.classroom.played import end_chat, reveal
from turing.analysis.shares import Share
from turing.bots.english import words
from turing.bots.persona import parse_persona
from turing.classroom.experiments.session import LabSession
from turing.classroom.filter import ClassFilter
from turing.classroom.people import conduct
from turing.classroom.people.classes import create_class
from turing.classroom.play import alone
from turing.classroom.records import deletion
from turing.features.spot import attempts, fooling, own_bot, spot_results
from turing.features.spot.attempts import Series, Spot
from turing.features.spot.tables import SpotRow
from turing.game.moves import Refused
from turing.learning import pairs
from turing.learning.spot import TEST_ITEMS, Change


def answer(lesson, device, stage=Series.PRACTICE, right=True):
    lesson.school.limiter.storage.reset()
    if pair := attempts.next_pair(lesson.learner(device), stage):
        side = next(side for side in pair.choices if (side == pair.bot) == right)
        # A second tap, on the other answer, changes nothing.
        for tapped in (side, *set(pair.choices) - {side}):
            lesson.move(device, Spot(stage, pair.key, tapped))
    return pair


def sit_test(lesson, device, stage, right):
    return {answer(lesson, device, stage, number < right).key for number in range(TEST_ITEMS)}


def ladder(lesson, device):
    found = attempts.ladder_of(lesson.school, lesson.student(device))
    return found.level, found.right, found.streak


def test_the_filter_would_block_no_line_and_no_pair_is_two_of_the_same():
    for key, excerpt in pairs.excerpts().items():
        assert {line.speaker for line in excerpt.lines} == {pairs.ASKER, pairs.WRITER}
        texts = [excerpt.real, *(line.text for line in excerpt.lines)]
        if key in pairs.LEVEL_OF:
            texts.append(written := pairs.pair(key).written)
            assert words(written) and words(written) != words(excerpt.real)
        assert [text for text in texts if ClassFilter().ruling(text).action == "block"] == []


def test_the_recording_quotes_nobody():
    recorded = " ".join(words(" . ".join(pairs.recording().values())))
    for excerpt in pairs.excerpts().values():
        for said in map(words, [excerpt.real, *(line.text for line in excerpt.lines)]):
            assert len(said) < 6 or " ".join(said) not in recorded


@pytest.mark.parametrize("rule", ["words", "letters", "capitals", "a first capital"])
def test_neither_length_nor_capitals_finds_the_top_level(rule):
    assert pairs.found_by(rule, map(pairs.pair, pairs.practice(5))) <= 0.6


@pytest.mark.parametrize("rule", pairs.RULES)
def test_no_one_rule_beats_either_test(rule):
    for test in pairs.CHOSEN["tests"]:
        assert len(set(test)) == TEST_ITEMS
        assert pairs.found_by(rule, map(pairs.pair, test)) <= 0.6


def test_a_rule_that_works_is_seen_to_work():
    assert pairs.found_by("words", map(pairs.pair, pairs.CHOSEN["levels"]["3"])) > 0.9


def test_three_right_answers_climb_a_level_and_a_wrong_one_ends_the_streak(lesson):
    (student,) = lesson.join()
    for right in (True, True, False):
        assert answer(lesson, student, right=right).level == 1
    assert ladder(lesson, student) == (1, 2, 0)
    answer(lesson, student)
    assert ladder(lesson, student) == (2, 0, 1)
    top = pairs.pair(pairs.practice(5)[0])
    with pytest.raises(Refused, match="not open"):
        lesson.move(student, Spot(Series.PRACTICE, top.key, "A"))


def test_practice_reaches_the_top_however_badly_it_goes_and_shows_no_test_pair(lesson):
    (student,) = lesson.join()
    met = list(iter(lambda: answer(lesson, student, right=False), None))
    assert [pair.level for pair in met] == sorted(pair.level for pair in met)
    assert {pair.level for pair in met} == {1, 2, 3, 4, 5}
    assert not {pair.excerpt.key for pair in met} & {k for t in pairs.CHOSEN["tests"] for k in t}
    assert 0.3 < sum(pair.bot == "A" for pair in met) / len(met) < 0.7


def test_the_two_tests_differ_take_turns_and_show_the_change(lesson):
    one, two = lesson.join(2)
    assert answer(lesson, one, Series.AFTER) is None
    firsts = [sit_test(lesson, device, Series.BEFORE, 2) for device in (one, two)]
    row = attempts.answered_pairs(lesson.learner(one), Series.BEFORE)[0]
    assert attempts.with_feedback(lesson.learner(one), row) is None
    lesson.as_teacher(attempts.open_after_test, True)
    seconds = [sit_test(lesson, device, Series.AFTER, 5) for device in (one, two)]
    assert firsts == seconds[::-1] and len(firsts[0] | seconds[0]) == 2 * TEST_ITEMS
    assert spot_results.own_marks(lesson.learner(one))[0].change == 3
    _, change = lesson.as_teacher(spot_results.class_marks)
    assert (change.before, change.after, change.is_clear) == (Share(4, 20), Share(10, 20), False)
    assert answer(lesson, lesson.join()[0], Series.BEFORE) is None


def test_stored_results_of_the_mafia_test_stand_and_are_compared_only_with_their_like(lesson):
    both, half, begun = students = lesson.join(3)
    sat = [(both, "before", 6, 2), (both, "after", 6, 4), (half, "before", 6, 3)]
    with lesson.teacher.writing() as session:
        for device, stage, total, right in [*sat, (begun, "before", 4, 4)]:
            for n in range(total):
                row = {"stage": stage, "item": f"llmafia 0001 {stage} {n}", "right": n < right}
                session.add(
                    SpotRow(student_id=lesson.student(device).id, chance=1 / 3, at=1, **row)
                )
    sit_test(lesson, begun, Series.BEFORE, 1)
    lesson.as_teacher(attempts.open_after_test, True)
    sit_test(lesson, half, Series.AFTER, 7)
    marks = [spot_results.own_marks(lesson.learner(device))[0] for device in students]
    assert [(m.before, m.after, m.change) for m in marks] == [
        (Share(2, 6), Share(4, 6), 2),
        (Share(3, 6), Share(7, 10), None),
        (Share(1, 10), Share(0, 0), None),
    ]
    assert lesson.as_teacher(spot_results.class_marks)[1].after == Share(4, 6)


@pytest.mark.parametrize(
    ("better", "worse", "is_clear"),
    [
        *[(0, 0, False), (5, 0, False), (6, 0, True), (7, 1, False)],
        *[(8, 1, True), (9, 2, False), (10, 2, True), (0, 6, True)],
    ],
)
def test_a_change_is_clear_when_coins_would_do_it_less_than_one_time_in_twenty(
    better, worse, is_clear
):
    assert Change([(2, 3)] * better + [(3, 2)] * worse + [(1, 1)]).is_clear == is_clear


def test_a_word_that_the_teacher_blocks_is_not_shown(lesson):
    (student,) = lesson.join()
    word = max(
        words(attempts.next_pair(lesson.learner(student), Series.BEFORE).excerpt.real), key=len
    )
    lesson.as_teacher(conduct.set_words, word, "")
    assert (
        attempts.next_pair(lesson.learner(student), Series.BEFORE).excerpt.real == attempts.HIDDEN
    )


def test_each_bots_rate_counts_every_real_judge_on_this_computer(lesson):
    here, there = lesson.join() + lesson.join(code=create_class(lesson.teacher, "7A").code)
    answer(lesson, here, right=False)
    answer(lesson, there)
    answer(lesson, there)
    [(level, share)] = fooling.in_pairs(lesson.teacher).items()
    assert (level, share.count, share.total) == (1, 1, 3)
    lesson.as_teacher(deletion.delete_student, lesson.student(here).id)
    assert fooling.in_pairs(lesson.teacher)[1].count == 0


def test_a_bots_rate_in_live_games_waits_for_the_reveal(lesson):
    (student,) = lesson.join()
    lesson.start(bot_chance=1, levels=(1,))
    end_chat(lesson)
    assert fooling.in_games(lesson.teacher) == []
    lesson.judge(student)
    reveal(lesson)
    [played] = fooling.in_games(lesson.teacher)
    assert [share.rate for share in played.each_bot.values()] == [1]


def test_a_learners_own_bot_answers_new_chats_each_time(lesson):
    learner = lesson.learner(lesson.join()[0])
    source = 'title = "Pirate"\nabout = "Arr."\nkind = "scripted"\n[[rules]]\n'
    persona = parse_persona(source + 'when = ["you", "what"]\nsay = ["arr matey"]\n', "lab")
    seen = []
    for _ in range(2):
        own_bot.put_in(learner, persona)
        written = LabSession(learner).latest(own_bot.NAME)
        wait_until(lambda: not written.running)  # noqa: B023
        seen += written.results
    assert len({pair.key for pair in seen}) == 2 * own_bot.PAIRS
    assert "arr matey" in {pair.written for pair in seen}
    with pytest.raises(Refused, match="not open"):
        learner.play(Spot(Series.PRACTICE, seen[0].key, "A"))


def test_just_me_lasts_until_there_is_a_class(lesson):
    lesson.as_teacher(deletion.delete_class)
    assert lesson.learner(lesson.device).student and not alone.is_just_me(lesson.teacher)
    alone.choose_just_me(lesson.teacher)
    assert alone.is_just_me(lesson.teacher)
    create_class(lesson.teacher, "7A")
    assert not alone.is_just_me(lesson.teacher)
