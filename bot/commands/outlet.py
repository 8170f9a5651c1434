"""The service's way to a channel, and what each of Discord's errors means for it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cards.base.card import Card
from bot.commands.messages import edited_message, new_message
from bot.service.delivery.outlet import Obstacle, Undeliverable

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_TO_POST = "View Channel, Send Messages (or Send Messages in Threads), Embed Links and Attach Files"
_WEEK: "discord.types.threads.ThreadArchiveDuration" = 10080
_OBSTACLES = {
    10003: Obstacle.CHANNEL_GONE,
    10008: Obstacle.MESSAGE_GONE,
    30046: Obstacle.PASSING,  # Too many edits to old messages.
    40005: Obstacle.REJECTED,  # Too large.
    50001: Obstacle.NO_ACCESS,
    50013: Obstacle.FORBIDDEN,
    50035: Obstacle.REJECTED,  # Not a valid message.
}


class DiscordOutlet:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post(self, channel: int, card: Card) -> int:
        with obstacles(_TO_POST):
            message = await self._client.get_partial_messageable(channel).send(**new_message(card))
        if not message.embeds:  # Without Embed Links, Discord may post the text alone.
            raise Undeliverable(Obstacle.FORBIDDEN, _TO_POST)
        return message.id

    async def edit(self, channel: int, message: int, card: Card) -> bool:
        with obstacles(_TO_POST):
            return (await self._message(channel, message).edit(**edited_message(card))).pinned

    async def pin(self, channel: int, message: int, pinned: bool) -> None:
        with obstacles("Pin Messages"):
            target = self._message(channel, message)
            await (target.pin() if pinned else target.unpin())

    async def open_thread(self, channel: int, name: str) -> int:
        with obstacles("Create Public Threads and Send Messages in Threads"):
            parent = await self._channel(channel)
            if isinstance(parent, discord.Thread) and not parent.is_private():
                parent = await self._channel(parent.parent_id)
            if isinstance(parent, discord.ForumChannel):
                post = await parent.create_thread(name=name, content="A new game.", auto_archive_duration=_WEEK)
                return post.thread.id
            if not isinstance(parent, discord.TextChannel):
                raise Undeliverable(Obstacle.CLOSED)
            kind = discord.ChannelType.public_thread
            return (await parent.create_thread(name=name, type=kind, auto_archive_duration=_WEEK)).id

    def public_threads(self, channel: int) -> list[int]:
        parent = self._client.get_channel(channel)
        threads = parent.threads if isinstance(parent, discord.TextChannel | discord.ForumChannel) else []
        return [thread.id for thread in threads if not thread.is_private()]

    async def _channel(self, channel: int) -> object:
        return self._client.get_channel(channel) or await self._client.fetch_channel(channel)

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)


@contextmanager
def obstacles(needs: str = _TO_POST) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        otherwise = Obstacle.PASSING if error.status >= 500 or error.status == 429 else Obstacle.CLOSED
        log.warning("a request to discord failed", extra={"status": error.status, "code": error.code})
        obstacle = _OBSTACLES.get(error.code, otherwise)
        raise Undeliverable(obstacle, _TO_POST if obstacle is Obstacle.NO_ACCESS else needs) from None
    except FAILURES:
        raise Undeliverable(Obstacle.PASSING) from None
