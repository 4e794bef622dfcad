"""The whole unit, with the teacher pressing only Next."""

from playwright.sync_api import expect

from tests.browser.driving import LAPTOP
from turing.learning.unit.lessons import lessons

DRAFT = "half an answer"


def next_button(teacher):
    return teacher.page.locator(".st-key-clicker-next button").first


def press_next(teacher, label=None):
    """As a clicker does. Returns once the button has moved on."""
    button = next_button(teacher)
    if label:
        expect(button).to_have_text(label)
    teacher.idle()
    before = button.inner_text()
    teacher.page.keyboard.press("PageDown")
    expect(button).not_to_have_text(before)


def play(teacher, students, name, onward):
    press_next(teacher, "Next: start the game")
    if next_button(teacher).inner_text() == "Next: start the chat now":
        press_next(teacher)
    for student in students:
        expect(student.page.get_by_role("timer", name="Time left").first).to_be_visible()
    if is_first := name == "1-1":
        for student in students:
            student.say("who likes toast?")
            expect(student.lines(".mine")).to_have_count(1)
    press_next(teacher, "Next: end the chat now")
    if is_first:
        students[0].send_verdict()
    while (label := next_button(teacher).inner_text()) != onward:
        teacher.screenshot(f"today-{name}-{label.split()[-1]}", LAPTOP)
        press_next(teacher)
    students[0].sees("Who was what")


def test_next_takes_a_class_through_all_eight_lessons(app, teacher, enrol):
    ana, ben = students = enrol("Student One", "Student Two")
    heading = ana.page.locator(".unit h1")
    projector = teacher.context.new_page()
    projector.goto(f"{teacher.url}/projector")
    for lesson in lessons().values():
        teacher.sees(lesson.summary)
        for number, beat in enumerate(lesson.run):
            press_next(teacher, f"Next: {beat.title}" if number else "Begin")
            expect(teacher.page.locator(".cue .say")).to_have_text(beat.say)
            name = f"{lesson.number}-{number}"
            if beat.shows != "slide":
                teacher.screenshot(f"today-{name}", LAPTOP)
            if beat.shows == "slide" and not projector.is_closed():
                expect(projector.locator(".slide h1")).to_have_text(beat.title)
            if beat.play:
                play(teacher, students, name, f"Next: {lesson.run[number + 1].title}")
            elif beat.page:
                ana.page.wait_for_url(f"**/{beat.page}*")
            elif beat.title == "Exit question" or (lesson.number == 1 and beat.shows == "slide"):
                steps = lesson.steps_named(beat.steps)
                expect(heading).to_have_text(steps[0].title if steps else beat.title)
        if lesson.number == 1:
            ana.page.get_by_label("Your answer").fill(DRAFT)
            ben.page.get_by_label("Your answer").fill("What is on our wall? It is not here.")
            ben.button("Save my answer").click()
            teacher.sees("1 of 2 finished")
            ben.screenshot("led-done")
            teacher.screenshot("today-finishers")
            teacher.page.keyboard.press("b")
            ana.sees("Eyes front")
            ana.screenshot("eyes-front")
            expect(ana.page.get_by_label("Your answer")).to_be_hidden()
        press_next(teacher, "Finish the lesson")
        if lesson.number == 1:
            projector.close()  # With it open, every round would end in a drum roll.
            expect(ana.button("Go to")).to_be_visible()
            expect(ana.page.get_by_label("Your answer")).to_have_value(DRAFT)
            expect(ana.page.get_by_label("Your answer")).to_be_visible()
    assert app.query("select count(*) from lesson_run where finished") == [(8,)]
    games = sum(bool(beat.play) for lesson in lessons().values() for beat in lesson.run)
    assert app.query("select count(*) from round") == [(games,)]
