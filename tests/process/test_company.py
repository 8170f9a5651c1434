"""Many people at once, and what each may see."""

import asyncio
import base64
import json

from tests.standin.world import TOKEN
from tests.support.databases import sql
from tests.support.seats import Seat, logged, roll_number


async def test_two_people_on_one_button_have_one_effect(table):
    ann, bob = Seat(table), Seat(table, user="bob")
    charge = await ann.charge()
    await bob.slash("game join", side="Red")
    replies = await asyncio.gather(*(table.click(seat.user, charge, "Fight") for seat in (ann, bob)))
    assert sorted(reply.message.only_for is reply.user for reply in replies) == [False, True]
    assert ann.rolls() == [1]
    assert len((await ann.export())["rolls"]) == 1


async def test_channels_never_see_each_other(table):
    here, there = Seat(table, "here"), Seat(table, "there")
    abroad = Seat(table, "abroad", server=table.server("another club"))
    await here.charge()
    for seat in (there, abroad):
        assert "no game in this channel" in (await seat.slash("fight")).text
    await asyncio.gather(*(seat.send("roll", dice="d6") for seat in (here, there, abroad) for _ in range(5)))
    await table.settle(0.2)
    assert [sorted(seat.rolls()) for seat in (here, there, abroad)] == [[1, 2, 3, 4, 5]] * 3


async def test_a_flood_is_turned_away_and_others_play_on(idle_table):
    table = idle_table
    table.process.env["UMPIRE_RATE_LIMIT"] = "5"
    await table.restart()
    ann, bob = Seat(table), Seat(table, user="bob")
    *flood, other = await asyncio.gather(*(seat.send("roll", dice="d6") for seat in [ann] * 40 + [bob]))
    await table.settle(0.2)
    turned_away = [reply.message for reply in flood if reply.message.only_for is ann.user]
    assert len(turned_away) == 35
    assert all("5 commands in 10 seconds" in message.text for message in turned_away)
    assert roll_number(other.message)
    assert sorted(ann.rolls()) == [1, 2, 3, 4, 5, 6]


async def test_logs_are_structured_and_neither_they_nor_any_card_hold_a_secret(idle_table, database):
    table = idle_table
    table.process.env["UMPIRE_LOG_LEVEL"] = "DEBUG"
    await table.restart()
    ann = Seat(table)
    await ann.press(await ann.charge(), "Fight")
    await ann.export()
    table.fail(404, match="callback")
    await ann.send("roll", dice="2d6")
    # An unexpected error, in the very statement that writes the seed.
    await sql(database, "ALTER TABLE channel RENAME COLUMN last_roll TO renamed")
    failures = [await ann.roll(), await ann.roll()]
    ((seed,),) = await sql(database, "SELECT seed FROM channel")

    errors = logged(table, "a command failed")
    assert [line["error_id"] in card.text for line, card in zip(errors, failures, strict=True)] == [True, True]
    assert all(card.only_for is ann.user for card in failures)
    assert ann.rolls() == [1, 2]
    assert all({"time", "level", "logger", "event"} <= line.keys() for line in logged(table))
    first = logged(table, "answered")[0]
    assert (first["command"], first["channel"], first["outcome"]) == ("game start", int(ann.channel.id), "done")
    assert "client_id=" in logged(table)[0]["invite"]

    files = [data.decode() for message in ann.channel.messages for data in message.files.values()]
    traces = [line["trace"] for line in errors]
    everything = "\n".join([table.log, *traces, *files, *(message.text for message in ann.channel.messages)])
    for secret in (TOKEN, seed.hex(), base64.b64encode(seed).decode(), repr(seed)[2:-1], json.dumps(list(seed))):
        assert secret not in everything
