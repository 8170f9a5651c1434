"""Carrying on an exported game. The file is checked as `umpire verify` checks it, and comes in whole or not at all."""

import zlib
from dataclasses import replace

from bot.archive.format import Archive, to_json
from bot.archive.reading import read_archive
from bot.archive.soundness import sound_game
from bot.archive.verify import verify
from bot.cards.card import Section
from bot.cards.proof import seed_text
from bot.errors import Refusal
from bot.game.play.sequels import Resume
from bot.game.state import AnyGame
from bot.game.words import quoted
from bot.rules import SYSTEMS
from bot.service import exports, journal, starts, states
from bot.service.background import off_loop
from bot.service.outlet import Showing
from bot.service.sitting import Sitting, sit
from bot.service.visit import Upload, Visit


async def import_game(visit: Visit, upload: Upload) -> Showing:
    archive, game = await off_loop(_checked, quoted(upload.name), await upload.read())
    inherited = await off_loop(lambda: zlib.compress(to_json(Archive(archive.seeds, archive.rolls)).encode()))
    entries = archive.journal
    resumed = replace(game, seq=len(entries))

    async def work(sitting: Sitting) -> Showing:
        starts.make_room(sitting, resumed, inherited)
        for entry in entries[:-1]:
            journal.add_step(sitting, entry, None, None)
        # Where the rules have changed since, a later export's replay starts again from this state.
        journal.add_step(sitting, entries[-1], states.pack(states.encode(resumed, {})[0]), None)
        reveal = await _new_seed(sitting)
        card = await starts.first_step(sitting, Resume())
        if game.seq < len(entries):
            card = replace(card, body=f"{card.body}\n\nThe game had ended. It goes on from just before its last step.")
        if reveal:
            files = await off_loop(exports.attachment, "dice", reveal)
            earlier = Section("This channel's earlier rolls", seed_text(reveal.seeds[0]))
            card = replace(card, sections=(*card.sections, earlier), files=(*card.files, *files))
        return await sitting.publish(card)

    return await sit(visit, work)


async def _new_seed(sitting: Sitting) -> Archive | None:
    """The old seed with its rolls, if it had any: this is the last chance to check them."""
    room = sitting.room
    reveal = await exports.seed_archive(sitting.visit.store, room) if room.last_roll >= room.first_roll else None
    if room.version:
        sitting.change_seed()
    return reveal


def _checked(name: str, data: bytes) -> tuple[Archive, AnyGame]:
    archive = read_archive(name, data)
    if archive.system is None or not archive.journal or not archive.state:
        raise Refusal(f"{name} holds dice but no whole game. Use the file that /game export attaches.")
    if archive.system not in SYSTEMS:
        raise Refusal(f"{name} is a game of {quoted(archive.system)}, which this Umpire does not know. Upgrade it.")
    if problems := verify(archive).problems:
        raise Refusal(f"{name} is damaged or has been edited. {problems[0]} Use the file as it was exported.")
    return archive, sound_game(name, SYSTEMS[archive.system], archive)
