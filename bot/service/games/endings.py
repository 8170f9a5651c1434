"""The end of a game: the battle report, the export and the revealed seed, on one card."""

from dataclasses import replace

from bot.archive.format import Entry, RollRecord
from bot.cards.base.card import ATTACHMENT_BYTES, Card, File, Section
from bot.cards.dice.proof import reveal_text
from bot.cards.games.report import report_card
from bot.cards.wording.accounts import Scene
from bot.dice.stream import commitment
from bot.service.background import off_loop
from bot.service.channels.playing import playing
from bot.service.core.transaction import Transaction
from bot.service.games import exports
from storage import tables


async def close(transaction: Transaction, card: Card, scene: Scene, entry: Entry, roll: RollRecord | None) -> Card:
    store, game_id = transaction.context.store, playing(transaction.here, or_over=True).id
    archive = await exports.game_archive(store, transaction.here, (scene.before, entry, roll))
    reveal = await exports.seed_archive(store, transaction.here, roll)
    files = await off_loop(exports.attachment, "game", archive)
    if not files or reveal.seeds[0] not in archive.seeds:
        files += await off_loop(exports.attachment, "dice", reveal)
    card = await off_loop(report_card, scene, game_id, archive, card)
    transaction.change_seed()
    transaction.change.delete(tables.StandingOrder, game=game_id)
    transaction.update(orders={})
    proof = Section("Dice", reveal_text(reveal.seeds[0], commitment(transaction.here.seed)))
    return replace(card, sections=(*card.sections, proof), files=_that_fit((*files, *card.files)))


def _that_fit(files: tuple[File, ...]) -> tuple[File, ...]:
    """A card that Discord refuses could never be delivered. /game export still gives the game on its own."""
    return files if sum(len(file.data) for file in files) <= ATTACHMENT_BYTES else files[1:]
