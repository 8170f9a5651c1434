"""Changing a league, one command at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal
from bot.leagues.league import League
from bot.service.core.context import Context
from bot.service.games import campaigns, stored_leagues
from bot.service.games.stored_leagues import Kept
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
