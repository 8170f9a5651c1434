"""Revealing a channel's seed, so that anyone can check its dice."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from bot.archive.format import RollRecord, SeedRecord
from bot.cards.base.card import Card
from bot.cards.dice.proof import as_a_part, dice_button, dice_card, reveal_card
from bot.dice.stream import commitment
from bot.errors import Refusal
from bot.records import adapter
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.files import parts, sources
from storage import tables


async def reveal(context: Context) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        here = transaction.here
        if here.game and here.in_play and not here.game.seats.takes_part(context.actor):
            raise Refusal("During a game only its players and its umpire may reveal the seed. Ask one of them.")
        seed = sources.in_use(here)
        transaction.change_seed()
        card = reveal_card(context.actor.name, seed, commitment(transaction.here.seed))
        return await transaction.publish(await with_its_rolls(transaction, card, seed))

    return await transact(context, work)


async def with_its_rolls(
    transaction: Transaction, card: Card, seed: SeedRecord, unsaved: Sequence[RollRecord] = ()
) -> Card:
    """The card that reveals a seed. Its rolls are attached if they are few, and otherwise follow."""
    context = transaction.context
    if written := await parts.at_once(await sources.of_seed(context.store, context.channel, seed, unsaved)):
        return replace(card, files=(*card.files, written.file))
    transaction.following.append(_cards(context, seed, owed=True))
    return replace(card, buttons=(*card.buttons, dice_button(seed)))


async def again(context: Context, first: int, last: int) -> Showing:
    row = await context.store.get(tables.Roll, context.channel, first)
    key = adapter(RollRecord).validate_json(row.record).commitment if row else ""
    if not (revealed := await context.store.get(tables.Seed, context.channel, key)):
        raise Refusal("Those rolls are no longer on record.")
    return await Showing.of(_cards(context, SeedRecord(key, revealed.seed.hex(), first, last)))


async def _cards(context: Context, seed: SeedRecord, *, owed: bool = False) -> AsyncIterator[Card]:
    source = await sources.of_seed(context.store, context.channel, seed)
    async for written, part, _ in parts.pieces(context, source, owed=owed):
        yield as_a_part(dice_card(seed, written.file), part)
