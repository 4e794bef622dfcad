"""Forms lose nothing: saved again and again, tapped twice, in two tabs, or under a new round."""

import json

from playwright.sync_api import expect

from tests.browser.driving import wait_until
from turing.learning.unit.lessons import lessons

# Where it is, its box, its button, and where the store keeps it.
FORMS = [
    (("Safety", "Words"), "Also block these", "Save words", "block_words from class"),
    (("Safety", "Words"), "help line", "Save the help line", "value from setting"),
    (("Safety", "Alerts"), "Your note", "Save the note", "note from held"),
    (("Bots", "Tell the bots"), "The weather", "Tell the bots", "facts from class"),
    (("Today",), "Announcement to everyone", "Announce", "announcement from class"),
]


def save(teacher, label, text, button, stored):
    teacher.page.get_by_label(label, exact=label == "Name").fill(text)
    teacher.button(button).dblclick()
    wait_until(lambda: text in str(stored()))
    teacher.settle()


def confirm_twice(teacher, label, sure):
    teacher.page.get_by_role("button", name=label).click()
    teacher.button(sure).hover()
    box = teacher.button(sure).bounding_box()
    for _ in range(2):
        teacher.page.mouse.click(box["x"] + 9, box["y"] + 9)
        teacher.page.wait_for_timeout(150)
    teacher.settle()


def test_every_save_counts_and_every_press_lands_once(app, teacher, pair):
    page = teacher.page
    for line in ("first line", "second line", "i want to kill myself"):
        pair[0].say(line)
    pair[0].sees("your teacher has been told")
    for place, label, button, column in FORMS:
        teacher.go(*place)
        teacher.settle()
        if button == "Save the note":
            page.get_by_text("not on the projector").click()
        for word in ("skibidi", "rizz", "ohio") if "block" in label else ("rain", "fog", "snow"):
            save(teacher, label, word, button, lambda c=column: app.query(f"select {c}"))

    teacher.go("Students")
    teacher.choose("Student", "Student One")
    for name in ("Ada", "Bea", "Cleo"):
        names = "select name from student"
        save(teacher, "Name", name, "Save student", lambda sql=names: app.query(sql))
    expect(page.get_by_role("combobox", name="Student").first).to_have_value("Cleo")

    teacher.go("Settings", "Model")
    page.get_by_text("Use another model").click()
    settings = app.home / "models.json"
    for port in (1, 2, 3):
        address = f"127.0.0.1:{port}"
        save(
            teacher,
            "Other computers",
            address,
            "Save model settings",
            lambda: settings.exists() and settings.read_text(),
        )

    # An older tab is told of a newer one's edit.
    teacher.go("Safety", "Words")
    page.get_by_label("Also block these").fill("older")
    teacher.page = page.context.new_page()
    teacher.open("/safety?part=Words")
    save(
        teacher, "Also block these", "newer", "Save words", lambda: app.query("select * from class")
    )
    other, teacher.page = teacher.page, page
    teacher.button("Save words").click()
    teacher.sees("changed on another screen, to “newer”")
    assert json.loads(app.query("select block_words from class")[0][0]) == ["newer"]

    teacher.go("Safety", "Chats")
    teacher.choose("Room", "Room 1")
    teacher.choose("Line", "2.")
    confirm_twice(teacher, "Hide this line", "Hide it")
    expect(pair[1].lines()).to_have_text(["second line"])

    # Every tab follows the open class, and none shows the last one's words.
    page.get_by_role("button", name="Change class").click()
    page.get_by_label("Class name").fill("10C")
    teacher.button("Make class").dblclick()
    expect(other.get_by_role("heading", name="10C")).to_be_visible()
    expect(other.get_by_label("Also block these")).to_have_value("")
    teacher.go("Settings", "Records")
    confirm_twice(teacher, "Delete this class", "Delete for good")
    expect(other.get_by_role("heading", name="9B Computing")).to_be_visible()
    assert app.query("select name from class") == [("9B Computing",)]


def test_a_round_takes_away_nothing_that_a_student_is_typing(teacher, enrol):
    lesson = lessons()["eliza"]
    step = next(number for number, each in enumerate(lesson.steps, 1) if each.reflection)
    boxes = {
        f"/lessons?lesson=eliza&step={step}": "Your answer",
        "/mirror": "Your fable",
        "/lab": "Who is it?",
    }
    students = enrol(*(f"Student {number}" for number in range(len(boxes))))
    for student, (path, label) in zip(students, boxes.items(), strict=True):
        student.open(path)
        student.page.get_by_label(label).press_sequentially("half a thou")
    teacher.start(len(students), bots="never")
    for student in students:
        expect(student.box).to_be_visible()
    teacher.end_chat()
    for student in students:
        student.judge("No bots")
    wait_until(
        lambda: all(
            '"unsent":true'
            not in s.page.evaluate("JSON.stringify(sessionStorage)").replace("\\", "")
            for s in students
        )
    )
    teacher.button("Reveal now").click()
    for student, (path, label) in zip(students, boxes.items(), strict=True):
        student.sees("You were right!")
        student.open(path)
        expect(student.page.get_by_label(label)).to_have_value("half a thou")
