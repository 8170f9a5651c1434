"""A campaign's entrants, fixtures and reported games."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "league",
        sa.Column("server", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("campaign", sa.Text(), primary_key=True),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("league", sa.Text(), nullable=False),
    )
