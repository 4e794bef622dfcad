"""A clock set back, a crash, a damaged file and a full disk."""

import io
import sqlite3
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.classroom.lesson import Lesson
from tests.classroom.played import on_disk, play_pair
from turing.classroom.hosting.clock import SteadyClock
from turing.classroom.hosting.opening import open_school
from turing.classroom.people import conduct
from turing.classroom.records import backup, copies, deletion
from turing.cli import main
from turing.errors import Problem
from turing.game.room import Phase


@pytest.fixture
def played(home, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "127.0.0.1:1")
    home.mkdir()
    lesson = Lesson(home / "classroom.db")
    lesson.students = lesson.join(2)
    play_pair(lesson, *lesson.students, "my pet is a quokka", comment="too wombat")
    copies.renew_copy(lesson.school.store)
    yield lesson
    lesson.school.store.close()


def zero_a_table(lesson):
    lesson.school.store.close()
    with closing(sqlite3.connect(lesson.path)) as db:
        (page,) = db.execute("select rootpage from sqlite_master where name = 'message'").fetchone()
    with lesson.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def empty_the_file(lesson):
    lesson.school.store.close()
    lesson.path.write_bytes(b"")


def test_time_runs_on_when_the_clock_is_set_back_even_across_a_restart(tmp_path, monkeypatch):
    clock, real = SteadyClock(tmp_path), time.time
    before = clock()
    clock.note_awake()
    monkeypatch.setattr(time, "time", lambda: real() - 3600)
    assert before < clock() < clock() < before + 600
    assert before - 0.001 <= SteadyClock(tmp_path)() < before + 600
    monkeypatch.setattr(time, "time", real)
    assert clock() < before + 600


def test_time_that_the_app_was_down_is_a_pause(played, home):
    played.now = time.time() - 600
    for student in played.students:
        played.screen(student)
    played.start(minutes=5)
    (home / "awake").write_text(str(played.round.times.chat_ends_at))
    with open_school(home) as school:
        assert school.round(played.round.id).phase(school.clock()) is Phase.VERDICT


@pytest.mark.parametrize("damage", [zero_a_table, empty_the_file])
def test_a_damaged_store_goes_back_to_its_recent_copy(played, home, damage):
    damage(played)
    assert "Records: they are damaged" in CliRunner().invoke(main, ["doctor"]).output
    with open_school(home) as school:
        assert "went back to its copy" in school.store.trouble
        [room] = school.rooms(school.latest_round(played.school_class.id))
        assert room.lines[1].text == "my pet is a quokka"
    assert list(home.glob("damaged-*.db"))


@pytest.mark.parametrize("damage", [zero_a_table, empty_the_file])
def test_with_no_copy_a_damaged_store_is_named_and_left_alone(played, home, damage):
    damage(played)
    (home / copies.RECENT).unlink()
    before = played.path.read_bytes()
    with pytest.raises(Problem, match="no copy"), open_school(home):
        pass
    assert played.path.read_bytes() == before


def test_damage_spoils_neither_the_copy_nor_a_backup_and_students_see_no_sql(played, home):
    zero_a_table(played)
    played.restart()
    with pytest.raises(Problem, match="could not be restored"):
        backup.make_backup(played.teacher)
    copies.renew_copy(played.school.store)
    assert not copies.is_damaged(home / copies.RECENT)
    with pytest.raises(Problem, match=r"^The teacher's computer could not read this\. Try again"):
        played.screen(played.students[0])
    assert "malformed" in played.school.store.trouble


def test_hiding_and_deleting_reach_every_copy(played, home):
    backup.restore(played.teacher, io.BytesIO(backup.make_backup(played.teacher)))
    [room_id] = played.round.room_ids
    played.as_teacher(conduct.hide_line, room_id, 2)
    alias = played.round.students[played.student(played.students[0]).id].alias
    played.as_teacher(conduct.hide_comment, room_id, alias)
    assert not on_disk(played, "quokka") and not on_disk(played, "wombat")
    assert backup.kept_copies(played.teacher)
    played.as_teacher(deletion.delete_student, played.student(played.students[1]).id)
    assert not on_disk(played, "good morning") and (home / copies.RECENT).exists()
