"""After a lesson: the debrief, the downloads, deleting the class and getting it back."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, Teacher
from tests.classroom.lesson import Lesson
from turing.classroom.play import rehearsal
from turing.ui.report import PARTS


@pytest.fixture
def home(home):
    home.mkdir()
    lesson = Lesson(home / "classroom.db")
    lesson.now += 1
    lesson.school_class = rehearsal.create_rehearsal(lesson.teacher, 10)
    for game in ("free-chat", "would-you-rather"):
        lesson.start(game=game, minutes=1, levels=(1, 2))
        lesson.wait(120)
    lesson.school.store.close()
    return home


def download(teacher, label):
    with teacher.page.expect_download() as started:
        teacher.page.get_by_role("link", name=label).click()
    return started.value.path()


def test_the_debrief_the_exports_and_a_restore(app, arrive):
    teacher = arrive(Teacher)
    teacher.open(app.sign_in_path)
    teacher.go("Today", "Debrief")
    for title, part, *_ in PARTS:
        teacher.page.get_by_role("tab", name=title).click()
        expect(teacher.page.get_by_role("tabpanel", name=title)).to_contain_text("imulated")
        teacher.check_access()
        teacher.screenshot(f"debrief-{part}", LAPTOP)

    teacher.go("Settings", "Records")
    ((messages,),) = app.query("select count(*) from message")
    assert len(json.loads(download(teacher, "JSON").read_bytes())["messages"]) == messages > 10
    assert "verdicts.csv" in ZipFile(download(teacher, "Spreadsheets")).namelist()
    assert b"Who was judged human?" in download(teacher, "Class report").read_bytes()
    backup = download(teacher, "Download a backup")

    teacher.page.get_by_role("button", name="Delete this class").click()
    teacher.button("Delete for good").click()
    teacher.sees("Deleted.")
    assert app.query("select count(*) from message") == [(0,)]
    teacher.settle()
    teacher.page.get_by_label("Backup file").set_input_files(backup)
    teacher.page.get_by_label("Replace every class").check()
    teacher.button("Restore").click()
    teacher.sees("Restored.")
    assert app.query("select count(*) from message") == [(messages,)]
