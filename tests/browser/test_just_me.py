"""Somebody with no class, from a fresh start to the end of lesson 1."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PHONE, Teacher, wait_until
from tests.browser.learning import Learner
from tests.browser.spotting import answers, part, sit_test
from turing.learning.unit.lessons import lessons

OF_CLASSES = re.compile(r"\b(class(es|mates?)?|teachers?)\b", re.IGNORECASE)


def test_just_me_takes_the_test_and_lesson_1_then_practises_and_plays_a_friend(arrive):
    me = arrive(Teacher)
    me.page.set_viewport_size(PHONE)

    def look(name):
        me.idle()
        assert not OF_CLASSES.findall(me.page.get_by_test_id("stMain").inner_text()), name
        me.check_access()
        me.screenshot(f"me-{name}")

    me.sign_in()
    me.page.get_by_role("button", name="Just me").click()
    me.sees("Can you find the bot?")
    look("test-start")
    me.button("Start the test").click()
    expect(answers(me).last).to_be_in_viewport(ratio=1)
    look("test")
    sit_test(me)
    look("score")
    me.page.get_by_text("See the answers").click()
    expect(me.page.locator(".two-lines .bot")).to_have_count(10)
    me.button("Go on to the lessons").click()
    me.sees("Your place is saved")
    look("lessons")
    me.button("Start lesson 1").click()
    Learner(me, "me").work_through(lessons()["can-machines-think"])
    me.open("/teacher")
    me.sees("You have finished 1 of")

    me.go_by_address("spot")
    for streak in range(3):
        me.sees("Which is the bot's?")
        me.idle()
        lines = me.page.locator(".two-lines p").all_inner_texts()
        answers(me).nth(int(lines[1].isupper())).click()
        me.sees(f"Streak: {streak + 1}")
        me.sees("Right! The bot was level 1")
        if streak < 2:
            me.button("Next").click()
    look("feedback")
    me.button("Up to level 2!").click()
    part(me, "Results")
    me.sees("0 of 3 · could be")
    look("results")

    part(me, "My bot")
    me.sees("Make a bot in the lab")
    me.go("Open the bot lab")
    wait_until(lambda: me.app.query("select * from own_bot"))
    me.open("/spot?view=My+bot")
    me.button("Put my bot in").click()
    for _ in range(5):
        me.sees("Which is the bot's?")
        me.idle()
        answers(me).first.click()
        me.button("Next").click()
    me.sees("Your bot fooled you")
    look("own-bot")

    me.go_by_address("together")
    me.sees("Turing's game, for two")
    look("two")
    me.button("Start").click()
    me.page.get_by_label("The judge's question").fill("best snack?")
    me.button("Ask").click()
    me.page.get_by_label("Your answer").fill("cold *toast*")
    look("two-witness")
    me.button("Send").click()
    me.sees("Pass it back")
    expect(me.page.get_by_role("textbox")).to_have_count(0)
    assert "toast" not in me.page.content()
    me.button("I am the judge: show the answers").click()
    me.sees("cold *toast*")
    look("two-judge")
    bot = "B" if "cold *" in me.page.locator(".exchanges .side-A").inner_text() else "A"
    me.button(f"{bot} is the bot").click()
    me.sees("The judge caught the bot")
    look("two-reveal")

    me.open("/settings?part=Teach+others")
    me.page.get_by_label("Class name").fill("7A")
    me.button("Make class").click()
    me.sees("Settings: 7A")
