"""The eight lessons and their guides, as a student and a teacher meet them."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, PROJECTOR, Teacher
from tests.browser.learning import Learner
from turing.features.lessons.ui.guides import parts_of
from turing.learning.unit.lessons import every_lesson, lessons

OVERFLOWING_SLIDES = """[...document.querySelectorAll(".slide")].filter((slide) => {
  slide.classList.add("current");
  const body = slide.querySelector(".body"), room = body?.getBoundingClientRect().height;
  const spills = body && (body.scrollHeight > room + 4 || body.scrollWidth > body.clientWidth + 4);
  slide.classList.remove("current");
  return spills;
}).map((slide) => slide.querySelector("h1").textContent)"""


def test_a_student_finishes_every_lesson_with_no_model_and_the_teacher_sees_it(teacher, enrol):
    (student,) = enrol("Student One")
    student.page.get_by_role("link", name="Lessons").first.click()
    student.sees("Your place is saved")
    student.screenshot("lessons")
    for lesson in lessons().values():
        student.button(f"Start lesson {lesson.number}").click()
        Learner(student).work_through(lesson)
    student.sees("Your place is saved")
    student.page.reload()
    student.sees(f"You have finished {len(lessons())} of")

    teacher.go("Students", "Gradebook")
    expect(teacher.page.locator("td", has_text="finished")).to_have_count(len(lessons()))
    teacher.screenshot("progress", LAPTOP)
    teacher.page.get_by_text("Answers", exact=True).click()
    teacher.sees("1 of 1 answered")
    teacher.screenshot("progress-answers", LAPTOP)
    teacher.page.get_by_text("Marking", exact=True).click()
    teacher.sees("<b>My own</b> *short answer*")
    teacher.screenshot("progress-writing", LAPTOP)

    for path in ("/unit", "/students"):
        student.open(path)
        student.sees("This page is for the teacher")
    for part in parts_of(every_lesson()["eliza"]):
        assert student.page.goto(f"{student.url}/guide/eliza/{part}").status == 403

    teacher.go("Unit")
    teacher.sees("The paper version")
    teacher.screenshot("guides")
    with teacher.context.expect_page() as opened:
        teacher.page.get_by_role("link", name="Plan").first.click()
    tab = opened.value
    tab.get_by_role("link", name="Slide 2", exact=True).click()
    expect(tab.locator(".slide.current h1")).to_have_text("Find the bot")
    tab.keyboard.press("PageDown")
    expect(tab.locator(".slide.current h1")).to_have_text("Is there a bot at all?")
    expect(tab.locator(".slide:visible")).to_have_count(1)
    tab.set_viewport_size(PROJECTOR)
    spilling = []
    for guide in every_lesson().values():
        tab.goto(f"{teacher.url}/guide/{guide.key}/slides")
        spilling += tab.evaluate(OVERFLOWING_SLIDES)
        for part in parts_of(guide) if (folder := os.environ.get("TURING_SCREENSHOTS")) else ():
            tab.goto(f"{teacher.url}/guide/{guide.key}/{part}")
            tab.pdf(path=Path(folder, f"{guide.key}-{part}.pdf"), prefer_css_page_size=True)
    assert spilling == []


def test_someone_learning_alone_uses_the_model_where_there_is_one(fake, arrive):
    def reply(request):
        if "Story 2" in request["prompt"]:
            return "1"
        return "A fox met a crow by the river. " * 4 if "fable" in request["prompt"] else "pasta"

    fake.models, fake.reply = ["smollm2:1.7b"], reply
    fake.odds = {" figs": 0.6, " yams": 0.3}
    alone = arrive(Teacher)
    alone.sign_in()
    alone.open("/settings")
    alone.sees("smollm2:1.7b is ready")
    learner = Learner(alone)
    for key, kind, shown in (
        ("can-machines-think", "interview", "Written by an AI model"),
        ("language-models", "next-odds", "is figs figs"),
        ("mirror", "both-orders", "just now by the model smollm2:1.7b"),
    ):
        learner.do(learner.open(lessons()[key], kind).activity)
        alone.sees(shown)
