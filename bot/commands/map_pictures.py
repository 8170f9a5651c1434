"""Looking at the map: the table, its background and the battle's replay."""

import discord
from discord.app_commands import autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately, upload
from bot.commands.base_client import Commands, Interaction
from bot.commands.maps import map_commands, place
from bot.service.games import maps, replays


@map_commands.command(name="show", description="A picture of the table, and its terrain by name")
@describe(around="For a close-up: a square, a point, or the name of terrain or a unit")
@describe(unit="Shade where this unit can go and what it can see", public="Show it to everyone (no)")
@autocomplete(around=place, unit=suggest.any_unit)
async def show(
    interaction: Interaction, around: str | None = None, unit: str | None = None, public: bool = False
) -> None:
    await (answer if public else answer_privately)(interaction, maps.show, around, unit, public)


@map_commands.command(name="background", description="Draw the map over your own picture. With none, take it off")
@describe(photo="The table from above, with north at the top. It is stretched to fit")
async def background(interaction: Interaction, photo: discord.Attachment | None = None) -> None:
    await answer(interaction, maps.set_background, upload(photo) if photo else None)


@map_commands.command(name="replay", description="The battle so far, as an animation")
async def replay(interaction: Interaction) -> None:
    await answer(interaction, replays.replay)


COMMANDS: Commands = ()
"""These are all in the `map` group."""
