"""The service's long-lived parts, wired together."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.dice.stream import Dice, Stream
from bot.service.background import Background
from bot.service.channels.cache import Channels
from bot.service.delivery.boards import COOLDOWN, Boards
from bot.service.delivery.courier import Courier
from bot.service.delivery.outlet import Outlet
from bot.service.delivery.pictures import Pictures
from bot.service.flood import FloodGate
from bot.service.timers.alarm import Alarm
from bot.workers.pool import Workers
from storage import tables
from storage.changes import Change
from storage.queries import Shards
from storage.store import Store, open_store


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
        self.shards = Shards()
        self.background = Background()
        self.workers = Workers()
        self.channels = Channels(store)
        self.pictures = Pictures(store, self.background)
        self.courier = Courier(store, outlet, self.background, self.pictures)
        self.boards = Boards(
            store, outlet, self.channels, self.courier, self.pictures, self.background, options.board_cooldown
        )
        self.alarm = Alarm(store, self.background, self.clock)
        self.flood_gate = FloodGate(options.rate_limit)
        self.recently_typed = LRUCache[int, list[str]](5000)
        self.erasing = asyncio.Lock()
        self.league_locks = WeakValueDictionary[tuple[int, str], asyncio.Lock]()
        self.half_imported = TTLCache[tuple[int, int], tuple[int, bytes]](
            16 * 2**20, 3600, self.clock, getsizeof=lambda waiting: len(waiting[1])
        )
        """By user and channel: the game that holds the parts so far, and the state of their check."""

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


@asynccontextmanager
async def open_umpire(outlet: Outlet, options: Options) -> AsyncIterator[Umpire]:
    async with open_store(options.database) as store:
        umpire = Umpire(store, outlet, options)
        try:
            yield umpire
        finally:
            await umpire.background.stop()
            umpire.alarm.stop()
