"""An action becomes a step: ruled on, and put in the transaction with all that follows from it."""

import itertools
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from bot.archive.format import Entry, RollRecord, entry_of
from bot.cards.games.runs import Told
from bot.cards.wording.narration import Narration
from bot.dice.stream import Dice
from bot.game import standing_orders
from bot.game.actions import Action
from bot.game.handlers.undo import NeedsPast
from bot.game.people import Actor
from bot.game.referee import Outcome, decide
from bot.game.ruling import Call
from bot.game.state import AnyGame
from bot.service.channels import snapshots
from bot.service.channels.playing import Playing, playing
from bot.service.core.transaction import Transaction
from bot.text import names
from bot.workers.imports import step_row
from storage import queries, tables


async def take(transaction: Transaction, actor: Actor, action: Action, nonce: str = "", why: str = "") -> Told:
    """Raises Refusal, having changed nothing. Every step of one interaction has its nonce, and a roll of its own.

    `why` is the computer's reason for it, as plain text.
    """
    context, before = transaction.context, playing(transaction.here)
    call = Call(actor, context.at, nonce or str(context.id), transaction.here.era)
    dice = transaction.dice(call.nonce)
    outcome = await _decide(transaction, before, call, action, dice)
    story = Narration(before.system, outcome, why)
    game = _captioned(outcome.game, story.title)
    roll = transaction.roll_record(dice, call.nonce, actor, step=game.seq) if dice.drawn else None
    entry = entry_of(call, action.dump(), outcome, story.title, roll.number if roll else None)
    _record(transaction, before, game, entry, roll)
    return Told(story, outcome, entry, roll)


def _captioned(game: AnyGame, title: str) -> AnyGame:
    """So that a request to undo this step can say what it was."""
    return game.changed(last=replace(game.last, what=title)) if game.last and game.last.seq == game.seq else game


async def _decide(transaction: Transaction, before: Playing, call: Call, action: Action, dice: Dice) -> Outcome:
    given = [order for _, order in transaction.here.orders_in_force()]
    orders = partial(standing_orders.answer, given) if given else None
    rule = partial(decide, before.system, before.game, call, action, dice, orders=orders)
    try:
        with transaction.context.metered() if call.actor is transaction.context.actor else nullcontext():
            return rule()
    except NeedsPast as need:
        stored = await queries.state_at(transaction.context.store, before.id, need.seq)
        return rule(past=snapshots.unpack(before.system.key, stored))


def _record(transaction: Transaction, before: Playing, game: AnyGame, entry: Entry, roll: RollRecord | None) -> None:
    stored = {"game": before.id, "card": transaction.context.id, "state": snapshots.pack(game)}
    transaction.change.insert(tables.Step, **stored, **step_row(entry))
    if roll:
        runs = itertools.groupby(entry.rolled_for)
        owners = [(_owner(game, entry.actor, side), len(list(run))) for side, run in runs]
        transaction.keep_roll(roll, entry.actor, owners)
    if transaction.begins_a_game or game.seats is not before.game.seats or game.ending:
        transaction.change.delete(tables.Seat, game=before.id)
        for member in () if game.ending else _members(game):
            transaction.change.insert(tables.Seat, game=before.id, member=member)
    if game.seats is not before.game.seats:
        _drop_lapsed_orders(transaction, before, game)
    if game.settings.campaign != before.game.settings.campaign:
        transaction.change.update(tables.Game, {"id": before.id}, campaign=names.fold(game.settings.campaign) or None)
    reminded = {key: value for key, value in transaction.here.reminded.items() if game.decision(key)}
    transaction.update(game=game, reminded=reminded)


def _drop_lapsed_orders(transaction: Transaction, before: Playing, game: AnyGame) -> None:
    """An order goes with its author's seat, and does not come back with it."""
    for user, orders in transaction.here.orders.items():
        author = Actor(user, "")
        kept = tuple(o for o in orders if all(each.seats.may_act(author, o.side) for each in (before.game, game)))
        if kept != orders:
            transaction.keep_orders(user, kept)


def _members(game: AnyGame) -> set[int]:
    return {game.seats.umpire.id, *(player.id for side in game.seats.sides for player in side.people)}


def _owner(game: AnyGame, actor: Actor, side: int) -> int:
    """Whose luck a side's dice count towards: the actor if the side is theirs, else whoever answers for it first."""
    players = [player.id for player in game.seats.answering_for(side)]
    return actor.id if actor.id in players else players[0]
