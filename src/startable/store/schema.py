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
    sa.Column("id", sa.String, primary_key=True),  # a hash of a deleted table's id, so a backup knows it was not lost
)
