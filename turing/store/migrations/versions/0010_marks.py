"""A class list, support for one student, marks and comments, work on paper and the quiz."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    flags = ("class", "has_list"), ("student", "extra_time"), ("student", "suggestions")
    for table, flag in flags:
        op.add_column(table, sa.Column(flag, sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("seat", sa.Column("stretch", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("progress", sa.Column("mark", sa.Integer()))
    op.add_column("progress", sa.Column("marked_version", sa.Integer()))
    op.add_column("progress", sa.Column("comment", sa.String(), nullable=False, server_default=""))
    op.create_table(
        "paper_mark",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("mark", sa.Float(), nullable=False),
        sa.Column("out_of", sa.Integer(), nullable=False),
        sa.Column("at", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id"], ["student.id"], name="fk_paper_mark_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_paper_mark"),
        sa.UniqueConstraint("student_id", "title", name="uq_paper_mark_student_id_title"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "quiz",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("opened_at", sa.Float(), nullable=False),
        sa.Column("closed_at", sa.Float()),
        sa.ForeignKeyConstraint(
            ["class_id"], ["class.id"], name="fk_quiz_class_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("class_id", name="pk_quiz"),
    )
