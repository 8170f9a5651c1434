"""Carrying on an exported game. The file is checked as `umpire verify` checks it, and comes in whole or not at all."""

import zlib
from dataclasses import replace

from bot.archive.format import Archive, to_json
from bot.archive.reading import read_archive
from bot.archive.replay import undone_steps
from bot.archive.soundness import sound_game
from bot.archive.verify import verify
from bot.errors import Refusal
from bot.game.play.sequels import Resume
from bot.game.state import AnyGame
from bot.game.words import quoted
from bot.rules import SYSTEMS
from bot.service import journal, starts
from bot.service.background import off_loop
from bot.service.outlet import Showing
from bot.service.sitting import Sitting, sit
from bot.service.visit import Upload, Visit


async def import_game(visit: Visit, upload: Upload) -> Showing:
    archive, game = await off_loop(_checked, quoted(upload.name), await upload.read())
    inherited = await off_loop(lambda: zlib.compress(to_json(Archive(archive.seeds, archive.rolls)).encode()))
    entries = archive.journal or ()

    async def work(sitting: Sitting) -> Showing:
        starts.make_room(sitting, replace(game, seq=len(entries)), inherited)
        for entry in entries:
            journal.add_step(sitting, entry, undoes=min(undone_steps((entry,)), default=None))
        if sitting.room.version:
            sitting.change_seed()
        return await starts.first_step(sitting, Resume())

    return await sit(visit, work)


def _checked(name: str, data: bytes) -> tuple[Archive, AnyGame]:
    archive = read_archive(name, data)
    if archive.system is None or not archive.journal or not archive.state:
        raise Refusal(f"{name} holds dice but no whole game. Use the file that /game export attaches.")
    if archive.system not in SYSTEMS:
        raise Refusal(f"{name} is a game of {quoted(archive.system)}, which this Umpire does not know. Upgrade it.")
    if problems := verify(archive).problems:
        raise Refusal(f"{name} is damaged or has been edited. {problems[0]} Use the file as it was exported.")
    return archive, sound_game(name, SYSTEMS[archive.system], archive)
