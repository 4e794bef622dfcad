import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.classroom.lesson import Lesson
from tests.classroom.played import play_pair
from turing.classroom.people import classes, devices
from turing.classroom.records import backup, retention
from turing.classroom.results import debrief
from turing.game.moves import Refused
from turing.store import upgrade

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.add_column("student", sa.Column("added_later", sa.Integer()))
"""


@pytest.fixture
def saved(lesson):
    lesson.students = lesson.join(2)
    play_pair(lesson, *lesson.students, "hello")
    return backup.make_backup(lesson.teacher)


@pytest.fixture
def elsewhere(tmp_path):
    """Another computer, with a class of its own."""
    (tmp_path / "elsewhere").mkdir()
    other = Lesson(tmp_path / "elsewhere" / "classroom.db")
    classes.create_class(other.teacher, "10A")
    yield other
    other.school.store.close()


def restore(lesson, content):
    backup.restore(lesson.teacher, io.BytesIO(content))


def class_names(lesson):
    return {row.name for row in classes.list_classes(lesson.teacher)}


def altered(content, path, script):
    path.write_bytes(content)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path.read_bytes()


def test_a_backup_moves_a_class_but_not_the_teachers_rights(lesson, saved, elsewhere):
    restore(elsewhere, saved)
    assert class_names(elsewhere) == {"9B"}
    elsewhere.now = lesson.now
    assert elsewhere.as_teacher(debrief.debrief) == lesson.as_teacher(debrief.debrief)
    assert elsewhere.student(lesson.students[0]).name == "Student 0"
    assert not devices.identify(elsewhere.school, lesson.device).teacher


def test_a_restore_can_be_undone_even_after_a_second_one(saved, elsewhere):
    restore(elsewhere, saved)
    elsewhere.now += 3600
    restore(elsewhere, saved)
    teacher = elsewhere.teacher
    backup.restore_copy(teacher, backup.kept_copies(teacher)[-1])
    assert class_names(elsewhere) == {"9B", "10A"}


def test_a_bad_file_is_refused_and_loses_nothing(saved, elsewhere, tmp_path):
    scratch = tmp_path / "altered.db"
    middle = len(saved) // 2
    for content, reason in (
        (b"", "not a Turing"),
        (b"round,room\n" * 500, "not a Turing"),
        (saved[:middle], "damaged"),
        (saved[:middle] + b"\xff" * (len(saved) - middle), "damaged"),
        (altered(b"", scratch, "CREATE TABLE alembic_version (version_num)"), "not a Turing"),
        (altered(saved, scratch, "DROP TABLE answer"), "damaged"),
        (altered(saved, scratch, "DELETE FROM room"), "damaged"),
        (altered(saved, scratch, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ):
        with pytest.raises(Refused, match=reason):
            restore(elsewhere, content)
    assert class_names(elsewhere) == {"9B", "10A"}
    assert all(path.name.startswith("classroom.db") for path in elsewhere.path.parent.iterdir())


def test_an_older_backup_is_migrated(lesson, saved, tmp_path, monkeypatch):
    release = tmp_path / "next release"
    shutil.copytree(upgrade.SCRIPTS, release / "migrations")
    with backup.connect(lesson.path) as connection:
        (head,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    (release / "migrations" / "versions" / "next.py").write_text(NEXT_MIGRATION.format(head=head))
    monkeypatch.setattr(upgrade, "SCRIPTS", release / "migrations")
    monkeypatch.setattr(upgrade, "REVISIONS", [*upgrade.REVISIONS, "next"])
    lesson.restart()
    restore(lesson, saved)
    with backup.connect(lesson.path) as connection:
        assert len(connection.execute("SELECT added_later FROM student").fetchall()) == 2


def test_nothing_is_restored_during_a_round(lesson, saved):
    lesson.start()
    with pytest.raises(Refused, match="being played"):
        restore(lesson, saved)


def test_a_restore_keeps_this_computers_settings_and_used_ids(lesson, saved):
    retention.set_keep_days(lesson.teacher, 90)
    play_pair(lesson, *lesson.students, "later")
    lost = lesson.round.id
    restore(lesson, saved)
    lesson.start()
    assert (lesson.round.row.number, lesson.round.id) == (2, lost + 1)
    assert retention.keep_days(lesson.teacher) == 90
