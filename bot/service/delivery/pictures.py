"""Pictures of the map follow their cards. They have a queue of their own, and one that is lost loses nothing else."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from bot.cards.base.card import Card, File
from bot.service.background import Background
from bot.service.delivery.outlet import Picture, Undeliverable
from bot.workers import pictures as jobs
from bot.workers.pool import in_a_worker
from storage import tables
from storage.store import Store

log = logging.getLogger(__name__)
Drawing = asyncio.Future[File | None]
"""None for a picture that was dropped, or could not be drawn."""
Edit = Callable[[Card], Awaitable[object]]

MOST_WAITING = 32
_MOST_UPLOADS = 64


class Pictures:
    """One is drawn at a time, which leaves a worker free for everything else."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store, self._background = store, background
        self._waiting: dict[Hashable, tuple[Picture, Drawing]] = {}
        self._working = False
        self._following: dict[int, tuple[Drawing, asyncio.Task[None]]] = {}
        """By message."""

    def draw(self, picture: Picture, audience: Hashable) -> Drawing:
        """It takes the place of any that still waits for the same game and audience. A full queue drops its oldest."""
        key = (picture.game_id, audience)
        if key in self._waiting or len(self._waiting) >= MOST_WAITING:
            _settle(self._waiting.pop(key if key in self._waiting else next(iter(self._waiting)))[1], None)
        drawing: Drawing = asyncio.get_running_loop().create_future()
        self._waiting[key] = (picture, drawing)
        if not self._working:
            self._working = True
            self._background.start(self._work())
        return drawing

    def follow(self, message: int, card: Card, drawing: Drawing, edit: Edit) -> None:
        """Edit the picture into a card that has been shown."""
        if len(self._following) >= MOST_WAITING + _MOST_UPLOADS:
            _settle(drawing, None)
        elif task := self._background.start(self._follow(message, card, drawing, edit)):
            self._following[message] = (drawing, task)

    def withdraw(self, message: int) -> asyncio.Task[None] | None:
        """A late picture would bring back a card that is being replaced. Returns its upload, if that has begun."""
        if message not in self._following:
            return None
        drawing, task = self._following[message]
        _settle(drawing, None)
        return task if drawing.result() else None

    async def background(self, game_id: int) -> bytes | None:
        row = await self._store.get(tables.Backdrop, game_id)
        return row.data if row else None

    async def _follow(self, message: int, card: Card, drawing: Drawing, edit: Edit) -> None:
        try:
            if file := await drawing:
                with suppress(Undeliverable):
                    await edit(with_picture(card, file))
        finally:
            if self._following.get(message, (None,))[0] is drawing:
                del self._following[message]

    async def _work(self) -> None:
        try:
            while self._waiting:
                picture, drawing = self._waiting.pop(next(iter(self._waiting)))
                if not drawing.done():
                    _settle(drawing, await self._drawn(picture))
        finally:
            self._working = False

    async def _drawn(self, picture: Picture) -> File | None:
        try:
            return await in_a_worker(jobs.draw, picture.subject, await self.background(picture.game_id))
        except Exception:
            log.exception("a picture could not be drawn", extra={"game": picture.game_id})
            return None


def with_picture(card: Card, file: File) -> Card:
    return replace(card, files=(*card.files, file), image=file.name)


def _settle(drawing: Drawing, file: File | None) -> None:
    if not drawing.done():
        drawing.set_result(file)
