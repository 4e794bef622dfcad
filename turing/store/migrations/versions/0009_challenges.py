"""Students challenge each other with their bots."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    with op.batch_alter_table("version", table_kwargs={"sqlite_autoincrement": True}) as version:
        version.add_column(sa.Column("challenger_id", sa.Integer()))
        version.create_foreign_key(
            "fk_version_challenger_id", "persona", ["challenger_id"], ["id"], ondelete="SET NULL"
        )
    op.create_table(
        "challenges_open",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_id"], ["class.id"], name="fk_challenges_open_class_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("class_id", name="pk_challenges_open"),
    )
