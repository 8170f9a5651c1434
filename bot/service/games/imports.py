"""Carrying on an exported game. It is checked and stored a part at a time, and comes into play whole or not at all."""

from contextlib import nullcontext
from dataclasses import replace

from bot.archive.reading import is_gzipped
from bot.cards.base.card import Card, Section
from bot.cards.base.notices import notice
from bot.cards.dice.proof import seed_text
from bot.errors import Refusal
from bot.game.handlers.sequels import Resume
from bot.service.channels import snapshots
from bot.service.core.context import Context, Upload
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.files import reveals, sources
from bot.service.games import dropped, journal, starts
from bot.text.words import quoted
from bot.workers import imports as jobs
from bot.workers.pool import in_a_worker
from storage import history, tables
from storage.changes import Change

_SMALL_BYTES = 2**20
_ABANDONED_AFTER = 86400


async def import_game(context: Context, upload: Upload) -> Card | Showing:
    umpire, key = context.umpire, (context.actor.id, context.channel)
    async with umpire.workers.turn(context.actor.id):
        starts.require_no_game(await context.here())
        game_id, so_far = umpire.half_imported.get(key, (context.id, None))
        checked = await _checked(context, upload, so_far)
        umpire.half_imported.pop(key, None)
        if checked.part is None or checked.part.number == 1:
            game_id = await _set_aside(context, checked.system)
        await _store(context, game_id, checked)
        if checked.part and not checked.whole:
            umpire.half_imported[key] = (game_id, checked.so_far)
            then = f"Give part {checked.part.number + 1} to /game import in this channel, within the hour."
            return notice(f"Part {checked.part.number} holds", then)
    try:
        assert checked.whole
        return await _resume(context, game_id, checked.whole)
    except Refusal:
        await context.store.commit(history.without_import(game_id))
        raise


async def _checked(context: Context, upload: Upload, so_far: bytes | None) -> jobs.Checked:
    name, data = quoted(upload.name), await upload.read()
    small = len(data) < _SMALL_BYTES and not is_gzipped(data)
    async with nullcontext() if small else context.umpire.workers.reading:
        return await in_a_worker(jobs.check, name, data, so_far)


async def _set_aside(context: Context, system: str) -> int:
    """A game that is in no channel yet, to hold the rows."""
    for abandoned in await history.imports_under_way(context.store, context.at - _ABANDONED_AFTER):
        await context.store.commit(history.without_import(abandoned))
    change = Change()
    where = {"server": context.server, "channel": 0, "campaign": None, "board": None, "stranded": False}
    change.insert(tables.Game, id=context.id, system=system, inherited=None, **where)
    await context.store.commit(change)
    return context.id


async def _store(context: Context, game_id: int, checked: jobs.Checked) -> None:
    """A page to a commit, so that other channels' commits come between."""
    for table, pages in ((tables.Step, checked.steps), (tables.InheritedRoll, checked.rolls)):
        for page in pages:
            change = Change()
            change.update(tables.Game, {"id": game_id}, guarded=True, channel=0)  # Unless it has been purged.
            for row in jobs.rows_of(page):
                change.insert(table, game=game_id, **row)
            await context.store.commit(change)


async def _resume(context: Context, game_id: int, whole: jobs.Whole) -> Showing:
    warnings = await dropped.left_behind(context, whole.claims, whole.game)
    resumed = replace(whole.game, seq=whole.steps)

    async def work(transaction: Transaction) -> Showing:
        change, seed = transaction.change, sources.in_use(transaction.here)
        starts.install_game(transaction, game_id, resumed)
        change.update(tables.Game, {"id": game_id}, guarded=True, channel=context.channel, inherited=whole.seeds)
        change.update(tables.Step, {"game": game_id, "seq": whole.steps}, state=snapshots.pack(resumed))
        if transaction.here.version:
            transaction.change_seed()
        card = await journal.apply(transaction, Resume(warnings))
        if whole.game.seq < whole.steps:
            card = replace(card, body=f"{card.body}\n\nThe game had ended. It goes on from just before its last step.")
        if seed.first:  # This is the last chance to check them.
            card = replace(card, sections=(*card.sections, Section("This channel's earlier rolls", seed_text(seed))))
            card = await reveals.with_its_rolls(transaction, card, seed)
        return await transaction.publish(card)

    return await transact(context, work)
