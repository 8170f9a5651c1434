"""A database that can't be used gives a clear message, shows no dice, and costs no login."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.databases import sql, umpire
from tests.support.seats import Seat, logged, refusal_at_start, roll_number

_WRITE_VERSION = 18
"""The header's byte by which SQLite takes a file as read-only, for root too."""


async def refused(seat, words):
    reply = await seat.send("roll", dice="2d6")
    card = await seat.table.until(lambda: reply.messages[-1].embeds and reply.messages[-1])
    assert card.only_for is seat.user, card.text
    assert words in card.text


async def test_at_the_start(table, database):
    await Seat(table).charge()
    await table.kill9()
    await sql(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    sound = database.read_bytes()
    spoiled = {
        "read-only": sound[:_WRITE_VERSION] + b"\3" + sound[_WRITE_VERSION + 1 :],
        "corrupt": sound[:100] + b"\xff" * (len(sound) - 100),
        "not a SQLite file": b"name,stands\n" * 100,
    }
    for words, content in spoiled.items():
        database.write_bytes(content)
        assert words in await refusal_at_start(table)
        assert database.read_bytes() == content
    database.write_bytes(sound)
    await sql(database, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer Umpire" in await refusal_at_start(table)
    assert "can't be written" in await refusal_at_start(table, UMPIRE_DATABASE=str(database / "under-a-file.db"))


async def test_locked(table, database):
    ann, copy = Seat(table), database.with_name("copy.db")
    await ann.roll()
    assert (await umpire(database, "backup", copy)).exit_code == 0
    with closing(sqlite3.connect(database)) as one, closing(sqlite3.connect(copy)) as other:
        for connection in (one, other):
            connection.execute("BEGIN IMMEDIATE")
        line, _ = await asyncio.gather(refusal_at_start(table, UMPIRE_DATABASE=str(copy)), refused(ann, "locked"))
    assert "locked by another program" in line
    await ann.roll()
    assert ann.rolls() == [1, 2]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_in_mid_play(table, database):
    """No file of the bot's may grow, which is how a full disk looks to it."""
    ann = Seat(table)
    charge = await ann.charge()
    room = resource.prlimit(table.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(table.pid, resource.RLIMIT_FSIZE, (1024, room[1]))
    await refused(ann, "full")
    assert (await ann.press(charge, "Fight")).only_for is ann.user
    assert ann.rolls() == []
    resource.prlimit(table.pid, resource.RLIMIT_FSIZE, room)
    assert roll_number(await ann.press(charge, "Fight")) == 1
    assert await sql(database, "PRAGMA integrity_check") == [("ok",)]


async def test_a_corrupt_game_does_not_stop_the_others(table, database):
    ann, bob = Seat(table), Seat(table, "elsewhere", "bob")
    await ann.charge()
    await table.kill9()
    await sql(database, "UPDATE step SET state = x'00'")
    await table.restart()
    await refused(ann, "corrupt")
    assert roll_number(await bob.roll()) == 1


async def test_a_file_that_is_taken_away_stops_the_dice_and_fails_the_health_check(table, database):
    ann = Seat(table)
    await ann.roll()
    moved = database.rename(database.with_name("moved.db"))
    await refused(ann, "moved or deleted")
    await table.until(lambda: any(line["trouble"] for line in logged(table, "health")))
    result = await umpire(database, "health")
    assert (result.exit_code, "moved or deleted" in result.output) == (1, True)
    moved.rename(database)
    assert roll_number(await ann.roll()) == 2
