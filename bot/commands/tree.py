"""All the slash commands as one tree."""

import copy
import hashlib
import json

import discord
from discord import app_commands

from bot.cards.base.card import Card
from bot.commands import (
    combat_hq,
    corrections,
    dice,
    fights,
    games,
    guides,
    map_pictures,
    maps,
    modifiers,
    objectives,
    privacy,
    rosters,
    scenarios,
    shots,
    status,
    units,
)
from bot.commands.answers import answer_privately
from bot.commands.base_client import BaseClient, Interaction
from bot.errors import Refusal
from bot.service.core.context import Context

_MODULES = (
    games,
    rosters,
    units,
    fights,
    maps,
    map_pictures,
    shots,
    objectives,
    combat_hq,
    dice,
    status,
    guides,
    privacy,
    modifiers,
    corrections,
    scenarios,
)


class Tree(app_commands.CommandTree[BaseClient]):
    def __init__(self, client: BaseClient) -> None:
        installs = app_commands.AppInstallationType(guild=True, user=False)
        contexts = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
        super().__init__(client, allowed_installs=installs, allowed_contexts=contexts)
        self.set_commands(user_installs=True)

    def set_commands(self, *, user_installs: bool) -> None:
        for module in _MODULES:
            for command in module.COMMANDS:
                offered = copy.copy(command)
                if command.allowed_installs and not user_installs:
                    offered.allowed_installs = self.allowed_installs
                    offered.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
                self.add_command(offered, override=True)

    def fingerprint(self) -> str:
        """Changes whenever the commands, or the application that has them, do."""
        described = [self.client.application_id, *(command.to_dict(self) for command in self.get_commands())]
        return hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For what goes wrong before a command's own code runs."""

        async def fail(context: Context) -> Card:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("Your Discord has an old list of my commands. Restart Discord, and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await answer_privately(interaction, fail)
