"""Delivery: a committed card is shown at least once, whatever happens to its reply or to the process."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache
from pydantic import ConfigDict, TypeAdapter

from bot.cards.base.card import Card
from bot.cards.base.notices import notice, reposted
from bot.service.background import Background
from bot.service.delivery.outlet import Obstacle, Outlet, Picture, Showing, Undeliverable, Venue
from bot.service.delivery.pictures import Pictures
from storage import queries, tables
from storage.changes import Change
from storage.errors import Conflict, StorageError
from storage.store import Store

log = logging.getLogger(__name__)
Send = Callable[[Card], Awaitable[int]]

_RETRIES = (5, 30, 120, 600)
"""Seconds between tries while Discord is failing. The last is repeated."""
_PACE = 0.1
_LOOKS = 100
_PAYLOAD = TypeAdapter(tuple[Card], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


class Courier:
    def __init__(self, store: Store, outlet: Outlet, background: Background, pictures: Pictures) -> None:
        self._pictures = pictures
        self._store, self._outlet, self._background = store, outlet, background
        self._under_way: set[int] = set()
        self._owed: set[int] = set()
        """Channels that may have a card waiting."""
        self._retrying: set[int] = set()
        self._lacking = LRUCache[int, dict[tuple[Obstacle, str], bool]](10_000)
        """By channel: each refusal with the permissions that it took, and whether the players have been told."""

    @contextmanager
    def entrusted(self, change: Change, card_id: int, channel: int, at: float, card: Card) -> Iterator[None]:
        """Around the commit of `change`, which now also holds the card."""
        payload = _PAYLOAD.dump_json((card,))
        change.insert(tables.Card, id=card_id, channel=channel, at=at, message=None, payload=payload)
        self._under_way.add(card_id)
        try:
            yield
        except BaseException as error:
            self._under_way.discard(card_id)
            if not isinstance(error, Conflict):
                self._owed.add(channel)  # A commit can succeed and its confirmation be lost.
            raise

    async def delivered(self, card_id: int, message: int) -> None:
        change = Change()
        change.update(tables.Card, {"id": card_id}, message=message, payload=None)
        try:
            await self._store.commit(change)
        except StorageError as error:
            log.warning("a shown card stays marked as owed", extra={"card": card_id, "cause": str(error)})
        else:
            self._under_way.discard(card_id)

    async def wait_until_shown(self, card_id: int) -> None:
        """For a card that must come after that one. It gives up after a few seconds."""
        for _ in range(_LOOKS):
            if card_id not in self._under_way:
                return
            await asyncio.sleep(_PACE / 2)

    async def post(
        self, card_id: int, channel: int, card: Card, picture: Picture | None = None, *, again: bool = False
    ) -> bool:
        """To the channel itself. Returns whether it arrived: a card that does not stays owed."""

        async def send(sent: Card) -> int:
            message = await self._outlet.post(channel, sent)
            if picture:
                edit = partial(self._outlet.edit, channel, message)
                self._pictures.follow(message, sent, self._pictures.draw(picture, channel), edit)
            return message

        return await self._send(card_id, channel, reposted(card) if again else card, send) is None

    async def resume(self, shards: queries.Shards) -> None:
        """Post what an earlier process committed and did not show."""
        channels = await queries.channels_owed(self._store, shards)
        self._owed.update(channels)
        for channel in channels:
            await self._settle(channel, partial(self._outlet.post, channel))
            await asyncio.sleep(_PACE)

    async def catch_up(self, channel: int, follow_up: Send, venue: Venue) -> None:
        """After an interaction, whose follow-ups need no permission."""
        await self._settle(channel, follow_up)
        lacking = self._lacking.get(channel, {})
        if venue is not Venue.OUTSIDE and (untold := [lack for lack, told in lacking.items() if not told]):
            lacking.update(dict.fromkeys(untold, True))
            await follow_up(_advice(untold, venue))

    async def relay(self, channel: int, showing: Showing, follow_up: Send | None = None) -> None:
        """The cards that follow one. An interaction takes follow-ups for 15 minutes, and then the channel must do."""
        for cards in showing.following:
            async for made in cards:
                card = replace(made, private=showing.card.private)
                if follow_up:
                    with suppress(Undeliverable):
                        await follow_up(card)
                        continue
                if not card.private:
                    await self._outlet.post(channel, card)

    async def obstructed(self, channel: int, error: Undeliverable) -> None:
        log.warning("discord refused", extra={"channel": channel, "obstacle": error.obstacle.name})
        if error.obstacle in (Obstacle.FORBIDDEN, Obstacle.NO_ACCESS):
            self._lacking.setdefault(channel, {}).setdefault((error.obstacle, error.needs), False)
        elif error.obstacle is Obstacle.CHANNEL_GONE:
            change = Change()
            change.update(tables.Channel, {"id": channel}, wake=None)
            change.update(tables.Game, {"channel": channel}, stranded=True)
            change.update(tables.Card, {"channel": channel}, payload=None)  # A deleted channel never comes back.
            with suppress(StorageError):  # The next request to the channel leads here again.
                await self._store.commit(change)

    async def _settle(self, channel: int, send: Send) -> Obstacle | None:
        """Send the channel's waiting cards, oldest first. Returns what stopped that, if anything did."""
        if channel not in self._owed:
            return None
        self._owed.discard(channel)
        others = set(self._under_way)
        try:
            rows = await queries.undelivered(self._store, channel)
        except StorageError:
            self._owe(channel, Obstacle.PASSING)
            return Obstacle.PASSING
        for row in rows:
            if row.id not in others and row.id not in self._under_way and (card := _read(row)):
                obstacle = await self._send(row.id, channel, reposted(card), send)
                if obstacle not in (None, Obstacle.REJECTED, Obstacle.CLOSED):  # These may concern just that card.
                    return obstacle
        return None

    async def _send(self, card_id: int, channel: int, card: Card, send: Send) -> Obstacle | None:
        self._under_way.add(card_id)
        try:
            message = await _whole_or_bare(card, send)
        except Undeliverable as error:
            self._under_way.discard(card_id)
            self._owe(channel, error.obstacle)
            await self.obstructed(channel, error)
            return error.obstacle
        await self.delivered(card_id, message)
        return None

    def _owe(self, channel: int, obstacle: Obstacle) -> None:
        self._owed.add(channel)
        if obstacle is Obstacle.PASSING and channel not in self._retrying:
            self._retrying.add(channel)
            self._background.start(self._retry(channel))

    async def _retry(self, channel: int) -> None:
        try:
            for pause in itertools.chain(_RETRIES, itertools.repeat(_RETRIES[-1])):
                await asyncio.sleep(pause)
                if await self._settle(channel, partial(self._outlet.post, channel)) is not Obstacle.PASSING:
                    return
        finally:
            self._retrying.discard(channel)


def _advice(lacks: list[tuple[Obstacle, str]], venue: Venue) -> Card:
    if venue is Venue.PRIVATE_THREAD and any(obstacle is Obstacle.NO_ACCESS for obstacle, _ in lacks):
        return notice(
            "Mention me in this thread",
            "In a private thread I can only answer, until someone adds me by mentioning me in a message.",
            "Play goes on meanwhile, but with no reminders and no pinned board.",
        )
    lines = dict.fromkeys(f"I need {needs} in this channel." for _, needs in lacks)
    return notice("A permission is missing", *lines, "Ask a server manager. Play goes on without it.")


def _read(row: tables.Card) -> Card | None:
    try:
        return _PAYLOAD.validate_json(row.payload or b"")[0]
    except ValueError:
        log.error("a stored card can't be read", extra={"card": row.id, "channel": row.channel})
        return None


async def _whole_or_bare(card: Card, send: Send) -> int:
    """If Discord will not take a card, its dice still matter more than its files and buttons."""
    try:
        return await send(card)
    except Undeliverable as error:
        if error.obstacle is not Obstacle.REJECTED:
            raise
    why = "Discord refused this card's files or buttons. /board and /game export have them."
    return await send(replace(card, content=f"{card.content}\n{why}".strip(), files=(), image="", buttons=(), menus=()))
