"""Giving a turn's secret orders. They are kept with the standing orders, so no journal, export or picture has one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.cards.base.card import Card
from bot.cards.panel.sealed_orders import sealed_orders_card
from bot.errors import Refusal
from bot.game.actions import Press, Ref
from bot.game.decisions import ORDERS, Decision
from bot.game.ruling import AnyRuling
from bot.game.standing_orders import SealedOrder, Secret, sealed_for
from bot.game.state import AnyUnit
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import journal


async def orders(context: Context, unit: str | None, order: str | None, seal: bool | None) -> Card | Showing:
    """An order with no unit is for every unit that may take it."""

    async def work(transaction: Transaction) -> Card | Showing:
        ruling = playing(transaction.here).ruling(context.actor)
        named = None if unit is None else ruling.own(unit)
        decision = _open_orders(ruling, named.side if named else None)
        if seal is False and not decision.waits:
            if order is not None:
                raise Refusal("Your orders are sealed. Open them again first, with /orders seal:false alone.")
            return await _press(transaction, decision)
        if order is not None:
            _give(transaction, ruling, decision, named, order)
        if seal:
            _require_unsealed(decision)
            return await _press(transaction, decision)
        return await _shown(transaction, decision.side, named.id if named and order is None else None)

    return await transact(context, work)


async def by_button(
    context: Context, game_id: int, turn: int | None, side: int, unit: Ref = "", order: str = ""
) -> Card:
    """A unit alone picks it, and an order alone is for all. After an order, the next unit is picked."""

    async def work(transaction: Transaction) -> Card:
        ruling = playing(transaction.here, game_id).ruling(context.actor)
        decision, named = _open_orders(ruling, side), ruling.own(int(unit)) if unit else None
        if order and turn == ruling.game.turn:
            _give(transaction, ruling, decision, named, order)
            later = (other.id for other in _to_order(ruling, side) if named and other.id > named.id)
            return await _shown(transaction, side, next(later, named.id if named else None))
        return await _shown(transaction, side, named.id if named else None)

    return await transact(context, work)


async def fill_in(context: Context, game_id: int, turn: int, side: int, by_unit: Mapping[int, str]) -> Card:
    """Those of several orders that still stand. Nothing is sealed."""

    async def work(transaction: Transaction) -> Card:
        ruling = playing(transaction.here, game_id).ruling(context.actor)
        _require_unsealed(_open_orders(ruling, side))
        if turn != ruling.game.turn:
            raise Refusal(f"Those orders were for turn {turn}. Press Hint again, in /play.")
        wanted = ((unit, by_unit[unit.id]) for unit in _to_order(ruling, side) if unit.id in by_unit)
        given = {u.id: order for u, order in wanted if not ruling.system.why_not_sealed_order(ruling.game, u, order)}
        keep(transaction, context.actor.id, side, given)
        return await _shown(transaction, side, None)

    return await transact(context, work)


def _open_orders(ruling: AnyRuling, side: int | None) -> Decision:
    """The side's decision to seal or to unseal. With no side: the first of the actor's that is still open."""
    game, system = ruling.game, ruling.system
    ruling.require_part()
    if not system.sealed_orders or not game.settings.whole_battle:
        raise Refusal("Sealed orders are for a whole battle of Legions Imperialis: see whole_battle in /game settings.")
    if side is not None:
        ruling.require_side([side], "those orders")
    mine = (d for d in game.decisions if d.kind == ORDERS and side in (None, d.side) and ruling.may_act(d.side))
    if not (decision := max(mine, key=lambda each: each.waits, default=None)):
        raise Refusal("You have no orders to give now: they come at the start of a round. /play shows what is open.")
    return decision


def _require_unsealed(decision: Decision) -> None:
    if not decision.waits:
        raise Refusal("Your orders are sealed. Open them again with Unseal, or /orders seal:false.")


def _to_order(ruling: AnyRuling, side: int) -> list[AnyUnit]:
    system, game = ruling.system, ruling.game
    return [unit for unit in game.living(side) if not system.why_not_sealed_order(game, unit, system.order_if_none())]


def _give(transaction: Transaction, ruling: AnyRuling, decision: Decision, unit: AnyUnit | None, order: str) -> None:
    system, game = ruling.system, ruling.game
    _require_unsealed(decision)
    reasons = {
        each.id: system.why_not_sealed_order(game, each, order)
        for each in ([unit] if unit else _to_order(ruling, decision.side))
    }
    if not (given := {key: order for key, why in reasons.items() if not why}):
        raise Refusal(next(filter(None, reasons.values())))
    keep(transaction, ruling.actor.id, decision.side, given)


def keep(transaction: Transaction, author: int, side: int, by_unit: Mapping[int, str]) -> None:
    """In place of any that those units have for this turn."""
    turn = playing(transaction.here).game.turn
    given = [SealedOrder(side, unit, turn, order) for unit, order in by_unit.items()]
    for user, own in {author: (), **transaction.here.orders}.items():
        kept = (*_still_wanted(own, turn, set(by_unit)), *(given if user == author else ()))
        if kept != own:
            transaction.keep_orders(user, kept)


def _still_wanted(secrets: Iterable[Secret], turn: int, replaced: set[int]) -> Iterable[Secret]:
    """The last turn's orders stay, since an undo may go back to them."""
    for each in secrets:
        if (
            not isinstance(each, SealedOrder)
            or each.turn == turn - 1
            or (each.turn == turn and each.unit not in replaced)
        ):
            yield each


async def _press(transaction: Transaction, decision: Decision) -> Showing:
    """The card is the channel's, and the command's own answer stays private."""
    card = await journal.apply(transaction, Press(decision.id, decision.options[0].key))
    return await transaction.publish(card)


async def _shown(transaction: Transaction, side: int, picked: int | None) -> Card:
    """A neutral umpire may give any side's orders, but sees only those that they gave."""
    if transaction.change.writes:
        await transaction.commit()
    found, viewer = playing(transaction.here), transaction.context.actor.id
    ruling = found.ruling(transaction.context.actor)
    own = any(player.id == viewer for player in found.game.seats.answering_for(side))
    visible = [order for user, order in transaction.here.orders_in_force() if own or user == viewer]
    given = sealed_for(visible, found.game, side)
    card = sealed_orders_card(found.system, found.id, found.game, _open_orders(ruling, side), given, picked)
    return card if own else replace(card, footer="Orders that the side's players gave are hidden from you.")
