"""The real app in its own process, and people who use it through real pages."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SERVE = (sys.executable, "-m", "turing", "serve")
PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1366, "height": 768}
PROJECTOR = {"width": 1920, "height": 1080}
# The headless shell comes first: it opens a window with much less work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
EVENTS = ("Royal Society tournament", "Open lobby")
OUR_ELEMENTS = ".turing, .stHtml"

expect.set_options(timeout=30_000)


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def answers(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/", trust_env=False).is_success
    except httpx.TransportError:
        return False


def find_chromium():
    found = os.environ.get("TURING_CHROMIUM"), *map(shutil.which, BROWSERS)
    return next(filter(None, found), None)


def launch(playwright, program):
    flags = ["--host-resolver-rules=MAP class.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=program, args=flags)


class App:
    def __init__(self, home, command=(*SERVE, "--host", "127.0.0.1"), **environment):
        self.home, self.port = home, free_port()
        self.command = [*command, "--port", str(self.port), "--no-browser"]
        self.environment = {**os.environ, "TURING_HOME": str(home), **environment}
        self.log = home.with_name("terminal.txt")
        # Not loopback by name, so that the browser treats it as a classroom's plain HTTP.
        self.url = f"http://class.test:{self.port}"

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.home.parent, stdout=log, stderr=log
            )
        wait_until(self.serving)
        self.sign_in_path = re.search(r"/sign-in/\S+", self.log.read_text())[0]
        return self

    def serving(self):
        assert self.process.poll() is None, self.log.read_text()
        return answers(self.port)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.home / "classroom.db")) as db, db:
            return db.execute(sql, values).fetchall()


class Person:
    def __init__(self, browser, app, viewport, listening=True):
        self.url = app.url
        self.app = app
        self.context = browser.new_context(viewport=viewport)
        self.page = self.context.new_page()
        self.errors, self.requests, self.frames = [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        if listening:
            self.page.on("request", lambda request: self.requests.append(request.url))
            self.page.on("websocket", lambda ws: ws.on("framereceived", self.hear))

    def hear(self, frame):
        self.frames.append(frame)

    def open(self, path="/"):
        self.page.goto(self.url + path)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def sees(self, text, seconds=30):
        found = self.page.get_by_text(text).filter(visible=True).first
        expect(found).to_be_visible(timeout=seconds * 1000)

    def settle(self):
        """Wait until Streamlit has taken in the last change, or the next could overtake it."""
        self.page.wait_for_timeout(400)
        self.idle()

    def idle(self):
        self.page.locator("[data-test-script-state=notRunning]").wait_for()

    def go_by_address(self, path):
        """As the Back button would, without loading the whole app again."""
        move = "p => { history.pushState({}, '', p); dispatchEvent(new PopStateEvent('popstate')) }"
        self.page.evaluate(move, f"/{path}")
        self.settle()

    def check_access(self):
        """No serious finding by axe in our own elements."""
        if self.page.locator(OUR_ELEMENTS).count():
            found = Axe().run(self.page, OUR_ELEMENTS).response["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert not serious, [(each["id"], each["nodes"][0]) for each in serious]

    def screenshot(self, name, *sizes):
        """With TURING_SCREENSHOTS set to a folder, save this screen there at each size."""
        if not (folder := os.environ.get("TURING_SCREENSHOTS")):
            return
        usual = self.page.viewport_size
        for size in sizes or (PHONE, LAPTOP):
            self.page.set_viewport_size(size)
            self.page.wait_for_timeout(600)
            self.page.screenshot(path=Path(folder, f"{name}-{size['width']}.png"))
        self.page.set_viewport_size(usual)


class Teacher(Person):
    def sign_in(self):
        self.open(self.app.sign_in_path)
        self.sees("How will you use it?")

    def choose_class(self):
        self.page.get_by_role("button", name="With a class").click()

    def make_class(self, name="9B Computing"):
        self.choose_class()
        self.page.get_by_label("Class name").fill(name)
        self.button("Make class").click()
        self.code = self.page.locator(".class-code").inner_text()

    def go(self, title, *parts):
        """Follow a link, then choose parts of its page."""
        self.page.locator("a:visible", has_text=title).first.click()
        for part in parts:
            self.page.get_by_role("radio", name=part, exact=True).click()
            self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        # Scrolling closes the list, so it has to be over before the click.
        box.scroll_into_view_if_needed()
        self.settle()
        box.click()
        self.page.get_by_role("option", name=option).click()
        self.settle()

    def start(self, students, game=None, bots=None, way=None, tick=(), button="Start"):
        expect(self.page.locator(".head-count b")).to_have_text(str(students))
        self.page.get_by_role("radio", name="Free round", exact=True).click()
        self.page.get_by_text("More", exact=True).wait_for()
        self.settle()
        if bots or tick or way in EVENTS:
            self.open_more()
        if way in EVENTS:
            self.page.get_by_text(way, exact=True).click()
            self.settle()
        elif way:
            self.choose("Way to play", way)
        if game:
            self.choose("Game", game)
        if bots:
            slider = self.page.get_by_role("slider", name="Chance of a bot")
            slider.press({"always": "End", "never": "Home"}[bots])
            self.settle()
        for label in tick:
            self.page.get_by_text(label).click()
            self.settle()
        self.button(button).click()

    def open_more(self):
        if not self.page.get_by_text("Minutes of chat").is_visible():
            self.page.get_by_text("More", exact=True).click()

    def end_chat(self):
        self.page.get_by_role("button", name="End the chat early").click()
        self.button("End it now").click()


class Student(Person):
    def join(self, code, name):
        self.open()
        self.page.get_by_label("Class code").fill(code)
        self.page.get_by_label("Your name").fill(name)
        self.button("Join").click()
        self.sees("You're in")
        self.return_code = self.page.locator(".code").inner_text()

    @property
    def box(self):
        return self.page.get_by_role("textbox", name="Message")

    @property
    def alias(self):
        return self.box.get_attribute("placeholder").split()[-1]

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def say_in_turn(self, text):
        self.sees("Your turn", 100)
        self.say(text)
        expect(self.lines(".mine").last).to_have_text(text)

    def lines(self, whose=""):
        return self.page.locator(f"[role=log] .row{whose}:not(.refused) .text")

    def judge(self, accused, comment=""):
        if accused:
            self.page.get_by_role("radio", name=accused, exact=True).check()
        self.page.get_by_label("Fairly sure").check()
        self.page.get_by_label("Just a feeling").check()
        self.page.get_by_label("In your own words").fill(comment)

    def send_verdict(self, accused="No bots", comment=""):
        self.judge(accused, comment)
        self.button("Send verdict").click()
