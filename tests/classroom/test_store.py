import sqlite3
import weakref
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import JSON, Enum, String, create_engine, event
from sqlalchemy.exc import IntegrityError
from sqlmodel import AutoString, delete, select

from turing.classroom.hosting.opening import AlreadyRunning, owning
from turing.errors import Problem
from turing.store import queries
from turing.store.columns import is_under, schema, table_of, typed_columns
from turing.store.database import Store
from turing.store.revisions import within
from turing.store.tables import ClassRow, MessageRow, RoomRow, StudentRow
from turing.store.upgrade import migrate


def test_the_migrations_build_exactly_the_tables():
    with create_engine("sqlite://").connect() as connection:
        migrate(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema()) == []
        made = dict(connection.exec_driver_sql("select name, sql from sqlite_master").all())
    for table in schema().tables.values():
        assert ("AUTOINCREMENT" in made[table.name]) == ("id" in table.c), table.name


def test_every_text_column_declares_its_owner_and_expiry():
    for table in schema().tables.values():
        for column in table.c:
            if isinstance(column.type, JSON | AutoString | String) and not isinstance(
                column.type, Enum
            ):
                assert "text" in column.info, f"declare {column} with typed() or made()"
        assert all(key.ondelete for key in table.foreign_keys), f"{table} needs owned_by()"
    for column, text in typed_columns():
        assert {text.owner, text.expires} <= {None, *column.table.c.keys()}, column
        # A persona outlives its author, emptied. Settings belong to no class.
        reached = is_under(column.table, table_of(ClassRow))
        assert reached or column.table.name in ("persona", "setting"), column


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
    with pytest.raises(Problem, match="could not save this"):
        for number in range(30):
            lesson.say(pair[0], text := f"{number} " + "so many words " * 20 + "here")
            taken.append(text)
    assert "Make room" in lesson.school.store.trouble
    lesson.restart()
    assert lesson.texts(pair[1]) == taken


def test_a_poll_runs_no_sql_until_something_changes(lesson, pair):
    lesson.school.store.checks_reads = False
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
        return {session.get(ClassRow, key).name}

    store = lesson.school.store
    first = weakref.ref(store.recall(read, 1))
    assert store.recall(read, 1) is first()
    with store.write() as session:
        session.get(ClassRow, 1).name = "10A"
    assert store.recall(read, 1) == {"10A"} and first() is None


def test_a_write_outdates_the_reads_that_it_touches_and_no_others(lesson):
    students = lesson.join(12)
    lesson.start(bot_chance=0)
    store, rooms = lesson.school.store, lesson.round.room_ids

    def reads():
        names = store.recall(queries.real_names, 1)
        return [names, *(store.recall(queries.room_by_id, room) for room in rooms)]

    before = reads()
    lesson.say(students[0], "hello")
    with store.write() as session:
        session.get(StudentRow, 1).seen_at += 1
    changed = [old is not new for old, new in zip(before, reads(), strict=True)]
    assert changed == [False, *(room == lesson.round.students[1].room_id for room in rooms)]


def test_a_deletion_that_cascades_outdates_reads(lesson, pair):
    store, seat = lesson.school.store, lesson.round.students[1]
    lesson.say(pair[0], "hello")

    def texts(session):
        return [row.text for row in session.exec(select(MessageRow).filter_by(seat_id=seat.id))]

    assert store.recall(texts) == ["hello"]
    with store.write() as session:
        session.exec(delete(RoomRow))
    assert store.recall(texts) == []


def test_the_tests_notice_a_read_that_strays_from_its_scope(lesson):
    @within(StudentRow)
    def names(session, _):
        return session.exec(select(StudentRow.name)).all()

    lesson.school.store.recall(names, 99)
    lesson.join()
    with pytest.raises(AssertionError, match="has changed"):
        lesson.school.store.recall(names, 99)
