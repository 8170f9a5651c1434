"""Setting standing orders. They are kept outside the game, so no journal, export or undo ever holds one."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.cards.settings import orders_card
from bot.errors import Refusal
from bot.game import limits
from bot.game.actions import Consolidate, Stay
from bot.game.orders import Order
from bot.game.play.units import side_to_join
from bot.game.table import AnyTable
from bot.service.rooms import ORDERS
from bot.service.sitting import Sitting, sit
from bot.service.visit import Visit, playing
from storage import tables


async def auto(visit: Visit, unit: str | None, side: str | None, clear: bool, wishes: dict[str, Any]) -> Card:
    """`wishes` are fields of an Order, None where nothing was said. With none at all, this only shows the orders."""
    wishes = {key: value for key, value in wishes.items() if value is not None}

    async def work(sitting: Sitting) -> Card:
        table, author = playing(sitting.room).table(visit.actor), visit.actor.id
        game = table.game
        table.require_part()
        if clear and not wishes and unit is None and side is None:
            _store(sitting, author, ())
        elif wishes or clear:
            _check(table, wishes)
            _give(sitting, _subject(table, unit, side), wishes, clear)
        if sitting.change.writes:
            await sitting.commit()
        given, mine = sitting.room.orders_in_force(), game.seats.side_of(author)
        own = [order for user, order in given if user == author]
        return orders_card(game, own, any(user != author and order.side == mine for user, order in given))

    return await sit(visit, work)


def _check(table: AnyTable, wishes: dict[str, Any]) -> None:
    system = table.system
    if wishes.keys() & {"when_beaten", "withdraw_below"} and Stay not in system.handlers:
        raise Refusal(f"A beaten unit has no choice to make in {system.title}. Leave that option out.")
    if "when_winning" in wishes and Consolidate not in system.handlers:
        raise Refusal(f"A winner has no move to make in {system.title}. Leave that option out.")
    if not 0 <= wishes.get("withdraw_below", 0) <= limits.STANDS:
        raise Refusal(f"withdraw_below takes a number of stands up to {limits.STANDS:,}, or 0 for no threshold.")


def _subject(table: AnyTable, unit: str | None, side: str | None) -> Order:
    if unit is not None:
        found = table.own(unit)
        return Order(found.side, found.id)
    number = side_to_join(table, side)
    table.require_side([number], "That army")
    return Order(number)


def _give(sitting: Sitting, subject: Order, wishes: dict[str, Any], clear: bool) -> None:
    """One order for a unit or a side: the latest, whichever of its players gave it."""
    author, order = sitting.visit.actor.id, subject
    for user, own in sitting.room.orders.items():
        same = [each for each in own if (each.side, each.unit) == (subject.side, subject.unit)]
        if same:
            order = same[0] if user == author and not clear else order
            _store(sitting, user, tuple(each for each in own if each not in same))
    if "when_beaten" in wishes:
        order = replace(order, withdraw_below=None)
    order = replace(order, **wishes)
    if order.withdraw_below and order.when_beaten == "withdraw":
        order = replace(order, when_beaten=None)  # "Withdraw, below 3 stands" does not mean above 3 as well.
    if (order := replace(order, withdraw_below=order.withdraw_below or None)) != subject:
        _store(sitting, author, (*sitting.room.orders.get(author, ()), order))


def _store(sitting: Sitting, user: int, orders: tuple[Order, ...]) -> None:
    key = {"game": sitting.room.game_id, "member": user}
    sitting.change.replace(tables.StandingOrder, key, orders=ORDERS.dump_json(orders).decode())
    sitting.update(orders={**sitting.room.orders, user: orders})
