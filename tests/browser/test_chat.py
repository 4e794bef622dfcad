"""Typing, sending, and what survives a bad connection."""

from contextlib import closing
from copy import copy

from playwright.sync_api import expect

from tests.browser.driving import Student
from tests.browser.network import WiFi

MARKUP = "**a** <img src=x> <b>b</b> ![c](d) -- :smile: $e$"


def test_thirty_quick_messages_arrive_once_and_in_order_and_the_next_is_refused(pair):
    sender, reader = pair
    sent = [f"line {number}" for number in range(30)]
    # Typed by the page itself, so that a slow test machine cannot spread them past the limit.
    sender.box.evaluate(
        """async (box, lines) => {
            for (box.value of lines) {
                box.form.requestSubmit();
                await new Promise((done) => setTimeout(done, 150));
            }
        }""",
        [*sent, "one too many"],
    )
    expect(reader.lines()).to_have_text(sent)
    expect(sender.lines(".mine")).to_have_text(sent)
    expect(sender.page.locator(".refused")).to_contain_text("Not sent. Slow down")


def test_typing_emoji_refusals_and_leaving(app, teacher, pair):
    writer, reader = pair
    writer.box.press_sequentially("half a ", delay=100)
    reader.say(MARKUP)
    expect(writer.lines()).to_have_text([MARKUP])
    expect(writer.box).to_be_focused()
    writer.page.keyboard.type("thought ")
    writer.button("Emoji").click()
    writer.button("🤔").click()
    writer.screenshot("emoji")
    writer.page.reload()
    expect(writer.box).to_have_value("half a thought 🤔")
    writer.button("Send").click()
    expect(reader.lines()).to_have_text([MARKUP, "half a thought 🤔"])

    writer.say("x" * 301)
    writer.sees("Too long by 1")
    writer.say("kill yourself loser")
    writer.sees("Not sent")
    writer.button("Leave").click()
    writer.sees("You can leave in")
    writer.screenshot("refused")
    writer.button("Edit").click()
    expect(writer.box).to_have_value("kill yourself loser")
    teacher.sees("1 in Safety")
    teacher.go("Safety", "Chats")
    teacher.page.get_by_text("Watch the rooms").click()
    teacher.sees(MARKUP)
    assert "loser" not in teacher.page.content() + reader.page.content()
    teacher.go("Safety", "Alerts")
    teacher.page.get_by_text("Show alerts").click()
    teacher.sees("kill yourself loser")
    # The line of markup is listed below it, as one that the filter was unsure of.
    teacher.button("Dealt with").first.click()
    teacher.sees("Nothing to deal with")

    app.kill()
    app.query("update round set starts_at = starts_at - 60")
    app.start()
    expect(writer.page.locator(".locked")).to_have_count(0)
    writer.button("Leave").click()
    writer.screenshot("leave")
    writer.button("Leave and vote").click()
    for student in pair:
        student.send_verdict("No bots", MARKUP)
    reader.sees("There was no bot")
    # Only their own: the teacher has not passed the other's.
    expect(reader.page.locator(".seats bdi")).to_have_text([MARKUP])
    reader.screenshot("reveal-no-bot")


def test_a_crash_in_any_phase_keeps_seats_messages_drafts_and_verdicts(app, teacher, enrol):
    writer, reader = pair = enrol("Student One", "Student Two")
    app.kill()
    app.start()
    teacher.page.reload()
    teacher.start(2, bots="never")
    writer.sees("In this round you are")
    app.kill()
    app.start()
    aliases = [student.alias for student in pair]
    writer.say("before")
    expect(reader.lines()).to_have_text(["before"])
    app.kill()
    writer.say("during")
    writer.page.keyboard.type("a draft")
    writer.sees("Reconnecting")
    writer.page.wait_for_timeout(5000)
    writer.page.keyboard.type(" goes on")
    writer.screenshot("offline")
    app.start()
    for student in pair:
        expect(student.lines()).to_have_text(["before", "during"])
    assert [student.alias for student in pair] == aliases
    expect(writer.box).to_have_value("a draft goes on")

    teacher.end_chat()
    writer.send_verdict()
    writer.sees("Verdict sent")
    reader.judge(aliases[0], "half written")
    app.kill()
    app.start()
    reader.page.reload()
    expect(reader.page.get_by_label("In your own words")).to_have_value("half written")
    reader.button("Send verdict").click()
    writer.sees("You were right!")
    app.kill()
    app.start()
    reader.page.reload()
    reader.sees("Not this time")
    assert app.query("select text from message where seat_id is not null") == [
        ("before",),
        ("during",),
    ]


def test_a_phone_that_drops_off_the_wifi_or_sleeps_catches_up(app, pair):
    phone, other = pair
    with closing(WiFi(app.port)) as wifi:
        phone.url = f"http://class.test:{wifi.port}"
        phone.open()
        phone.say("one")
        expect(other.lines()).to_have_text(["one"])
        wifi.drop()
        phone.say("three")
        other.say("two")
        phone.sees("Reconnecting")
        phone.sees("Sending…")
        wifi.up = True
        for student in pair:
            expect(student.lines()).to_have_text(["one", "two", "three"], timeout=60_000)

        control = phone.context.new_cdp_session(phone.page)
        control.send("Page.setWebLifecycleState", {"state": "frozen"})
        other.say("four")
        other.page.wait_for_timeout(3000)
        control.send("Page.setWebLifecycleState", {"state": "active"})
        expect(phone.lines()).to_have_text(["one", "two", "three", "four"])


def test_a_phone_that_is_offline_for_longer_than_streamlit_waits_loses_nothing(app, pair):
    phone, other = pair
    with closing(WiFi(app.port)) as wifi:
        phone.url = f"http://class.test:{wifi.port}"
        phone.open()
        expect(phone.box).to_be_visible()
        wifi.drop()
        phone.say("sent from the corridor")
        phone.page.keyboard.type("a draft")
        phone.page.wait_for_timeout(150_000)
        wifi.up = True
        expect(other.lines()).to_have_text(["sent from the corridor"], timeout=60_000)
        expect(phone.box).to_have_value("a draft")


def test_two_tabs_share_one_seat_and_one_verdict(teacher, pair):
    student, other = pair
    tab = copy(student)
    tab.page = student.context.new_page()
    tab.open()
    student.say("from one tab")
    expect(other.lines()).to_have_count(1)
    tab.say("from the other")
    for page in (student, tab):
        expect(page.lines(".mine")).to_have_text(["from one tab", "from the other"])
    accused = other.alias
    teacher.end_chat()
    student.judge("No bots")
    tab.send_verdict(accused)
    student.sees(f"You said {accused} was the bot")


def test_latecomers_return_codes_and_shared_devices(arrive, teacher, enrol, pair):
    (late,) = enrol(MARKUP[:40])
    late.sees("You will play in the next one")
    late.sees(MARKUP[:40].strip())
    late.screenshot("late")
    teacher.go("Students")
    teacher.sees(MARKUP[:40].strip())

    pair[0].say("from my phone")
    late.button("Not you? Switch student").click()
    late.button("Sign out").click()
    late.page.get_by_text("Played before?").click()
    late.page.get_by_label("Return code").fill(pair[0].return_code.lower())
    late.button("Come back").click()
    expect(late.lines(".mine")).to_have_text(["from my phone"])

    stranger = arrive(Student)
    stranger.open("/?code=AAAAAA")
    stranger.page.get_by_label("Your name").fill("Student Four")
    stranger.button("Join").click()
    stranger.sees("No class has that code")
    stranger.screenshot("wrong-code")
