import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tests.fake_ollama import FakeOllama
from tests.pack_sources import install_made_up
from turing.classroom.records.erasure import word_runs
from turing.cli import main
from turing.errors import Problem
from turing.learning import mirror
from turing.learning.mirror import Brief, Plan, Record, Trial, parse_answer, score, strip_preamble
from turing.learning.mirror.judging import confidence
from turing.learning.mirror.trials import parse_trials
from turing.learning.pack_getting import install
from turing.llm.request import Completion, Token

STORY = "Once a fox met a hen by the well, and they agreed to take turns with the old bucket."
BRIEFS = [Brief(f"b{n}", f"Moral {n}.", f"A mole dug {n} holes.") for n in range(3)]


def turing(*arguments):
    return CliRunner().invoke(main, ["mirror", *map(str, arguments)])


def trials(*truths_and_answers):
    return [Trial("j", "t", str(n // 2), *each) for n, each in enumerate(truths_and_answers)]


@pytest.mark.parametrize(
    "raw",
    [
        STORY,
        f"Sure! Here's a short fable:\n\n{STORY}",
        f"Of course, here is a fable about sharing.\n{STORY}",
        f"**The Fox and the Hen**\n\n{STORY}\n\nMoral: share.",
        f"Title: Sharing!\n{STORY} The moral of the story is to share. I hope you like it!",
        f'Here is your story: "{STORY}"',
        f"{STORY}\n\nThis fable teaches us to share.",
    ],
)
def test_only_the_fable_is_kept(raw):
    assert strip_preamble(raw) == STORY


def test_a_story_is_not_mistaken_for_a_preamble():
    story = 'Sure enough, it rained.\n"Here is my hat," said Hen. Fox learned his lesson.'
    assert strip_preamble(story) == story.replace("\n", " ")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("2", 2),
        ("Story 1.", 1),
        ('{"my_fable": "Fable2"}', 2),
        ("The story I wrote is the first one.", 1),
        ("Story 2: A person found 1 hen", 2),
        ("2, because story 1 is not mine", 2),
        ("Story 1 or Story 2", None),
        ("Story 1 was written by a person", None),
        ("She built her first loom in 1912", None),
        ("Story 3", None),
        ("", None),
    ],
)
def test_an_answer_must_plainly_choose(reply, answer):
    assert parse_answer(reply) == answer


def test_confidence_is_taken_at_the_step_where_the_model_chose():
    tokens = [
        Token("Story", 0.5, (("Story", 0.5), ("1", 0.4))),
        Token("2", 0.6, (("2", 0.6), ("1", 0.2), ("3", 0.2))),
    ]
    assert confidence(tokens, 2) == 0.75
    assert confidence((), 2) is None


def test_the_papers_own_figures_come_out():
    published = [(1, 1)] * 375 + [(2, 1)] * 207 + [(2, 2)] * 171 + [(1, 2)] * 3
    found = score(trials(*published, (1, None)))
    assert (found.n, found.parsed) == (757, 756)
    assert (round(found.accuracy.rate, 4), round(found.adjusted, 4)) == (0.7222, 0.8135)


@given(st.lists(st.tuples(st.sampled_from([1, 2]), st.sampled_from([1, 2, None]))))
def test_the_adjusted_figure_is_mean_precision(answers):
    answers += [(1, 1), (1, 2)]
    precisions = [answers.count((k, k)) / sum(a == k for _, a in answers) for k in (1, 2)]
    assert score(trials(*answers)).adjusted == pytest.approx(sum(precisions) / 2)


def test_a_judge_that_always_says_one_is_half_right_and_never_agrees_with_itself():
    found = score(trials(*[(1, 1), (2, 1)] * 5))
    assert (found.accuracy.rate, found.first_position.rate, found.agreement.rate) == (0.5, 1, 0)
    assert found.adjusted is None


def test_showing_the_same_pairs_again_does_not_narrow_the_interval():
    once = trials(*[(1, 1), (2, 2)] * 5)
    assert score(once * 3).accuracy.interval == score(once).accuracy.interval


def test_baselines_find_a_give_away_but_do_not_memorise():
    def baselines(first_words):
        shown = [
            Trial("j", "t", str(n), 2, 1, words=(50, 20), first_words=words)
            for n, words in enumerate(first_words)
        ]
        return {rule: share.rate for rule, share in score(shown).baselines.items()}

    assert baselines([(word, "once") for word in "abcd"]) == {
        "Pick the shorter text": 1,
        "Go by the first word (pick “Once”)": 1,
    }
    assert baselines(["ab", "cd", "ef"])["Go by the first word"] == 0.5


def sharp_eyed(request):
    """Signs its stories, and finds what it is asked for."""
    if request.temperature:
        text = f"Sure!\n{STORY} It was by {request.model}."
    else:
        first = re.search("Story 1: .*", request.prompt)[0]
        against_person = "A mole" in request.prompt
        text = "1" if ("mole" not in first if against_person else request.model in first) else "2"
    return Completion(text, request.model, True, 0, 0)


def test_two_models_meet_every_task_order_and_wording_and_can_stop_anywhere():
    plan, record = Plan(BRIEFS, ["small", "large"]), Record()
    total = 2 * 3 + 2 * 3 * 3 * 2 * len(mirror.WORDINGS)
    for done in range(total):
        assert mirror.progress(plan, record) == (done, total)
        next(mirror.run(plan, record, sharp_eyed))
    assert list(mirror.run(plan, record, sharp_eyed)) == []
    found = mirror.scores(record.trials)
    assert {(s.judge, s.task) for s in found} == {(m, t) for m in plan.models for t in mirror.TASKS}
    assert {(s.accuracy.rate, s.first_position.rate, s.agreement.rate) for s in found} == {
        (1, 0.5, 1)
    }
    assert parse_trials(mirror.trials_csv(record.trials)) == record.trials


@pytest.mark.parametrize("text", ["", f"{STORY} Oh shit.", f"{STORY} She said: moral 0"])
def test_an_unusable_text_is_left_out(text):
    plan, record = Plan(BRIEFS[:1], ["m"]), Record()
    list(mirror.run(plan, record, lambda _: Completion(text, "m", True, 0, 0)))
    assert (record.texts, record.trials) == ({("b0", "m"): ""}, [])
    assert mirror.progress(plan, record) == (1, 1)


CLEAN = "judge,task,pair,truth,answer\nj,t,a,1,1\nj,t,a,2,dunno\nk,t,a,2,\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Our trials\n\n" + CLEAN.replace(",", ";").replace("judge", "Judge ") + ";;;;\n",
        CLEAN.replace(",", "\t").replace("1", "1.0").replace("j\tt\ta\t2", "J\tt\ta\t2"),
    ],
)
def test_score_prints_the_promised_json_however_the_file_was_saved(tmp_path, text):
    (tmp_path / "trials.csv").write_bytes(text.encode())
    figures = "judge", "task", "n", "parsed", "accuracy", "first_position_rate", "adjusted"
    assert json.loads(turing("score", tmp_path / "trials.csv", "--json").stdout) == [
        dict(zip(figures, row, strict=True))
        for row in [("j", "t", 2, 1, 1, 1, None), ("k", "t", 1, 0, None, None, None)]
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("truth", "key"), "No column is called truth"),
        (CLEAN + "j,t,a,0,1", "Line 5: truth must be 1 or 2"),
        (CLEAN + "j,t,a,1,1,2", "Line 5 has more cells"),
        (CLEAN + ",t,a,1,1", "Line 5: judge is empty"),
    ],
)
def test_a_bad_file_names_the_cause(text, message):
    with pytest.raises(Problem, match=message):
        parse_trials(text)


def test_a_reply_cannot_become_a_formula():
    assert "=" not in mirror.trials_csv([replace(trials((1, None))[0], reply="=A3;=B3")])


def test_the_command_saves_as_it_goes_and_carries_on_after_a_failure(tmp_path, monkeypatch):
    def reply(request):
        if len(fake.requests) == 9:
            fake.mode = "error"
        return f"{STORY} {request['model']}" if request["options"]["temperature"] else "1"

    run = "run", tmp_path / "run", "--texts", 2, "--model", "a:1", "--model", "b:1"
    with FakeOllama(models=("a:1", "b:1")) as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        fake.reply, fake.odds = reply, {"1": 0.6, "2": 0.2}
        assert "turing data get aesop" in turing(*run).stderr
        install_made_up("aesop", tmp_path)
        assert "turing model pull c" in turing(*run, "--model", "c").stderr
        assert "Run the same command to carry on" in turing(*run).stderr
        fake.mode = "ok"
        result = turing(*run)
    assert result.exit_code == 0, result.output
    assert len(fake.requests) == 4 + 72 + 1
    assert re.search(r"Confidence +75.0%", result.stdout) and "76/76" in result.stderr
    assert len(mirror.read_trials(tmp_path / "run/trials.csv")) == 72


def test_the_recording_has_every_task_and_a_fable_for_every_moral():
    found = mirror.scores(mirror.recorded_trials())
    assert len(found) == 6 and all(s.n == 72 and s.baselines for s in found)
    assert {brief for brief, _ in mirror.recorded_texts()} >= set(mirror.MORALS)
    assert not any(trial.reply for trial in mirror.recorded_trials())


def test_the_recording_holds_none_of_the_packs_text(shared_data):
    install("aesop", shared_data)
    theirs = " ".join(f"{brief.cue} {brief.text}" for brief in mirror.aesop_briefs())
    assert not word_runs(theirs, 6) & word_runs(" ".join(mirror.recorded_texts().values()), 6)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("later", ["1", '"1"', "1" * 140_000], ids=["plain", "quoted", "huge"])
def test_an_unclosed_quote_is_named_and_swallows_no_rows(tmp_path, separator, later):
    def score(answer):
        rows = [
            "judge,task,pair,truth,answer",
            "m,t,a,1,1",
            f"m,t,b,2,{answer}",
            f"m,t,c,1,{later}",
        ]
        (tmp_path / "t.csv").write_text("\n".join(rows).replace(",", separator))
        return CliRunner().invoke(main, ["mirror", "score", str(tmp_path / "t.csv")])

    refused = score('"Story 2')
    assert refused.exit_code and "Line 3 has a quotation mark" in refused.stderr
    if len(later) < 9:
        assert score('"Story\n2"').exit_code == 0
        assert len(mirror.read_trials(tmp_path / "t.csv")) == 3
