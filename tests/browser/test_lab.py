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
    person.settle()


def say(person, text):
    replies = person.page.locator(".st-key-lab-log .said.bot")
    count = replies.count()
    person.page.get_by_label("Your message").fill(text)
    person.button("Send").click()
    expect(replies).to_have_count(count + 1)
    person.idle()
    return replies.last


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
    page.get_by_role("link", name="Bot lab").click()
    author.sees("Who is it?")
    author.screenshot("lab-new")
    page.get_by_role("radio", name="🐍").click()
    page.get_by_label("Name", exact=True).fill("Llama fan")
    page.get_by_label("Any pets?").fill("a snake")
    author.button("💬 Chat with it").click()
    expect(say(author, "any pets?")).to_contain_text("snake")
    author.sees("Your teacher can read this chat")
    author.button("Why?").click()
    author.sees("what its author wrote")
    page.get_by_label("It should say").fill("just the one $5 snake")
    author.screenshot("lab-teach")
    author.button("Teach it").click()
    author.sees("starts afresh")
    expect(say(author, "any pets?")).to_contain_text("just the one $5 snake")
    author.screenshot("lab-chat")
    author.button("✏️ Change it").click()
    pick(author, "Tricks")
    page.get_by_text("Take time to type").click()
    author.sees("has 2 switched on")
    author.screenshot("lab-tricks")
    page.get_by_text("Take time to type").click()
    pick(author, "Build")

    # The typing never pauses, so the box has sent nothing when the round takes the page away.
    story = page.get_by_label("Who is it?")
    page.evaluate(
        "addEventListener('keydown', (key) => key.ctrlKey && key.stopPropagation(), true)"
    )
    story.fill("I keep llamas")
    interview_bots(teacher, students, "why is the bus always late?")
    for student in students:
        student.send_verdict("A person")
    page.get_by_role("link", name="Bot lab").click()
    expect(story).to_have_value("I keep llamas")
    author.screenshot("lab-build")

    pick(author, "Replay")
    page.locator("details.bot > summary").last.click()
    author.sees("Step by step")
    author.screenshot("lab-replay")
    pick(author, "What if?")
    author.button("Replay with my bot").click()
    author.sees("Unedited, luck 2")
    expect(page.locator(".new").last).to_contain_text("llamas")
    expect(page.locator(".control").last).not_to_contain_text("llamas")
    author.screenshot("lab-what-if")
    author.button("Carry on from here with my bot").click()
    author.sees("You carry on this game as")
    author.sees("why is the bus always late?")
    author.button("✏️ Change it").click()

    pick(author, "Play")
    author.button("Enter this bot").click()
    author.sees("is waiting for your teacher")
    pick(author, "Advanced")
    page.get_by_text("The exact prompt").click()
    author.sees("I keep llamas)")
    author.screenshot("lab-prompt")
    pick(author, "Versions")
    author.button("Replay all my games with both").click()
    author.sees("Any difference may be chance")
    author.screenshot("lab-versions")

    teacher.go("Bots")
    teacher.sees("I keep llamas")
    teacher.button("Try it").click()
    teacher.button("Ask it the tough ones").click()
    teacher.sees("of 12 answers would give it away")
    teacher.screenshot("lab-review")
    teacher.button("Approve").click()
    teacher.sees("1 approved")
    interview_bots(teacher, students, "why does it rain so much?")
    for student in students:
        student.send_verdict("A person")
    classmate.sees("Llama fan (entry 1)")

    teacher.go("Bots")
    teacher.page.get_by_text("Students may challenge each other").click()
    teacher.settle()
    pick(teacher, "Leaderboard")
    expect(teacher.page.locator(".bar", has_text="Llama fan (entry 1)")).to_contain_text("1 of 1")
    for student in students:
        student.page.get_by_role("link", name="Bot lab").click()
    page.get_by_label("Its favourite food?").fill("hay")
    for student in students:
        pick(student, "Play")
    author.sees("now replaces “🐍 Llama fan”, version 2")
    author.button("Challenge a classmate").click()
    author.sees("You are waiting as")
    author.screenshot("lab-challenge")
    classmate.page.get_by_role("button", name=re.compile(r"Play \w+ \w+ \d+")).click()
    for student in students:
        expect(student.box).to_be_visible()
    teacher.go("Today")
    teacher.end_chat()
    for student in students:
        student.send_verdict()
    page.get_by_role("link", name="Bot lab").click()
    author.sees("You were talking to")
    author.screenshot("lab-challenged")
    author.button("Watch the replay").click()
    author.sees("Show who was the bot")
    assert "Student Two" not in page.content()


def test_a_file_is_fixed_where_it_opens_and_no_press_or_tab_loses_an_edit(app, teacher):
    page = teacher.page
    teacher.go("Bots", "Bot lab")
    teacher.button("New bot").click()
    file = {"name": "zoe.toml", "mimeType": "text/plain", "buffer": FAULTY.encode()}
    page.locator("input[type=file]").set_input_files(file)
    teacher.button("Open it").click()
    teacher.sees("Change the curly quotes")
    teacher.screenshot("lab-mistake")
    box = page.get_by_label("The whole bot")
    expect(box).to_have_value(re.compile("Notepad"))
    with page.expect_download() as download:
        box.fill(box.input_value().replace("“Zoé”", '"Zoé"'))
        teacher.button("Download the file").click()
    assert download.value.path().read_text("utf-8").startswith('title = "Zoé"\nabout')
    say(teacher, "i am tired")

    newer = teacher.context.new_page()
    newer.goto(teacher.url + "/lab")
    newer.get_by_label("Name", exact=True).fill("Newer")
    wait_until(lambda: app.query("select 1 from own_bot where title = 'Newer'"))
    newer.close()
    box.fill(box.input_value() + "age = 20")
    teacher.sees("changed on another screen")
    expect(box).to_have_value(re.compile("Newer"))

    pick(teacher, "Versions")
    teacher.button("Delete this bot").click()
    teacher.button("Delete for good").dblclick()
    teacher.sees("Who is it?")
    assert app.query("select id, title from own_bot") == [(1, "🙂 My bot")]
