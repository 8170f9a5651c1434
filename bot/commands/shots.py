"""/fire and /odds fire. Combat HQ and the games of detachments each take their own options."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import partial
from typing import Any

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.cards.base.card import Card
from bot.commands import modifiers
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.dice import odds
from bot.commands.later import LATER
from bot.commands.options import Approach, Cover
from bot.errors import Refusal
from bot.game.forecast import Forecaster
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS
from bot.rules.combat_hq import shots, table
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.fire_odds import odds_of_shot
from bot.rules.detachments.stats import is_armed
from bot.rules.detachments.volleys import aiming
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.claims import HALF, weapons_of
from bot.rules.detachments.volleys.odds import odds_of_volley
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.dice import odds as chances
from bot.service.games import plans, play
from bot.text import names
from bot.text.words import series

_SHOT = {
    "attacker": "The unit that fires",
    "target": "The enemy unit",
    "range": "A distance. Or close, effective (the default) or long in Combat HQ, and half for detachments",
    "cover": "The target's cover (none)",
    "approach": "Combat HQ: the move that the firer made first (single, or the move paid for)",
    "flank": "At the target's flank or rear. In Legions, from behind",
    "ambush": "Combat HQ: from an ambush",
    "uphill": "Combat HQ: the target is uphill",
    "fell_short": "Combat HQ: after an assault that fell short",
    "sustained": "Combat HQ: a machine gun's sustained fire, as the house setting has it",
    "opportunity": "Opportunity fire, in the enemy's pulse. In Legions, overwatch",
    "attacker_mod": "Your own modifier: -1 to hit, or in Combat HQ +1 TN, -1D",
    "target_mod": "Combat HQ: your own modifier to the target's Reaction dice",
    "weapons": "Detachments: the weapons or modes that fire (all, each in its best mode)",
    "models": "Detachments: how many stands fire (all that can)",
    "unseen": "Legions: the target is out of sight, so only Barrage fires",
}
_AS_A_VOLLEY = {"attacker": "firer", "flank": "behind", "opportunity": "overwatch", "attacker_mod": "modifier"}
_AS_A_VOLLEY |= {key: key for key in ("target", "range", "cover", "weapons", "models", "unseen")}


@suggest.suggesting
async def _firers(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    """Until the opportunity option is given, the units that could take either kind of shot."""
    can = await suggest.prospects(context, given.later, shooting=True)
    if Shoot in can.system.handlers:
        return suggest.unit_names(can.game, suggest.offered(can, ["fire"], "unit", {}), typed)
    reactions = ("opportunity-fire", "react")
    kinds = {None: ("fire", *reactions), False: ("fire",), True: reactions}[given.opportunity]
    return suggest.unit_names(can.game, suggest.offered(can, kinds, "unit.1", {}), typed)


@suggest.from_game
def _any_firer(system: AnySystem, game: AnyGame, given: Namespace) -> Iterable[str]:
    volleys = Shoot in system.handlers
    return (unit.name for unit in game.living() if not (volleys and aiming.why_not_fire(system, game, unit)))


@suggest.from_game
def _targets(system: AnySystem, game: AnyGame, given: Namespace) -> Iterable[str]:
    if not given.attacker:
        anyone_fires = Shoot not in system.handlers or any(map(is_armed, game.living()))
        return (unit.name for unit in game.living() if anyone_fires)
    firer = game.unit(given.attacker)
    if Shoot in system.handlers:
        return (unit.name for unit in aiming.targets_of(system, game, firer))
    passing = (game.units[each.target] for each in table.openings(game) if each.firer == firer.id)
    return dict.fromkeys(unit.name for unit in (*passing, *shots.targets(game, firer)))


@suggest.suggesting
async def _ranges(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    bands = [HALF] if _fires_volleys((await context.here()).game) else list(shots.BANDS)
    return names.containing(typed, bands, str) or [typed.strip()]


@suggest.suggesting
async def _weapons(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    """Completes the last of a list."""
    _, system, game = await context.playing()
    if Shoot not in system.handlers:
        return []
    *before, last = (part.strip() for part in typed.split(","))
    listed = dict.fromkeys(weapon.name for weapon in weapons_of(game.unit(given.attacker or "")))
    more = (name for name in names.containing(last, listed, str) if names.fold(name) not in map(names.fold, before))
    return (", ".join([*before, name]) for name in more)


@app_commands.command(description="Shoot at an enemy unit")
@describe(**_SHOT, later=LATER)
@autocomplete(attacker=_firers, target=_targets, range=_ranges, weapons=_weapons, **modifiers.suggestions(shot=True))
async def fire(
    interaction: Interaction,
    attacker: str,
    target: str,
    range: str | None = None,
    cover: Cover | None = None,
    approach: Approach | None = None,
    flank: bool = False,
    ambush: bool = False,
    uphill: bool = False,
    fell_short: bool = False,
    sustained: bool = False,
    opportunity: bool = False,
    attacker_mod: str | None = None,
    target_mod: str | None = None,
    weapons: str | None = None,
    models: int | None = None,
    unseen: bool = False,
    later: bool = False,
) -> None:
    await (answer_privately if later else answer)(interaction, _fire, _options(locals()), later)


@odds.command(name="fire", description="The chances of a shot")
@describe(**_SHOT, public="Show the odds to the whole channel")
@autocomplete(attacker=_any_firer, target=_targets, range=_ranges, weapons=_weapons, **modifiers.suggestions(shot=True))
async def fire_odds(
    interaction: Interaction,
    attacker: str,
    target: str,
    range: str | None = None,
    cover: Cover | None = None,
    approach: Approach | None = None,
    flank: bool = False,
    ambush: bool = False,
    uphill: bool = False,
    fell_short: bool = False,
    sustained: bool = False,
    opportunity: bool = False,
    attacker_mod: str | None = None,
    target_mod: str | None = None,
    public: bool = False,
    weapons: str | None = None,
    models: int | None = None,
    unseen: bool = False,
) -> None:
    await (answer if public else answer_privately)(interaction, _odds, _options(locals()), public)


async def _fire(context: Context, options: Mapping[str, Any], later: bool) -> Card | Showing:
    shot = _shot((await context.here()).game, options)
    return await (plans.queue(context, shot) if later else play.act(context, shot))


async def _odds(context: Context, options: Mapping[str, Any], public: bool) -> Card:
    shot = _shot((await context.playing()).game, options)

    def forecast(system: AnySystem, game: AnyGame) -> Forecaster:
        return (
            partial(odds_of_volley, system, game, shot)
            if isinstance(shot, Shoot)
            else partial(odds_of_shot, game, shot)
        )

    return await chances.of_action(context, shot, forecast, public)


def _options(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were given, from the `locals()` of a command that takes the options of /fire."""
    return {key: arguments[key] for key in _SHOT if arguments[key] is not None and arguments[key] is not False}


def _fires_volleys(game: AnyGame | None) -> bool:
    return game is not None and Shoot in SYSTEMS[game.system].handlers


def _shot(game: AnyGame | None, options: Mapping[str, Any]) -> Fire | Shoot:
    own = _AS_A_VOLLEY if _fires_volleys(game) else {field.name: field.name for field in fields(Fire)}
    foreign = [key for key in options if key not in own]
    if game and foreign:
        raise Refusal(
            f"A shot in {SYSTEMS[game.system].title} has no {series(foreign, 'or')} option. "
            "Leave it out, and give any effect as attacker_mod."
        )
    return (Shoot if _fires_volleys(game) else Fire)(**{own[key]: options[key] for key in options if key in own})


COMMANDS: Commands = (fire,)
