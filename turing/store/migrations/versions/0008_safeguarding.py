"""One inbox with incidents, the teacher's acts, passed reasons, former names, one-day sign-ins."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "student", sa.Column("former_names", sa.JSON(), nullable=False, server_default="[]")
    )
    op.add_column("device", sa.Column("teacher_until", sa.Float()))
    op.add_column(
        "message", sa.Column("reported", sa.Boolean(), nullable=False, server_default="0")
    )
    op.add_column("verdict", sa.Column("passed", sa.Boolean(), nullable=False, server_default="0"))
    op.execute("UPDATE message SET reported = 1 WHERE id IN (SELECT message_id FROM held)")
    with op.batch_alter_table("held", table_kwargs={"sqlite_autoincrement": True}) as held:
        held.alter_column("student_id", nullable=True)
        held.add_column(sa.Column("class_id", sa.Integer()))
        held.create_foreign_key(
            "fk_held_class_id", "class", ["class_id"], ["id"], ondelete="CASCADE"
        )
        added: list[tuple[str, Any, str]] = [
            ("source", sa.String(), ""),
            ("after_line", sa.Integer(), "0"),
            ("context", sa.JSON(), "[]"),
            ("incident", sa.Boolean(), "0"),
            ("note", sa.String(), ""),
            ("passed_to", sa.String(), ""),
        ]
        for name, kind, default in added:
            held.add_column(sa.Column(name, kind, nullable=False, server_default=default))
    op.create_index("ix_held_class_id", "held", ["class_id"])
    op.execute(
        """UPDATE held SET incident = action = 'flag',
        class_id = (SELECT class_id FROM student WHERE id = held.student_id),
        after_line = (SELECT coalesce(max(number), 0) FROM message JOIN seat USING (room_id)
            WHERE seat.id = held.seat_id AND message.at <= held.at)"""
    )
    owners = ("class", "student", "room")
    op.create_table(
        "act",
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(f"{each}_id", sa.Integer(), nullable=each != "class") for each in owners),
        sa.Column("act", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.Float(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [f"{each}_id"], [f"{each}.id"], f"fk_act_{each}_id", ondelete="CASCADE"
            )
            for each in owners
        ),
        sa.PrimaryKeyConstraint("id", name="pk_act"),
        sqlite_autoincrement=True,
    )
    for each in owners:
        op.create_index(f"ix_act_{each}_id", "act", [f"{each}_id"])
