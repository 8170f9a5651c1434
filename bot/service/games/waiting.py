"""What waits for a player, in all their games and leagues."""

from dataclasses import replace

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.games.catching_up import LeagueWaits
from bot.cards.games.fixtures import MINE, waiting_lines
from bot.cards.games.leagues import fixtures_button
from bot.errors import Refusal
from bot.leagues.results import Season
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.files import exports
from bot.service.games import stored_leagues
from bot.service.games.seasons import whole_season
from bot.workers import games as jobs
from storage import personal, queries, tables
from storage.changes import Change

_FEW_BYTES = 8192
"""Games that are stored in less than this are opened sooner than a worker could be asked."""


async def waiting(context: Context, page: int = 0) -> Card:
    stored = list(map(jobs.Stored._make, await queries.games_of(context.store, context.actor.id)))
    leagues = await _in_leagues(context)
    if sum(len(each.state) for each in stored) < _FEW_BYTES:
        return jobs.waiting(context.actor.id, stored, leagues, page)
    return await context.work_out(jobs.waiting, context.actor.id, stored, leagues, page)


async def _in_leagues(context: Context) -> LeagueWaits:
    """A league's buttons work only in its own server."""
    user = context.actor.id
    lines: list[str] = []
    buttons: list[Button] = []
    for campaign in await personal.leagues_naming(context.store, user):
        if campaign.ended:
            continue
        kept, here = await stored_leagues.fetch(context.store, campaign), campaign.server == context.server
        opened = any(fixture.game and user in fixture.players for fixture in kept.league.fixtures)
        season = await whole_season(context, kept) if opened else Season(kept.league, {})
        lines += (found := waiting_lines(campaign.name, season, user, here))
        if found and here:
            buttons.append(fixtures_button(campaign.name, f"Fixtures: {campaign.name}", MINE))
    return LeagueWaits(lines, buttons)


async def rescue(context: Context, game_id: int) -> Showing:
    """The export of a game whose channel has been deleted, for one of its players."""
    stored = await queries.snapshot(context.store, game_id)
    if not stored or not await context.store.get(tables.Seat, game_id, context.actor.id):
        raise Refusal("That game is no longer on your list. /waiting shows those that are.")
    showing = await exports.export(replace(context, channel=stored.channel, server=stored.server))
    forget_it = Button("Take it off my list", route("forget", game_id))
    return replace(showing, card=replace(showing.card, private=True, buttons=(forget_it,)))


async def forget(context: Context, game_id: int) -> Card:
    change = Change()
    change.delete(tables.Seat, game=game_id, member=context.actor.id)
    await context.store.commit(change)
    return await waiting(context)
