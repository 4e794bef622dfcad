"""A teacher's first evening: no model, a lost cookie, a second class, a game alone."""

import re
import subprocess

from playwright.sync_api import expect

from tests.browser.driving import SERVE, Teacher


def test_the_teacher_is_walked_from_no_model_to_a_ready_model_and_told_of_trouble(fake, teacher):
    teacher.sees("a built-in rule-based bot plays")
    fake.stop()
    teacher.sees("Ollama is not running")
    teacher.screenshot("teacher-no-model")
    teacher.go("Set up the AI bots")
    teacher.sees("Use another model")
    expect(teacher.page.get_by_text("Get Ollama")).to_have_count(0)
    teacher.screenshot("setup-ollama")
    fake.mode = "blocked"
    fake.start()
    teacher.button("Download the model").click()
    teacher.sees("A memory stick works too")
    teacher.screenshot("setup-blocked")
    fake.mode = "ok"
    teacher.button("Download the model").click()
    teacher.sees("smollm2:1.7b is ready")
    teacher.sees("Get the better model")
    teacher.screenshot("setup-fallback")
    teacher.go("Bots", "Tell the bots")
    teacher.page.get_by_label("The weather").fill("foggy")
    teacher.button("Tell the bots").click()
    teacher.sees("The bots will know this")
    teacher.screenshot("setup-ready")


def test_starting_again_signs_the_teacher_in_without_a_second_app(app, arrive, teacher):
    again = subprocess.run(
        [*SERVE, "--no-browser"], env=app.environment, capture_output=True, text=True, timeout=60
    )
    assert again.returncode == 0 and f":{app.port}/sign-in/" in again.stdout
    returning = arrive(Teacher)
    returning.open(re.search(r"/sign-in/\S+", again.stdout)[0])
    returning.sees(teacher.code)


def test_the_chosen_class_survives_a_reload_and_the_teacher_can_take_a_seat(teacher):
    first = teacher.code
    teacher.page.get_by_role("button", name="Change class").click()
    teacher.page.get_by_label("Class name").fill("*7A* <i>Maths</i>")
    teacher.button("Make class").click()
    expect(teacher.page.locator(".heading")).to_have_text("*7A* <i>Maths</i>")
    teacher.page.reload()
    teacher.page.get_by_role("button", name="Change class").click()
    teacher.page.get_by_role("combobox", name="Class").click()
    teacher.page.get_by_role("option", name="9B Computing").click()
    teacher.sees(first)
    teacher.page.reload()
    teacher.sees(first)

    teacher.go("Take a seat")
    expect(teacher.page.get_by_label("Class code")).to_have_value(first.replace(" ", ""))
    teacher.page.get_by_label("Your name").fill("The Teacher")
    teacher.button("Join").click()
    teacher.go("Back to the teacher's page")
    teacher.start(1)
    teacher.go("Take a seat")
    expect(teacher.page.locator(".players .player")).to_have_count(2)
