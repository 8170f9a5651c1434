"""The buttons that guide a newcomer through an author's example, and out of it."""

from dataclasses import replace

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.base.notices import question
from bot.errors import Refusal
from bot.game.actions import End
from bot.game.decisions import STALE
from bot.game.offers.lessons import LessonOffer
from bot.game.offers.listing import suggested
from bot.game.referee import require_legal
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import journal, play, starts


async def take(context: Context, game_id: int, done: int, key: str) -> Showing:
    """`done` is the number of steps that the pressed card had behind it."""

    async def work(transaction: Transaction) -> Showing:
        _, system, game = playing(transaction.here, game_id)
        offer = next((offer for offer in suggested(system, game) if offer.key == key), None)
        if not game.lesson or game.lesson.done != done or not isinstance(offer, LessonOffer):
            raise Refusal(STALE)
        return await transaction.publish(await journal.apply(transaction, offer.action))

    return await transact(context, work)


async def ask_to_leave(context: Context, game_id: int) -> Card:
    if not (await context.here()).in_play:
        return await starts.chooser(context)
    _, system, game = await context.playing(game_id)
    require_legal(system, game, context.actor, End())
    button = Button("End the example", route("end-example", game_id), "danger")
    return question("Start your own game?", "A channel has one game at a time, so the example ends first.", button)


async def leave(context: Context, game_id: int) -> Showing:
    return replace(await play.act(context, End(), game_id), panel=await starts.chooser(context))
