"""Reading a league with its games, and changing it one command at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal
from bot.leagues.league import League
from bot.leagues.results import Season
from bot.service.core.context import Context
from bot.service.games import campaigns, stored_leagues
from bot.service.games.stored_leagues import Kept
from bot.workers import leagues as jobs
from bot.workers.games import Stored
from storage import queries
from storage.errors import Conflict


@asynccontextmanager
async def changing(context: Context, which: campaigns.Which) -> AsyncIterator[Kept]:
    """The league of a campaign that has not ended. No other command changes it meanwhile."""
    campaign = campaigns.require_open(await campaigns.named(context, which))
    async with context.umpire.league_locks.setdefault((campaign.server, campaign.key), asyncio.Lock()):
        yield await stored_leagues.fetch(context.store, campaign)


async def save(context: Context, kept: Kept, league: League) -> None:
    try:
        await context.store.commit(kept.replaced_by(league))
    except Conflict:
        raise Refusal(f"{kept.campaign.name} changed just then, so I did nothing. Please do that again.") from None


async def whole_season(context: Context, kept: Kept) -> Season:
    stored = await queries.campaign_games(context.store, context.server, kept.campaign.key)
    return await _season(context, kept, stored)


async def one_fixture(context: Context, kept: Kept, number: int | None) -> Season:
    """With no game but this fixture's."""
    game = None if number is None else kept.league.fixtures[number].game
    stored = await queries.campaign_games(context.store, context.server, kept.campaign.key, game) if game else []
    return await _season(context, kept, stored)


async def _season(context: Context, kept: Kept, snapshots: list[queries.Snapshot]) -> Season:
    stored = list(map(Stored._make, snapshots))
    return Season(kept.league, await context.work_out(jobs.games, kept.campaign.ended, stored) if stored else {})
