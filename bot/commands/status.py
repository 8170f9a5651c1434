"""Finding out where things stand, and leaving orders for when you are away."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.options import anywhere
from bot.service.core.context import Context
from bot.service.games import board, log, plans, sealed_orders, standing_orders, waiting
from bot.service.panel import pages
from bot.text import names


@suggest.suggesting
async def _own_unit(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    game = (await context.playing()).game
    return names.containing(typed, (u.name for u in game.living() if game.seats.may_act(context.actor, u.side)), str)


@app_commands.command(description="Your private panel of all that you can do now")
async def play(interaction: Interaction) -> None:
    await answer_privately(interaction, pages.home)


@app_commands.command(name="board", description="Every unit, and who is waited for")
async def show_board(interaction: Interaction) -> None:
    await answer(interaction, board.board)


@app_commands.command(name="log", description="What has happened in this game")
@describe(since_me="Only since you last acted")
async def show_log(interaction: Interaction, since_me: bool = False) -> None:
    await answer_privately(interaction, log.log, since_me)


@anywhere
@app_commands.command(name="waiting", description="Everything that waits for you, in all your games")
async def show_waiting(interaction: Interaction) -> None:
    await answer_privately(interaction, waiting.waiting)


@app_commands.command(description="Show or set your secret standing orders")
@describe(unit="Just this unit (your whole side)", when_beaten="After losing a round", when_winning="After winning one")
@describe(withdraw_below="Withdraw with fewer stands than this. 0 removes the threshold")
@describe(side="For an umpire: whose orders", clear="Remove this unit's or side's orders, or all of yours")
@describe(overwatch="Whether to shoot at an enemy that acts in sight", within="Only this near, such as 8")
@autocomplete(unit=_own_unit, side=suggest.side)
async def auto(
    interaction: Interaction,
    unit: str | None = None,
    when_beaten: Literal["stay", "withdraw", "ask"] | None = None,
    withdraw_below: int | None = None,
    when_winning: Literal["consolidate", "ask"] | None = None,
    side: str | None = None,
    clear: bool = False,
    overwatch: Literal["fire", "hold", "ask"] | None = None,
    within: str | None = None,
) -> None:
    wishes: dict[str, object] = {
        "when_beaten": when_beaten,
        "withdraw_below": withdraw_below,
        "when_winning": when_winning,
    }
    wishes |= {"overwatch": overwatch, "within": within}
    await answer_privately(interaction, standing_orders.auto, unit, side, clear, wishes)


@app_commands.command(description="Legions Imperialis: give your secret orders for the round")
@describe(unit="Just this detachment (all of yours)", order="What it may do this round")
@describe(seal="Yes when you have given them all. No opens them again")
@autocomplete(unit=_own_unit)
async def orders(
    interaction: Interaction,
    unit: str | None = None,
    order: Literal["first-fire", "advance", "march", "charge"] | None = None,
    seal: bool | None = None,
) -> None:
    await answer_privately(interaction, sealed_orders.orders, unit, order, seal)


@app_commands.command(description="Show or change the orders that you have queued in secret")
@describe(clear="Take them all out", side="For an umpire: whose plan")
@autocomplete(side=suggest.side)
async def plan(interaction: Interaction, clear: bool = False, side: str | None = None) -> None:
    await answer_privately(interaction, plans.command, side, clear)


COMMANDS: Commands = (play, plan, show_board, show_log, show_waiting, auto, orders)
