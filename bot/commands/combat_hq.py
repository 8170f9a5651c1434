"""/hq: Combat HQ's Command Dice."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer
from bot.commands.base_client import Commands, Interaction
from bot.game.offers.base import Choice
from bot.rules.combat_hq.actions import Bank, Pass, PlayChain, SetUp
from bot.rules.combat_hq.decisions import chains
from bot.rules.combat_hq.hands import alike
from bot.service.core.context import Context
from bot.service.games import play
from bot.text import names

hq = app_commands.Group(name="hq", description="Combat HQ's Command Dice")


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


COMMANDS: Commands = (hq,)
