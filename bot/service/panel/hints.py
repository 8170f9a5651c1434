"""What the computer would do in a player's place."""

from collections.abc import Mapping

from bot.cards.base.card import Card
from bot.cards.games.computers import hint_line, orders_hint_card
from bot.errors import Refusal
from bot.game.handlers.setup import foregone
from bot.game.offers.turn import EndGameOffer
from bot.records import Record
from bot.service.core import drafts
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.games import sealed_orders
from bot.service.panel import pages
from bot.workers import computer as jobs


class HintedOrders(Record):
    turn: int
    orders: Mapping[int, str]
    """By unit."""


async def hint(context: Context, game_id: int, side: int) -> Card | Showing:
    found = await context.playing(game_id)
    found.ruling(context.actor).require_side([side], "that hint")
    if not found.game.faces_the_computer(side):
        raise Refusal("Hints are only for a game against the computer. /odds gives the chances in any game.")
    if foregone(found.system, found.game):
        ending = pages.Draft(game_id, side, EndGameOffer.name)
        return await pages.show(context, ending, "Hint: only one side has units left, so the game can end.")
    advice = await context.work_out(jobs.advise, found.game, side, "hard", context.actor)
    if advice is None:
        return await pages.home(context, game_id, side, "Hint: there is nothing worth doing just now.")
    if advice.sealed:
        draft = await drafts.keep(context, HintedOrders(found.game.turn, advice.sealed))
        return orders_hint_card(game_id, found.game, side, advice.sealed, draft)
    return await pages.show(context, pages.Draft(game_id, side, advice.offer, advice.answers), hint_line(advice))


async def give_orders(context: Context, game_id: int, side: int, draft: int) -> Card:
    hinted = await drafts.fetch(context, draft, HintedOrders)
    return await sealed_orders.fill_in(context, game_id, hinted.turn, side, hinted.orders)
