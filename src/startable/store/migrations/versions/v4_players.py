"""Players and all that belongs to them, packs' pictures, and a note of what was deleted on purpose.

From this revision on, states name their content and the ledger has more fields, which an older server could not read
or would drop. Older rows are read as they are.
"""

import sqlalchemy as sa
from alembic import op

revision = "startable_4"
down_revision = "startable_3"


def upgrade() -> None:
    op.create_table("deletions", sa.Column("id", sa.String, primary_key=True))
    op.create_table(
        "pictures",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "picture_holders",
        sa.Column("holder", sa.String, primary_key=True),
        sa.Column("picture_id", sa.String, sa.ForeignKey("pictures.id"), primary_key=True, index=True),
    )
    op.create_table(
        "site",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("sign_outs", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("changes", sa.Integer, nullable=False),
        sa.Column("recovery_hash", sa.String, index=True),
        sa.Column("link_hash", sa.String, index=True),
        sa.Column("link_until", sa.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "seatings",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("playing", sa.Boolean, nullable=False),
        sa.Column("listed_at", sa.Double, nullable=False),
        sa.Index("ix_seatings_list", "player_id", "playing", "listed_at", "table_id"),
    )
    op.create_table(
        "best_results",
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("rank", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("table_id", sa.String, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("beaten", sa.Text),
    )
