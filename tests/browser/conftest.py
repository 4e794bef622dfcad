import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import LAPTOP, PHONE, App, Student, Teacher, find_chromium, launch
from tests.fake_ollama import FakeOllama

OURS = ("http://class.test:", "blob:", "data:")


@pytest.fixture(scope="module")
def browser(needs):
    program = find_chromium()
    needs(program, "needs Chromium on PATH, or its path in TURING_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch(playwright, program)


@pytest.fixture
def fake():
    """An Ollama with no model yet."""
    with FakeOllama(models=()) as server:
        yield server


@pytest.fixture
def app(browser, home, fake):
    running = App(home, OLLAMA_HOST=fake.host, HF_ENDPOINT=f"http://{fake.host}").start()
    yield running
    running.stop()


@pytest.fixture
def arrive(browser, app):
    """arrive(Student) is someone with a browser of their own."""
    people = []

    def new(kind):
        people.append(kind(browser, app, LAPTOP if issubclass(kind, Teacher) else PHONE))
        return people[-1]

    yield new
    for person in people:
        person.context.close()
    assert [error for person in people for error in person.errors] == []
    urls = {url for person in people for url in person.requests}
    assert [url for url in urls if not url.startswith(OURS)] == []
    assert not (app.home / "errors.log").exists(), (app.home / "errors.log").read_text()
    assert "Traceback" not in app.log.read_text()


@pytest.fixture
def teacher(arrive):
    person = arrive(Teacher)
    person.sign_in()
    person.screenshot("teacher-welcome")
    person.make_class()
    return person


@pytest.fixture
def enrol(arrive, teacher):
    def join(*names):
        students = [arrive(Student) for _ in names]
        for student, name in zip(students, names, strict=True):
            student.join(teacher.code, name)
        return students

    return join


@pytest.fixture
def pair(teacher, enrol):
    """Two students in one room with no bot."""
    students = enrol("Student One", "Student Two")
    teacher.start(2, bots="never")
    for student in students:
        expect(student.box).to_be_visible()
    return students
