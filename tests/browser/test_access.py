"""A round by keyboard alone, on a small phone, in other scripts, and under axe's eye."""

from playwright.sync_api import expect

from app import LEARNER_PAGES, TEACHER_PAGES, TEACHER_SCREENS
from tests.browser.driving import LAPTOP, Student

ARABIC, HINDI = "مرحبا، كيف حالك؟", "नमस्ते दोस्त 👋🏽"


def tab_to(person, target):
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        person.page.keyboard.press("Tab")
    raise AssertionError("the keyboard cannot reach it")


def test_a_round_by_keyboard_alone_in_any_script(arrive, teacher, enrol):
    (other,) = enrol("学生")
    student = arrive(Student)
    page, keys = student.page, student.page.keyboard
    student.open()
    for label, text in (("Class code", teacher.code), ("Your name", "طالب")):
        tab_to(student, page.get_by_label(label))
        keys.type(text)
    keys.press("Enter")
    student.sees("طالب")
    student.check_access()

    teacher.start(2, bots="never")
    expect(student.box).to_be_focused()
    keys.type(ARABIC)
    keys.press("Enter")
    other.say(HINDI)
    # A screen reader announces what is added to an element whose role is log.
    expect(page.get_by_role("log")).to_contain_text(f"{other.alias}: {HINDI}")
    theirs = other.lines(":not(.mine)")
    expect(theirs).to_have_text([ARABIC])
    expect(theirs).to_have_css("direction", "rtl")
    student.check_access()

    # What is left of a small phone's screen above its keyboard.
    page.set_viewport_size({"width": 360, "height": 330})
    for part in (student.box, student.button("Send"), student.lines().last):
        expect(part).to_be_in_viewport(ratio=0.9)
    student.screenshot("keyboard-open", page.viewport_size)

    teacher.end_chat()
    for name in (other.alias, "Just guessing"):
        tab_to(student, page.get_by_role("radio", name=name, exact=True))
        keys.press("Space")
    student.check_access()
    tab_to(student, student.button("Send verdict"))
    keys.press("Enter")
    other.send_verdict()
    student.sees("Not this time")
    student.check_access()

    for path, *_ in TEACHER_PAGES + TEACHER_SCREENS + LEARNER_PAGES:
        teacher.go_by_address(path)
        parts = teacher.page.get_by_role("radiogroup", name="part", exact=True).get_by_role("radio")
        for part in parts.all() or [None]:
            if part:
                part.click()
                teacher.settle()
            teacher.check_access()
            teacher.screenshot(f"page-{path}-{part.inner_text() if part else ''}", LAPTOP)
