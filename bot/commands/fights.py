"""Fights, and the rest of a turn."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from bot.commands import maps, modifiers
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately, upload
from bot.commands.base_client import Commands, Interaction
from bot.commands.later import LATER, give
from bot.commands.options import ASSAULT, Approach, Cover, assault_options
from bot.game import actions as a
from bot.service.games import plans, play

_WHICH = "Needed only when several could be meant"
_REMARKS = {"note": "What happened on the table", "photo": "A photo of the table, which the board then shows"}
turn = app_commands.Group(name="turn", description="The game's turns")


@app_commands.command(description="Charge an enemy unit")
@describe(**ASSAULT, later=LATER)
@autocomplete(**{role: suggest.assault_role(role) for role in ("attacker", "target", "support")})
@autocomplete(**modifiers.suggestions(shot=False))
async def assault(
    interaction: Interaction,
    attacker: str,
    target: str,
    support: str | None = None,
    cover: Cover | None = None,
    approach: Approach | None = None,
    overrun: bool | None = None,
    attacker_stands: int | None = None,
    support_stands: int | None = None,
    target_stands: int | None = None,
    attacker_mod: str | None = None,
    target_mod: str | None = None,
    later: bool = False,
) -> None:
    await give(interaction, a.Assault(attacker, target, support, assault_options(locals())), later)


@app_commands.command(description="Roll an assault that has been declared")
@describe(unit=_WHICH)
@autocomplete(unit=suggest.units_choosing("fight"))
async def fight(interaction: Interaction, unit: str | None = None) -> None:
    await answer(interaction, play.act, a.Fight(unit))


@app_commands.command(description="After losing a round: stay and fight on")
@describe(unit=_WHICH)
@autocomplete(unit=suggest.units_choosing("stay"))
async def stay(interaction: Interaction, unit: str | None = None) -> None:
    await answer(interaction, play.act, a.Stay(unit))


@app_commands.command(description="Leave a combat")
@describe(unit=_WHICH)
@autocomplete(unit=suggest.units_choosing("withdraw"))
async def withdraw(interaction: Interaction, unit: str | None = None) -> None:
    await answer(interaction, play.act, a.Withdraw(unit))


@app_commands.command(description="After winning: make the move that the rules now give")
@describe(unit=_WHICH, stands="More of your stands that come into contact (all)")
@describe(
    target_stands="More enemy stands that they touch (0)", to="On a map: where an advance or a reorganisation goes"
)
@autocomplete(unit=suggest.units_choosing("consolidate"), to=maps.place)
async def consolidate(
    interaction: Interaction,
    unit: str | None = None,
    stands: int | None = None,
    target_stands: int | None = None,
    to: str | None = None,
) -> None:
    await answer(interaction, play.act, a.Consolidate(unit, stands, target_stands, to))


@app_commands.command(description="Record a move or a shot that was made on the table")
@describe(unit="The unit that acted", **_REMARKS, later=LATER)
@autocomplete(unit=suggest.units_for("activate"))
async def activate(
    interaction: Interaction,
    unit: str,
    note: str | None = None,
    photo: discord.Attachment | None = None,
    later: bool = False,
) -> None:
    if later:
        await answer_privately(interaction, plans.queue, a.Activate(unit, note), photo is not None)
    else:
        await answer(interaction, play.act_with_photo, a.Activate(unit, note), upload(photo) if photo else None)


@app_commands.command(description="Remove Suppressed or Fall Back, or take off DP")
@describe(unit="The unit that rallies", amount="Combat HQ: how many DP come off", later=LATER)
@autocomplete(unit=suggest.units_for("rally"))
async def rally(interaction: Interaction, unit: str, amount: int | None = None, later: bool = False) -> None:
    await give(interaction, a.Rally(unit, amount), later)


@app_commands.command(description="Pass the go")
@describe(**_REMARKS)
async def done(interaction: Interaction, note: str | None = None, photo: discord.Attachment | None = None) -> None:
    await answer(interaction, play.act_with_photo, a.Done(note), upload(photo) if photo else None)


@app_commands.command(description="Take back the last step")
async def undo(interaction: Interaction) -> None:
    await answer(interaction, play.act, a.Undo())


@turn.command(name="next", description="End the turn and clear its markers")
@describe(force="A neutral umpire only: cut short any open combat")
async def next_turn(interaction: Interaction, force: bool = False) -> None:
    await answer(interaction, play.act, a.NextTurn(force))


COMMANDS: Commands = (assault, fight, stay, withdraw, consolidate, activate, rally, done, undo, turn)
