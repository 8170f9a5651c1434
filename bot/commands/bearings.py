"""Finding out where things stand, and leaving orders for when you are away."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, choices, describe

from bot.cards.guides import HELP
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.host import Commands, Interaction
from bot.commands.options import SYSTEM_CHOICES, anywhere
from bot.game import names
from bot.service import boards, guidance, history, standing_orders
from bot.service.visit import Visit


@suggest.suggesting
async def _own_unit(visit: Visit, given: Namespace, typed: str) -> Iterable[str]:
    game = (await visit.playing()).game
    return names.containing(typed, (u.name for u in game.living() if game.seats.may_act(visit.actor, u.side)), str)


@suggest.suggesting
async def _rules_topic(visit: Visit, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, await guidance.rules_topics(visit, given.system), str)


@suggest.suggesting
async def _help_topic(visit: Visit, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, HELP, str)


@app_commands.command(description="Every unit, and who is waited for")
async def board(interaction: Interaction) -> None:
    await answer(interaction, boards.board)


@app_commands.command(description="What has happened in this game")
@describe(since_me="Only since you last acted")
async def log(interaction: Interaction, since_me: bool = False) -> None:
    await answer_privately(interaction, history.log, since_me)


@anywhere
@app_commands.command(description="Everything that waits for you, in all your games")
async def waiting(interaction: Interaction) -> None:
    await answer_privately(interaction, history.waiting)


@app_commands.command(description="Show or set your secret standing orders")
@describe(unit="Just this unit (your whole side)", when_beaten="After losing a round", when_winning="After winning one")
@describe(withdraw_below="Withdraw with fewer stands than this. 0 removes the threshold")
@describe(side="For an umpire: whose orders", clear="Remove this unit's or side's orders, or all of yours")
@autocomplete(unit=_own_unit, side=suggest.side)
async def auto(
    interaction: Interaction,
    unit: str | None = None,
    when_beaten: Literal["stay", "withdraw", "ask"] | None = None,
    withdraw_below: int | None = None,
    when_winning: Literal["consolidate", "ask"] | None = None,
    side: str | None = None,
    clear: bool = False,
) -> None:
    wishes = {"when_beaten": when_beaten, "withdraw_below": withdraw_below, "when_winning": when_winning}
    await answer_privately(interaction, standing_orders.auto, unit, side, clear, wishes)


@anywhere
@app_commands.command(description="The rules as I apply them, with our assumptions marked")
@describe(topic="A page of the rules", system="Whose rules (this game's)")
@choices(system=SYSTEM_CHOICES)
@autocomplete(topic=_rules_topic)
async def rules(interaction: Interaction, topic: str | None = None, system: str | None = None) -> None:
    await answer_privately(interaction, guidance.rules, system, topic)


@anywhere
@app_commands.command(name="help", description="How to use Umpire")
@describe(topic="What you want to do")
@autocomplete(topic=_help_topic)
async def show_help(interaction: Interaction, topic: str | None = None) -> None:
    await answer_privately(interaction, guidance.help_on, topic)


COMMANDS: Commands = (board, log, waiting, auto, rules, show_help)
