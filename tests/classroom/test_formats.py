"""Each way to play, from the deal to the reveal."""

import csv
from dataclasses import replace
from itertools import pairwise

import pytest
from click.testing import CliRunner

from tests.fake_ollama import FakeOllama
from turing.classroom.people import classes
from turing.classroom.play import alone, controls, proposals, rounds, tournaments
from turing.classroom.play.runner import Runner
from turing.classroom.results import oversight
from turing.cli import main
from turing.game.formats import CLASS_FORMATS
from turing.game.games import GAMES
from turing.game.moves import Leave, Refused
from turing.game.room import Mark
from turing.llm.models import Models

GAME = proposals.Propose(
    "Two Truths", "🎲", "Say two true things and a lie.", "i can juggle", 2, True, "Quill"
)


def by_role(lesson, students):
    return {lesson.room(student)["role"]: student for student in students}


def test_a_duel_has_strict_short_turns(lesson):
    students = lesson.join(2)
    lesson.start(format="duel", bot_chance=0)
    first, second = sorted(
        students, key=lambda s: lesson.room(s)["turn"].alias != lesson.room(s)["me"]
    )
    assert lesson.room(first)["deadline"] == lesson.now + 120
    with pytest.raises(Refused, match="'s turn"):
        lesson.say(second, "me first")
    with pytest.raises(Refused, match="at most 100"):
        lesson.say(first, "a" * 101)
    lesson.now += 20
    lesson.say(second, "too slow")
    lesson.say(first, "sorry")
    assert lesson.texts(first) == ["too slow", "sorry"]


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_a_bot_answers_within_each_turn_of_a_duel(lesson, caplog, level):
    (student,) = lesson.join()
    lesson.start(format="duel", levels=(level,))
    runner, questions = (
        Runner(lesson.school),
        iter(["hi", "any pets?", "what is for lunch?", "nice"]),
    )
    for _ in range(55):
        room = lesson.room(student)
        if room["turn"].alias == room["me"] and (text := next(questions, None)):
            lesson.say(student, text)
        lesson.wait(1, runner)
    speakers = [speaker for _, speaker, *_ in lesson.room(student)["lines"] if speaker]
    assert len(speakers) >= 5 and not caplog.records
    assert all(a != b for a, b in pairwise(speakers[:6]))


def test_some_duel_bots_walk_out_when_insulted(lesson):
    students = lesson.join(10)
    lesson.start(format="duel", bot_chance=1, levels=(2,))
    runner = Runner(lesson.school)
    for second in range(80):
        for student in students:
            room = lesson.room(student)
            if second % 5 == 0 and room["turn"] and room["turn"].alias == room["me"]:
                lesson.say(student, f"you are so boring {second}")
        lesson.wait(1, runner)
    assert 2 <= sum(bool(lesson.room(student)["gone"]) for student in students) < 10


def test_in_an_interview_only_the_judge_gives_a_verdict_and_roles_swap(lesson):
    students = lesson.join(2)
    lesson.start(format="interview", bot_chance=0)
    roles = by_role(lesson, students)
    lesson.say(roles["judge"], "are you a person?")
    with pytest.raises(Refused, match="'s turn"):
        lesson.say(roles["judge"], "well?")
    lesson.say(roles["witness"], "yes")
    lesson.as_teacher(controls.end_chat)
    with pytest.raises(Refused, match="witness gives no verdict"):
        lesson.judge(roles["witness"])
    lesson.judge(roles["judge"], lesson.room(roles["witness"])["me"])
    assert lesson.room(roles["witness"])["reveal"]["takenForBot"] is True
    lesson.start(format="interview", bot_chance=0)
    assert by_role(lesson, students)["judge"] == roles["witness"]


def test_in_the_imitation_game_a_witness_sees_only_their_own_side(lesson):
    students = lesson.join(2)
    lesson.start(format="imitation", guesses=True)
    judge, witness = (by_role(lesson, students)[role] for role in ("judge", "witness"))
    person, sides = lesson.room(witness)["me"], lesson.room(judge)["suspects"]
    (machine,) = set(sides) - {person}
    lesson.say(judge, "do you have a pet?", side=machine)
    lesson.wait(61)
    lesson.say(judge, "hello", side=person)
    lesson.say(witness, "hi", side=machine)
    assert [(line[0], line[2]) for line in lesson.room(witness)["lines"]] == [
        (1, "hello"),
        (2, "hi"),
    ]
    assert machine not in str(lesson.screen(witness))
    assert {side for _, speaker, _, side in lesson.room(judge)["lines"] if speaker == machine} == {
        machine
    }
    with pytest.raises(Refused, match="which side"):
        lesson.say(judge, "to whom?")
    with pytest.raises(Refused, match="cannot leave"):
        lesson.move(judge, Leave())

    lesson.as_teacher(controls.end_chat)
    marks = {machine: Mark(machine, "machine", 40), person: Mark(person, "human", None, "Child")}
    with pytest.raises(Refused, match="each side"):
        lesson.judge(judge, machine)
    with pytest.raises(Refused, match="0 to 100"):
        lesson.judge(judge, marks=tuple(replace(marks[side], likeness=101) for side in sides))
    lesson.judge(judge, marks=tuple(marks[side] for side in sides))
    assert lesson.room(judge)["reveal"]["tally"]["right"] == 1
    assert "'age_group': 'Child'" not in str(lesson.screen(witness))


def test_a_tournament_runs_to_its_end_when_a_student_drops_out(lesson):
    students = lesson.join(5)
    lesson.as_teacher(tournaments.start, rounds.Setup(deal_sleepers=False), 2)
    judged = set()
    for number in range(1, 5):
        lesson.now += 305
        for student in students:
            if (room := lesson.room(student))["mayJudge"]:
                lesson.judge(
                    student, marks=tuple(Mark(side, "unsure") for side in room["suspects"])
                )
                judged.add(student)
        progress = lesson.as_teacher(tournaments.progress)
        assert (progress.played, progress.rounds, progress.finished) == (number, 4, number == 4)
        if number == 2:
            students.pop()
            lesson.now += 200
            for student in students:
                lesson.screen(student)
        if number < 4:
            lesson.as_teacher(tournaments.next_round)
    assert judged >= set(students)
    assert {result.strict.rate for result in progress.results} == {1}
    with pytest.raises(Refused, match="No tournament"):
        lesson.as_teacher(tournaments.next_round)


def test_a_students_game_is_played_only_once_approved(lesson):
    students = lesson.join(4)
    for wrong, message in (
        ({"icon": "<b>"}, "one emoji"),
        ({"most_seats": 6}, "2 to 5"),
        ({"name": "free chat"}, "already"),
        ({"rules": "kill yourself loser"}, "not sent"),
    ):
        with pytest.raises(Refused, match=message):
            lesson.move(students[0], replace(GAME, **wrong))
    lesson.move(students[0], GAME)
    lesson.move(students[0], GAME)
    ((row, name),) = lesson.as_teacher(proposals.made_games)
    assert name == "Student 0" and lesson.as_teacher(proposals.playable) == GAMES
    lesson.as_teacher(proposals.decide, row.id, True)
    (key,) = lesson.as_teacher(proposals.playable).keys() - GAMES.keys()
    lesson.start(game=key, bot_chance=1)
    lesson.as_teacher(proposals.decide, row.id, False)
    lesson.wait(60)
    room = lesson.room(students[0])
    assert (room["title"], len(room["players"])) == ("Two Truths", 2)
    assert room["turn"] and lesson.texts(students[0])


def play_alone(lesson, format, **setup):
    alone.start_alone(lesson.teacher, rounds.Setup(format, **setup))
    lesson.now += rounds.GET_READY_SECONDS
    return lesson.device


def test_practice_shows_the_bots_tells_and_joins_no_class(lesson):
    me = play_alone(lesson, "practice", levels=(1,))
    lesson.say(me, "i am feeling very tired today")
    lesson.wait(10)
    lesson.move(me, Leave())
    reveal = lesson.room(me)["reveal"]
    assert reveal["bot"]["level"] == 1 and reveal["tells"]["lines"]
    assert [row.name for row in classes.list_classes(lesson.teacher)] == ["9B"]
    with pytest.raises(Refused, match="No class has that code"):
        lesson.join(code=lesson.school.school_class(lesson.student(me).class_id).code)


@pytest.mark.parametrize(("guess", "right"), [(2, True), (1, False)])
def test_guessing_the_kind_of_bot(lesson, guess, right):
    me = play_alone(lesson, "which-bot", levels=(2,))
    lesson.move(me, Leave())
    assert [level for level, *_ in lesson.room(me)["choices"]["levels"]] == [1, 2]
    lesson.judge(me, level=guess)
    assert lesson.room(me)["reveal"]["tally"]["right"] == right


@pytest.mark.parametrize(
    ("reply", "taken", "why"),
    [
        ("COMPUTER. Too formal.", True, "Too formal"),
        ("Human, clearly.", False, "clearly"),
        ("banana", False, "a rule did"),
    ],
)
def test_a_model_judges_the_witness_and_a_rule_stands_in(
    lesson, home, monkeypatch, reply, taken, why
):
    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        fake.reply = reply
        with Models(home) as lesson.school.models:
            assert lesson.school.models.wait_ready(10)
            me, runner = play_alone(lesson, "witness"), Runner(lesson.school)
            lesson.wait(2, runner)
            lesson.now += 8
            lesson.say(me, "toast i think")
            lesson.move(me, Leave())
            runner.tick()
            next(iter(runner.players.values())).job[2].result(10)
            runner.tick()
    reveal = lesson.room(me)["reveal"]
    assert "toast i think" in str(fake.requests[-1])
    assert "no language model" not in reveal["bot"]["authorship"]
    assert reveal["takenForBot"] is taken and why in reveal["seats"][0]["verdict"]["comment"]
    assert lesson.as_teacher(oversight.list_rounds) == []


@pytest.mark.parametrize("format", [*CLASS_FORMATS, "tournament"])
def test_rehearse_plays_any_format_and_marks_it_as_simulated(tmp_path, home, caplog, format):
    arguments = [
        "rehearse",
        "--format",
        format,
        "--students",
        "3",
        "--fast",
        "--export",
        tmp_path / "out",
    ]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0 and not caplog.records, result.output
    tables = {
        name: list(
            csv.DictReader((tmp_path / "out" / f"{name}.csv").read_text("utf-8-sig").splitlines())
        )
        for name in ("seats", "messages", "verdicts")
    }
    assert len({seat["student"] for seat in tables["seats"] if seat["kind"] == "human"}) == 3
    assert len(tables["messages"]) > 5 and tables["verdicts"]
    assert "simulated" in result.output and not home.exists()
