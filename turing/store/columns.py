"""What a column declares. Erasing, expiry and the freshness of reads all follow from it."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Column, ColumnElement, MetaData, Table, or_, select
from sqlmodel import Field, SQLModel

from turing.folders import feature_modules

Mask = Callable[[str], str]
Ids = dict[str, str]
"""For a value with ids inside it, which change when a class is opened on another computer.

{"made-": "game"} says that 7 in "made-7" is a game's id. The key "" stands for bare numbers.
"""


@dataclass(frozen=True)
class Typed:
    """Text that a person typed, or that may quote one."""

    owner: str | None
    """The column that says whose it is. None if it is the teacher's, for every class."""
    expires: str | None
    """The column with the time from which automatic deletion counts. None: with its owner."""
    masking: Callable[[Any, Mask], Any]
    """How to mask a deleted student's name in it."""


def masked(value: Any, mask: Mask) -> Any:
    """Every text in a value that may be a list or a dict of them."""
    if isinstance(value, dict):
        return {key: masked(inner, mask) for key, inner in value.items()}
    if isinstance(value, list):
        return [masked(inner, mask) for inner in value]
    return mask(value) if isinstance(value, str) else value


def never_masked(value: Any, _: Mask) -> Any:
    """For a name of its own, or for a record that is cleared when what it quotes changes."""
    return value


def masked_file(source: str, mask: Mask) -> str:
    """A persona's texts, facts and comments, but not the names of its settings."""
    import tomlkit  # Slow to import, and rarely needed.

    if mask(source) == source:
        return source
    with suppress(ValueError, RecursionError, tomlkit.exceptions.TOMLKitError):
        written = tomllib.loads(source)
        changed = masked(written, mask)
        if isinstance(facts := changed.get("facts"), dict):
            changed["facts"] = {mask(name): fact for name, fact in facts.items()}
        comments = "\n".join(line.partition("#")[2] for line in source.split("\n"))
        untouched = changed == written and mask(comments) == comments
        return source if untouched else tomlkit.dumps(changed)
    return mask(source)


def typed(
    owner: str | None,
    expires: str | None,
    masking: Callable[[Any, Mask], Any] = masked,
    ids: Ids | None = None,
    **field: Any,
) -> Any:
    info = {"text": Typed(owner, expires, masking), "ids": ids}
    return Field(sa_column_kwargs={"info": info}, **field)


def made(ids: Ids | None = None, **field: Any) -> Any:
    """Text that the app makes or chooses, such as a key, which holds nobody's words."""
    return Field(sa_column_kwargs={"info": {"text": None, "ids": ids}}, **field)


def id_of(table: str, **field: Any) -> Any:
    """A number that is compared with that table's ids, whether or not its row is still there."""
    return made({"": table}, **field)


def lasting() -> Any:
    """False until it is true. If two students are merged, it stays true."""
    return Field(default=False, sa_column_kwargs={"info": {"lasting": True}})


def owned_by(table: str, *, quotes: bool = False, **field: Any) -> Any:
    """The row is deleted with that one. If it `quotes` that one, also when its text is wiped."""
    info = {"info": {"quotes": quotes}}
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", sa_column_kwargs=info, **field)


def refers_to(table: str, **field: Any) -> Any:
    """The row outlives that one."""
    return Field(default=None, foreign_key=f"{table}.id", ondelete="SET NULL", **field)


@cache
def schema() -> MetaData:
    """Every table: the classroom's and the features'."""
    import_module("turing.store.tables")
    feature_modules("tables")
    return SQLModel.metadata


def table_of(row: type[SQLModel] | SQLModel) -> Table:
    return schema().tables[str(row.__tablename__)]


def typed_columns() -> Iterator[tuple[Column[Any], Typed]]:
    for table in schema().sorted_tables:
        yield from ((column, text) for column in table.c if (text := column.info.get("text")))


@cache
def owners(table: Table) -> tuple[tuple[Column[Any], Table], ...]:
    """Each column that names an owner of the row, and that owner's table."""
    keys = (key for key in table.foreign_keys if key.ondelete == "CASCADE")
    return tuple((key.parent, key.column.table) for key in keys)


@cache
def is_under(table: Table, top: Table) -> bool:
    return table is top or any(is_under(above, top) for _, above in owners(table))


def under(table: Table, top: Table, ids: Any) -> ColumnElement[bool]:
    """The condition for rows that those of `top` own, at any remove. `ids` may be a query."""
    if table is top:
        return table.c.id.in_(ids)
    return or_(
        *(
            column.in_(ids if above is top else select(above.c.id).where(under(above, top, ids)))
            for column, above in owners(table)
            if is_under(above, top)
        )
    )
