from dataclasses import replace
from random import Random

import pytest
from scipy import stats

from turing.analysis.accuracy import accuracy, best_habit, by_reason, calls_in, chance
from turing.analysis.contrast import contrasts
from turing.analysis.discussion import prompts
from turing.analysis.findings import findings
from turing.analysis.shares import Share, average, grouped, t_quantile
from turing.game.formats import FORMATS, Role
from turing.game.games import GAMES
from turing.game.room import Line, Mark, Room, Seat, Times, Verdict

BOT = Seat("Bo", bot="The joker")


def room(*seats, format="group", said=(), void=False):
    lines = tuple(Line(n, who, text, 10.0 * n) for n, (who, text) in enumerate(said, 1))
    return Room(GAMES["free-chat"], Times(0, 300, 360), seats, lines, FORMATS[format], void)


def judge(alias, accused, confidence=75, role=Role.PLAYER, **details):
    return Seat(alias, verdict=Verdict(accused, confidence, **details), role=role)


def three_party(bot_call, person_call):
    marks = (Mark("Bo", bot_call), Mark("Wit", person_call))
    witnesses = replace(BOT, role=Role.WITNESS), Seat("Wit", role=Role.WITNESS)
    return room(judge("Jo", None, role=Role.JUDGE, marks=marks), *witnesses, format="imitation")


def found_in(*rooms, reported=()):
    return findings(dict(enumerate(rooms)), dict.fromkeys(range(len(rooms)), "Round 1"), reported)


@pytest.mark.parametrize(
    ("count", "total"), [(0, 1), (0, 12), (10, 30), (13, 30), (8, 8), (546, 756)]
)
def test_a_share_has_scipys_wilson_interval(count, total):
    expected = stats.binomtest(count, total).proportion_ci(method="wilson")
    assert Share(count, total).interval == pytest.approx(tuple(expected), abs=1e-12)


def test_the_t_quantile_is_within_one_percent_of_scipys():
    for freedom in range(2, 200):
        assert t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.01)


def test_an_average_has_scipys_t_interval():
    values = [3.1, 4.0, 2.2, 9.5, 5.0, 3.3, 4.8, 6.1]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert average(values).interval == pytest.approx(tuple(expected), abs=1e-3)
    assert average(values[:2]).interval is None


def test_chance_follows_the_answers_that_a_judge_has():
    five = room(*(Seat(alias) for alias in "ABCD"), BOT)
    duel = room(Seat("A"), BOT, format="duel")
    kind = room(Seat("A"), BOT, format="which-bot")
    rooms = five, duel, three_party("machine", "human"), kind
    assert [chance(each, each.seats[0]) for each in rooms] == [1 / 5, 1 / 2, 1 / 2, 1 / 5]


def test_a_class_that_guesses_is_seldom_told_that_it_can_tell():
    rng, flattered = Random(1), 0
    for _ in range(200):
        rooms = []
        for size in (2, 2, 3, 3, 4, 4, 4, 5, 5):
            aliases = [*"ABCDE"[: size - 1], rng.choice(["Bo", "Z"])]
            guesses = {a: rng.choice([None, *(b for b in aliases if b != a)]) for a in aliases}
            rooms.append(room(*(BOT if a == "Bo" else judge(a, guesses[a]) for a in aliases)))
        flattered += accuracy(calls_in(rooms)).is_above
    assert flattered <= stats.binom.ppf(0.99, 200, 0.025)


def test_always_saying_no_bots_is_shown_up_as_a_habit():
    rooms = [room(*(judge(alias, None) for alias in "ABCD"))] * 9
    rooms += [room(*(judge(alias, None) for alias in "ABC"), BOT)]
    found = found_in(*rooms)
    assert found.overall.is_above
    assert found.habit == best_habit(calls_in(rooms)) == found.overall.share.rate == 36 / 39
    assert "how common" in prompts(found)[0].question


def test_the_two_effects_count_each_judge_for_each_player_judged():
    found = found_in(room(judge("A", "Bo"), judge("B", "A"), judge("C", None), BOT))
    assert found.eliza_effect == Share(2, 3)
    assert found.confederate_effect == Share(1, 6)
    assert found.formats[0].bots_chance == 3 / 4


def test_eugene_goostmans_judges_give_his_published_rate():
    calls = ["human"] * 6 + ["unsure"] * 4 + ["machine"] * 20
    (played,) = found_in(*(three_party(call, "human") for call in calls)).formats
    assert played.each_bot == {"The joker": Share(10, 30)}
    assert played.studies[0].judged_human["Eugene Goostman"] == round(played.bots.rate, 2)


def test_voided_rooms_and_peeking_judges_count_for_nothing():
    said = [("Bo", "Hello there."), ("A", "hi")]
    found = found_in(
        room(judge("A", "Bo", line=1), BOT, said=said, void=True),
        room(judge("A", "Bo", line=1, reasons=("saw",)), BOT),
    )
    assert (found.overall.share.total, found.left_out) == (0, 2)
    assert found.cited == found.tells == prompts(found) == []


def test_overconfidence_becomes_a_question_only_with_enough_verdicts():
    wrong = room(judge("A", None, 95), BOT)
    assert not any("Very sure" in prompt.fact for prompt in prompts(found_in(wrong)))
    found = found_in(*[wrong] * 6)
    assert found.confidence[95].share == Share(0, 6)
    assert any("Very sure" in prompt.fact for prompt in prompts(found))


def test_one_lucky_verdict_does_not_make_the_best_reason():
    def given(reason, accused):
        return room(judge("A", accused, reasons=(reason,)), BOT)

    rooms = [given("feeling", "Bo"), *[given("style", "Bo")] * 18, *[given("style", None)] * 2]
    assert list(by_reason(calls_in(rooms))) == ["style", "feeling"]


def test_cited_lines_are_ranked_and_leave_out_reported_ones():
    judges = judge("A", "Bo", line=2), judge("B", "Bo", line=2), judge("C", "A", line=1)
    chat = room(*judges, BOT, said=[("A", "hi"), ("Bo", "Greetings.")])
    cited = [(line.text, line.judges, line.bot) for line in found_in(chat).cited]
    assert cited == [("Greetings.", 2, "The joker"), ("hi", 1, None)]
    assert [line.text for line in found_in(chat, reported={(0, 2)}).cited] == ["hi"]


def test_equal_talkers_get_equal_shares_whatever_the_mix_of_rooms():
    rooms = [
        room(*map(Seat, people), BOT, said=[(alias, "hi") for alias in [*people, "Bo"]])
        for people in ("A", "ABCD", "ABC")
    ]
    talk = next(each for each in contrasts(rooms) if each.tell == "talk")
    assert talk.bots.value == pytest.approx(talk.people.value)
    assert not talk.is_clear


@pytest.mark.parametrize(("rooms", "alike"), [(4, 0.5), (8, 0.05), (8, 0.5), (30, 0.8)])
def test_intervals_hold_the_truth_when_a_rooms_judges_agree(rooms, alike):
    """`alike` is the correlation between two verdicts on one chat."""
    rng, truth, covered = Random(rooms), 0.6, 0
    for _ in range(1000):
        rates = [
            rng.betavariate(truth * (k := 1 / alike - 1), (1 - truth) * k) for _ in range(rooms)
        ]
        judged = ((room, rng.random() < rate) for room, rate in enumerate(rates) for _ in range(4))
        low, high = grouped(judged).interval
        covered += low <= truth <= high
    assert 935 <= covered < 995


def test_four_judges_of_one_chat_are_worth_one():
    assert grouped([("room", True)] * 4).interval == Share(1, 1).interval
    assert grouped(enumerate([True, False, True])).interval == pytest.approx(Share(2, 3).interval)
