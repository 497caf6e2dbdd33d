"""The server that runs a table's bots and clock."""

import sqlalchemy as sa
from alembic import op

revision = "startable_3"
down_revision = "startable_2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("keeper", sa.BigInteger))
