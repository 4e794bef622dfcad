"""Deletions cascade, a persona knows its author, and one learner plays alone on each computer."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

OUTLIVING = {
    "student": ["round_id"],
    "device": ["student_id"],
    "game": ["student_id"],
    "round": ["tournament_id"],
    "seat": ["student_id", "persona_id"],
    "entry": ["persona_id"],
}
ALONE = "SELECT s.id, c.id FROM student s JOIN class c ON c.id = class_id WHERE kind = 'ALONE'"


def upgrade() -> None:
    store = sa.inspect(op.get_bind())
    for table in store.get_table_names():
        keys = store.get_foreign_keys(table)
        if not keys and table != "persona":
            continue
        fresh_ids = store.get_pk_constraint(table)["constrained_columns"] == ["id"]
        with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": fresh_ids}) as batch:
            for key in keys:
                [column] = key["constrained_columns"]
                name = f"fk_{table}_{column}"
                action = "SET NULL" if column in OUTLIVING.get(table, ()) else "CASCADE"
                batch.drop_constraint(name, type_="foreignkey")
                batch.create_foreign_key(
                    name, key["referred_table"], [column], ["id"], ondelete=action
                )
            if table == "persona":
                batch.add_column(sa.Column("author_id", sa.Integer(), nullable=True))
                batch.create_foreign_key(
                    "fk_persona_author_id", "student", ["author_id"], ["id"], ondelete="SET NULL"
                )
    op.create_index("ix_persona_author_id", "persona", ["author_id"])
    op.create_index("ix_seat_persona_id", "seat", ["persona_id"])
    op.execute(
        "UPDATE persona AS p SET author_id = (SELECT student_id FROM entry WHERE persona_id = p.id)"
    )
    # A held-back game had its own text for a ticket, where erasing does not look.
    op.execute("UPDATE held SET ticket = id WHERE ticket LIKE 'game %'")
    gather_learners()


def gather_learners() -> None:
    """Each of the teacher's browsers had its own. The newest gets the others' work."""
    run = op.get_bind().exec_driver_sql
    learners = sorted(run(ALONE))
    for student, its_class in learners[:-1]:
        keeper, kept_class = learners[-1]
        for table in ("own_bot", "progress", "fable", "spot", "mirror", "seat", "held"):
            run(
                f"UPDATE OR IGNORE {table} SET student_id = ? WHERE student_id = ?",
                (keeper, student),
            )
        last = run("SELECT max(number) FROM round WHERE class_id = ?", (kept_class,)).scalar() or 0
        run(
            "UPDATE round SET class_id = ?, number = number + ? WHERE class_id = ?",
            (kept_class, last, its_class),
        )
        run("UPDATE mirror SET class_id = ? WHERE class_id = ?", (kept_class, its_class))
        run("UPDATE student SET round_id = NULL WHERE id = ?", (student,))
