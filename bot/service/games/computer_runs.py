"""The computer's turn: thought out on a copy of the channel, with no lock held, and then stored and told as one."""

import logging
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from dataclasses import replace

from bot import limits
from bot.archive.format import Entry
from bot.cards.base.card import Card
from bot.cards.games.runs import Told
from bot.computer import routine
from bot.computer.advice import Advice
from bot.errors import Refusal
from bot.game.actions import Action, Press
from bot.game.handlers.setup import foregone
from bot.game.offers.computers import ContinueOffer
from bot.game.people import Actor
from bot.game.state import AnyGame
from bot.records import adapter
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction
from bot.service.delivery.outlet import Showing
from bot.service.games import journal, plan_runs, sealed_orders, steps
from bot.service.timers import computers, reminders
from bot.workers import computer as jobs
from bot.workers.pool import in_a_worker
from storage import tables
from storage.errors import Conflict, StorageError

log = logging.getLogger(__name__)

_QUEUE = -2
"""All computers share one user's place in the workers' queue, so they hold one worker at most."""
_TRIES = (limits.STEPS_AT_ONCE, limits.STEPS_AT_ONCE, 1)
"""The most steps of each. In a channel that keeps changing, a single step has the best chance."""
_BY_DEFAULT = "It could not work this out, so it took the default."


async def play(context: Context) -> Showing | None:
    """None if it did nothing. If more is due, the channel's timer still says so."""
    for most in _TRIES:
        here = await context.here()
        if not here.game or not reminders.computer_is_due(here.game, here.reminded):
            return None
        last = await context.store.get(tables.Step, here.game_id, here.game.seq)
        if last is None:  # It has just been purged.
            return None
        run = _Run(Transaction(context, here), adapter(Entry).validate_json(last.entry).nonce)
        await run.think(most)
        await context.umpire.courier.wait_until_shown(last.card or 0)
        try:
            return await run.store(here)
        except Conflict:
            continue
    return None


class _Run:
    def __init__(self, transaction: Transaction, nonce: str) -> None:
        """`nonce` is that of the last stored step, so that the bot has no say in its own dice."""
        self._transaction, self._context, self._nonce = transaction, transaction.context, nonce
        self._told: list[Told] = []
        self._stops = plan_runs.Stops()

    @property
    def _game(self) -> AnyGame:
        return playing(self._transaction.here, or_over=True).game

    async def think(self, most: int) -> None:
        while len(self._told) < most:
            if not await self._next_step():
                self._transaction.update(reminded={**self._transaction.here.reminded, reminders.IDLE: (0, 0)})
                return
            planned, stops = await plan_runs.run(self._transaction, self._nonce)
            self._told += planned
            self._stops |= stops

    async def store(self, began: ChannelState) -> Showing | None:
        """Conflict: the channel is no longer as it was. A new board alone changes nothing that was ruled on."""
        transaction, channels = self._transaction, self._context.umpire.channels
        async with channels.lock(began.id):
            now = await channels.held(began.id, began.server)
            if replace(began, board=now.board) != now:
                raise Conflict
            transaction.update(board=now.board)
            if not self._told:
                await transaction.commit()
                return None
            return await transaction.publish(await self._card())

    async def _card(self) -> Card:
        card = await journal.account(self._transaction, self._told, self._stops)
        (_, system, game), nobody = playing(self._transaction.here, or_over=True), self._context.actor
        if game.ending:
            return journal.telling(card, game, nobody, "The game is over.")
        if foregone(system, game) and not card.pings:
            return journal.telling(card, game, nobody, "Only one side has units left.")
        stopped = ContinueOffer(system, game, game.go).is_suggested() and not (game.allowance and game.allowance.undone)
        if stopped and not card.pings:
            return journal.telling(card, game, nobody, "The computer waits for Continue.")
        return card

    async def _next_step(self) -> bool:
        for side in computers.sides_due(self._game):
            actor = routine.actor_for(self._game, side)
            try:
                if not (advice := await self._advice(side, actor)):
                    continue
                await self._take(side, actor, advice.action, advice.why, advice.sealed)
            except (StorageError, BrokenExecutor):  # Neither is about this position, so the timer tries again.
                raise
            except Exception:
                log.exception("the computer failed", extra={"channel": self._context.channel})
                if not await self._take_a_default(side, actor):
                    continue
            return True
        return False

    async def _advice(self, side: int, actor: Actor) -> Advice | None:
        game = self._game
        async with self._context.umpire.workers.turn(_QUEUE, begun=True):
            advice = await in_a_worker(jobs.advise, game, side, game.seats.sides[side].level or "", actor)
        asked = [decision.id for decision in computers.awaited(game, side)]
        if game.resting and not (advice and isinstance(advice.action, Press) and advice.action.decision in asked):
            raise Refusal("At rest, it must answer the request and do nothing else.")
        return advice

    async def _take_a_default(self, side: int, actor: Actor) -> bool:
        for decision in computers.awaited(self._game, side):
            try:
                await self._take(side, actor, Press(decision.id, decision.default or ""), _BY_DEFAULT, {})
            except Refusal:
                continue
            return True
        return False

    async def _take(self, side: int, actor: Actor, action: Action, why: str, sealed: Mapping[int, str]) -> None:
        if sealed:
            sealed_orders.keep(self._transaction, actor.id, side, sealed)
        told = await steps.take(self._transaction, actor, action, self._nonce, why)
        self._told.append(told)
        self._stops |= plan_runs.follow_a_hand(self._transaction, action, told)
