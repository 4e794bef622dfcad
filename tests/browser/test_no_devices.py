import pytest
from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, PHONE, PROJECTOR, Student, Teacher

SIZES = PHONE, LAPTOP, PROJECTOR


@pytest.fixture
def teacher(arrive):
    """With no class."""
    person = arrive(Teacher)
    person.sign_in()
    return person


def test_when_a_device_cannot_connect_the_class_plays_on_the_projector(arrive, teacher):
    check_a_device(teacher, arrive(Student))
    teacher.go("No fix in time?")
    play_together(teacher)


def check_a_device(teacher, student):
    teacher.open("/settings?part=Network")
    teacher.sees("The app is not listening on the students' network")
    student.open("/check")
    student.sees("Everything got through")
    student.screenshot("check-device", PHONE)
    teacher.sees("That proves nothing about the Wi-Fi")

    # The server believes this header from loopback, so the browser passes for another device.
    student.context.set_extra_http_headers({"X-Forwarded-For": "192.0.2.7"})
    student.page.route_web_socket("**/check/*", lambda socket: None)
    student.open("/check")
    teacher.sees("Device at 192.0.2.7")
    student.sees("Something was blocked")
    expect(student.page.locator("#cookie")).to_contain_text("Got through")
    teacher.sees("WebSockets are blocked")
    teacher.sees("Please allow WebSocket upgrades")


def play_together(teacher):
    page = teacher.page
    page.get_by_role("slider", name="Seconds for each answer").press("Home")
    page.wait_for_timeout(1000)
    teacher.screenshot("together-setup", *SIZES)
    teacher.button("Start").click()
    page.get_by_label("The class's question").fill("what is the **best** snack?")
    teacher.button("Ask").click()

    secret = page.get_by_label("Volunteer's secret answer")
    secret.click()
    form = page.get_by_test_id("stForm")

    def typing_does_not_show():
        secret.press_sequentially("toast -- <b>obviuosly</b>")
        typed = form.screenshot(animations="disabled")
        secret.fill("")
        return form.screenshot(animations="disabled") == typed

    # The page may still be settling between two pictures. Text that shows would differ every time.
    assert any(typing_does_not_show() for _ in range(4))
    secret.fill("toast -- <b>obviuosly</b>")
    secret.press("Enter")
    expect(secret).to_have_value("")
    assert "toast" not in page.content()

    page.reload()
    teacher.sees("what is the **best** snack?")
    teacher.sees("toast -- <b>obviuosly</b>")
    a, b = (page.locator(f".exchanges .side-{side}") for side in "AB")
    assert a.inner_html().replace(a.locator("p").inner_html(), "") == b.inner_html().replace(
        b.locator("p").inner_html(), ""
    )
    bot = "B" if "toast --" in a.inner_text() else "A"
    page.get_by_role("button", name="Vote and reveal").click()
    page.get_by_label(f"Hands for: {bot} is the bot").fill("21")
    teacher.button("Reveal").click()
    teacher.sees("The class caught the bot")
    teacher.sees(f"{bot} was the bot")
    teacher.screenshot("together-reveal", *SIZES)
