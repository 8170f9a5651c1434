"""Campaigns: the games of many channels of one server, in one table."""

from dataclasses import replace

from bot.cards.base.card import Card
from bot.cards.base.notices import notice
from bot.errors import Refusal
from bot.service.core.context import Context
from bot.text import names
from bot.text.values import NOTHING
from bot.text.words import series
from bot.workers import games as jobs
from storage import queries, tables
from storage.changes import Change
from storage.errors import Conflict

_NO_CAMPAIGN = NOTHING | {"off"}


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
    return replace(notice(f"New campaign: {name}", how, "/campaign standings shows how it goes."), private=False)


async def standings(context: Context, name: str | None) -> Card:
    return await _standings(context, await named(context, name))


async def end(context: Context, name: str | None) -> Card:
    campaign = require_open(await named(context, name))
    if campaign.member != context.actor.id and not context.actor.manager:
        raise Refusal(f"Only whoever started {campaign.name}, or a member with Manage Channels, can end it.")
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


async def named(context: Context, typed: str | None) -> tables.Campaign:
    """With no name: the campaign of this channel's game, or the server's only one."""
    campaigns, game = await queries.campaigns(context.store, context.server), (await context.here()).game
    if not campaigns:
        raise Refusal("This server has no campaign yet. Begin one with /campaign start.")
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


async def _standings(context: Context, campaign: tables.Campaign) -> Card:
    stored = await queries.campaign_games(context.store, context.server, campaign.key)
    return await context.work_out(jobs.standings, campaign.name, campaign.ended, list(map(jobs.Stored._make, stored)))
