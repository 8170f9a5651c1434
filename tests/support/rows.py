"""One server's worth of rows, in every table that holds a server's data."""

from sqlmodel import SQLModel

from storage import tables
from storage.changes import Change
from tests.support.databases import sql

SERVER = 1_400_000_000_000 << 22
"""As large as Discord's ids, and on shard 0 of 2."""
OTHER_SERVER = SERVER + (1 << 22)
ANN, BOB = SERVER + 901, SERVER + 902


def rows_of(server):
    """The ids follow the server's: +1 its channel, +2 its game, +11 to +13 its cards, +20 a draft."""
    change, channel, game = Change(), server + 1, server + 2
    add, here = change.insert, {"server": server}
    dice = {"seed": b"\0\xff" * 16, "first_roll": 2, "last_roll": 3}
    add(tables.Channel, id=channel, version=1, game=game, reminders="{}", wake=1_800_000_000.25, **dice, **here)
    add(tables.Seed, channel=channel, commitment="abc", seed=b"old")
    add(tables.Game, id=game, channel=channel, system="imperius", campaign="winter", board=7, stranded=False, **here)
    for seq, member in enumerate((ANN, BOB, ANN), 1):
        texts = {"summary": f"step {seq}", "entry": f"entry {seq}", "state": b"state %d" % seq}
        card, undoes = server + 10 + seq, 2 if seq == 3 else None
        add(tables.Step, game=game, seq=seq, member=member, at=seq, undoes=undoes, card=card, **texts)
        add(tables.Card, id=card, channel=channel, at=seq, message=100 + seq, payload=b"owed" if seq > 1 else None)
    for number, (of, seq, typed) in enumerate(((None, 0, "d6"), (game, 2, None), (game, 2, "2d6 # Überfall ⚔")), 1):
        texts = {"record": f"roll {number}", "owners": "[]", "summary": typed, "typed": typed}
        card = server + 30 + number
        add(tables.Roll, channel=channel, number=number, game=of, seq=seq, member=ANN, at=9, card=card, **texts)
    add(tables.InheritedRoll, game=game, seq=1, place=1, record="old roll")
    add(tables.Seat, game=game, member=ANN)
    add(tables.StandingOrder, game=game, member=ANN, orders="stay")
    add(tables.Backdrop, game=game, data=bytes(range(255, -1, -1)))
    add(tables.Photo, game=game, data=bytes(range(256)))
    for member, key, shared in ((ANN, "zulu", False), (BOB, "alpha", True), (BOB, "secret", False)):
        add(tables.Army, member=member, key=key, shared=shared, army="{}", **here)
    texts = {"name": "Ford", "system": "imperius", "briefing": "Hold it.", "contents": "", "file": 'name = "Ford"'}
    add(tables.Scenario, key="ford", member=ANN, **texts, **here)
    add(tables.Campaign, key="winter", name="Winter", member=ANN, **here)
    add(tables.League, campaign="winter", version=1, league="{}", **here)
    add(tables.Roster, campaign="winter", member=ANN, version=1, roster="{}", **here)
    add(tables.Draft, id=server + 20, at=5, payload="{}", **here)
    return change


async def contents(database):
    """Each table's rows, but for what the bot notes about itself and its work."""
    names = set(SQLModel.metadata.tables) - {"fact", "erasure"}
    return {name: set(await sql(database, f"SELECT * FROM {name}")) for name in names}
