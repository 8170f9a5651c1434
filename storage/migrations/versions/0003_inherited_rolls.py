"""The rolls of an imported game get a row each, so that they can be read a page at a time."""

import json
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    keys = [sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=False) for name in ("game", "seq", "place")]
    record = sa.Column("record", sa.Text(), nullable=False)
    rolls = op.create_table("inherited_roll", *keys, record, sa.PrimaryKeyConstraint("game", "seq", "place"))
    games = sa.table("game", sa.column("id", sa.BigInteger()), sa.column("inherited", sa.LargeBinary()))
    database = op.get_bind()
    for game in database.scalars(sa.select(games.c.id).where(games.c.inherited.is_not(None))).all():
        stored = database.execute(sa.select(games.c.inherited).where(games.c.id == game)).scalar_one()
        archive, seq, rows = json.loads(zlib.decompress(stored)), 0, []
        for place, roll in enumerate(archive["rolls"]):
            seq = roll.get("step") or seq
            text = json.dumps(roll, ensure_ascii=False, separators=(",", ":"))
            rows.append({"game": game, "seq": seq, "place": place, "record": text})
        op.bulk_insert(rolls, rows)
        seeds = zlib.compress(json.dumps(archive | {"rolls": []}).encode())
        database.execute(games.update().where(games.c.id == game).values(inherited=seeds))
