"""/privacy."""

from discord import app_commands

from bot.commands.answers import answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.options import anywhere
from bot.service.privacy import asking


@anywhere
@app_commands.command(description="What I keep about you, and how to delete it")
async def privacy(interaction: Interaction) -> None:
    await answer_privately(interaction, asking.privacy)


COMMANDS: Commands = (privacy,)
