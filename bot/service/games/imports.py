"""Carrying on an exported game. The file is checked as `umpire verify` checks it, and comes in whole or not at all."""

import zlib
from dataclasses import replace

from bot.archive.format import Archive, to_json
from bot.archive.reading import read_archive
from bot.archive.soundness import is_sound
from bot.archive.verify import verify
from bot.cards.base.card import Section
from bot.cards.dice.proof import seed_text
from bot.cards.wording.narration import Narration
from bot.errors import Refusal
from bot.game.handlers.sequels import Resume
from bot.game.referee import Outcome
from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from bot.service.background import off_loop
from bot.service.channels import snapshots
from bot.service.core.context import Context, Upload
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import dropped, exports, journal, starts
from bot.text.words import quoted


async def import_game(context: Context, upload: Upload) -> Showing:
    archive, game = await off_loop(_checked, quoted(upload.name), await upload.read())
    inherited = await off_loop(lambda: zlib.compress(to_json(Archive(archive.seeds, archive.rolls)).encode()))
    entries = archive.journal
    warnings = await dropped.left_behind(context, archive, game)
    resumed = replace(game, seq=len(entries))

    async def work(transaction: Transaction) -> Showing:
        starts.install_game(transaction, resumed, inherited)
        for entry in entries[:-1]:
            journal.add_step(transaction, entry, None, None)
        journal.add_step(transaction, entries[-1], snapshots.pack(resumed), None)
        reveal = await _new_seed(transaction)
        card = await journal.apply(transaction, Resume(warnings, game.seats.anonymous))
        if game.seq < len(entries):
            card = replace(card, body=f"{card.body}\n\nThe game had ended. It goes on from just before its last step.")
        if reveal:
            files = await off_loop(exports.attachment, "dice", reveal)
            earlier = Section("This channel's earlier rolls", seed_text(reveal.seeds[0]))
            card = replace(card, sections=(*card.sections, earlier), files=(*card.files, *files))
        return await transaction.publish(card)

    return await transact(context, work)


async def _new_seed(transaction: Transaction) -> Archive | None:
    """The old seed with its rolls, if it had any: this is the last chance to check them."""
    here = transaction.here
    reveal = await exports.seed_archive(transaction.context.store, here) if here.last_roll >= here.first_roll else None
    if here.version:
        transaction.change_seed()
    return reveal


def _checked(name: str, data: bytes) -> tuple[Archive, AnyGame]:
    """The file's wording is unproved, so the game and the titles of its steps come from playing it again."""
    archive = read_archive(name, data)
    if archive.system is None or not archive.journal or not archive.state:
        raise Refusal(f"{name} holds dice but no whole game. Use the file that /game export attaches.")
    if archive.system not in SYSTEMS:
        raise Refusal(f"{name} is a game of {quoted(archive.system)}, which this Umpire does not know. Upgrade it.")
    system, titles, latest = SYSTEMS[archive.system], list[str](), list[AnyGame]()

    def witness(outcome: Outcome) -> None:
        titles.append(Narration(system, outcome).title)
        latest[:] = [outcome.before if outcome.game.ending else outcome.game]

    if problems := verify(archive, witness).problems:
        raise Refusal(f"{name} is damaged or has been edited. {problems[0]} Use the file as it was exported.")
    if not is_sound(archive, latest[0]):
        raise Refusal(f"{name} is damaged: its state is not that of a game. Use the file as it was exported.")
    entries = tuple(replace(entry, summary=title) for entry, title in zip(archive.journal, titles, strict=True))
    return replace(archive, journal=entries), latest[0]
