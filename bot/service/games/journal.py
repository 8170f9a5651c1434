"""An action becomes a step: ruled on, stored with all that follows from it, and made into a card."""

import itertools
import math
from dataclasses import replace
from functools import partial

from bot.archive.format import Entry, RollRecord, entry_of
from bot.cards.base.card import Card
from bot.cards.base.layout import mentions, paragraphs
from bot.cards.games.choices import ping
from bot.cards.games.lobby import opened
from bot.cards.games.result import result_card
from bot.cards.wording.narration import Narration
from bot.dice.stream import Dice, commitment
from bot.game import standing_orders
from bot.game.actions import Action, Configure, Press
from bot.game.handlers.undo import NeedsPast
from bot.game.people import Actor
from bot.game.referee import Outcome, decide
from bot.game.ruling import Call
from bot.game.state import AnyGame, Settings
from bot.pictures import subjects
from bot.service.channels import snapshots
from bot.service.channels.playing import Playing, playing
from bot.service.core.transaction import Transaction
from bot.service.delivery.outlet import Picture
from bot.service.games import endings
from bot.service.timers import reminders
from bot.text import names
from bot.workers.imports import step_row
from storage import queries, tables


async def apply(transaction: Transaction, action: Action, *, nonce: str = "", game_id: int | None = None) -> Card:
    """Raises Refusal, having changed nothing. The caller publishes the card."""
    context, before = transaction.context, playing(transaction.here, game_id)
    call = Call(context.actor, context.at, nonce or str(context.id), transaction.here.era)
    dice = transaction.dice(call.nonce)
    outcome = await _decide(transaction, before, call, action, dice)
    story = Narration(before.system, outcome)
    game = _captioned(outcome.game, story.title)
    roll = transaction.roll_record(dice, call.nonce, step=game.seq) if dice.drawn else None
    entry = entry_of(call, action.dump(), outcome, story.title, roll.number if roll else None)
    _record(transaction, before, game, entry, roll)
    card = result_card(story, before.id, outcome, roll)
    if subject := subjects.of_step(outcome, first=transaction.begins_a_game):
        transaction.picture = Picture(before.id, subject)
    if transaction.begins_a_game:
        card = opened(card, paragraphs(story.lines()), before.system, game, commitment(transaction.here.seed))
    if game.ending:
        card = await endings.close(transaction, card, story.scene, entry, roll)
        return card if isinstance(action, Press) else telling(card, game, context.actor, "The game is over.")
    waited_for = reminders.to_ping(before.game, game, context.actor)
    if not waited_for and isinstance(action, Configure) and _is_less_safe(before.game.settings, game.settings):
        return telling(card, game, context.actor, "The settings have changed.")
    return replace(card, content=ping(game, waited_for), pings=tuple(waited_for)) if waited_for else card


def _is_less_safe(before: Settings, now: Settings) -> bool:
    """Until the first dice a setting needs no consent, but these must not pass unseen."""
    return (before.confirm and not now.confirm) or (now.deadline or math.inf) < (before.deadline or math.inf)


def _captioned(game: AnyGame, title: str) -> AnyGame:
    """So that a request to undo this step can say what it was."""
    return replace(game, last=replace(game.last, what=title)) if game.last and game.last.seq == game.seq else game


def telling(card: Card, game: AnyGame, actor: Actor, news: str) -> Card:
    """With a ping for the players of the other sides, who had no say in it."""
    own = game.seats.side_of(actor.id)
    answering = (game.seats.answering_for(side) for side in range(len(game.seats.sides)) if side != own)
    others = [*dict.fromkeys(player.id for players in answering for player in players if player.id != actor.id)]
    return replace(card, content=f"{mentions(others)} {news}", pings=tuple(others)) if others else card


async def _decide(transaction: Transaction, before: Playing, call: Call, action: Action, dice: Dice) -> Outcome:
    given = [order for _, order in transaction.here.orders_in_force()]
    orders = partial(standing_orders.answer, given) if given else None
    rule = partial(decide, before.system, before.game, call, action, dice, orders=orders)
    try:
        with transaction.context.metered():
            return rule()
    except NeedsPast as need:
        stored = await queries.state_at(transaction.context.store, before.id, need.seq)
        return rule(past=snapshots.unpack(before.system.key, stored))


def _record(transaction: Transaction, before: Playing, game: AnyGame, entry: Entry, roll: RollRecord | None) -> None:
    stored = {"game": before.id, "card": transaction.context.id, "state": snapshots.pack(game)}
    transaction.change.insert(tables.Step, **stored, **step_row(entry))
    if roll:
        runs = itertools.groupby(entry.rolled_for)
        transaction.keep_roll(
            roll, [(_owner(game, transaction.context.actor, side), len(list(run))) for side, run in runs]
        )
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
    return {game.seats.umpire.id, *(player.id for side in game.seats.sides for player in side.players)}


def _owner(game: AnyGame, actor: Actor, side: int) -> int:
    """Whose luck a side's dice count towards: the actor if the side is theirs, else whoever answers for it first."""
    players = [player.id for player in game.seats.answering_for(side)]
    return actor.id if actor.id in players else players[0]
