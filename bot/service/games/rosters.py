"""Campaign rosters as they are stored, and the end of a game that writes to them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.archive.format import to_json
from bot.game.actions import Recruit
from bot.game.people import ANONYMOUS
from bot.game.points import army
from bot.game.state import AnyGame, AnyUnit
from bot.records import adapter
from bot.rosters import aftermath
from bot.rosters.replacements import Replacements
from bot.rosters.veterans import AS_AN_ARMY, Battle, CampaignRoster, Veteran, fielded
from bot.service.channels import snapshots
from bot.service.channels.playing import Playing, playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction
from bot.text import names
from storage import queries, tables
from storage.changes import Change


class Held(NamedTuple):
    campaign: tables.Campaign
    member: int
    roster: CampaignRoster
    version: int
    """0 for one that has never been stored."""


async def fetch(context: Context, campaign: tables.Campaign, member: int) -> Held:
    row = await context.store.get(tables.Roster, campaign.server, campaign.key, member)
    if row is None:
        return Held(campaign, member, CampaignRoster(), 0)
    return Held(campaign, member, adapter(CampaignRoster).validate_json(row.roster), row.version)


def write(change: Change, held: Held, roster: CampaignRoster) -> None:
    """The change is a Conflict if the roster has been written since it was fetched."""
    key = {"server": held.campaign.server, "campaign": held.campaign.key, "member": held.member}
    values = {"version": held.version + 1, "roster": to_json(roster)}
    if held.version:
        change.update(tables.Roster, key | {"version": held.version}, guarded=True, **values)
    else:
        change.insert(tables.Roster, **key, **values)


def rule_of(campaign: tables.Campaign) -> Replacements:
    rule: Replacements = adapter(Replacements).validate_json(campaign.replacements or "{}")
    return rule


async def campaign_of(context: Context, game: AnyGame) -> tables.Campaign | None:
    """The one that the game counts in, unless that has ended."""
    key = names.fold(game.settings.campaign)
    campaign = await context.store.get(tables.Campaign, context.server, key) if key else None
    return campaign if campaign and not campaign.ended else None


async def to_load(context: Context, found: Playing) -> dict[str, tuple[Recruit, ...]]:
    """The caller's roster under its name, if it has any unit for this game."""
    campaign = await campaign_of(context, found.game)
    units = fielded(found.system, (await fetch(context, campaign, context.actor.id)).roster) if campaign else ()
    return {AS_AN_ARMY: units} if units else {}


async def game_with(context: Context, held: Held, veteran: Veteran) -> AnyGame | None:
    """A game in play whose end will be entered on the unit's record."""
    for stored in await queries.campaign_games(context.store, held.campaign.server, held.campaign.key):
        game = snapshots.unpack(stored.system, stored.state)
        side, name = game.seats.side_of(held.member), names.fold(veteran.recruit.name)
        for unit in () if game.ending else game.units.values():
            if unit.origin.id == veteran.id if unit.origin else (unit.side, names.fold(unit.name)) == (side, name):
                return game
    return None


async def enter_the_battle(transaction: Transaction) -> None:
    """In the commit that ends the channel's game."""
    context, (game_id, system, game) = transaction.context, playing(transaction.here, or_over=True)
    if not (campaign := await campaign_of(context, game)) or not aftermath.was_fought(game):
        return
    fought: dict[int, tuple[Held, Battle, list[AnyUnit]]] = {}
    for number, side in enumerate(game.seats.sides):
        if not aftermath.was_opposed(game, number):
            continue
        # An imported file may name anyone as a former player, and only those in seats had to agree to it.
        people = (*side.people, *(() if game.imported else side.former))
        rosters = [await fetch(context, campaign, person.id) for person in people if person.id not in ANONYMOUS]
        battle = Battle(game_id, game.name, context.at, aftermath.result_for(game, number))
        for unit in army(game, number) if rosters else ():
            owner = _owner(rosters, unit)
            fought.setdefault(owner.member, (owner, battle, []))[2].append(unit)
    for member in sorted(fought):  # In one order, so that two games can't deadlock.
        held, battle, units = fought[member]
        write(transaction.change, held, aftermath.after_battle(system, held.roster, units, battle, rule_of(campaign)))


def _owner(rosters: Sequence[Held], unit: AnyUnit) -> Held:
    """The roster that it came from, or else that of the side's first player."""
    return next((held for held in rosters if unit.origin and held.roster.unit(unit.origin.id)), rosters[0])
