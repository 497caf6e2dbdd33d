"""Uploaded packs, and what a table's packs changed."""

import sqlalchemy as sa
from alembic import op

revision = "startable_2"
down_revision = "startable_1"


def upgrade() -> None:
    op.add_column("tables", sa.Column("changes", sa.Text, nullable=False, server_default="[]"))
    op.create_table(
        "uploads",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
