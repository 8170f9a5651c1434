"""The end of a game: the battle report, the export and the revealed seed. Large files follow the card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.archive.format import SeedRecord
from bot.cards.base.card import Card, Section
from bot.cards.dice.proof import reveal_text
from bot.cards.games.report import report_card
from bot.cards.games.runs import Told
from bot.dice.stream import commitment
from bot.service.channels.playing import playing
from bot.service.core.transaction import Transaction
from bot.service.files import exports, parts, reveals, sources
from bot.service.games import replays, rosters
from storage import tables


async def close(transaction: Transaction, card: Card, told: Sequence[Told]) -> Card:
    context, here = transaction.context, transaction.here
    (game_id, _, game), seed = playing(here, or_over=True), sources.in_use(here)
    scene = told[-1].story.scene
    last = sources.LastSteps(scene.before, [(step.entry, step.roll) for step in told])
    if written := await parts.at_once(await sources.of_game(context.store, here, game_id, game, last)):
        card = report_card(scene, game_id, written.highlights, card)
        card = replace(card, files=(written.file, *card.files))
    else:
        card = report_card(scene, game_id, None, card)
        transaction.following.append(exports.of_finished(context, game_id, owed=True))
    if await _began_before_the_game(transaction, seed):
        card = await reveals.with_its_rolls(transaction, card, seed, last.rolls)
    await rosters.enter_the_battle(transaction)
    transaction.change_seed()
    transaction.change.delete(tables.StandingOrder, game=game_id)
    transaction.update(orders={})
    proof = reveal_text(seed, commitment(transaction.here.seed))
    if transaction.following:
        proof += "\nThe files follow in a moment."
    if game.map:
        transaction.following.append(replays.after_the_report(context, game_id, game))
    return replace(card, sections=(*card.sections, Section("Dice", proof)))


async def _began_before_the_game(transaction: Transaction, seed: SeedRecord) -> bool:
    """Then the export lacks some of the seed's rolls."""
    first = await transaction.context.store.get(tables.Roll, transaction.here.id, seed.first or 0)
    return first is not None and first.game != transaction.here.game_id
