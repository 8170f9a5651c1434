"""What the commands need of the running bot."""

import asyncio
from functools import cached_property
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands

from bot import limits
from bot.commands.outlet import PERMISSIONS
from bot.game.people import Actor, Player
from bot.service.core.context import Context
from bot.service.core.umpire import Umpire
from bot.service.delivery.outlet import Venue
from bot.text import names


class BaseClient(discord.AutoShardedClient):
    umpire: Umpire

    def __init__(self, **options: Any) -> None:
        mentions = discord.AllowedMentions.none()
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=mentions, max_messages=None, **options)
        self.stopping = False
        self.in_hand: set[asyncio.Task[Any]] = set()
        self.seen = FIFOCache[int, None](20_000)
        """Interactions, so that one that Discord repeats is answered once."""

    @cached_property
    def invite(self) -> str:
        """The link that adds the bot to a server. Known once it has logged in."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)


Interaction = discord.Interaction[BaseClient]
Commands = tuple[app_commands.Command[Any, ..., Any] | app_commands.Group, ...]


def context_of(interaction: Interaction) -> Context:
    umpire, rights, user = interaction.client.umpire, interaction.permissions, player_of(interaction.user)
    actor = Actor(user.id, user.name, manager=rights.manage_channels or rights.administrator)
    where = (interaction.channel_id or interaction.user.id, interaction.guild_id or 0)
    manages_server = rights.manage_guild or rights.administrator
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) and not channel.is_private() else None
    return Context(umpire, interaction.id, actor, *where, umpire.clock(), manages_server, _venue(interaction), parent)


def _venue(interaction: Interaction) -> Venue:
    """The gateway lists the servers that the bot is a member of. One can have its commands without that."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        return Venue.OUTSIDE
    private = interaction.channel and interaction.channel.type is discord.ChannelType.private_thread
    return Venue.PRIVATE_THREAD if private else Venue.CHANNEL


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, names.tidy(user.display_name)[: limits.NAME] or names.tidy(user.name))
