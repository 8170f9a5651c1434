"""A simulated server with the real bot in it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
import simcord

from bot.client import Bot
from bot.service.core.umpire import Options


class Server:
    def __init__(self, env: simcord.Env, bot: Bot, options: Options) -> None:
        self.env, self.bot, self._options = env, bot, options
        self.guild = env.create_guild("Wargames club")

    def member(self, name: str, **permissions: bool) -> simcord.MemberActor:
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def restart(self, down_for: float = 0) -> None:
        """A new bot on the same database."""
        await self.bot.close_database()
        if down_for:
            await self.env.advance_time(down_for)
        self.bot = Bot(self._options, shard_count=1)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def simulated_server(options: Options) -> AsyncIterator[Server]:
    """The simulation has a clock of its own, and waits out every short sleep."""
    options = replace(options, clock=lambda: discord.utils.utcnow().timestamp(), board_cooldown=0)
    logging.getLogger("discord").setLevel(logging.ERROR)
    bot = Bot(options, shard_count=1)
    async with simcord.run(bot, settle_timeout=60) as env:
        env.backend.bot_user.name = "Umpire"
        server = Server(env, bot, options)
        try:
            yield server
        finally:
            await server.bot.close_database()
