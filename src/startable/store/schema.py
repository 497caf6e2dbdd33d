"""The SQL tables as they are after every migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

contents = sa.Table(
    "contents",
    metadata,
    sa.Column("id", sa.String, primary_key=True),  # a hash of the body, so tables share one copy
    sa.Column("body", sa.LargeBinary, nullable=False),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("game", sa.String, nullable=False),
    sa.Column("players", sa.Integer, nullable=False),
    sa.Column("options", sa.Text, nullable=False),
    sa.Column("content_id", sa.String, sa.ForeignKey("contents.id"), nullable=False),
    sa.Column("pack", sa.Text, nullable=False),
    sa.Column("seed", sa.String, nullable=False),
    sa.Column("seed_chosen", sa.Boolean, nullable=False),
    sa.Column("restless", sa.Boolean, nullable=False, index=True),  # it goes on with nobody there
    sa.Column("changes", sa.Text, nullable=False, server_default="[]"),
    sa.Column("keeper", sa.BigInteger),  # the server that runs a restless table's bots and clock
)

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("id", sa.String, primary_key=True),  # a hash of the body
    sa.Column("body", sa.LargeBinary, nullable=False),
)

picture_holders = sa.Table(
    "picture_holders",
    metadata,
    sa.Column("holder", sa.String, primary_key=True),  # a content's id, or another name for what shows it
    sa.Column("picture_id", sa.String, sa.ForeignKey("pictures.id"), primary_key=True, index=True),
)

steps = sa.Table(
    "steps",
    metadata,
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
    sa.Index("ix_steps_prompt", "table_id", "prompt"),
)

deletions = sa.Table(
    "deletions",
    metadata,
    sa.Column("id", sa.String, primary_key=True),  # a hash of a table's or player's id, so a backup knows it is no loss
)

site = sa.Table(
    "site",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),  # it has one row
    sa.Column("name", sa.String, nullable=False),  # random, and part of the cookie's name
    sa.Column("sign_outs", sa.BigInteger, nullable=False),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),  # its name, codes or devices, so a restore knows the later
    sa.Column("recovery_hash", sa.String, index=True),
    sa.Column("link_hash", sa.String, index=True),
    sa.Column("link_until", sa.Double, nullable=False),
)

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.String, primary_key=True),  # a hash of its key
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("label", sa.String, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
)

seatings = sa.Table(
    "seatings",
    metadata,
    sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("playing", sa.Boolean, nullable=False),
    sa.Column("listed_at", sa.Double, nullable=False),
    sa.Index("ix_seatings_list", "player_id", "playing", "listed_at", "table_id"),
)

former_seatings = sa.Table(
    "former_seatings",  # where a player who asks to be forgotten has left a name
    metadata,
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
)

best_results = sa.Table(
    "best_results",
    metadata,
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("terms", sa.Text, nullable=False),
    sa.Column("rank", sa.Text, nullable=False),
    sa.Column("words", sa.Text, nullable=False),
    sa.Column("table_id", sa.String, nullable=False),  # a result outlives its table
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("beaten", sa.Text),
)

ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("game", sa.String, primary_key=True),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
)

rated_seats = sa.Table(
    "rated_seats",
    metadata,
    sa.Column("table_id", sa.String, primary_key=True),  # a result outlives its table
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("game", sa.String, nullable=False),
    sa.Column("mu_before", sa.Double, nullable=False),
    sa.Column("sigma_before", sa.Double, nullable=False),
    sa.Column("mu_after", sa.Double, nullable=False),
    sa.Column("sigma_after", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
)

open_tables = sa.Table(
    "open_tables",
    metadata,
    sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("listed_until", sa.Double, nullable=False, index=True),
)

push_keys = sa.Table(
    "push_keys",
    metadata,
    sa.Column("id", sa.String, primary_key=True),  # the public key
    sa.Column("private", sa.Text, nullable=False),
)

alert_channels = sa.Table(
    "alert_channels",
    metadata,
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

alert_watches = sa.Table(
    "alert_watches",
    metadata,
    sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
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

alert_queue = sa.Table(
    "alert_queue",
    metadata,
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

drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("game", sa.String, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),  # a workshop's Document, as JSON
)

wake_times = sa.Table(
    "wake_times",
    metadata,
    sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("step", sa.Integer, nullable=False),  # the one that it was worked out from
    sa.Column("wakes_at", sa.Double, nullable=False, index=True),
    sa.Column("repaid_until", sa.Double, nullable=False),
)

uptimes = sa.Table(
    "uptimes",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("began", sa.Double, nullable=False),
    sa.Column("ended", sa.Double, nullable=False),
)

table_summaries = sa.Table(
    "table_summaries",
    metadata,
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
