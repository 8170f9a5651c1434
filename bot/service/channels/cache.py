"""What is known of each channel, cached, and the lock that lets one command change it at a time."""

import asyncio
import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.dice.stream import SEED_BYTES
from bot.game.people import Actor
from bot.game.queued import Plan
from bot.game.standing_orders import Secret
from bot.game.state import AnyGame
from bot.records import adapter
from bot.service.channels import snapshots
from bot.service.timers import reminders
from bot.service.timers.reminders import Reminded
from storage import queries, tables
from storage.changes import Change
from storage.store import Store

CACHED_BYTES = 20 * 2**20
_PLACE_BYTES = 200
ORDERS = adapter(tuple[Secret, ...])


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@dataclass(frozen=True)
class ChannelState:
    id: int
    server: int
    seed: bytes = field(repr=False)
    version: int = 0
    """0 until the channel has a row."""
    first_roll: int = 1
    last_roll: int = 0
    era: str = ""
    announced: bool = True
    game_id: int | None = None
    game: AnyGame | None = None
    board: int | None = None
    reminded: Reminded = field(default_factory=dict)
    orders: Mapping[int, tuple[Secret, ...]] = field(default_factory=dict, repr=False)
    """By their author."""

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.ending is None

    @cached_property
    def wake(self) -> float | None:
        """When its timer next has something to do."""
        return reminders.wake(self.game, self.reminded)

    def orders_in_force(self) -> list[tuple[int, Secret]]:
        """Each with its author. An order lapses with its author's seat."""
        return [
            (user, order)
            for user, own in self.orders.items()
            for order in own
            if self.game and self.game.seats.may_act(Actor(user, ""), order.side)
        ]


class Channels:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache = LRUCache[int, ChannelState](CACHED_BYTES, getsizeof=footprint)
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def get(self, channel: int, server: int) -> ChannelState:
        if here := self._cache.get(channel):
            return here
        async with self.lock(channel):
            return await self.held(channel, server)

    async def held(self, channel: int, server: int) -> ChannelState:
        """For whoever holds the channel's lock."""
        if not (here := self._cache.get(channel)):
            self.keep(here := await self._load(channel, server))
        return here

    async def commit(self, here: ChannelState, change: Change) -> ChannelState:
        """Store `here` along with `change`, for whoever holds the lock. Conflict: another process came first."""
        row = {
            "version": here.version + 1,
            "seed": here.seed,
            "first_roll": here.first_roll,
            "last_roll": here.last_roll,
            "game": here.game_id,
            "era": here.era,
            "announced": here.announced,
            "reminders": json.dumps(here.reminded),
            "wake": here.wake,
        }
        if here.version:
            change.update(tables.Channel, {"id": here.id, "version": here.version}, guarded=True, **row)
        else:
            change.insert(tables.Channel, id=here.id, server=here.server, **row)
        try:
            await self._store.commit(change)
        except BaseException:
            self.forget(here.id)
            raise
        self.keep(stored := replace(here, version=here.version + 1))
        return stored

    def keep(self, here: ChannelState) -> None:
        self.forget(here.id)
        with suppress(ValueError):  # Larger than the whole cache.
            self._cache[here.id] = here

    def forget(self, channel: int) -> None:
        self._cache.pop(channel, None)

    async def forget_server(self, server: int) -> None:
        for lock in list(self._locks.values()):
            async with lock:  # Whoever holds it may be about to cache what it read before.
                pass
        for here in list(self._cache.values()):
            if here.server == server:
                self.forget(here.id)

    async def _load(self, channel: int, server: int) -> ChannelState:
        row, given = await queries.channel_state(self._store, channel)
        if row is None:
            return ChannelState(channel, server, new_seed())
        reminded = {key: (sent, since) for key, (sent, since) in json.loads(row.reminders).items()}
        here = ChannelState(
            channel, row.server, row.seed, row.version, row.first_roll, row.last_roll, reminded=reminded
        )
        here = replace(here, era=row.era, announced=row.announced)
        if row.system is None:
            return here
        game = snapshots.unpack(row.system, row.state)
        orders = {member: ORDERS.validate_json(each) for member, each in given.items()}
        return replace(here, game_id=row.game, game=game, board=row.board, orders=orders)


def footprint(here: ChannelState) -> int:
    """The bytes that a channel's state takes, fitted to tracemalloc and erring on the high side."""
    if here.game is None:
        return 500
    return _game_bytes(here.game) + sum(_secret_bytes(each) for own in here.orders.values() for each in own)


def _game_bytes(game: AnyGame) -> int:
    stands = sum(len(unit.stands) for unit in game.units.values())
    kinds = {id(stats) for unit in game.units.values() for stats in unit.kinds}
    size = 7000 + 900 * len(game.units) + 150 * stands + 2500 * (len(kinds) + len(game.decisions))
    if game.map:
        size += 2000 + 1000 * len(game.map.layout.terrain) + _PLACE_BYTES * stands
    if game.last and game.last.fought:
        size += 4000 + 300 * len(game.last.fought.faces)
    if game.lesson:
        size += 8000
    return size


def _secret_bytes(secret: Secret) -> int:
    if not isinstance(secret, Plan):
        return 300
    places = sum(len(arrival.stands) for order in secret.orders for arrival in order.arrivals.values())
    return 500 + 2000 * len(secret.orders) + _PLACE_BYTES * places
