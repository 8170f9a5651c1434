"""What a channel must know after it has been restored from a backup."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("channel", sa.Column("era", sa.Text(), nullable=False, server_default=""))
    op.add_column("channel", sa.Column("announced", sa.Boolean(), nullable=False, server_default=sa.true()))
