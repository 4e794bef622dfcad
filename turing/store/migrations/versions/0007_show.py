"""The projector's show, and a name for each round that counts only rounds of its kind."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# Practice left no mark of its own, but it alone had a bot in every room and voided them all.
MARK_PRACTICE = """UPDATE round SET practice = 1 WHERE bot_chance = 1 AND NOT from_lobby
AND tournament_id IS NULL AND id NOT IN (SELECT round_id FROM room WHERE NOT void)"""
COUNT = """UPDATE round AS r SET ordinal = number - (SELECT count(*) FROM round
WHERE class_id = r.class_id AND number < r.number
AND (practice != r.practice OR from_lobby != r.from_lobby))"""


def owner(table: str, above: str, action: str = "CASCADE") -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{above}_id"
    return sa.ForeignKeyConstraint([f"{above}_id"], [f"{above}.id"], name=name, ondelete=action)


def upgrade() -> None:
    for name, kind in (("practice", sa.Boolean()), ("ordinal", sa.Integer()), ("hold", sa.Float())):
        op.add_column("round", sa.Column(name, kind, nullable=False, server_default="0"))
    op.execute(MARK_PRACTICE)
    op.execute(COUNT)
    op.create_table(
        "show",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("step", sa.String(), nullable=False),
        sa.Column("at", sa.Float(), nullable=False),
        sa.Column("room_id", sa.Integer()),
        owner("show", "round"),
        owner("show", "room", "SET NULL"),
        sa.PrimaryKeyConstraint("round_id", name="pk_show"),
    )
    op.create_table(
        "guess",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("accused", sa.String()),
        owner("guess", "round"),
        owner("guess", "student"),
        sa.PrimaryKeyConstraint("id", name="pk_guess"),
        sa.UniqueConstraint("round_id", "student_id", name="uq_guess_round_id_student_id"),
        sqlite_autoincrement=True,
    )
