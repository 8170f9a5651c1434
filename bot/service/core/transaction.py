"""The write path: lock the channel, change it, and store everything in one transaction before anything is shown."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.archive.format import RollRecord, to_json
from bot.cards.base.card import Card
from bot.cards.dice.proof import restored_card
from bot.dice.stream import Dice, commitment
from bot.errors import Refusal
from bot.game.people import Actor
from bot.game.standing_orders import Secret
from bot.service.channels.cache import ORDERS, ChannelState, new_seed
from bot.service.core.context import Context, own_context
from bot.service.delivery.outlet import Picture, Showing
from storage import tables
from storage.changes import Change
from storage.errors import Conflict

T = TypeVar("T")


class AlreadyApplied(Exception):
    """Discord has sent an interaction for the second time."""


class Transaction:
    """One interaction's hold on its channel. Nothing that it does counts until `commit`."""

    def __init__(self, context: Context, here: ChannelState) -> None:
        self.context, self.here, self.change = context, here, Change()
        self.begins_a_game = False
        self.following: list[AsyncIterator[Card]] = []
        """Cards that are slow to make. They are made after the commit, once the lock is free."""
        self.picture: Picture | None = None
        """For its card. It too is drawn once the lock is free."""

    def update(self, **changes: Any) -> None:
        self.here = replace(self.here, **changes)

    def dice(self, nonce: str) -> Dice:
        """The dice of the channel's next roll. Its number is only taken by `keep_roll`."""
        return self.context.umpire.dice(self.here.seed, self.here.last_roll + 1, nonce)

    def roll_record(self, dice: Dice, nonce: str, by: Actor, **about: Any) -> RollRecord:
        number, drawn = self.here.last_roll + 1, tuple(dice.drawn)
        return RollRecord(number, nonce, commitment(self.here.seed), drawn, by.name, **about)

    def keep_roll(
        self, roll: RollRecord, by: Actor, owners: Sequence[tuple[int, int]], summary: str | None = None
    ) -> None:
        here, context = self.here, self.context
        self.change.insert(
            tables.Roll,
            channel=here.id,
            number=roll.number,
            game=here.game_id if here.in_play or roll.step else None,
            seq=roll.step or (here.game.seq if here.game else 0),
            member=by.id,
            at=context.at,
            record=to_json(roll),
            owners=json.dumps(owners),
            summary=summary,
            typed=roll.typed,
            card=context.id,
        )
        self.update(last_roll=roll.number)

    def keep_orders(self, user: int, orders: tuple[Secret, ...]) -> None:
        key = {"game": self.here.game_id, "member": user}
        self.change.replace(tables.StandingOrder, key, orders=ORDERS.dump_json(orders).decode())
        self.update(orders={**self.here.orders, user: orders})

    def change_seed(self) -> None:
        """Reveal the seed and commit to a new one."""
        here = self.here
        self.change.insert(tables.Seed, channel=here.id, commitment=commitment(here.seed), seed=here.seed)
        self.update(seed=new_seed(), first_roll=here.last_roll + 1)

    async def publish(self, card: Card) -> Showing:
        """Commit, with a card that is then shown whatever happens."""
        context, courier = self.context, self.context.umpire.courier
        with courier.entrusted(self.change, context.id, context.channel, context.at, card):
            await self.commit()
        if card.image:
            self.picture = None
        shown, lost = partial(self._shown, self.here), partial(self._lost, self.here, card)
        return Showing(card, shown, lost, following=tuple(self.following), picture=self.picture)

    async def commit(self) -> None:
        umpire, here = self.context.umpire, self.here
        self.here = await umpire.channels.commit(here, self.change)
        umpire.alarm.expect(here.wake)

    async def _shown(self, here: ChannelState, message: int) -> None:
        self.context.umpire.boards.touch(here)
        await self.context.umpire.courier.delivered(self.context.id, message)

    async def _lost(self, here: ChannelState, card: Card) -> None:
        await self.context.umpire.courier.post(self.context.id, here.id, card, self.picture, again=True)
        self.context.umpire.boards.touch(here)


async def transact(context: Context, work: Callable[[Transaction], Awaitable[T]]) -> T:
    """If another process has changed the channel meanwhile, `work` is done once more, on what it left."""
    channels = context.umpire.channels
    async with channels.lock(context.channel):
        await _announce_a_restore(context)
        try:
            return await work(Transaction(context, await channels.held(context.channel, context.server)))
        except Conflict:
            if await context.store.get(tables.Card, context.id):
                raise AlreadyApplied from None
            return await work(Transaction(context, await channels.held(context.channel, context.server)))


async def _announce_a_restore(context: Context) -> None:
    """No die is drawn from the seed that a restore made until the channel has been shown its commitment."""
    here = await context.umpire.channels.held(context.channel, context.server)
    if here.announced:
        return
    notice = Transaction(own_context(context.umpire, here.id, here.server), replace(here, announced=True))
    card = restored_card(commitment(here.seed))
    await notice.publish(card)
    if not await context.umpire.courier.post(notice.context.id, here.id, card):
        raise Refusal("This channel has a new dice seed, whose commitment must be shown first. Please do that again.")
