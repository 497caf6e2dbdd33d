"""The tables that were deleted on purpose, and packs' pictures.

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
