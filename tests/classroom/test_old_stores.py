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
from turing.store.database import Store
from turing.store.tables import PersonaRow

STORES = sorted((Path(__file__).parents[1] / "stores").glob("*.db"))
LOCAL_TIMES = ("started", "answered")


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
    for table in COLUMNS.keys() & then.keys():
        for was, record in zip(then[table], now[table], strict=True):
            assert all(record[key] == was[key] for key in was if key not in LOCAL_TIMES)
