"""What a student with the browser's developer tools can learn."""

import json
import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from app import TEACHER_PAGES, TEACHER_SCREENS
from tests.browser.driving import Student
from turing.bots.persona import builtin_personas


def screens_sent(student):
    ours = (json.loads(frame) for frame in student.frames if isinstance(frame, str))
    return [message["screen"] for message in ours if "screen" in message]


def without_the_chat(screen):
    """Keep all but what was said and the values that differ between any two rooms."""
    room = screen["room"]
    assert all(line[3:] == [None] for line in room["lines"])
    assert [line[0] for line in room["lines"]] == list(range(1, len(room["lines"]) + 1))
    assert set(screen["answers"].values()) <= {None}
    names = {"players": len(room["players"]), "deadline": None}
    blank = dict.fromkeys(["round", "name", "me", "leaveFrom", "lines", "suspects"])
    return json.dumps({**screen, "answers": None, "room": room | blank | names})


def skeleton(student):
    """The markup around the other player's name and first line, with seat colours made equal."""
    return [
        re.sub(r">[^<]*<|seat\d|Report \w+", "", found.first.evaluate("e => e.outerHTML"))
        for found in (
            student.lines(":not(.mine)").locator("../.."),
            student.page.locator(".players .player").filter(has_not_text="(you)"),
        )
    ]


def test_nothing_but_the_chat_tells_a_bots_room_from_a_persons(teacher, enrol):
    watcher, other = enrol("Student One", "Student Two")
    seen = {}
    for bots in ("never", "always"):
        watcher.frames.clear()
        teacher.page.reload()
        teacher.start(2, bots=bots)
        other.say("hello there")
        watcher.say("hi, what did you have for breakfast?")
        expect(watcher.lines(":not(.mine)").first).to_be_visible(timeout=90_000)
        markup, page = skeleton(watcher), watcher.page.content()
        teacher.end_chat()
        watcher.send_verdict()
        watcher.sees("Verdict sent")
        page += watcher.page.content()
        assert "rooms had a bot" not in teacher.page.content()
        name = f"Round {len(seen) + 1}"
        screens = [s for s in screens_sent(watcher) if s["room"] and s["room"]["name"] == name]
        seen[bots] = markup, {without_the_chat(screen) for screen in screens}
        if bots == "always":
            frames = (f if isinstance(f, bytes) else f.encode() for f in watcher.frames)
            everything = page.encode() + b"".join(f for f in frames if b'"Round 1"' not in f)
            for secret in [*(p.about for p in builtin_personas().values()), "persona", "stand_in"]:
                assert not re.search(rb"\b%b\b" % re.escape(secret.encode()), everything), secret
        other.send_verdict()
        watcher.sees("You were right!" if bots == "never" else "The bot fooled you!")
    assert len(seen["never"][1]) == 4, "get ready, chat, verdict, verdict sent"
    assert seen["never"] == seen["always"]


def test_no_student_reaches_a_teachers_page(app, arrive, teacher, enrol):
    (student,) = enrol("Student One")
    paths = [path for path, *_ in TEACHER_PAGES + TEACHER_SCREENS]
    student.open("/teacher")
    for path in paths:
        student.sees("This page is for the teacher")
        student.go_by_address(path)
        student.page.wait_for_url(f"**/{path}")
        assert teacher.code not in student.page.content()
    for path in ("download/class-1.json", "download/backup.db", "report/1", "login-cards/1"):
        assert student.page.evaluate("p => fetch(p).then(r => r.status)", f"/{path}") == 403
    student.screenshot("not-the-teacher")
    student.open(app.sign_in_path)
    student.sees("has been used")
    student.screenshot("dead-link")
    assert "turing_device" not in student.page.evaluate("document.cookie")

    app.kill()
    app.start()
    stranger = arrive(Student)
    stranger.open("/teacher")
    stranger.sees("This page is for the teacher")
    stranger.page.get_by_role("link", name="I am a student").click()
    stranger.sees("Class code")


@pytest.mark.parametrize("path", ["_stcore/stream", "room"])
def test_another_site_on_this_computer_cannot_use_the_cookie(app, path):
    address = f"ws://127.0.0.1:{app.port}/{path}"
    with connect(address, origin=f"http://127.0.0.1:{app.port}", proxy=None) as ours:
        assert ours.response.status_code == 101
    with pytest.raises(InvalidStatus), connect(address, origin="http://127.0.0.1:1", proxy=None):
        pass
