"""From a game to the lab, through the teacher's approval, into a classmate's game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import wait_until
from tests.fake_ollama import FakeOllama

FAULTY = '\ufefftitle = “Zoé”\r\nabout = "From Notepad."\r\nkind = "eliza"\r\n'


@pytest.fixture
def fake():
    """A model that takes up whatever hobby its prompt tells it of."""
    with FakeOllama() as server:
        server.reply = lambda asked: " llamas" if "llamas" in asked["prompt"] else " me too"
        yield server


def pick(person, name):
    person.page.get_by_role("radio", name=name, exact=True).click()
    settle(person)


def settle(person):
    person.page.wait_for_timeout(400)
    person.page.locator("[data-test-script-state=notRunning]").wait_for()


def interview_bots(teacher, students, line):
    teacher.go("Today")
    teacher.start(len(students), way="Interview", bots="always")
    for student in students:
        student.say_in_turn(line)
    for student in students:
        expect(student.lines(":not(.mine)")).to_have_count(1)
    teacher.end_chat()


def test_a_students_bot_goes_from_the_lab_to_the_leaderboard(app, teacher, enrol):
    author, classmate = students = enrol("Student One", "Student Two")
    page = author.page
    interview_bots(teacher, students, "why is the bus always late?")
    for student in students:
        student.send_verdict("A person")

    page.get_by_role("link", name="Bot lab").click()
    author.sees("Start from")
    author.screenshot("lab-new")
    pick(author, "Replay")
    page.locator("details.bot summary").last.click()
    author.sees("What wrote it")
    author.screenshot("lab-replay")
    pick(author, "Edit")
    author.button("Make my bot").click()
    page.get_by_label("Name", exact=True).fill("Llama fan")
    author.screenshot("lab-edit")
    page.get_by_text("Tricks", exact=True).click()
    page.get_by_text("Make typos", exact=True).click()
    settle(author)
    # Still in the box when the page is reloaded.
    page.get_by_label("Background", exact=True).fill("($me keeps llamas)")
    wait_until(lambda: app.query("select 1 from own_bot where draft like '%keeps llamas%'"))
    page.reload()
    expect(page.get_by_label("Background", exact=True)).to_have_value("($me keeps llamas)")
    page.get_by_text("The exact prompt").click()
    author.sees("(Noor keeps llamas)")
    author.screenshot("lab-prompt")
    author.button("Save").click()
    author.sees("Saved as version 2")

    author.button("Try it").click()
    page.get_by_label("Your message").fill("the sky is so grey")
    author.button("Send").click()
    expect(page.locator("details.bot")).to_have_count(1)
    author.sees("Your teacher can read this chat")
    author.screenshot("lab-try")

    pick(author, "Replay")
    pick(author, "What if?")
    author.sees("The people never saw the new lines")
    author.button("Replay with my bot").click()
    author.sees("Unedited, luck 2")
    expect(page.locator(".new").last).to_contain_text("llamas")
    expect(page.locator(".control").last).not_to_contain_text("llamas")
    author.screenshot("lab-what-if")
    author.button("Carry on").click()
    author.sees("You carry on this game as")
    author.sees("why is the bus always late?")

    pick(author, "Versions")
    author.button("Replay all my games with both").click()
    author.sees("Any difference may be chance")
    author.screenshot("lab-versions")
    pick(author, "Contest")
    author.button("Submit").click()
    author.sees("is waiting for your teacher")

    teacher.go("Bots")
    teacher.sees("($me keeps llamas)")
    pick(teacher, "Classic probes")
    teacher.button("Ask them all").click()
    teacher.sees("of 12 answers have no tell")
    teacher.screenshot("lab-review")
    teacher.button("Approve").click()
    author.sees("is in the contest")

    interview_bots(teacher, students, "why does it rain so much?")
    for student in students:
        student.send_verdict("A person")
    classmate.sees("Llama fan (entry 1)")
    page.get_by_role("link", name="Bot lab").click()
    pick(author, "Contest")
    expect(page.locator(".bar", has_text="Llama fan (entry 1) ⭐ yours")).to_contain_text("1 of 1")
    author.screenshot("lab-leaderboard")
    pick(author, "Replay")
    page.get_by_role("combobox", name="Game").click()
    page.get_by_role("option", name="your bot played").click()
    author.sees("was the bot: Llama fan")
    assert "Student Two" not in page.content()


def test_a_file_with_a_mistake_opens_where_it_can_be_fixed(arrive, teacher):
    page = teacher.page
    teacher.go("Bots", "Bot lab")
    page.get_by_text("Or open a file").click()
    file = {"name": "zoe.toml", "mimeType": "text/plain", "buffer": FAULTY.encode()}
    page.locator("input[type=file]").set_input_files(file)
    teacher.button("Open it").click()
    teacher.sees("Change the curly quotes")
    teacher.screenshot("lab-mistake")
    box = page.get_by_label("The whole bot")
    expect(box).to_have_value(re.compile("Notepad"))
    box.fill(box.input_value().replace("“Zoé”", '"Zoé"'))
    teacher.sees("Kept as a draft")
    with page.expect_download() as download:
        teacher.button("Download the file").click()
    assert download.value.path().read_text("utf-8").startswith('title = "Zoé"\nabout')
    teacher.button("Try it").click()
    page.get_by_label("Your message").fill("i am tired")
    teacher.button("Send").click()
    page.locator("details.bot summary").click()
    teacher.sees("The rule, step by step")
    pick(teacher, "Edit")
    pick(teacher, "Simple")
    page.get_by_text("Ready-made lines", exact=True).click()
    page.get_by_label("Rules", exact=True).fill("cat, kitten -> meow")
    teacher.button("Try it").click()
    page.get_by_label("Your message").fill("i have a kitten")
    teacher.button("Send").click()
    expect(page.locator("details.bot summary").last).to_contain_text("meow")
    pick(teacher, "Edit")
    for option, text in (("Make a new bot", "Start from"), ("Zoé", "What writes its lines")):
        teacher.choose("Your bot", option)
        teacher.sees(text)
