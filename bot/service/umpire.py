"""The service's long-lived parts, wired together."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.dice.stream import Dice, Stream
from bot.game.people import Actor
from bot.service import overdue
from bot.service.background import Background
from bot.service.boards import COOLDOWN, Boards
from bot.service.courier import Courier
from bot.service.flood import FloodGate
from bot.service.outlet import Outlet
from bot.service.rooms import Rooms
from bot.service.timers import Timers
from bot.service.visit import Visit
from storage import tables
from storage.changes import Change
from storage.errors import StorageError
from storage.queries import Shards
from storage.store import Store, open_store

log = logging.getLogger(__name__)
_AFTER_A_FAILURE = 30


@dataclass(frozen=True)
class Options:
    database: str
    rate_limit: int = 0
    clock: Callable[[], float] = time.time
    dice: Callable[[bytes, int, str], Dice] = Stream
    """Takes the seed, the roll number and the nonce. No setting reaches this: only tests pass another."""
    board_cooldown: float = COOLDOWN


class Umpire:
    def __init__(self, store: Store, outlet: Outlet, options: Options) -> None:
        self.store, self.outlet, self.clock, self.dice = store, outlet, options.clock, options.dice
        self.background = Background()
        self.rooms = Rooms(store)
        self.courier = Courier(store, outlet, self.background)
        self.boards = Boards(self, options.board_cooldown)
        self.timers = Timers(store, self.background, self.clock)
        self.flood_gate = FloodGate(options.rate_limit)
        self.recently_typed = LRUCache[int, list[str]](5000)

    def start(self, shard_count: int, shards: tuple[int, ...]) -> None:
        """Once Discord can be reached: the late cards of these shards, then their timers and boards."""
        self.background.start(self._start(Shards(shard_count, shards)))

    def own_visit(self, channel: int, server: int) -> Visit:
        """For what the bot does unasked."""
        return Visit(self, -secrets.randbits(62), Actor(0, "Umpire"), channel, server, self.clock())

    async def recall(self, key: str) -> str | None:
        fact = await self.store.get(tables.Fact, key)
        return fact.value if fact else None

    async def remember(self, key: str, value: str) -> None:
        change = Change()
        change.replace(tables.Fact, {"key": key}, value=value)
        await self.store.commit(change)

    async def check(self) -> None:
        """Raises StorageError unless the database takes a write and is this version's."""
        await self.remember("checked", str(self.clock()))
        await self.store.check_version()

    async def _start(self, shards: Shards) -> None:
        await self.background.see_off(self._resume_cards(shards))
        self.timers.start(shards, lambda channel, server: overdue.attend(self, channel, server))
        await self.boards.resume(shards)

    async def _resume_cards(self, shards: Shards) -> None:
        while True:
            try:
                return await self.courier.resume(shards)
            except StorageError as error:
                log.error("late cards can't be read", extra={"cause": str(error)})
                await asyncio.sleep(_AFTER_A_FAILURE)


@asynccontextmanager
async def open_umpire(outlet: Outlet, options: Options) -> AsyncIterator[Umpire]:
    async with open_store(options.database) as store:
        umpire = Umpire(store, outlet, options)
        try:
            yield umpire
        finally:
            await umpire.background.stop()
            umpire.timers.stop()
