"""/scenario."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer_privately, upload
from bot.commands.base_client import Commands, Interaction
from bot.service.core.context import Context
from bot.service.scenarios import finding, library
from bot.text import names

scenario = app_commands.Group(name="scenario", description="This server's own scenarios")


@suggest.suggesting
async def _saved(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, (each.name for each in await finding.saved(context)), str)


@scenario.command(description="Keep this game's map, objectives, settings and forces for the server")
@describe(name="What to call it", briefing="What the players read when the game starts")
async def save(interaction: Interaction, name: str, briefing: str | None = None) -> None:
    await answer_privately(interaction, library.save, name, briefing)


@scenario.command(name="list", description="The scenarios that this server has saved")
async def list_scenarios(interaction: Interaction) -> None:
    await answer_privately(interaction, library.listing)


@scenario.command(description="A scenario as a text file, to edit or to share")
@describe(name="The scenario")
@autocomplete(name=_saved)
async def export(interaction: Interaction, name: str) -> None:
    await answer_privately(interaction, library.export_named, name)


@scenario.command(name="import", description="Bring in a scenario's file")
@describe(file="A TOML file, as /scenario export gives it", name="What to call it (the name in the file)")
async def import_scenario(interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
    await answer_privately(interaction, library.import_file, upload(file), name)


@scenario.command(description="Delete a scenario that you saved")
@describe(name="The scenario")
@autocomplete(name=_saved)
async def delete(interaction: Interaction, name: str) -> None:
    await answer_privately(interaction, library.delete_named, name)


COMMANDS: Commands = (scenario,)
