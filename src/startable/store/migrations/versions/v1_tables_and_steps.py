"""Contents, tables and steps."""

import sqlalchemy as sa
from alembic import op

revision = "startable_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "contents",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("content_id", sa.String, sa.ForeignKey("contents.id"), nullable=False),
        sa.Column("pack", sa.Text, nullable=False),
        sa.Column("seed", sa.String, nullable=False),
        sa.Column("seed_chosen", sa.Boolean, nullable=False),
        sa.Column("restless", sa.Boolean, nullable=False, index=True),
    )
    op.create_table(
        "steps",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("prompt", sa.String),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("chance", sa.Text, nullable=False),
        sa.Column("lines", sa.Text, nullable=False),
        sa.Column("ledger", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_steps_prompt", "steps", ["table_id", "prompt"])
