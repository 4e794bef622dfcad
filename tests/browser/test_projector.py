"""Every screen of the projector, for a class on a simulated clock."""

import threading

import pytest
import uvicorn
from playwright.sync_api import expect
from starlette.applications import Starlette

from tests.browser.driving import PROJECTOR, Person, free_port, wait_until
from tests.classroom.lesson import Lesson
from tests.classroom.show import cast_and_audience, play_watched, press, show_of
from turing.classroom.people import conduct, devices
from turing.classroom.people.teacher import Teacher, sign_out_others
from turing.classroom.play import controls, exit_question, rounds, tournaments
from turing.classroom.show import steps
from turing.classroom.show.audience import Guess
from turing.features.lessons import run
from turing.game.room import Mark
from turing.learning.unit.lessons import lessons
from turing.ui import downloads, lifespan, projector
from turing.ui.web import COOKIE

OLD_PROJECTOR = {"width": 1024, "height": 768}
SPILLING = """() => {
  for (const each of document.getAnimations())
    if (each.effect.getTiming().iterations === 1) each.finish();
  const room = document.querySelector("main").getBoundingClientRect();
  return [...document.querySelectorAll("main :is(h1, h2, p, li, img)")].filter((each) => {
    const { top, left, right, bottom } = each.getBoundingClientRect();
    const tiny = parseFloat(getComputedStyle(each).fontSize) < innerHeight / 45;
    const high = top < room.top - 2 || bottom > room.bottom + 2;
    return tiny || high || left < -2 || right > room.right + 2;
  }).map((each) => each.textContent);
}"""


class Wall(Person):
    def shows(self, name, text):
        """With nothing cut off or tiny, at either size."""
        expect(self.page.locator("main")).to_contain_text(text)
        for size in (OLD_PROJECTOR, PROJECTOR):
            self.page.set_viewport_size(size)
            self.page.evaluate("dispatchEvent(new Event('resize'))")
            assert self.page.evaluate(SPILLING) == [], (name, size)
        assert "Student " not in self.page.content()
        self.screenshot(f"projector-{name}", OLD_PROJECTOR, PROJECTOR)


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    lesson = Lesson(tmp_path / "classroom.db", seed=3)
    monkeypatch.setattr(projector, "join_addresses", lambda: ["http://192.168.100.123:8501"])
    lifespan.running.append(lesson.school)
    yield lesson
    lifespan.running.clear()
    lesson.school.store.close()


@pytest.fixture
def wall(browser, lesson):
    from app import PROJECTOR as served

    routes = Starlette(routes=[*served.routes(), *downloads.ROUTES])
    server = uvicorn.Server(uvicorn.Config(routes, port=(port := free_port()), log_level="error"))
    thread = threading.Thread(target=server.run)
    thread.start()
    wait_until(lambda: server.started)
    server.url = f"http://class.test:{port}"
    wall = Wall(browser, server, PROJECTOR)
    wall.context.add_cookies([{"name": COOKIE, "value": lesson.device, "url": wall.url}])
    wall.open("/projector")
    yield wall
    wall.context.close()
    server.should_exit = True
    thread.join()
    assert wall.errors == []


def test_a_round_from_arrivals_to_podium(lesson, wall):
    wall.shows("empty", "Can you spot the bot?")
    wall.page.get_by_role("button", name="Sound").click()
    students = lesson.join(30)
    wall.shows("arrivals", "30 detectives here")
    rounds.start_round(lesson.teacher, rounds.Setup())
    wall.shows("ready", "Get ready")
    lesson.now += 65
    conduct.announce(lesson.teacher, "No talking, please")
    wall.shows("chat", "2:00")
    conduct.announce(lesson.teacher, "")
    controls.end_chat(lesson.teacher)
    wall.shows("verdict", "Who was the bot?")
    controls.reveal_now(lesson.teacher)
    steps.end_show(lesson.teacher)

    play_watched(lesson, students)
    wall.shows("verdicts-in", "The verdicts are in")
    wall.page.keyboard.press("PageDown")
    wall.sees("Who is the bot?")
    expect(wall.page.locator(".talk li:not(.topic):visible")).to_have_count(0)
    lesson.now += 30
    _, audience = cast_and_audience(lesson, students)
    choices = lesson.screen(audience[0])["audience"]["choices"]
    for number, device in enumerate(audience):
        lesson.move(device, Guess(lesson.round.id, choices[number**2 % 7 % len(choices)]))
    wall.shows("replay", "Everyone has voted")
    wall.check_access()
    press(lesson)
    wall.shows("poll", "You said")
    lesson.now += steps.DRUM_ROLL_SECONDS
    bot = lesson.school.room(show_of(lesson).round, show_of(lesson).room_id).bot
    wall.shows("unmasking", f"{bot} was the bot!")
    for name, text in {
        "line": "fooled us",
        "awards": "Best Detective",
        "podium": "Today's top",
    }.items():
        press(lesson)
        wall.shows(name, text)
    assert wall.page.evaluate("document.getAnimations().length")
    wall.page.emulate_media(reduced_motion="reduce")
    assert wall.page.evaluate("document.getAnimations().length") == 0

    steps.end_show(lesson.teacher)
    for guide, kind, text in (
        (lessons()["can-machines-think"], "debrief", "We were right"),
        (list(lessons().values())[-1], "contest", "taken for a person"),
    ):
        run.go_to(lesson.teacher, guide.key, [beat.shows for beat in guide.run].index(kind))
        wall.shows(kind, text)
    run.go_to(lesson.teacher, "can-machines-think", 5)
    wall.shows("slide", lessons()["can-machines-think"].run[5].title)
    wall.page.keyboard.press("PageUp")
    wall.sees(lessons()["can-machines-think"].run[4].title)
    exit_question.ask(lesson.teacher, "If a machine fools you, does that show that it can think?")
    wall.shows("question", "One last question")

    other = devices.sign_in(lesson.school, devices.issue_sign_in(lesson.school))
    sign_out_others(Teacher(lesson.school, other))
    wall.shows("closed", "when a teacher has signed in")
    assert lesson.school_class.code[:3] not in wall.page.inner_text("body")


def test_a_tournament_with_no_replay_ends_on_its_table(lesson, wall):
    students = lesson.join(10)
    tournaments.start(lesson.teacher, rounds.Setup(levels=(1, 2)), 1)
    wall.sees("Get ready")
    lesson.now += rounds.GET_READY_SECONDS
    controls.end_chat(lesson.teacher)
    for device in students:
        if (room := lesson.room(device))["mayJudge"]:
            first, second = room["suspects"]
            lesson.judge(device, marks=(Mark(first, "human"), Mark(second, "machine", 50)))
    press(lesson)
    wall.shows("drums", "Masks off")
    lesson.now += steps.DRUM_ROLL_SECONDS
    wall.shows("result", "verdicts right")
    while steps.next_label(lesson.teacher):
        press(lesson)
    wall.shows("table", "results so far")
