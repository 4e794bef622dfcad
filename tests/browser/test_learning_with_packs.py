"""The packs, Spot the bot and the Mirror, as a teacher and students meet them."""

import pytest
from playwright.sync_api import expect

from tests import pack_sources
from tests.browser.driving import App, wait_until
from tests.browser.spotting import answers, part, sit_test
from turing.learning import packs


@pytest.fixture
def github():
    with pack_sources.github() as server:
        yield server


@pytest.fixture
def app(browser, home, fake, github):
    running = App(home, OLLAMA_HOST=fake.host, **github.env).start()
    yield running
    running.stop()


def test_spot_the_bot_from_the_before_test_to_the_after_test(teacher, pair, enrol):
    for turn in range(4):
        pair[turn % 2].say(f"<b>line</b> *{turn}* of ours")
        expect(pair[1 - turn % 2].lines()).to_have_count(turn + 1)
    teacher.end_chat()
    for student in pair:
        student.send_verdict()
    reader, slow = enrol("Student Three", "Student Four")
    for student in (reader, slow):
        student.open("/spot")
        student.button("Start the test").click()
    sit_test(reader)
    expect(reader.page.get_by_text("See the answers")).to_have_count(0)
    answers(slow).first.click()
    slow.sees("Chat 2 of 10")

    part(reader, "Games")
    reader.sees("no games to read yet")
    teacher.go("Unit", "Spot the bot", "Release games")
    teacher.button("Release this game").click()
    teacher.sees("All of these are released")
    teacher.screenshot("spot-release")
    reader.sees("<b>line</b> *3* of ours")
    reader.screenshot("spot-ask")
    reader.button("No bots").click()
    reader.sees("2 of 2 judges got it right")
    reader.screenshot("spot-feedback")
    reader.button("Next chat").click()
    reader.sees("You have read every game")

    part(teacher, "The tests")
    teacher.page.get_by_text("Open the after test").click()
    slow.sees("Your teacher has closed the before test")
    reader.button("Start the after test").click()
    sit_test(reader)
    reader.sees("luck can easily move a score")
    part(reader, "Results")
    reader.sees("Readers, later")
    reader.screenshot("spot-results")
    teacher.sees("Before and after")
    teacher.screenshot("spot-class")
    part(teacher, "Readers")
    teacher.sees("On the same 1 game")
    teacher.screenshot("spot-readers")
    teacher.go("Bots", "Who is fooled")
    teacher.sees("5. Master of disguise")
    teacher.screenshot("spot-fooled")


def test_a_pack_is_offered_where_it_is_missing(teacher, github):
    teacher.go("Unit", "The Mirror", "Run")
    teacher.page.get_by_text("Aesop's", exact=True).click()
    github.offline = True
    teacher.button("Download the pack").click()
    teacher.sees("this computer is offline")
    github.offline = False
    teacher.button("Download the pack").click()
    wait_until(lambda: packs.installed("aesop"))


def test_the_mirror_with_no_model_and_then_with_two(teacher, enrol, fake):
    writer, judge = enrol("Student One", "Student Two")
    writer.open("/mirror")
    box = writer.page.get_by_role("textbox", name="Your fable")
    box.fill("A short one")
    writer.button("Save my fable").click()
    writer.sees("at least 20 words")
    expect(box).to_have_value("A short one")
    writer.screenshot("mirror-write")
    box.fill("A <i>quokka</i> " + "hopped and *hopped* " * 7 + "home.")
    writer.button("Save my fable").click()
    writer.sees("Your fable is saved")

    judge.open("/mirror")
    part(judge, "Judge")
    judge.sees("A <i>quokka</i> hopped and *hopped*")
    judge.screenshot("mirror-judge")
    answers(judge).first.click()
    judge.sees("(recorded)")
    part(judge, "Results")
    judge.sees("No model has judged these texts yet")
    judge.sees("People here")

    teacher.go("Unit", "The Mirror")
    teacher.sees("Student One")
    teacher.screenshot("mirror-fables")
    part(teacher, "Run")
    teacher.sees("No AI model is ready")
    story = "Once a wombat " + "dug and dug " * 7
    fake.reply = lambda r: f"{story} {r['model']}." if r["options"]["temperature"] else "1"
    fake.odds, fake.models = {"1": 0.6, "2": 0.2}, ["a:1", "b:1"]
    teacher.button("Start the run").click()
    teacher.sees("This run is finished")
    teacher.screenshot("mirror-run")
    part(teacher, "Results")
    teacher.sees("Itself or another model?")
    for tab in ("Order", "Wording", "Simple rules", "The paper"):
        teacher.page.get_by_role("tab", name=tab).click()
        expect(teacher.page.get_by_role("tabpanel").filter(visible=True)).to_contain_text("b:1")
    with teacher.page.expect_download() as saving:
        teacher.button("Download the trials (CSV)").click()
    assert len(saving.value.path().read_text().splitlines()) == 1 + 36 + 1
