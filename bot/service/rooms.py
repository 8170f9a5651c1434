"""What is known of each channel, cached, and the lock that lets one command change it at a time."""

import asyncio
import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.dice.stream import SEED_BYTES
from bot.game.orders import Order
from bot.game.people import Actor
from bot.game.records import adapter
from bot.game.state import AnyGame
from bot.service import states
from bot.service.reminders import Reminded
from storage import queries
from storage.store import Store

CACHED_BYTES = 24 * 2**20
ORDERS = adapter(tuple[Order, ...])


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@dataclass(frozen=True)
class Room:
    id: int
    server: int
    seed: bytes = field(repr=False)
    version: int = 0
    """0 until the channel has a row."""
    first_roll: int = 1
    last_roll: int = 0
    game_id: int | None = None
    game: AnyGame | None = None
    parts: states.Parts = field(default_factory=dict, repr=False)
    board: int | None = None
    reminded: Reminded = field(default_factory=dict)
    orders: Mapping[int, tuple[Order, ...]] = field(default_factory=dict, repr=False)
    """By their author."""

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.ending is None

    def orders_in_force(self) -> list[tuple[int, Order]]:
        """Each with its author. An order lapses with its author's seat."""
        return [
            (user, order)
            for user, own in self.orders.items()
            for order in own
            if self.game and self.game.seats.may_act(Actor(user, ""), order.side)
        ]


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache = LRUCache[int, Room](CACHED_BYTES, getsizeof=_footprint)
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def get(self, channel: int, server: int) -> Room:
        if room := self._cache.get(channel):
            return room
        async with self.lock(channel):
            return await self.held(channel, server)

    async def held(self, channel: int, server: int) -> Room:
        """For whoever holds the channel's lock."""
        if not (room := self._cache.get(channel)):
            self.keep(room := await self._load(channel, server))
        return room

    def keep(self, room: Room) -> None:
        self.forget(room.id)
        with suppress(ValueError):  # Larger than the whole cache.
            self._cache[room.id] = room

    def forget(self, channel: int) -> None:
        self._cache.pop(channel, None)

    async def forget_server(self, server: int) -> None:
        for lock in list(self._locks.values()):
            async with lock:  # Whoever holds it may be about to cache what it read before.
                pass
        for room in list(self._cache.values()):
            if room.server == server:
                self.forget(room.id)

    async def _load(self, channel: int, server: int) -> Room:
        row, given = await queries.channel_state(self._store, channel)
        if row is None:
            return Room(channel, server, new_seed())
        reminded = {key: (sent, since) for key, (sent, since) in json.loads(row.reminders).items()}
        room = Room(channel, row.server, row.seed, row.version, row.first_roll, row.last_roll, reminded=reminded)
        if row.system is None:
            return room
        game = states.unpack(row.system, row.state)
        orders = {member: ORDERS.validate_json(each) for member, each in given.items()}
        return replace(room, game_id=row.game, game=game, board=row.board, orders=orders)


def _footprint(room: Room) -> int:
    """The bytes that a room takes, fitted to tracemalloc and erring on the high side."""
    if room.game is None:
        return 500
    stands = sum([len(unit.stands) for unit in room.game.units.values()])
    return 3000 + 1000 * (len(room.game.units) + 2 * len(room.game.decisions)) + 150 * stands
