"""Setting standing orders. They are kept outside the game, so no journal, export or undo ever holds one."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.cards.base.card import Card
from bot.cards.base.ids import play_button
from bot.cards.games.settings import orders_card, orders_menus
from bot.errors import Refusal
from bot.game.actions import Consolidate, Ref, Stay
from bot.game.handlers.units import side_to_join
from bot.game.ruling import AnyRuling
from bot.game.standing_orders import StandingOrder
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.tabletop import lengths
from bot.text.values import normalise
from bot.text.words import quoted


async def auto(context: Context, unit: str | None, side: Ref | None, clear: bool, wishes: dict[str, Any]) -> Card:
    """`wishes` are fields of an Order, None where nothing was said. With none at all, this only shows the orders."""
    wishes = {key: value for key, value in wishes.items() if value is not None}

    async def work(transaction: Transaction) -> Card:
        ruling, author = playing(transaction.here).ruling(context.actor), context.actor.id
        game = ruling.game
        ruling.require_part()
        if clear and not wishes and unit is None and side is None:
            own = transaction.here.orders.get(author, ())
            transaction.keep_orders(author, tuple(each for each in own if not isinstance(each, StandingOrder)))
        elif wishes or clear:
            _check(ruling, wishes)
            _give(transaction, _subject(ruling, unit, side), _with_range(ruling, wishes), clear)
        if transaction.change.writes:
            await transaction.commit()
        in_force, mine = transaction.here.orders_in_force(), game.seats.side_of(author)
        given = [(user, order) for user, order in in_force if isinstance(order, StandingOrder)]
        card = orders_card(
            playing(transaction.here).system,
            game,
            [order for user, order in given if user == author],
            any(user != author and order.side == mine for user, order in given),
        )
        whose = mine if side is None else game.side(side)
        if whose is None:
            return card
        game_id, system, _ = playing(transaction.here)
        return replace(card, menus=orders_menus(system, game_id, game, whose), buttons=(play_button(game_id),))

    return await transact(context, work)


async def choose(context: Context, game_id: int, side: int | None, wish: str = "") -> Card:
    """From a menu, whose value is a field of an order, a colon and what it becomes."""
    await context.playing(game_id)
    key, _, value = wish.partition(":")
    return await auto(context, None, side, False, {key: int(value) if value.isdecimal() else value} if wish else {})


def _check(ruling: AnyRuling, wishes: dict[str, Any]) -> None:
    system = ruling.system
    if wishes.keys() & {"when_beaten", "withdraw_below"} and Stay not in ruling.procedures.handlers:
        raise Refusal(f"A beaten unit has no choice to make in {system.title}. Leave that option out.")
    if "when_winning" in wishes and Consolidate not in ruling.procedures.handlers:
        raise Refusal(f"A winner has no move to make in {system.title}. Leave that option out.")
    if wishes.keys() & {"overwatch", "within"} and not system.has_overwatch(ruling.game):
        raise Refusal("Overwatch is for Combat HQ on a map, and a whole battle of Legions Imperialis. Leave it out.")
    if "within" in wishes and not ruling.game.map:
        raise Refusal("With no map I can't tell how near an enemy comes. Leave within out.")
    if "within" in wishes and wishes.get("overwatch") == "hold":
        raise Refusal("A unit that holds its fire does so at any range. Leave within out, or give overwatch:fire.")
    if not 0 <= wishes.get("withdraw_below", 0) <= limits.STANDS:
        raise Refusal(f"withdraw_below takes a number of stands up to {limits.STANDS:,}, or 0 for no threshold.")


def _with_range(ruling: AnyRuling, wishes: dict[str, Any]) -> dict[str, Any]:
    """A range alone means to fire within it, and an overwatch order with none is for any range."""
    if "within" not in wishes:
        return {**wishes, "within": None} if "overwatch" in wishes else wishes
    typed = str(wishes["within"])
    try:
        within = lengths.read_length(normalise(typed), lengths.SIZE[ruling.system.table_rules.measure])
    except ValueError as expected:
        raise Refusal(f"within can't be {quoted(typed)}. It takes {expected}.") from None
    return {"overwatch": "fire", **wishes, "within": within}


def _subject(ruling: AnyRuling, unit: str | None, side: Ref | None) -> StandingOrder:
    if unit is not None:
        found = ruling.own(unit)
        return StandingOrder(found.side, found.id)
    number = side_to_join(ruling, side)
    ruling.require_side([number], "that army")
    return StandingOrder(number)


def _give(transaction: Transaction, subject: StandingOrder, wishes: dict[str, Any], clear: bool) -> None:
    """One order for a unit or a side: the latest, whichever of its players gave it."""
    author, order = transaction.context.actor.id, subject
    for user, own in transaction.here.orders.items():
        standing = (each for each in own if isinstance(each, StandingOrder))
        same = [each for each in standing if (each.side, each.unit) == (subject.side, subject.unit)]
        if same:
            order = same[0] if user == author and not clear else order
            transaction.keep_orders(user, tuple(each for each in own if each not in same))
    if "when_beaten" in wishes:
        order = replace(order, withdraw_below=None)
    order = replace(order, **wishes)
    if order.withdraw_below and order.when_beaten == "withdraw":
        order = replace(order, when_beaten=None)  # "Withdraw, below 3 stands" does not mean above 3 as well.
    if (order := replace(order, withdraw_below=order.withdraw_below or None)) != subject:
        transaction.keep_orders(author, (*transaction.here.orders.get(author, ()), order))
