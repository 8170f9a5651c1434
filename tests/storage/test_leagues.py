"""Leagues on both databases, and commands that come at the same moment."""

import asyncio
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.game.people import Actor
from bot.service.games import campaigns, stored_leagues
from bot.service.leagues import changing, entries, fixtures, reporting
from bot.service.privacy import asking
from tests.support.databases import sql
from tests.support.rows import SERVER
from tests.support.served import Served, service

PLAYERS = [Actor(SERVER + 900 + n, f"Player {n}") for n in range(4)]


@pytest.fixture
async def hall(database):
    async with service(database) as umpire:
        hall = Served(umpire, 1, SERVER)
        await campaigns.start(hall.context(), "Winter")
        await asyncio.gather(*(entries.join(hall.context(player), None) for player in PLAYERS))
        await fixtures.pair(hall.context(), None, "round-robin", "legions")
        yield hall


async def kept(hall):
    return await stored_leagues.fetch(hall.umpire.store, await campaigns.named(hall.context(), None))


async def test_nobody_who_joins_at_once_is_lost_and_two_presses_open_one_thread(hall):
    league = (await kept(hall)).league
    assert len(league.playing) == len(PLAYERS)
    hall.umpire.outlet.open_thread.side_effect = [2, 3]
    both = [player for player in PLAYERS if player.id in league.fixtures[0].players]
    cards = await asyncio.gather(*(fixtures.open_thread(hall.context(player), None, 0) for player in both))
    assert ["<#2>" in card.body for card in cards] == [True, True]
    assert hall.umpire.outlet.open_thread.await_count == 1


async def test_a_deletion_is_not_undone_by_a_late_write_and_leaves_a_final_table_as_it_was(hall, database):
    gone, other, *_ = PLAYERS
    await reporting.report(asked := hall.context(gone), None, other.player, "won")
    await reporting.agree(hall.context(other), None, asked.id)
    final, stale = await campaigns.end(hall.context(), None), await kept(hall)
    await asking.delete(replace(hall.context(gone), at=0), 0)
    with pytest.raises(Refusal, match="changed just then"):
        await changing.save(hall.context(), stale, stale.league)
    ((stored,),) = await sql(database, "SELECT league FROM league")
    assert (str(gone.id) in stored, gone.name in stored) == (False, False)
    alias = next(each.name for each in (await kept(hall)).league.players().values() if "Anonymous" in each.name)
    assert (await campaigns.standings(hall.context(), None)).body == final.body.replace(gone.name, alias)
