"""The bot: discord.py, the commands and the service, wired together."""

import asyncio
import logging
from contextlib import AsyncExitStack
from typing import Any

import discord

from bot.commands.base_client import Interaction
from bot.commands.buttons import on_press
from bot.commands.outlet import DiscordOutlet
from bot.commands.sync import CommandSync
from bot.commands.tree import Tree
from bot.gateway import ReconnectingClient
from bot.service import startup
from bot.service.core.umpire import Options
from bot.service.hosting.backups import StorageError
from bot.service.hosting.opening import open_service

log = logging.getLogger(__name__)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
_FINISH_SECONDS = 3


class Bot(ReconnectingClient):
    def __init__(self, options: Options, **shards: Any) -> None:
        super().__init__(**shards)
        self.tree = Tree(self)
        self.command_sync = CommandSync(self.tree)
        self._options = options
        self._own_shards = (shards["shard_count"], tuple(shards["shard_ids"])) if shards.get("shard_ids") else (1, (0,))
        self._opened: AsyncExitStack | None = None

    async def open(self) -> None:
        """Open the database. Done before logging in, a bad one costs none of the day's logins."""
        if self._opened is None:
            stack = AsyncExitStack()
            service = open_service(DiscordOutlet(self), self._options, *self._own_shards)
            self.umpire = await stack.enter_async_context(service)
            self._opened = stack

    async def setup_hook(self) -> None:
        await self.open()
        log.info("invite the bot to a server with this link", extra={"invite": self.invite})
        if 0 in self._own_shards[1]:
            await self.command_sync.start()
        startup.start(self.umpire, *self._own_shards)

    async def close(self) -> None:
        """Finish what is in hand. What is not finished in time was either not stored, or is shown at the next start."""
        self.stopping = True
        if self.in_hand:
            await asyncio.wait(self.in_hand, timeout=_FINISH_SECONDS)
        for task in self.in_hand:
            task.cancel()
        await self.close_database()
        await super().close()

    async def close_database(self) -> None:
        if opened := self._opened:
            self._opened = None
            await opened.aclose()

    async def trouble(self) -> str | None:
        """What keeps the bot from serving, if anything does."""
        if lost := self.lost_shards():
            return f"Discord's gateway is not connected (shard {', '.join(map(str, lost))})."
        try:
            await self.umpire.check()
        except StorageError as error:
            return str(error)
        return self.command_sync.trouble

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await on_press(interaction)
