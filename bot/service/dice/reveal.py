"""Revealing a channel's seed, so that anyone can check its dice."""

from bot.cards.dice.proof import reveal_card
from bot.dice.stream import commitment
from bot.errors import Refusal
from bot.service.background import off_loop
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import exports


async def reveal(context: Context) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        here = transaction.here
        if here.game and here.in_play and not here.game.seats.takes_part(context.actor):
            raise Refusal("During a game only its players and its umpire may reveal the seed. Ask one of them.")
        archive = await exports.seed_archive(context.store, here)
        files = await off_loop(exports.attachment, "dice", archive)
        transaction.change_seed()
        return await transaction.publish(
            reveal_card(context.actor.name, archive.seeds[0], commitment(transaction.here.seed), files)
        )

    return await transact(context, work)
