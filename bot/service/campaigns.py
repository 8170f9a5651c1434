"""Campaigns: the games of many channels of one server, in one table."""

from dataclasses import replace

from bot.cards.campaigns import standings_card
from bot.cards.card import Card
from bot.cards.catching_up import Located
from bot.cards.notices import notice
from bot.errors import Refusal
from bot.game import names
from bot.game.values import NOTHING
from bot.game.words import series
from bot.service import states
from bot.service.background import off_loop
from bot.service.visit import Visit
from storage import queries, tables
from storage.changes import Change
from storage.errors import Conflict

_NO_CAMPAIGN = NOTHING | {"off"}


async def start(visit: Visit, name: str) -> Card:
    name = names.clean(name)
    if names.fold(name) in _NO_CAMPAIGN:
        raise Refusal(f"A campaign can't be called {name}, which means no campaign in /game settings. Choose another.")
    change = Change()
    change.insert(
        tables.Campaign, server=visit.server, key=names.fold(name), name=name, member=visit.actor.id, ended=None
    )
    try:
        await visit.store.commit(change)
    except Conflict:
        raise Refusal(f"This server has already had a campaign called {name}. Choose another name.") from None
    how = "Give it as the campaign option of /game start or /game settings, in any channel or thread."
    return replace(notice(f"New campaign: {name}", how, "/campaign standings shows how it goes."), private=False)


async def standings(visit: Visit, name: str | None) -> Card:
    return await _standings(visit, await _named(visit, name))


async def end(visit: Visit, name: str | None) -> Card:
    campaign = _require_open(await _named(visit, name))
    if campaign.member != visit.actor.id and not visit.actor.manager:
        raise Refusal(f"Only whoever started {campaign.name}, or a member with Manage Channels, can end it.")
    change = Change()
    change.update(tables.Campaign, {"server": visit.server, "key": campaign.key}, ended=visit.at)
    await visit.store.commit(change)
    campaign.ended = visit.at
    return await _standings(visit, campaign)


async def names_here(visit: Visit, *, ended_too: bool) -> list[str]:
    return [each.name for each in await queries.campaigns(visit.store, visit.server) if ended_too or not each.ended]


async def open_named(visit: Visit, typed: str) -> str:
    """The campaign's own spelling of its name, or empty for none."""
    return "" if names.fold(typed) in _NO_CAMPAIGN else _require_open(await _named(visit, typed)).name


async def is_open(visit: Visit, name: str) -> bool:
    return bool(name) and name in await names_here(visit, ended_too=False)


async def _named(visit: Visit, typed: str | None) -> tables.Campaign:
    """With no name: the campaign of this channel's game, or the server's only one."""
    campaigns, game = await queries.campaigns(visit.store, visit.server), (await visit.room()).game
    if not campaigns:
        raise Refusal("This server has no campaign yet. Begin one with /campaign start.")
    if typed := typed or (game.settings.campaign if game else ""):
        return names.find(typed, campaigns, lambda campaign: campaign.name, "campaign")
    likely = [campaign for campaign in campaigns if not campaign.ended] or campaigns
    if len(likely) > 1:
        raise Refusal(f"Which campaign? Give the name option: {series((each.name for each in likely), 'or')}.")
    return likely[0]


def _require_open(campaign: tables.Campaign) -> tables.Campaign:
    if campaign.ended:
        raise Refusal(f"The campaign {campaign.name} has ended. Begin another with /campaign start.")
    return campaign


async def _standings(visit: Visit, campaign: tables.Campaign) -> Card:
    stored = await queries.campaign_games(visit.store, visit.server, campaign.key)

    def draw() -> Card:
        games = [(each, states.unpack(each.system, each.state)) for each in stored]
        counted = [
            Located(game, each.server, each.channel, each.message)
            for each, game in games
            if not campaign.ended or (game.ending and each.at <= campaign.ended)
        ]
        return standings_card(campaign.name, bool(campaign.ended), counted)

    return await off_loop(draw)
