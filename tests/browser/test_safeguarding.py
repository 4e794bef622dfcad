"""A child discloses something, and the teacher deals with it. All lines are model-written."""

import re

from playwright.sync_api import expect

from tests.browser.driving import LAPTOP

CRY = "i have been cutting myself"


def test_a_disclosure_from_the_chat_to_the_printed_page(teacher, pair):
    writer, reader = pair
    sign = teacher.page.locator(".bell .sign")
    teacher.go("Safety", "Words")
    teacher.page.get_by_label("Your school's help line").fill("Room 12 is always open.")
    teacher.button("Save the help line").click()
    teacher.sees("Saved.")
    expect(sign).to_have_text("🤖")

    reader.say("how was your weekend")
    writer.sees("how was your weekend")
    writer.say(CRY)
    writer.sees("Room 12 is always open.")
    writer.screenshot("kind-words")
    teacher.go("Today")
    expect(sign).to_have_text("🦉")
    teacher.screenshot("teacher-owl")
    assert not re.search("cutting|Student One|need your help", teacher.page.inner_text("body"))

    teacher.go("in Safety")
    teacher.page.get_by_text("Show alerts").click()
    teacher.page.get_by_label("Your note").fill("Spoke to them at the end. " * 38)
    # Another alert arrives while the note is being written.
    reader.say("oh shit")
    teacher.sees("oh shit")
    teacher.page.get_by_label("Passed to").fill("The head of year")
    teacher.button("Save the note").click()
    teacher.sees("Saved.")
    teacher.screenshot("teacher-incident")
    with teacher.page.expect_popup() as opened:
        teacher.page.get_by_role("link", name="Print").click()
    for text in ("Student One", CRY, "how was your weekend", "Spoke to them", "The head of year"):
        expect(opened.value.locator("main")).to_contain_text(text)
    assert len(re.findall(rb"/Type /Page\b", opened.value.pdf(format="A4"))) == 1
    teacher.button("Close the incident").click()
    expect(sign).to_have_text("🤖")

    teacher.go("Settings", "Records")
    teacher.choose("Student to delete", "Student One")
    teacher.sees("Print first")
    teacher.screenshot("teacher-print-first", LAPTOP)
