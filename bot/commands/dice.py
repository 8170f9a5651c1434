"""/roll, /quick, /odds and /dice: all usable with no game."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, choices, describe

from bot.commands import modifiers
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction, player_of
from bot.commands.options import ANYWHERE, ASSAULT, SYSTEM_CHOICES, Approach, Cover, anywhere, assault_options
from bot.game.actions import Assault
from bot.service.dice import luck, rolls
from bot.service.dice import odds as chances
from bot.service.files import reveals

odds = app_commands.Group(name="odds", description="Exact chances, before you commit", **ANYWHERE)
dice = app_commands.Group(name="dice", description="Check this channel's dice", **ANYWHERE)

PUBLIC = "Show it to everyone"
_NOTATION = "2d10+3 · 10d6 4+ · 12d6 hit 3+ wound 4+ save 5+ · D66 · scatter"
_ROLES = {role: suggest.assault_role(role, anyone=True) for role in ("attacker", "target", "support")}


@anywhere
@app_commands.command(description="Roll dice")
@describe(dice=_NOTATION, label="What the roll is for")
@autocomplete(dice=suggest.dice)
async def roll(interaction: Interaction, dice: str, label: str | None = None) -> None:
    await answer(interaction, rolls.roll, suggest.dice_meant(dice), label)


@anywhere
@app_commands.command(description="Settle one fight, with no game")
@describe(**ASSAULT | {role: f"The {role}: a profile, or typed stats" for role in _ROLES}, system="The rules")
@choices(system=SYSTEM_CHOICES)
@autocomplete(**_ROLES)
async def quick(
    interaction: Interaction,
    system: str,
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
) -> None:
    await answer(interaction, rolls.quick, system, (attacker, target, support), assault_options(locals()))


@odds.command(name="assault", description="The chances of an assault")
@describe(**ASSAULT, public=PUBLIC, system="With no game: these rules, between profiles or typed stats")
@choices(system=SYSTEM_CHOICES)
@autocomplete(**_ROLES, **modifiers.suggestions(shot=False))
async def assault_odds(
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
    public: bool = False,
    system: str | None = None,
) -> None:
    options, reply = assault_options(locals()), answer if public else answer_privately
    if system is None:
        await reply(interaction, chances.of_assault, Assault(attacker, target, support, options), public)
    else:
        await reply(interaction, chances.of_profiles, system, (attacker, target, support), options, public)


@odds.command(name="roll", description="The chances of a roll")
@describe(dice=_NOTATION, public=PUBLIC)
@autocomplete(dice=suggest.dice)
async def roll_odds(interaction: Interaction, dice: str, public: bool = False) -> None:
    await (answer if public else answer_privately)(interaction, chances.of_roll, suggest.dice_meant(dice), public)


@dice.command(name="reveal", description="Publish the seed behind the rolls so far, and commit to a new one")
async def reveal_seed(interaction: Interaction) -> None:
    await answer(interaction, reveals.reveal)


@dice.command(name="luck", description="The faces rolled here, against chance")
@describe(player="Just this player's (everyone's)")
async def show_luck(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, luck.luck, player_of(player) if player else None)


COMMANDS: Commands = (roll, quick, odds, dice)
