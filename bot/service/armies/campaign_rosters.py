"""/campaign roster and /campaign replacements: reading a roster, and what its player and the organiser may change."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot import limits
from bot.archive.format import to_json
from bot.cards.armies import replacements as rule_cards
from bot.cards.armies import rosters as cards
from bot.cards.base.card import Card
from bot.errors import Refusal
from bot.game import recruits
from bot.game.people import Player
from bot.records import Record
from bot.rosters.replacements import PRESETS, Replacements, replenished
from bot.rosters.veterans import CampaignRoster, Veteran, as_it_stands
from bot.rules import SYSTEMS
from bot.service.armies import library
from bot.service.core import drafts
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.games import campaigns, finished, profiles, rosters
from bot.text import names
from storage import finished as stored
from storage import tables
from storage.changes import Change
from storage.errors import Conflict


class Opened(Record):
    """Whose roster a card's buttons are about."""

    campaign: str
    player: Player


async def show(context: Context, name: str | None, player: Player | None, add: str | None) -> Card | Showing:
    opened = Opened((await campaigns.named(context, name)).name, player or context.actor.player)
    draft = await drafts.keep(context, opened)
    return await (page(context, draft, 0) if add is None else enlist(context, draft, add))


async def after_game(context: Context, game_id: int) -> Card | Showing:
    return await show(context, (await finished.in_this_channel(context, game_id)).game.settings.campaign, None, None)


async def page(context: Context, draft: int, number: int) -> Card:
    view = await _view(context, draft)
    armies = [each.army.name for each in await profiles.library(context)] if view.editable else []
    return await context.work_out(cards.roster_card, view, number, armies)


async def unit(context: Context, draft: int, veteran_id: str) -> Card:
    view = await _view(context, draft)
    return cards.veteran_card(view, _veteran(view.roster, veteran_id))


async def hold_back(context: Context, draft: int, in_reserve: bool, veteran_id: str) -> Card:
    def edit(roster: CampaignRoster) -> CampaignRoster:
        chosen = _veteran(roster, veteran_id)
        units = (replace(each, in_reserve=in_reserve) if each is chosen else each for each in roster.units)
        return replace(roster, units=tuple(units))

    await _change(context, draft, edit)
    return await unit(context, draft, veteran_id)


async def ask_to_disband(context: Context, draft: int, veteran_id: str) -> Card:
    view = await _view(context, draft)
    return cards.disband_question(view, await _off_the_field(context, view, veteran_id))


async def disband(context: Context, draft: int, veteran_id: str) -> Showing:
    veteran = await _off_the_field(context, await _view(context, draft), veteran_id)

    def edit(roster: CampaignRoster) -> CampaignRoster:
        chosen = _veteran(roster, veteran_id)
        return replace(roster, units=tuple(each for each in roster.units if each is not chosen))

    campaign = await _change(context, draft, edit)
    card = cards.disbanded_card(context.actor.name, campaign.name, veteran)
    return Showing(card, panel=await page(context, draft, 0))


async def _off_the_field(context: Context, view: cards.View, veteran_id: str) -> Veteran:
    veteran = _veteran(view.roster, veteran_id)
    held = await rosters.fetch(context, await campaigns.named(context, view.campaign), context.actor.id)
    if game := await rosters.game_with(context, held, veteran):
        raise Refusal(f"{veteran.recruit.name} is fighting in {game.name}. Disband it once that game is over.")
    return veteran


async def enlist(context: Context, draft: int, army_name: str) -> Showing:
    """In public, because fresh units are everyone's business. A unit whose name is on the roster is left out."""
    army = await library.saved_or_example(context, army_name)
    system, added = SYSTEMS[army.system], list[Veteran]()

    def edit(roster: CampaignRoster) -> CampaignRoster:
        taken = {names.fold(each.recruit.name) for each in roster.units}
        added[:] = (
            Veteran(f"{context.id}.{number}", system.key, as_it_stands(system, recruits.build(system, each)))
            for number, each in enumerate(army.recruits)
            if names.fold(each.name) not in taken
        )
        if not added:
            raise Refusal(f"Your roster has every unit of {army.name} already, by name.")
        if len((joined := roster.joined_by(added)).units) < len(roster.units) + len(added):
            raise Refusal(f"A roster can have {limits.UNITS} units and {limits.STANDS:,} stands. Disband some first.")
        return joined

    campaign = await _change(context, draft, edit)
    card = cards.enlisted_card(context.actor.name, campaign.name, added, len(army.recruits) - len(added))
    return Showing(card, panel=await page(context, draft, 0))


async def replacements(context: Context, name: str | None, given: Mapping[str, Any]) -> Card:
    """`given` has the fields of the rule. With none of them, the rule is only shown."""
    campaign = await campaigns.named(context, name)
    if changes := {key: value for key, value in given.items() if value is not None}:
        return await _set_rule(context, campaign, replace(rosters.rule_of(campaign), **changes))
    draft = await drafts.keep(context, Opened(campaign.name, context.actor.player))
    may_set = campaigns.organises(context, campaign) and not campaign.ended
    return rule_cards.rule_card(campaign.name, rosters.rule_of(campaign), draft if may_set else None)


async def rule_page(context: Context, draft: int, preset: str) -> Card | Showing:
    name = (await drafts.fetch(context, draft, Opened)).campaign
    if not preset:
        return await replacements(context, name, {})
    card = await replacements(context, name, vars(PRESETS[preset]))
    return Showing(card, panel=await replacements(context, name, {}))


async def _set_rule(context: Context, campaign: tables.Campaign, rule: Replacements) -> Card:
    """The first rule also serves the battles that have been fought without one."""
    campaigns.require_open(campaign)
    campaigns.require_organiser(context, campaign, "set its rule")
    if not 0 <= rule.recover <= 100:
        raise Refusal("Give recover as a percentage, from 0 to 100.")
    if not 0 <= rule.points <= limits.REPLACEMENT_POINTS:
        raise Refusal(f"Give points from 0 to {limits.REPLACEMENT_POINTS:,}.")
    change, first = Change(), campaign.replacements is None
    change.update(tables.Campaign, {"server": campaign.server, "key": campaign.key}, replacements=to_json(rule))
    members = await stored.roster_holders(context.store, campaign.server, campaign.key) if first else ()
    owed = [held for member in members if (held := await rosters.fetch(context, campaign, member)).roster.battles]
    for held in owed:
        rosters.write(change, held, await context.work_out(replenished, held.roster, rule))
    await _commit(context, change)
    return rule_cards.rule_set_card(context.actor.name, campaign.name, rule, at_once=bool(owed))


async def _view(context: Context, draft: int) -> cards.View:
    opened = await drafts.fetch(context, draft, Opened)
    campaign = await campaigns.named(context, opened.campaign)
    roster = (await rosters.fetch(context, campaign, opened.player.id)).roster
    editable = opened.player.id == context.actor.id and not campaign.ended
    return cards.View(draft, campaign.name, opened.player.name, roster, rosters.rule_of(campaign), editable)


async def _change(context: Context, draft: int, edit: Callable[[CampaignRoster], CampaignRoster]) -> tables.Campaign:
    opened = await drafts.fetch(context, draft, Opened)
    campaign = campaigns.require_open(await campaigns.named(context, opened.campaign))
    if opened.player.id != context.actor.id:
        raise Refusal(f"Only {opened.player.name} can change that roster. Leave the player option out for your own.")
    held, change = await rosters.fetch(context, campaign, context.actor.id), Change()
    rosters.write(change, held, edit(held.roster))
    await _commit(context, change)
    return campaign


async def _commit(context: Context, change: Change) -> None:
    try:
        await context.store.commit(change)
    except Conflict:
        raise Refusal("A roster changed just then, so I did nothing. Please do that again.") from None


def _veteran(roster: CampaignRoster, veteran_id: str) -> Veteran:
    if not (found := roster.unit(veteran_id)):
        raise Refusal("That unit is no longer on the roster. /campaign roster shows it as it is now.")
    return found
