import sqlite3
import weakref
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from turing.classroom.hosting.opening import AlreadyRunning, owning
from turing.errors import Problem
from turing.store.database import Store, outdate
from turing.store.tables import MessageRow


def test_the_migrations_build_exactly_the_tables(lesson):
    with lesson.school.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_damaged_store_is_named_and_left_alone(tmp_path):
    path = tmp_path / "classroom.db"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(Problem, match=r"Cannot open .*classroom\.db"):
        Store(path)
    assert path.read_bytes() == b"not a database" * 100


def test_a_store_from_a_newer_release_is_refused(lesson):
    with closing(sqlite3.connect(lesson.path)) as db, db:
        db.execute("update alembic_version set version_num = '9999'")
    with pytest.raises(Problem, match="newer"):
        Store(lesson.path)


def test_a_full_disk_refuses_the_line_and_loses_none(lesson, pair):
    def no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count=1")

    event.listen(lesson.school.store.engine, "checkout", no_more_pages)
    taken = []
    with pytest.raises(Problem, match=r"could not save.*full"):
        for number in range(30):
            lesson.say(pair[0], text := f"{number} " + "so many words " * 20 + "here")
            taken.append(text)
    lesson.restart()
    assert lesson.texts(pair[1]) == taken


def test_a_poll_runs_no_sql_until_something_changes(lesson, pair):
    lesson.screen(pair[0])
    statements = []
    event.listen(
        lesson.school.store.engine, "before_cursor_execute", lambda *a: statements.append(a)
    )
    lesson.screen(pair[0])
    assert statements == []
    lesson.say(pair[1], "news")
    assert lesson.texts(pair[0]) == ["news"]


def test_only_one_app_owns_a_data_folder(home):
    with owning(home), pytest.raises(AlreadyRunning), owning(home):
        pass
    with owning(home):
        assert home.is_dir()


def test_a_database_error_quotes_no_chat(lesson):
    with pytest.raises(IntegrityError) as error, lesson.school.store.write() as session:
        session.add(MessageRow(room_id=99, number=1, text="quokka", at=0))
    assert "quokka" not in str(error.value)


def test_only_the_newest_version_of_a_read_stays_in_memory(lesson):
    def read(session, key):
        return {key}

    store = lesson.school.store
    first = weakref.ref(store.recall(read, 1))
    assert store.recall(read, 1) is first()
    with store.write() as session:
        outdate(session, read, 1)
    assert store.recall(read, 1) == {1} and first() is None
