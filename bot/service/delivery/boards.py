"""Keeping each game's pinned board current. Edits follow the result, and a burst of actions makes few of them."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.cards.base.card import File
from bot.cards.games.board import PHOTO, board_card
from bot.game.state import AnyGame
from bot.pictures.subjects import Table
from bot.pictures.table import table_view
from bot.service.background import Background
from bot.service.channels.cache import Channels, ChannelState
from bot.service.channels.playing import playing
from bot.service.delivery.courier import Courier
from bot.service.delivery.outlet import Obstacle, Outlet, Picture, Undeliverable
from bot.service.delivery.pictures import Pictures, with_picture
from storage import queries, tables
from storage.changes import Change
from storage.errors import Conflict
from storage.store import Store

COOLDOWN = 2.0
_AFTER_A_FAILURE = 60
_TRIES = 3
_PIN_AFTER_AN_OUTAGE, _PIN_AFTER_A_REFUSAL = 5, 600
_LAST_CARDS, _LAST_SECONDS, _PACE = 200, 10, 0.1
_MAP_WAITS = 10


class Shown(NamedTuple):
    """What a board holds."""

    seq: int
    image: str
    table: int | None
    """A hash of what its map should show."""

    @property
    def lacks_its_map(self) -> bool:
        return self.table is not None and self.image in ("", PHOTO)


class Boards:
    def __init__(
        self,
        store: Store,
        outlet: Outlet,
        channels: Channels,
        courier: Courier,
        pictures: Pictures,
        background: Background,
        cooldown: float,
    ) -> None:
        self._store, self._outlet, self._channels, self._courier = store, outlet, channels, courier
        self._pictures, self._background, self._cooldown = pictures, background, cooldown
        self._latest: dict[int, ChannelState] = {}
        """By game, for as long as its board is being edited or is cooling down."""
        self._shown = LRUCache[int, Shown](10_000)
        """By game."""
        self._pin_after = LRUCache[int, float](10_000)
        """By board: when a pin may next be tried. Never, once it has been pinned: whoever unpins it means to."""

    def touch(self, here: ChannelState) -> None:
        if here.board is None or here.game_id is None:
            return
        if (known := self._latest.get(here.game_id)) is None:
            self._background.start(self._keep_current(here.game_id))
        self._latest[here.game_id] = known if known and known.version > here.version else here

    async def resume(self, shards: queries.Shards) -> None:
        """An earlier process may have ended between a result and its board's edit."""
        cards = await queries.latest_cards(self._store, shards, _LAST_CARDS)
        for channel, server in {(channel, server) for channel, server, at in cards if at > cards[0][2] - _LAST_SECONDS}:
            self.touch(await self._channels.get(channel, server))
            await asyncio.sleep(_PACE)

    def redraw(self, game_id: int) -> None:
        """Make the next edit a whole one, photo and all."""
        self._shown.pop(game_id, None)

    def retry_pin(self, message: int) -> None:
        """Let the board's next edit pin it, however lately that was refused."""
        if self._pin_after.get(message) != math.inf:
            self._pin_after.pop(message, None)

    async def photo(self, game_id: int) -> bytes | None:
        row = await self._store.get(tables.Photo, game_id)
        return row.data if row else None

    async def adopt(self, here: ChannelState, game_id: int, message: int, replacing: int | None = None) -> None:
        """Make `message` the pinned copy, unless another has just become it."""
        async with self._channels.lock(here.id):
            try:
                adopted = await self._store_board(here, game_id, message, replacing)
            except Conflict:
                adopted = await self._store_board(here, game_id, message, replacing)
        if adopted:
            try:
                await self._pin(here.id, message)
            except Undeliverable:
                self._background.start(self._pin_later(here, game_id))

    async def _pin(self, channel: int, message: int) -> None:
        """Raises Undeliverable only for a passing failure. After any other, a later edit tries again."""
        if time.monotonic() < self._pin_after.get(message, 0):
            return
        try:
            await self._outlet.pin(channel, message, True)
        except Undeliverable as error:
            if error.obstacle is Obstacle.PASSING:
                raise
            self._pin_after[message] = time.monotonic() + _PIN_AFTER_A_REFUSAL
            await self._courier.obstructed(channel, error)
        else:
            self._pin_after[message] = math.inf

    async def _pin_later(self, here: ChannelState, game_id: int) -> None:
        await asyncio.sleep(_PIN_AFTER_AN_OUTAGE)
        self.redraw(game_id)
        self.touch(await self._channels.get(here.id, here.server))

    async def _store_board(self, here: ChannelState, game_id: int, message: int, replacing: int | None) -> bool:
        now = await self._channels.held(here.id, here.server)
        if (now.game_id, now.board) != (game_id, replacing):
            return False
        change = Change()
        change.update(tables.Game, {"id": game_id}, board=message)
        await self._channels.commit(replace(now, board=message), change)
        return True

    async def _keep_current(self, game_id: int) -> None:
        failures = undrawn = 0
        try:
            while failures < _TRIES and (here := self._latest[game_id]).game:
                known = self._shown.get(game_id)
                if known and known.seq == here.game.seq:
                    if not known.lacks_its_map or undrawn == _TRIES:
                        return
                    undrawn += 1
                try:
                    await self._refresh(here)
                except Undeliverable as error:
                    await self._courier.obstructed(here.id, error)
                    if error.obstacle is not Obstacle.PASSING:
                        return
                    failures += 1
                else:
                    failures = 0
                await asyncio.sleep(_AFTER_A_FAILURE if failures else self._cooldown)
        finally:
            del self._latest[game_id]

    async def _refresh(self, here: ChannelState) -> None:
        game_id, _, game = playing(here, or_over=True)
        assert here.board
        try:
            pinned, shown = await self._edit(here, here.board)
            if game.ending:
                await self._outlet.pin(here.id, here.board, False)
            elif pinned:
                self._pin_after[here.board] = math.inf
            else:
                await self._pin(here.id, here.board)
        except Undeliverable as error:
            self.redraw(game_id)
            if error.obstacle is not Obstacle.MESSAGE_GONE or game.ending:
                raise
            await self._post_anew(here)
        else:
            if game_id in self._shown:
                self._shown[game_id] = shown

    async def _edit(self, here: ChannelState, message: int) -> tuple[bool, Shown]:
        """Returns whether it is pinned. Its files go up again only if the map has changed, or they may have."""
        game_id, system, game = playing(here, or_over=True)
        known, table = self._shown.get(game_id), hash(table_view(system, game)) if game.map else None
        edit = partial(self._outlet.edit, here.id, message)
        self._shown[game_id] = Shown(0, "", None)  # A `redraw` meanwhile takes this out.
        if known and known.table == table and not known.lacks_its_map:
            card = replace(board_card(system, game_id, game), image=known.image)
            return await edit(card), known._replace(seq=game.seq)
        card = board_card(system, game_id, game, photo=await self.photo(game_id))
        if game.map and (file := await self._map(game_id, game)):
            with suppress(Undeliverable):
                return await edit(with_picture(card, file)), Shown(game.seq, file.name, table)
        return await edit(card), Shown(game.seq, card.image, table)

    async def _map(self, game_id: int, game: AnyGame) -> File | None:
        with suppress(TimeoutError):
            return await asyncio.wait_for(self._pictures.draw(Picture(game_id, Table(game)), "board"), _MAP_WAITS)
        return None

    async def _post_anew(self, here: ChannelState) -> None:
        game_id, system, game = playing(here)
        card = board_card(system, game_id, game, photo=await self.photo(game_id))
        message = await self._outlet.post(here.id, card)
        await self.adopt(here, game_id, message, here.board)
        self._shown[game_id] = Shown(0 if game.map else game.seq, card.image, None)
        now = await self._channels.get(here.id, here.server)
        self._latest[game_id] = now if now.game_id == game_id else replace(self._latest[game_id], board=message)
