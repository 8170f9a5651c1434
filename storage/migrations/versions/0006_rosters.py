"""Each player's roster in a campaign, and the campaign's rule for replacements."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("campaign", sa.Column("replacements", sa.Text(), nullable=True))
    op.create_table(
        "roster",
        sa.Column("server", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("campaign", sa.Text(), primary_key=True),
        sa.Column("member", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("roster", sa.Text(), nullable=False),
    )
    op.create_index("ix_roster_member", "roster", ["member"])
