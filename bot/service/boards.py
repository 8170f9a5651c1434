"""Keeping each game's pinned board current. Edits follow the result, and a burst of actions makes few of them."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from cachetools import LRUCache

from bot.cards.board import board_card
from bot.cards.card import Card
from bot.service.outlet import Obstacle, Showing, Undeliverable
from bot.service.rooms import Room
from bot.service.sitting import Sitting, sit
from bot.service.visit import Visit, playing
from storage import queries, tables

if TYPE_CHECKING:
    from bot.service.umpire import Umpire

COOLDOWN = 2.0
_AFTER_A_FAILURE = 60
_TRIES = 3
_LAST_CARDS, _LAST_SECONDS, _PACE = 200, 10, 0.1


class Boards:
    def __init__(self, umpire: "Umpire", cooldown: float) -> None:
        self._umpire, self._cooldown = umpire, cooldown
        self._latest: dict[int, Room] = {}
        """By game, for as long as its board is being edited or is cooling down."""
        self._shown = LRUCache[int, tuple[int, bool]](10_000)
        """By game: the step that its board shows, and whether that has a photo."""

    def touch(self, room: Room) -> None:
        if room.board is None or room.game_id is None:
            return
        if (known := self._latest.get(room.game_id)) is None:
            self._umpire.background.start(self._keep_current(room.game_id))
        self._latest[room.game_id] = known if known and known.version > room.version else room

    async def resume(self, shards: queries.Shards) -> None:
        """An earlier process may have ended between a result and its board's edit."""
        cards = await queries.latest_cards(self._umpire.store, shards, _LAST_CARDS)
        for channel, server in {(channel, server) for channel, server, at in cards if at > cards[0][2] - _LAST_SECONDS}:
            self.touch(await self._umpire.rooms.get(channel, server))
            await asyncio.sleep(_PACE)

    def redraw(self, game_id: int) -> None:
        """Make the next edit a whole one, photo and all."""
        self._shown.pop(game_id, None)

    async def adopt(self, visit: Visit, game_id: int, message: int, replacing: int | None = None) -> None:
        """Make `message` the pinned copy, unless another has just become it."""

        async def work(sitting: Sitting) -> bool:
            if (sitting.room.game_id, sitting.room.board) != (game_id, replacing):
                return False
            sitting.change.update(tables.Game, {"id": game_id}, board=message)
            sitting.update(board=message)
            await sitting.commit()
            return True

        if await sit(visit, work):
            try:
                await self._umpire.outlet.pin(visit.channel, message, True)
            except Undeliverable as error:
                await self._umpire.courier.obstructed(visit.channel, error)

    async def _keep_current(self, game_id: int) -> None:
        failures = 0
        try:
            while failures < _TRIES and (room := self._latest[game_id]).game:
                if self._shown.get(game_id, (0,))[0] == room.game.seq:
                    return
                try:
                    await self._refresh(room)
                except Undeliverable as error:
                    await self._umpire.courier.obstructed(room.id, error)
                    if error.obstacle is not Obstacle.PASSING:
                        return
                    failures += 1
                else:
                    failures = 0
                await asyncio.sleep(_AFTER_A_FAILURE if failures else self._cooldown)
        finally:
            del self._latest[game_id]

    async def _refresh(self, room: Room) -> None:
        game_id, system, game = playing(room, or_over=True)
        outlet, known = self._umpire.outlet, self._shown.get(game_id)
        photo = (b"" if known[1] else None) if known else await _photo(self._umpire, game_id)
        self._shown[game_id] = (0, photo is not None)
        assert room.board
        try:
            await outlet.edit(room.id, room.board, board_card(system, game_id, game, photo=photo))
            if game.ending:
                await outlet.pin(room.id, room.board, False)
        except Undeliverable as error:
            self.redraw(game_id)
            if error.obstacle is not Obstacle.MESSAGE_GONE or game.ending:
                raise
            await self._post_anew(room)
        else:
            if game_id in self._shown:
                self._shown[game_id] = (game.seq, photo is not None)

    async def _post_anew(self, room: Room) -> None:
        game_id, system, game = playing(room)
        photo = await _photo(self._umpire, game_id)
        message = await self._umpire.outlet.post(room.id, board_card(system, game_id, game, photo=photo))
        await self.adopt(self._umpire.own_visit(room.id, room.server), game_id, message, room.board)
        self._shown[game_id] = (game.seq, photo is not None)
        now = await self._umpire.rooms.get(room.id, room.server)
        self._latest[game_id] = now if now.game_id == game_id else replace(self._latest[game_id], board=message)


async def board(visit: Visit, game_id: int | None = None, page: int = 0) -> Card | Showing:
    """A game's first board is pinned. After that, a button shows the board privately, and /board to everyone."""
    room, boards = await visit.room(), visit.umpire.boards
    found, system, game = playing(room, game_id, or_over=game_id is not None)
    card = board_card(system, found, game, page, await _photo(visit.umpire, found))
    if game_id is not None and (room.board or game.ending or page):
        return replace(card, private=True)

    async def shown(message: int) -> None:
        if room.board is None:
            await boards.adopt(visit, found, message)
        if room.board or (await visit.room()).game is not game:
            boards.redraw(found)  # This also finds out whether the pinned copy is still there.
            boards.touch(await visit.room())

    return Showing(card, shown)


async def _photo(umpire: "Umpire", game_id: int) -> bytes | None:
    row = await umpire.store.get(tables.Photo, game_id)
    return row.data if row else None
