"""The assault builder and the profile menu that the first release posted. Their ids hold answers by position."""

from collections.abc import Mapping

from bot.cards.base.card import Card
from bot.game.actions import Assault, Muster
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.dice import odds
from bot.service.games import play, profiles
from bot.service.panel import pages
from bot.service.panel.presses import with_panel

_ROLES = ("attacker", "target", "support")
_COMBAT_HQ = ("cover", "approach", "overrun", "attacker_mod", "target_mod")
_DETACHMENTS = ("attacker_stands", "support_stands", "target_stands", "attacker_mod", "target_mod")
_SWITCHES = {
    "cover": ("none", "light", "medium", "heavy"),
    "approach": ("single", "double", "triple"),
    "overrun": ("", "no"),
}


async def pick(context: Context, game_id: int, role: int, plan: str, value: str) -> Showing:
    return await revise(context, game_id, plan, {_ROLES[role]: value} if value.isdecimal() else {})


async def switch(context: Context, game_id: int, place: int, plan: str) -> Showing:
    key = _COMBAT_HQ[place]
    settings, now = _SWITCHES[key], (await _read(context, game_id, plan)).get(key, _SWITCHES[key][0])
    return await revise(context, game_id, plan, {key: settings[(settings.index(now) + 1) % len(settings)]})


async def revise(context: Context, game_id: int, plan: str, changes: Mapping[str, str]) -> Showing:
    """The plan goes on in the panel."""
    answers = await _read(context, game_id, plan) | {key: value.strip() for key, value in changes.items()}
    game = (await context.playing(game_id)).game
    attacker = game.units.get(int(answers.get("attacker", 0)))
    return await pages.show(context, pages.Draft(game_id, attacker.side if attacker else None, "assault", answers))


async def charge(context: Context, game_id: int, plan: str) -> Showing:
    showing = await play.act(context, await _assault(context, game_id, plan), game_id)
    return await with_panel(context, showing, game_id, None)


async def chances(context: Context, game_id: int, plan: str) -> Card:
    return await odds.of_assault(context, await _assault(context, game_id, plan))


async def enlist(context: Context, game_id: int, side: int, profile: str) -> Showing:
    known = await profiles.known(context, (await context.playing(game_id)).system)
    showing = await play.act(context, Muster((profiles.find(known, profile),), side), game_id)
    return await with_panel(context, showing, game_id, side)


async def _read(context: Context, game_id: int, plan: str) -> dict[str, str]:
    system = (await context.playing(game_id)).system
    keys = (*_ROLES, *(_COMBAT_HQ if system.key == "combat-hq" else _DETACHMENTS))
    given = zip(keys, plan.split("|"), strict=False)
    return {key: value for key, value in given if value and not (key in _ROLES and value == "0")}


async def _assault(context: Context, game_id: int, plan: str) -> Assault:
    options = await _read(context, game_id, plan)
    attacker, target, support = (int(options.pop(role, 0)) for role in _ROLES)
    return Assault(attacker, target, support or None, options)
