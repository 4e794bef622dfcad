import json
import time

import pytest
from sqlmodel import select

from tests.classroom.played import join_as
from tests.fake_ollama import FakeOllama
from turing.bots.levels import LEVELS
from turing.classroom.people import classes
from turing.classroom.play import rounds
from turing.classroom.play.runner import Runner
from turing.game.games import GAMES
from turing.game.moves import Refused
from turing.llm.models import Models
from turing.store.tables import CauseRow, MessageRow

TALK = ["hi", "what did you have for breakfast?", "do you have any pets?", "i like football"]


def chat_with_bot(lesson, student, seconds=100, pause=0):
    runner = Runner(lesson.school)
    for second in range(seconds):
        room = lesson.room(student)
        if second % 25 == 0 and (not room["turn"] or room["turn"].alias == room["me"]):
            lesson.say(student, TALK[second // 25 % len(TALK)])
        lesson.wait(1, runner)
        time.sleep(pause)
    with lesson.school.store.read() as session:
        return session.exec(select(MessageRow.text, CauseRow.record).join(CauseRow)).all()


def test_a_late_joiner_waits_and_plays_next_round(lesson, pair):
    (late,) = lesson.join()
    assert lesson.room(late) is None
    assert lesson.screen(late)["busyUntil"] == lesson.now + 240
    with pytest.raises(Refused, match="already being played"):
        lesson.start()
    lesson.now += 360
    lesson.start()
    assert lesson.room(late)["phase"] == "chat"


def test_a_sleeping_phone_is_dealt_in_and_last_weeks_student_is_not(lesson):
    (absent,) = lesson.join()
    lesson.now += 7 * 24 * 3600
    with pytest.raises(Refused, match="Nobody is here"):
        lesson.start()
    asleep = join_as(lesson, "Zelda")
    lesson.now += 600
    join_as(lesson, "Yusuf")
    lesson.start()
    assert lesson.room(asleep) and not lesson.room(absent)


def test_next_weeks_lesson_does_not_open_on_the_old_reveal(lesson, pair):
    lesson.now += 7 * 24 * 3600
    assert lesson.room(pair[0]) is None


@pytest.mark.parametrize(
    "setup", [{"game": "chess"}, {"minutes": 0}, {"bot_chance": 2}, {"levels": ()}]
)
def test_a_bad_setup_starts_nothing(lesson, setup):
    lesson.join()
    with pytest.raises(Refused):
        lesson.start(**setup)
    assert lesson.as_teacher(rounds.current_round) is None


def test_what_the_teacher_tells_the_bots_lapses_overnight(lesson):
    lesson.as_teacher(classes.tell_bots, 15, {"weather": " rainy ", "lunch": ""})
    taught = lesson.teacher.school_class
    assert classes.todays_facts(taught, lesson.now + 3600) == {"weather": "rainy"}
    assert classes.todays_facts(taught, lesson.now + 20 * 3600) == {}


@pytest.mark.parametrize(
    ("game", "level"), [*((game, 5) for game in GAMES), *(("free-chat", level) for level in LEVELS)]
)
def test_every_bot_plays_with_no_model_and_each_line_has_its_cause(lesson, caplog, game, level):
    (student,) = lesson.join()
    lesson.start(game=game, levels=(level,))
    said = chat_with_bot(lesson, student)
    room = lesson.room(student)
    assert said and not caplog.records
    assert [t for _, who, t, _ in room["lines"] if who not in (None, room["me"])] == [
        t for t, _ in said
    ]
    assert all(cause["source"] != "model" and cause["planned_at"] for _, cause in said)
    lesson.now += 300
    assert "no language model" in lesson.room(student)["reveal"]["bot"]["authorship"]


@pytest.mark.parametrize("mode", ["hang", "die", "empty", "error"])
def test_a_failing_model_never_silences_a_bot_or_shows(lesson, home, monkeypatch, mode):
    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        with Models(home) as lesson.school.models:
            assert lesson.school.models.wait_ready(10)
            fake.mode = mode
            (student,) = lesson.join()
            lesson.start()
            said = chat_with_bot(lesson, student, 150, pause=0.005)
    assert any(cause["stand_in"] for _, cause in said)
    assert not {"model", "ollama", "error"} & set(
        json.dumps(lesson.screen(student)).lower().split()
    )


def test_a_bot_carries_on_after_a_restart(lesson):
    (student,) = lesson.join()
    lesson.start()
    before = chat_with_bot(lesson, student, 50)
    lesson.restart()
    after = chat_with_bot(lesson, student, 50)
    assert before and after[: len(before)] == before and len(after) > len(before)
