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
        sa.Column("changed_at", sa.Double, nullable=False),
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
        "former_seatings",
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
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
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "rated_seats",
        sa.Column("table_id", sa.String, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("mu_before", sa.Double, nullable=False),
        sa.Column("sigma_before", sa.Double, nullable=False),
        sa.Column("mu_after", sa.Double, nullable=False),
        sa.Column("sigma_after", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "open_tables",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("listed_until", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "push_keys",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("private", sa.Text, nullable=False),
    )
    op.create_table(
        "alert_channels",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("device_id", sa.String, sa.ForeignKey("devices.id", ondelete="CASCADE"), index=True),
        sa.Column("browser_keys", sa.Text),
        sa.Column("server_key", sa.String),
        sa.Column("problem", sa.Text),
        sa.Column("is_on", sa.Boolean, nullable=False),
    )
    op.create_table(
        "alert_watches",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("seen_step", sa.Integer, nullable=False),
        sa.Column("stage", sa.Integer, nullable=False),
        sa.Column("news_since", sa.Double),
        sa.Column("told_step", sa.Integer),
        sa.Column("reminded_of", sa.Double, nullable=False),
    )
    op.create_table(
        "alert_queue",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column(
            "channel_id", sa.String, sa.ForeignKey("alert_channels.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("tag", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), index=True),
        sa.Column("asked_at", sa.Integer),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "wake_times",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("wakes_at", sa.Double, nullable=False, index=True),
        sa.Column("repaid_until", sa.Double, nullable=False),
    )
    op.create_table(
        "uptimes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("began", sa.Double, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
    )
    op.create_table(
        "table_summaries",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("names", sa.Text, nullable=False),
        sa.Column("folded_names", sa.Text, nullable=False),
        sa.Column("asked", sa.Boolean, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Index("ix_table_summaries_changed_at", "changed_at", "table_id"),
        sa.Index("ix_table_summaries_size", "size", "table_id"),
    )
