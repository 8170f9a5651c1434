"""The write path: lock the channel, change it, and store everything in one transaction before anything is shown."""

import json
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from bot.archive.format import RollRecord, to_json
from bot.cards.card import Card
from bot.dice.stream import Dice, commitment
from bot.game.records import altered
from bot.service import reminders
from bot.service.outlet import Showing
from bot.service.rooms import Room, new_seed
from bot.service.visit import Visit
from storage import tables
from storage.changes import Change
from storage.errors import Conflict

T = TypeVar("T")


class AlreadyApplied(Exception):
    """Discord has sent an interaction for the second time."""


class Sitting:
    """One interaction's hold on its channel. Nothing that it does counts until `commit`."""

    def __init__(self, visit: Visit, room: Room) -> None:
        self.visit, self.room, self.change = visit, room, Change()

    def update(self, **changes: Any) -> None:
        self.room = altered(self.room, changes)

    def dice(self, nonce: str) -> Dice:
        """The dice of the channel's next roll. Its number is only taken by `keep_roll`."""
        return self.visit.umpire.dice(self.room.seed, self.room.last_roll + 1, nonce)

    def roll_record(self, dice: Dice, nonce: str, **about: Any) -> RollRecord:
        number, drawn = self.room.last_roll + 1, tuple(dice.drawn)
        return RollRecord(number, nonce, commitment(self.room.seed), drawn, self.visit.actor.name, **about)

    def keep_roll(self, roll: RollRecord, owners: Sequence[tuple[int, int]], summary: str | None = None) -> None:
        room, visit = self.room, self.visit
        self.change.insert(
            tables.Roll,
            channel=room.id,
            number=roll.number,
            game=room.game_id if room.in_play or roll.step else None,
            seq=roll.step or (room.game.seq if room.game else 0),
            member=visit.actor.id,
            at=visit.at,
            record=to_json(roll),
            owners=json.dumps(owners),
            summary=summary,
            typed=roll.typed,
            card=visit.id,
        )
        self.update(last_roll=roll.number)

    def change_seed(self) -> None:
        """Reveal the seed and commit to a new one."""
        room = self.room
        self.change.insert(tables.Seed, channel=room.id, commitment=commitment(room.seed), seed=room.seed)
        self.update(seed=new_seed(), first_roll=room.last_roll + 1)

    async def publish(self, card: Card) -> Showing:
        """Commit, with a card that is then shown whatever happens."""
        visit, courier = self.visit, self.visit.umpire.courier
        with courier.entrusted(self.change, visit.id, visit.channel, visit.at, card):
            await self.commit()
        return Showing(card, partial(self._shown, self.room), partial(self._lost, self.room, card))

    async def commit(self) -> None:
        room, umpire = self.room, self.visit.umpire
        wake = reminders.wake(room.game, room.reminded)
        row = {
            "version": room.version + 1,
            "seed": room.seed,
            "first_roll": room.first_roll,
            "last_roll": room.last_roll,
            "game": room.game_id,
            "reminders": json.dumps(room.reminded),
            "wake": wake,
        }
        if room.version:
            self.change.update(tables.Channel, {"id": room.id, "version": room.version}, guarded=True, **row)
        else:
            self.change.insert(tables.Channel, id=room.id, server=room.server, **row)
        try:
            await umpire.store.commit(self.change)
        except BaseException:
            umpire.rooms.forget(room.id)
            raise
        self.update(version=room.version + 1)
        umpire.rooms.keep(self.room)
        umpire.timers.expect(wake)

    async def _shown(self, room: Room, message: int) -> None:
        self.visit.umpire.boards.touch(room)
        await self.visit.umpire.courier.delivered(self.visit.id, message)

    async def _lost(self, room: Room, card: Card) -> None:
        await self.visit.umpire.courier.post(self.visit.id, room.id, card, again=True)
        self.visit.umpire.boards.touch(room)


async def sit(visit: Visit, work: Callable[[Sitting], Awaitable[T]]) -> T:
    """If another process has changed the channel meanwhile, `work` is done once more, on what it left."""
    rooms = visit.umpire.rooms
    async with rooms.lock(visit.channel):
        try:
            return await work(Sitting(visit, await rooms.held(visit.channel, visit.server)))
        except Conflict:
            if await visit.store.get(tables.Card, visit.id):
                raise AlreadyApplied from None
            return await work(Sitting(visit, await rooms.held(visit.channel, visit.server)))
