"""A server's own scenarios, and the channel that a game's thread is in."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "scenario",
        sa.Column("server", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("member", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "system", "briefing", "contents", "file")),
    )
    op.add_column("game", sa.Column("parent", sa.BigInteger(), nullable=True))
