"""Safari's engine and a Firefox from 2022, each with a student of its own."""

import os
import shutil

import pytest

from tests.browser.webdrivers import Visitor, firefox, webkit

BRAND = "rgb(91, 63, 217)"


@pytest.fixture
def visitors(needs, app):
    old_firefox, gecko = os.environ.get("TURING_FIREFOX"), shutil.which("geckodriver")
    needs(old_firefox and gecko, "needs geckodriver, and an old Firefox's path in TURING_FIREFOX")
    webkit_driver = shutil.which("WebKitWebDriver")
    needs(webkit_driver and shutil.which("Xvfb"), "needs WebKitWebDriver and Xvfb")
    with firefox(old_firefox, gecko) as fox, webkit(webkit_driver) as safari:
        yield Visitor(fox, app.url), Visitor(safari, f"http://127.0.0.1:{app.port}")


def test_a_round_and_a_lesson_in_webkit_and_an_old_firefox(teacher, visitors):
    for number, student in enumerate(visitors):
        student.open("/check")
        student.sees("Everything got through")
        student.open("/")
        student.type("Class code", teacher.code)
        student.type("Your name", f"Student {number}")
        student.screenshot("join")
        student.press("Join")
        student.sees("You're in")
        student.open("/lessons")
        student.sees("Can machines think")
        assert student.style(".stHtml p", "marginBottom") == "0px"
        student.screenshot("lessons")

    # The round fetches both from Streamlit's page. A reload then opens the bare page.
    teacher.start(2, bots="never")
    for student, line in zip(visitors, ("hello there", "good morning"), strict=True):
        student.type("Message", line)
        student.press("Send")
    visitors[0].sees("good morning")
    visitors[1].sees("hello there")
    for student in visitors:
        student.open("/")
        student.sees("hello there")
        assert student.style(".mine .bubble", "backgroundColor") == BRAND
        student.screenshot("chat")

    teacher.end_chat()
    for student in visitors:
        student.press("No bots")
        student.press("Fairly sure")
        student.screenshot("verdict")
        student.press("Send verdict")
    for student in visitors:
        student.sees("You were right")
        student.screenshot("reveal")
