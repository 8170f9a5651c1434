"""The game that follows one of a campaign, fought by what its players' rosters have left."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.cards.armies.rosters import next_battle_intro
from bot.cards.base.card import Button, Card
from bot.cards.base.ids import board_button, route
from bot.cards.base.notices import Redirect
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.handlers.sequels import Rematch, rematch_of
from bot.game.people import Seats
from bot.game.points import army, total_points
from bot.rosters.aftermath import was_fought
from bot.rosters.replacements import replenished
from bot.rosters.veterans import CampaignRoster, Veteran, as_it_stands, fielded
from bot.service.channels.playing import Playing, playing
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing, Venue
from bot.service.games import finished, rosters, starts
from bot.text.words import figure
from storage import tables

_NUMBERED = re.compile(r"(.*), battle (\d{1,6})")


async def start(context: Context, game_id: int, thread: bool) -> Card | Showing:
    last = await finished.in_this_channel(context, game_id)
    last.ruling(context.actor).require_seat()
    if not (campaign := await rosters.campaign_of(context, last.game)):
        raise Refusal("That game's campaign has ended. To fight on, save its survivors with /army save losses:True.")
    if (here := await context.here()).in_play and not thread:
        ways = [board_button(playing(here).id)]
        if context.venue is not Venue.PRIVATE_THREAD:
            ways.insert(0, Button("Next battle in a thread", route("next-battle", game_id, 1), "primary"))
        reason = f"This channel is playing {playing(here).game.name}. Once /game end has freed it, press this again."
        raise Redirect(f"{reason} The survivors will keep.", *ways)
    action = await _sequel(context, last, campaign)
    return await starts.follow_on(context, last.system, action, thread)


async def _sequel(context: Context, last: Playing, campaign: tables.Campaign) -> Rematch:
    _, system, game = last
    action = rematch_of(system, game, campaign.name, context.actor.player)
    units: list[Recruit] = []
    by_side = {}
    for number, side in enumerate(game.seats.sides):
        by_side[side.name] = await _rosters_of(context, last, campaign, action.seats, number)
        force = [replace(each, side=side.name) for roster in by_side[side.name] for each in fielded(system, roster)]
        _require_fit(last, side.name, force)
        units += recruits.carriers_apart(system, force) if game.settings.whole_battle else force
    names = recruits.free_names((each.name for each in units), ())
    opening = replace(
        action.start,
        name=_next_name(game.name),
        recruits=tuple(replace(each, name=name) for each, name in zip(units, names, strict=True)),
        intro=next_battle_intro(system, by_side),
    )
    return replace(action, start=opening, sequel=True)


async def _rosters_of(
    context: Context, last: Playing, campaign: tables.Campaign, seats: Seats, side: int
) -> list[CampaignRoster]:
    """A side with no roster, such as one that the umpire runs, has the game's own survivors."""
    held = [(await rosters.fetch(context, campaign, player.id)).roster for player in seats.sides[side].players]
    if any(veteran.suits(last.system) for roster in held for veteran in roster.units):
        return held
    units = army(last.game, side)
    own = CampaignRoster(tuple(Veteran("", last.system.key, as_it_stands(last.system, unit)) for unit in units))
    return [replenished(own, rosters.rule_of(campaign)) if was_fought(last.game) else own]


def _require_fit(last: Playing, side: str, force: Sequence[Recruit]) -> None:
    limit = last.game.settings.points_limit
    total = round(total_points(recruits.model_of(last.system, each)[0] for each in force), 2)
    if limit and total > limit:
        raise Refusal(
            f"The roster of {side} has {figure(total)} points, and the limit is {limit}. "
            "Its player can hold units in reserve with /campaign roster."
        )


def _next_name(name: str) -> str:
    stem, number = found.groups() if (found := _NUMBERED.fullmatch(name)) else (name, "1")
    ending = f", battle {int(number) + 1}"
    return stem[: limits.NAME - len(ending)].rstrip() + ending
