"""A store from each release opens whole in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlmodel import SQLModel, select

from turing.bots.persona import parse_persona
from turing.classroom.records.export_tables import COLUMNS, class_tables
from turing.classroom.school import School
from turing.features.lab.tables import VersionRow
from turing.learning.class_export import load_class
from turing.store.database import Store
from turing.store.tables import PersonaRow

STORES = sorted((Path(__file__).parents[1] / "stores").glob("*.db"))
DERIVED = {"round", "room", "points"}
"""Never stored, and worked out differently since export format 2."""
LOCAL_TIMES = {"started", "answered"}


@pytest.mark.parametrize("old", STORES, ids=lambda path: path.stem)
def test_every_row_persona_and_exported_value_is_still_there(old, tmp_path):
    path = Path(shutil.copy(old, tmp_path))
    with closing(sqlite3.connect(path)) as db:
        names = {name for (name,) in db.execute("select name from sqlite_master")}
        tables = [table for name, table in SQLModel.metadata.tables.items() if name in names]
        counts = [db.execute(f'select count(*) from "{t.name}"').fetchone()[0] for t in tables]
    with closing(Store(path)) as store, store.read() as session:
        assert [len(session.connection().execute(t.select()).all()) for t in tables] == counts
        for table in (PersonaRow, VersionRow):
            assert all(parse_persona(text, "old") for text in session.exec(select(table.source)))
        now = class_tables(School(store), 1, names=True)
    then = json.loads(old.with_suffix(".json").read_bytes())
    assert then["messages"] and then["verdicts"]
    names = set()
    for table in COLUMNS.keys() & then.keys():
        for was, record in zip(then[table], now[table], strict=True):
            assert all(record[key] == was[key] for key in was if key not in LOCAL_TIMES | DERIVED)
            names.add(tuple(each.get(key) for each in (was, record) for key in ("round", "room")))
    assert len(names) == len({name[:2] for name in names}) == len({name[2:] for name in names})
    assert len(load_class(old.with_suffix(".json")).rooms) == len(now["rooms"])


def test_a_migration_keeps_used_ids_and_gathers_the_teachers_own_work(tmp_path):
    path = Path(shutil.copy(STORES[0], tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("update sqlite_sequence set seq = 900 where name = 'message'")
        db.execute("update class set kind = 'ALONE'")
        (bots,) = db.execute("select count(*) from own_bot").fetchone()
    Store(path).close()
    with closing(sqlite3.connect(path)) as db:
        assert dict(db.execute("select * from sqlite_sequence"))["message"] == 900
        assert db.execute("pragma foreign_key_check").fetchall() == []
        assert db.execute("select count(*) from persona where author_id").fetchone() == (1,)
        newest = "select count(*) from own_bot where student_id = (select max(id) from student)"
        assert db.execute(newest).fetchone() == (bots,) != (0,)
