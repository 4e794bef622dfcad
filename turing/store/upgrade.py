"""Bringing a store's tables up to date."""

from pathlib import Path

from sqlalchemy import Connection, Engine

from turing.errors import Problem
from turing.store.columns import schema

SCRIPTS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name[:4] for path in SCRIPTS.glob("versions/[0-9]*.py"))
USED_IDS = "SELECT name, seq FROM sqlite_sequence"
STAMP = "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"


def upgrade(engine: Engine) -> None:
    tables = schema()
    with engine.connect() as connection:
        # Out of the pool, so that it closes: Windows cannot delete a refused file that is open.
        connection.detach()
        run = connection.exec_driver_sql
        # A migration rebuilds a table by dropping the old one, which must not cascade.
        run("PRAGMA foreign_keys=OFF")
        run("BEGIN IMMEDIATE")
        if not run("SELECT name FROM sqlite_master").all():
            tables.create_all(connection, checkfirst=False)
            run(STAMP)
            run("INSERT INTO alembic_version VALUES (?)", (REVISIONS[-1],))
        elif (stored := run("SELECT version_num FROM alembic_version").scalar()) not in REVISIONS:
            raise Problem(
                f"{engine.url.database} was written by a newer Turing Classroom. "
                "Install the latest version."
            )
        elif stored != REVISIONS[-1]:
            used = {row.name: row.seq for row in run(USED_IDS)}
            migrate(connection)
            # Rebuilding a table forgets the ids of its deleted rows.
            now = {row.name: row.seq for row in run(USED_IDS)}
            run("DELETE FROM sqlite_sequence")
            for name in (used | now).keys() & tables.tables.keys():
                highest = max(used.get(name, 0), now.get(name, 0))
                run("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, highest))
        connection.commit()


def migrate(connection: Connection) -> None:
    from alembic import command  # Slow to import, and needed once for each release.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
