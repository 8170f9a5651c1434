"""The commands that only Combat HQ has: /fire, /odds fire and /hq."""

from collections.abc import Iterable
from dataclasses import fields
from functools import partial
from typing import Any

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.dice import odds
from bot.commands.options import Approach, Cover
from bot.errors import Refusal
from bot.game.forecast import Forecaster
from bot.game.offers.base import Choice
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules.combat_hq import shots, table
from bot.rules.combat_hq.actions import Bank, Fire, Pass, PlayChain, SetUp
from bot.rules.combat_hq.decisions import chains
from bot.rules.combat_hq.fire_odds import odds_of_shot
from bot.rules.combat_hq.hands import alike
from bot.service.core.context import Context
from bot.service.dice import odds as chances
from bot.service.games import play
from bot.text import names

_SHOT = {
    "attacker": "The unit that fires",
    "target": "The enemy unit",
    "range": "close, effective, long, or inches (effective)",
    "cover": "The target's cover (none)",
    "approach": "The move that the firer made first (single, or the move paid for)",
    "flank": "At the target's flank or rear",
    "ambush": "From an ambush",
    "uphill": "The target is uphill",
    "fell_short": "After an assault that fell short",
    "sustained": "A machine gun's sustained fire, as the house setting has it",
    "opportunity": "Opportunity fire, in the enemy's pulse",
    "attacker_mod": "Your own modifier, such as +1 TN, -1D",
    "target_mod": "Your own modifier to the target's Reaction dice",
}
hq = app_commands.Group(name="hq", description="Combat HQ's Command Dice")


@suggest.suggesting
async def _firers(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    """Until the opportunity option is given, the units that could take either kind of shot."""
    can = await suggest.prospects(context)
    reactions = ("opportunity-fire", "react")
    kinds = {None: ("fire", *reactions), False: ("fire",), True: reactions}[given.opportunity]
    return suggest.unit_names(can.game, suggest.offered(can, kinds, "unit.1", {}), typed)


@suggest.from_game
def _any_firer(system: AnySystem, game: AnyGame, given: Namespace) -> Iterable[str]:
    _require_fire(system)
    return (unit.name for unit in game.living())


@suggest.from_game
def _targets(system: AnySystem, game: AnyGame, given: Namespace) -> Iterable[str]:
    _require_fire(system)
    if not given.attacker:
        return (unit.name for unit in game.living())
    firer = game.unit(given.attacker)
    passing = (game.units[each.target] for each in table.openings(game) if each.firer == firer.id)
    return dict.fromkeys(unit.name for unit in (*passing, *shots.targets(game, firer)))


@suggest.suggesting
async def _ranges(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, shots.BANDS, str) or [typed.strip()]


def _chains(offer: str, key: str = "") -> suggest.Autocomplete:
    """With no `key`, the chains that a pulse can play."""

    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        can = await suggest.prospects(context)
        if key:
            found = list(suggest.offered(can, [offer], key, {}))
        else:
            actions = (o.option.action for side in can.sides for o in can.offers(side) if isinstance(o, Choice))
            found = [action.chain for action in actions if isinstance(action, PlayChain)]
        held = chains(can.game.play.commands[can.game.play.pulse.side]) if found else {}
        return names.containing(typed, (chain if chain == "wild" else alike(*held[chain]) for chain in found), str)

    return suggest.suggesting(source)


@app_commands.command(description="Combat HQ: shoot at an enemy unit")
@describe(**_SHOT)
@autocomplete(attacker=_firers, target=_targets, range=_ranges)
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
) -> None:
    await answer(interaction, play.act, _shot(locals()))


@odds.command(name="fire", description="Combat HQ: the chances of a shot")
@describe(**_SHOT, public="Show the odds to the whole channel")
@autocomplete(attacker=_any_firer, target=_targets, range=_ranges)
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
) -> None:
    shot = _shot(locals())

    def forecast(system: AnySystem, game: AnyGame) -> Forecaster:
        _require_fire(system)
        return partial(odds_of_shot, game, shot)

    await (answer if public else answer_privately)(interaction, chances.of_action, shot, forecast, public)


@hq.command(description="Set a side's number of Command Dice, or correct its Morale")
@describe(dice="How many it rolls each turn", side="The side (yours)", morale="Its Morale (worked out from its units)")
@autocomplete(side=suggest.side)
async def setup(
    interaction: Interaction, dice: int | None = None, side: str | None = None, morale: int | None = None
) -> None:
    await answer(interaction, play.act, SetUp(dice, side, morale))


@hq.command(description="Play a chain in your pulse: each die is one order")
@describe(chain="Its face, or wild")
@autocomplete(chain=_chains("choice"))
async def pulse(interaction: Interaction, chain: str) -> None:
    await answer(interaction, play.act, PlayChain(chain))


@hq.command(description="Use your pulse to bank a chain as Staff Orders")
@describe(chain="Its face, or wild", wild="How many Wild dice lengthen it (0)")
@autocomplete(chain=_chains("bank", "chain"))
async def bank(interaction: Interaction, chain: str, wild: int = 0) -> None:
    await answer(interaction, play.act, Bank(chain, wild))


@hq.command(name="pass", description="Pass your pulse, and discard a die")
@describe(die="The chain that loses a die (your shortest)")
@autocomplete(die=_chains("pass", "die"))
async def pass_pulse(interaction: Interaction, die: str | None = None) -> None:
    await answer(interaction, play.act, Pass(die))


def _shot(arguments: dict[str, Any]) -> Fire:
    """From the `locals()` of a command that takes the options of /fire."""
    return Fire(**{field.name: arguments[field.name] for field in fields(Fire)})


def _require_fire(system: AnySystem) -> None:
    if Fire not in system.handlers:
        raise Refusal(f"Umpire rules on shots only in Combat HQ, and this game is {system.title}. Try /odds roll.")


COMMANDS: Commands = (fire, hq)
