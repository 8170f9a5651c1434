"""Campaigns: the games of many channels of one server, in one table."""

from typing import NamedTuple

from bot.cards.base.card import Card
from bot.cards.games.leagues import announcement, counting_text, join_button, tag
from bot.errors import Refusal
from bot.game.state import AnyGame
from bot.service.core.context import Context
from bot.service.games import stored_leagues
from bot.text import names
from bot.text.values import NOTHING
from bot.text.words import series
from bot.workers import leagues as jobs
from bot.workers.games import Stored
from storage import queries, tables
from storage.changes import Change
from storage.errors import Conflict

_NO_CAMPAIGN = NOTHING | {"off"}


class Tag(NamedTuple):
    """A campaign as a button names it."""

    text: str


Which = str | Tag | None


async def start(context: Context, name: str) -> Card:
    name = names.clean(name)
    if names.fold(name) in _NO_CAMPAIGN:
        raise Refusal(f"A campaign can't be called {name}, which means no campaign in /game settings. Choose another.")
    change = Change()
    change.insert(
        tables.Campaign, server=context.server, key=names.fold(name), name=name, member=context.actor.id, ended=None
    )
    try:
        await context.store.commit(change)
    except Conflict:
        raise Refusal(f"This server has already had a campaign called {name}. Choose another name.") from None
    how = "Give it as the campaign option of /game start or /game settings, in any channel or thread."
    league = "For a league with fixtures, players press Join and you use /campaign pair."
    table = "/campaign standings shows how it goes."
    return announcement(f"New campaign: {name}", how, league, table, buttons=(join_button(name),))


async def standings(context: Context, name: Which) -> Card:
    return await _standings(context, await named(context, name))


async def end(context: Context, name: str | None) -> Card:
    campaign = require_open(await named(context, name))
    require_organiser(context, campaign, "end it")
    change = Change()
    change.update(tables.Campaign, {"server": context.server, "key": campaign.key}, ended=context.at)
    await context.store.commit(change)
    campaign.ended = context.at
    return await _standings(context, campaign)


async def names_here(context: Context, *, ended_too: bool) -> list[str]:
    return [each.name for each in await queries.campaigns(context.store, context.server) if ended_too or not each.ended]


async def open_named(context: Context, typed: str) -> str:
    """The campaign's own spelling of its name, or empty for none."""
    return "" if names.fold(typed) in _NO_CAMPAIGN else require_open(await named(context, typed)).name


async def is_open(context: Context, name: str) -> bool:
    return bool(name) and name in await names_here(context, ended_too=False)


async def how_it_counts(context: Context, game_id: int, game: AnyGame) -> str:
    """Empty for a game in no campaign."""
    name = game.settings.campaign
    if not name or not (campaign := await context.store.get(tables.Campaign, context.server, names.fold(name))):
        return ""
    league = (await stored_leagues.fetch(context.store, campaign)).league
    return counting_text(campaign.name, league, bool(campaign.ended), game_id)


async def named(context: Context, typed: Which) -> tables.Campaign:
    """With no name: the campaign of this channel's game, or the server's only one."""
    campaigns, game = await queries.campaigns(context.store, context.server), (await context.here()).game
    if not campaigns:
        raise Refusal("This server has no campaign yet. Begin one with /campaign start.")
    if isinstance(typed, Tag):
        if found := next((campaign for campaign in campaigns if tag(campaign.name) == typed.text), None):
            return found
        raise Refusal("That campaign has been deleted. /campaign standings shows those there are.")
    if typed := typed or (game.settings.campaign if game else ""):
        return names.find(typed, campaigns, lambda campaign: campaign.name, "campaign")
    likely = [campaign for campaign in campaigns if not campaign.ended] or campaigns
    if len(likely) > 1:
        raise Refusal(f"Which campaign? Give the name option: {series((each.name for each in likely), 'or')}.")
    return likely[0]


def require_open(campaign: tables.Campaign) -> tables.Campaign:
    if campaign.ended:
        raise Refusal(f"The campaign {campaign.name} has ended. Begin another with /campaign start.")
    return campaign


def organises(context: Context, campaign: tables.Campaign) -> bool:
    return campaign.member == context.actor.id or context.actor.manager


def require_organiser(context: Context, campaign: tables.Campaign, deed: str) -> None:
    if not organises(context, campaign):
        raise Refusal(f"Only whoever started {campaign.name}, or a member with Manage Channels, can {deed}.")


async def _standings(context: Context, campaign: tables.Campaign) -> Card:
    stored = await queries.campaign_games(context.store, context.server, campaign.key)
    league = (await stored_leagues.fetch(context.store, campaign)).league
    return await context.work_out(
        jobs.standings, campaign.name, campaign.ended, league, list(map(Stored._make, stored))
    )
