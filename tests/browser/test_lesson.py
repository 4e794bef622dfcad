"""A lesson from joining to the second reveal, against a real Ollama."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SERVE, App, Student, wait_until
from turing.llm.models import Models
from turing.llm.settings import ModelSettings, save_settings

MODEL = os.environ.get("TURING_TEST_MODEL", "smollm2:135m")
NAMES = ["Student One", "Student Two", "Student Three", "Student Four", "Student Five"]
TALK = {
    "Free Chat": [
        "hi everyone",
        "what did you have for breakfast?",
        "i had toast",
        "any plans for later?",
        "i am so tired today",
    ],
    "Would You Rather": [
        "the first one",
        "second for sure",
        "hard to say",
        "would you rather be a cat or a dog?",
        "neither lol",
    ],
}


@pytest.fixture
def app(browser, home, needs):
    needs(shutil.which("ollama") or os.environ.get("OLLAMA_HOST"), "needs Ollama")
    with Models(home, MODEL) as models:
        needs(models.wait_ready(120), f"needs the model {MODEL}: {models.health().message}")
    save_settings(home, ModelSettings(MODEL))
    running = App(home, SERVE).start()
    yield running
    running.stop()


def model_lines(app, number):
    rows = app.query(
        "select text, record from cause join message on message.id = message_id "
        "join room on room.id = room_id where round_id = ?",
        number,
    )
    causes = [(text, json.loads(record)) for text, record in rows]
    return [(text, cause) for text, cause in causes if cause["source"] == "model"]


def talk_until_the_model_answers(app, number, students, talk):
    for turn in range(20):
        students[0].page.wait_for_timeout(10_000)
        if lines := model_lines(app, number):
            return lines[0]
        students[turn % len(students)].say(talk[(turn + 1) % len(talk)])
    raise AssertionError("the model wrote no line")


def bot_beside(app, number, alias):
    return app.query(
        "select bot.alias from seat join room on room.id = seat.room_id "
        "join seat as bot on bot.room_id = room.id and bot.persona_id is not null "
        "where round_id = ? and seat.alias = ?",
        number,
        alias,
    )[0][0]


def test_a_teacher_and_five_students_play_two_rounds(app, arrive, teacher, enrol):
    newcomer = arrive(Student)
    newcomer.open()
    newcomer.sees("Some players are bots")
    newcomer.screenshot("join")
    students = enrol(*NAMES)
    first = students[0]
    first.screenshot("lobby")
    teacher.sees(MODEL)
    teacher.screenshot("teacher-ready")
    aliases = []

    for number, (game, talk) in enumerate(TALK.items(), 1):
        teacher.start(5, game, bots="always" if number == 1 else None)
        first.sees("In this round you are")
        first.screenshot("get-ready")
        aliases.append([student.alias for student in students])
        for seat, student in enumerate(students):
            student.say(talk[seat])
            expect(student.lines(".mine")).to_have_text([talk[seat]])
        text, cause = talk_until_the_model_answers(app, number, students, talk)
        assert cause["model"] == MODEL and cause["prompt"] and cause["raw"]
        wait_until(lambda t=text: any(t in s.lines().all_text_contents() for s in students))
        first.screenshot("chat")
        teacher.screenshot("teacher-chat")
        teacher.end_chat()

        bots = [bot_beside(app, number, alias) for alias in aliases[-1]]
        first.judge(bots[0], "it never asked me anything")
        first.screenshot("verdict")
        first.button("Send verdict").click()
        first.sees("All rooms find out together")
        first.screenshot("verdict-sent")
        for student in students[1:]:
            assert "was the bot." not in student.page.locator(".turing").inner_text()
            student.send_verdict("No bots")
        first.sees("You were right!")
        first.screenshot("reveal")
        for student, bot in zip(students[1:], bots[1:], strict=True):
            student.sees("The bot fooled you!")
            student.sees(f"{bot} was the bot.")
        teacher.sees("1 of 5")
        teacher.screenshot("teacher-reveal")

    assert all(old != new for old, new in zip(*aliases, strict=True))
    teacher.go("Safety", "Chats")
    teacher.sees(TALK["Would You Rather"][0])
    assert NAMES[0] not in teacher.page.content()
    teacher.page.get_by_text("Show names").click()
    teacher.sees(NAMES[0])
    teacher.screenshot("teacher-chats")
    teacher.go("Students")
    teacher.page.get_by_text("Show logins").click()
    teacher.sees(first.return_code)
    teacher.screenshot("teacher-students")
    teacher.open("/projector")
    teacher.sees("detectives here")
    assert NAMES[0] not in teacher.page.content()
