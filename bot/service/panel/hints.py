"""What the computer would do in a player's place."""

from bot.cards.base.card import Card
from bot.cards.games.computers import orders_hint_card
from bot.errors import Refusal
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.panel import pages
from bot.workers import computer as jobs


async def hint(context: Context, game_id: int, side: int) -> Card | Showing:
    found = await context.playing(game_id)
    found.ruling(context.actor).require_side([side], "that hint")
    if not found.game.faces_the_computer(side):
        raise Refusal("Hints are only for a game against the computer. /odds gives the chances in any game.")
    advice = await context.work_out(jobs.advise, found.game, side, "hard", context.actor)
    if advice is None:
        return await pages.home(context, game_id, side, "Hint: there is nothing worth doing just now.")
    if advice.sealed:
        return orders_hint_card(game_id, found.game, side, advice)
    return await pages.show(context, pages.Draft(game_id, side, advice.offer, advice.answers), f"Hint: {advice.why}")
