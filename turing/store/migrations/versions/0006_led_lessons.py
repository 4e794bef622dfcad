"""The teacher leads any lesson, and each keeps its place."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("class", sa.Column("lesson", sa.String(), nullable=False, server_default=""))
    op.add_column("class", sa.Column("lesson_at", sa.Float(), nullable=False, server_default="0"))
    op.add_column("class", sa.Column("eyes_front_at", sa.Float()))
    op.create_table(
        "lesson_run",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("beat", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.Column("rounds_before", sa.Integer(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_id"], ["class.id"], name="fk_lesson_run_class_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_lesson_run"),
        sa.UniqueConstraint("class_id", "lesson", name="uq_lesson_run_class_id_lesson"),
        sqlite_autoincrement=True,
    )
