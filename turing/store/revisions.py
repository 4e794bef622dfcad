"""Which remembered reads a write has made stale. Nobody has to say: both sides are overheard.

SQLite reports the columns that a read touches, and SQLAlchemy the rows that a write changes. A
change counts for its row and all that own it, so a line in one room leaves the other rooms fresh.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import Table, event, inspect
from sqlalchemy.orm import ORMExecuteState
from sqlmodel import Session, SQLModel

from turing.store.columns import is_under, owners, schema, table_of

Query = TypeVar("Query", bound=Callable[..., Any])
Place = tuple[str, Hashable] | str
"""A table and the id of a row, or one of the two below."""
SOMEWHERE, EVERYWHERE = "somewhere", "everywhere"
Cell = tuple[str, str]
"""A table and a column, or ROWS for rows coming and going."""
ROWS = ""
MOST_PLACES = 5_000
SCOPES: dict[Callable[..., Any], type[SQLModel]] = {}
SCOPE_TABLES: set[object] = set()


def within(row: type[SQLModel]) -> Callable[[Query], Query]:
    """The query's first argument is an id of `row`, or a tuple of them, and in the tables under
    `row` it reads only what those own. Without this, a change anywhere in a table makes it stale.
    """

    def declare(query: Query) -> Query:
        SCOPES[query] = row
        SCOPE_TABLES.add(row.__tablename__)
        return query

    return declare


class Writing(Session):
    """A session that notes what it changes."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.changes: dict[Place, set[Cell]] = defaultdict(set)
        self.above: dict[Place, list[Place]] = {}

    def places(self, table: Table, key: Any, owner_ids: list[Any] | None = None) -> list[Place]:
        """The row and all that own it, where some read is narrowed to such rows."""
        if (place := (table.name, key)) not in self.above:
            if owner_ids is None:
                names = "".join(f", {column.name}" for column, _ in owners(table))
                asked = f'SELECT id{names} FROM "{table.name}" WHERE id = ?'
                owner_ids = list(self.connection().exec_driver_sql(asked, (key,)).one()[1:])
            pairs = zip(owners(table), owner_ids, strict=True)
            higher = (self.places(above, id) for (_, above), id in pairs if id)
            own: list[Place] = [place] if table.name in SCOPE_TABLES else []
            self.above[place] = own + [each for found in higher for each in found]
        return self.above[place]

    def sweep(self, table: Table) -> None:
        """For a change whose rows are not known one by one."""
        self.changes[EVERYWHERE] |= {(name, ROWS) for name in reach(table)}


@cache
def reach(table: Table) -> frozenset[str]:
    """The table, and those into which a deletion from it can cascade."""
    tables = schema().tables.values()
    below = (each for each in tables if any(key.references(table) for key in each.foreign_keys))
    return frozenset([table.name]).union(*map(reach, below))


@event.listens_for(Writing, "after_flush")
def note_rows(session: Writing, _: object) -> None:
    for row in session.deleted:
        session.sweep(table_of(row))
    new = session.new
    for row in (*new, *session.dirty):
        table, state = table_of(row), inspect(row)
        changed = {ROWS} if row in new else set(state.committed_state)
        if changed & {column.name for column, _ in owners(table)}:
            session.sweep(table)
        key = state.mapper.primary_key_from_instance(row)[0]
        owner_ids = [getattr(row, column.name) for column, _ in owners(table)]
        for place in (SOMEWHERE, *session.places(table, key, owner_ids)):
            session.changes[place] |= {(table.name, name) for name in changed}


@event.listens_for(Writing, "do_orm_execute")
def note_statement(state: ORMExecuteState) -> None:
    if state.is_insert or state.is_update or state.is_delete:
        table = schema().tables[cast(Any, state.statement).table.name]
        cast(Writing, state.session).sweep(table)


@contextmanager
def overhearing(session: Session) -> Iterator[set[Cell]]:
    """Collects the columns that the session reads."""
    cells: set[Cell] = set()

    def hear(action: int, table: Any, column: Any, *_: object) -> int:
        if action == sqlite3.SQLITE_READ and table in schema().tables:
            cells.update([(table, column), (table, ROWS)])
        return sqlite3.SQLITE_OK

    # Setting it makes SQLite prepare its cached statements again, so those are heard too.
    connection = cast(sqlite3.Connection, session.connection().connection.driver_connection)
    connection.set_authorizer(hear)
    try:
        yield cells
    finally:
        connection.set_authorizer(None)


@dataclass
class Read:
    value: Any
    revision: int
    """The latest at which it is known to be fresh."""
    needs: list[tuple[Place, frozenset[Cell]]]


def needs_of(
    query: Callable[..., Any], keys: tuple[Any, ...], cells: set[Cell]
) -> list[tuple[Place, frozenset[Cell]]]:
    every, own, table = split(SCOPES.get(query), frozenset(cells))
    ids = () if not own else keys[0] if isinstance(keys[0], tuple) else keys[:1]
    return [(EVERYWHERE, every), (SOMEWHERE, every - own), *(((table, id), own) for id in ids)]


@cache
def split(
    row: type[SQLModel] | None, cells: frozenset[Cell]
) -> tuple[frozenset[Cell], frozenset[Cell], str]:
    """All the cells, those under the row, and the row's table. Like reads share these sets."""
    if not row:
        return cells, frozenset(), ""
    tables, top = schema().tables, table_of(row)
    return cells, frozenset(cell for cell in cells if is_under(tables[cell[0]], top)), top.name


@dataclass
class Revisions:
    latest: int = 0
    oldest: int = 0
    """Reads from before this are stale, whatever they read."""
    changed_at: dict[Place, dict[Cell, int]] = field(default_factory=dict)

    def advance(self, changes: dict[Place, set[Cell]]) -> None:
        """Readers take no lock, so `latest` moves last and no dict that they walk is changed."""
        if len(self.changed_at) > MOST_PLACES:
            self.start_afresh()
        for place, cells in changes.items():
            known = self.changed_at.get(place, {})
            self.changed_at[place] = known | dict.fromkeys(cells, self.latest + 1)
        self.latest += 1

    def start_afresh(self) -> None:
        self.oldest, self.changed_at = self.latest + 1, {}
        self.latest += 1

    def is_fresh(self, read: Read) -> bool:
        latest, changed_at, known = self.latest, self.changed_at, read.revision
        if known == latest:
            return True
        if known < self.oldest or any(
            revision > known and cell in cells
            for place, cells in read.needs
            if place in changed_at
            for cell, revision in changed_at[place].items()
        ):
            return False
        read.revision = latest
        return True
