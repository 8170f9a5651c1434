"""Reading a league with its games."""

from bot.leagues.results import Season
from bot.service.core.context import Context
from bot.service.games.stored_leagues import Kept
from bot.workers import leagues as jobs
from bot.workers.games import Stored
from storage import queries


async def whole_season(context: Context, kept: Kept) -> Season:
    stored = await queries.campaign_games(context.store, kept.campaign.server, kept.campaign.key)
    return await _season(context, kept, stored)


async def one_fixture(context: Context, kept: Kept, number: int | None) -> Season:
    """With no game but this fixture's."""
    game = None if number is None else kept.league.fixtures[number].game
    stored = await queries.campaign_games(context.store, kept.campaign.server, kept.campaign.key, game) if game else []
    return await _season(context, kept, stored)


async def _season(context: Context, kept: Kept, snapshots: list[queries.Snapshot]) -> Season:
    stored = list(map(Stored._make, snapshots))
    return Season(kept.league, await context.work_out(jobs.games, kept.campaign.ended, stored) if stored else {})
