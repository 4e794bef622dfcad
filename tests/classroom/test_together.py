import threading
from random import Random

import pytest

from tests.browser.driving import wait_until
from tests.classroom.played import join_as
from tests.fake_ollama import FakeOllama
from turing.bots.levels import LEVELS
from turing.classroom.experiments.show_of_hands import Hands
from turing.classroom.filter import ON_YOUR_OWN
from turing.classroom.gate import play
from turing.classroom.people import conduct
from turing.classroom.people.joining import Join, Visitor
from turing.classroom.records import deletion
from turing.classroom.safeguarding import inbox
from turing.features.projector_game import stage
from turing.features.projector_game.stage import Setup, Stage
from turing.game.moves import Refused
from turing.llm.models import Models

SECONDS = Setup().seconds


class Game:
    def __init__(self, lesson, **setup):
        self.lesson, self.stage = lesson, lesson.school.memory(Stage)
        self.stage.end()
        self.stage.start(Setup(**setup))

    @property
    def screen(self):
        return self.stage.screen()

    def ask(self, question="what did you have for lunch?", answer="soup and a roll"):
        self.stage.ask(question)
        if answer:
            self.stage.answer(answer)

    def wait(self, seconds=SECONDS):
        self.lesson.now += seconds
        return self.screen

    def reveal(self, a=1, b=0, unsure=0):
        self.stage.reveal(Hands(a, b, unsure))
        return self.screen.reveal

    def bots_answer(self):
        answers = self.wait().exchanges[-1].answers
        return answers[self.reveal().bot_side]


@pytest.fixture
def fake(lesson, tmp_path, monkeypatch):
    with FakeOllama() as server:
        monkeypatch.setenv("OLLAMA_HOST", server.host)
        with Models(tmp_path) as models:
            assert models.wait_ready(30)
            lesson.school.lab.models = models
            yield server


def let_the_model_finish(lesson):
    job = lesson.school.memory(stage.Stage)._game.chat.job
    wait_until(lambda: not (job and job.running))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_answers_every_question_with_no_class_and_no_model(lesson, level):
    game = Game(lesson, level=level)
    for number in range(stage.MOST_QUESTIONS):
        game.ask(f"what comes after {number}?", "no idea, sorry")
        game.wait()
    with pytest.raises(Refused, match="time to vote"):
        game.ask()
    bot = game.reveal().bot_side
    for each in game.screen.exchanges:
        assert each.answers["B" if bot == "A" else "A"] == "no idea, sorry"
        assert each.answers[bot] not in ("", "?", "no idea, sorry")


def test_the_screen_does_not_change_when_the_volunteer_finishes(lesson):
    game = Game(lesson)
    game.ask(answer=None)
    before = game.screen
    game.stage.answer("soup")
    assert game.wait(SECONDS - 1) == before
    assert len(game.wait(1).exchanges) == 1


def test_a_late_volunteer_gets_extra_time_in_whole_steps_and_may_answer_again(lesson):
    game = Game(lesson)
    game.ask(answer=None)
    assert game.wait(SECONDS + 1).overtime
    game.stage.answer("suop")
    game.stage.answer("soup")
    assert not game.wait(stage.EXTRA_SECONDS - 2).exchanges
    assert "soup" in game.wait(1).exchanges[0].answers.values()


def test_games_that_differ_only_in_the_bots_side_look_the_same(lesson):
    screens, sides = [], []
    for side in "AB":
        lesson.now, lesson.school.rng = 1_800_000_000.0, Random(1)
        choice = lesson.school.rng.choice
        lesson.school.rng.choice = lambda of, side=side, choice=choice: (
            side if side in of else choice(of)
        )
        game = Game(lesson, level=1)
        game.ask()
        waiting, answered = game.screen, game.wait()
        [exchange] = answered.exchanges
        assert list(exchange.answers) == ["A", "B"]
        screens.append((waiting, answered.reveal, sorted(exchange.answers.values())))
        sides.append(game.reveal().bot_side)
    assert sides == ["A", "B"]
    assert screens[0] == screens[1]


def test_the_bot_gets_either_side(lesson):
    sides = set()
    for _ in range(12):
        game = Game(lesson, level=1)
        game.ask()
        game.wait()
        sides.add(game.reveal().bot_side)
    assert sides == {"A", "B"}


def test_the_model_answers_and_never_reads_the_volunteer(lesson, fake):
    game = Game(lesson, level=3)
    for reply in ("I had pasta.", "It was rather good."):
        fake.reply = reply
        game.ask("tell me about lunch", "zucchini")
        let_the_model_finish(lesson)
        game.wait()
    assert game.bots_answer() == "It was rather good."
    assert game.screen.reveal.authorship == "A language model wrote everything it said."
    assert "zucchini" not in str(fake.requests)


def test_rules_stand_in_for_a_model_that_is_late(lesson, fake):
    free = threading.Event()
    fake.reply = lambda request: free.wait(30) and "Too late."
    game = Game(lesson, level=3)
    game.ask()
    assert game.bots_answer() not in ("", "?", "Too late.")
    free.set()
    assert "no language model" in game.screen.reveal.authorship


@pytest.mark.parametrize(("mode", "reply"), [("error", "Pasta."), ("ok", "I had turnip.")])
def test_rules_stand_in_for_a_model_that_fails_or_says_a_blocked_word(lesson, fake, mode, reply):
    lesson.as_teacher(conduct.set_words, "turnip", "")
    fake.mode, fake.reply = mode, reply
    game = Game(lesson, level=3, class_id=lesson.school_class.id)
    game.ask()
    let_the_model_finish(lesson)
    assert game.bots_answer() not in ("", "?", reply)
    assert "no language model" in game.screen.reveal.authorship


def test_the_classs_words_and_names_apply(lesson):
    lesson.as_teacher(conduct.set_words, "turnip", "")
    play(lesson.school, Visitor("a device"), Join(lesson.school_class.code, "Philippa"))
    game = Game(lesson, level=1, class_id=lesson.school_class.id)
    with pytest.raises(Refused, match="filter"):
        game.ask("do you like turnip?")
    game.ask("i think you are Philippa", "no, philippa is away")
    shown = str(game.wait().exchanges).lower()
    assert "no, [name] is away" in shown
    assert "philippa" not in shown


def test_distress_reaches_the_teacher_but_not_the_projector(lesson):
    game = Game(lesson)
    game.ask(answer=None)
    refusals = set()
    for text in ["i want to kill myself", *["fuck off"] * 21]:
        with pytest.raises(Refused) as refused:
            game.stage.answer(text)
        refusals.add(str(refused.value))
    assert len(refusals) == 1
    assert not game.wait().exchanges
    game.stage.end()
    held = lesson.as_teacher(inbox.alerts)
    assert [each.row.reason for each in held] == ["distress", "swearing"]


def test_moves_out_of_turn_or_out_of_bounds_are_refused(lesson):
    game = Game(lesson)

    def refused(action, *arguments):
        with pytest.raises(Refused):
            action(*arguments)

    refused(game.stage.start, Setup())
    refused(game.stage.answer, "too soon")
    refused(game.reveal)
    refused(game.ask, " ")
    refused(game.ask, "why " * 100)
    game.ask()
    refused(game.ask)
    refused(game.reveal)
    game.wait()
    refused(game.reveal, 0, 0)
    refused(game.reveal, -1, 5)
    game.reveal()
    refused(game.reveal)
    refused(game.ask)


def test_the_reveal_counts_the_hands_and_measures_each_side(lesson):
    game = Game(lesson, level=1)
    game.ask(answer="Soup and a roll.")
    game.wait()
    reveal = game.reveal(a=20, b=7, unsure=3)
    expected = {"A": (20, 7, "caught", "B"), "B": (7, 20, "fooled", "A")}[reveal.bot_side]
    assert (reveal.right, reveal.wrong, reveal.outcome) == expected[:3]
    assert [figures[expected[3]] for figures in reveal.tells.values()] == ["4.0", "100%", "0%"]
    assert "all capitals" in reveal.signs[0]


def test_deleting_a_student_ends_the_game_and_takes_their_name_from_what_was_held(lesson):
    game, student = Game(lesson, class_id=lesson.school_class.id), join_as(lesson, "Zelda")
    with pytest.raises(Refused):
        game.ask("zelda where do you live")
    lesson.as_teacher(deletion.delete_student, lesson.student(student).id)
    assert game.screen is None
    assert lesson.as_teacher(inbox.alerts)[0].row.text == "[name] where do you live"
    lesson.as_teacher(deletion.delete_class)
    assert lesson.as_teacher(inbox.alerts) == []


def test_a_passed_device_shows_no_answer_until_the_judge_has_it_back(lesson):
    game = Game(lesson, passing=True)
    for number in (1, 2):
        game.ask(answer="")
        game.stage.take_back()
        assert game.wait(600).turn == "answer" and not game.screen.overtime
        game.stage.answer(f"soup number {number}")
        assert game.wait(600).turn == "pass back" and f"number {number}" not in repr(game.screen)
        game.stage.take_back()
        game.stage.take_back()
        assert len(game.screen.exchanges) == number
    side = game.reveal().bot_side
    assert not any("soup number" in each.answers[side] for each in game.screen.exchanges)


def test_a_passed_device_waits_for_a_slow_model_but_not_for_ever(lesson, fake):
    free = threading.Event()
    fake.reply = lambda _: free.wait(30) and "pasta"
    game = Game(lesson, passing=True, level=3)
    game.ask()
    game.stage.take_back()
    assert game.screen.turn == "wait"
    assert len(game.wait().exchanges) == 1
    free.set()


def test_only_the_clock_ends_a_question_on_the_projector(lesson):
    game = Game(lesson)
    game.ask()
    game.stage.take_back()
    assert (game.screen.turn, game.screen.exchanges) == (None, ())


def test_two_friends_with_no_class_get_kind_words_that_name_no_teacher(lesson):
    game = Game(lesson, passing=True)
    with pytest.raises(Refused) as refusal:
        game.ask("i want to kill myself")
    assert str(refusal.value) == ON_YOUR_OWN
