"""What goes into a file, read from the database. No seed is in it until it has been revealed.

Steps and rolls are only ever added to, so a source that ends at a given step and roll needs no lock.
"""

import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

from bot.archive.format import Archive, Entry, RollRecord, SeedRecord, to_json
from bot.dice.stream import commitment
from bot.game.state import AnyGame
from bot.records import adapter
from bot.service.channels import snapshots
from bot.service.channels.cache import ChannelState
from bot.workers.exports import Subject
from storage import history, queries, tables
from storage.store import Store

Row = tuple[str | None, str | None]
"""A step and a roll, either of which may be lacking. A step's own roll is beside it."""


class Source(NamedTuple):
    subject: Subject
    rows: Callable[[], AsyncIterator[Row]]


class LastSteps(NamedTuple):
    """The steps of the transaction that ends a game and reveals its seed, before it is committed."""

    before: AnyGame
    """Before the very last."""
    steps: Sequence[tuple[Entry, RollRecord | None]]

    @property
    def rolls(self) -> list[RollRecord]:
        return [roll for _, roll in self.steps if roll]


async def of_game(
    store: Store, here: ChannelState, game_id: int, game: AnyGame, last: LastSteps | None = None
) -> Source:
    row = await store.get(tables.Game, game_id)
    inherited = adapter(Archive).validate_json(zlib.decompress(row.inherited)).seeds if row and row.inherited else ()
    known = {seed.commitment: seed.seed for seed in inherited}
    listed = (*known, commitment(here.seed)) if last or not game.ending else tuple(known)
    known |= {key: seed.hex() for key, seed in (await queries.revealed(store, here.id)).items()}
    alive, seq, number = game, game.seq, here.last_roll
    if last:
        known[commitment(here.seed)] = here.seed.hex()
        alive, seq, number = last.before, seq - len(last.steps), number - len(last.rolls)
    elif game.ending:
        alive = snapshots.unpack(game.system, await queries.state_at(store, game_id, game.seq - 1))

    async def rows() -> AsyncIterator[Row]:
        async for each in _in_order_of_play(store, game_id, seq, number):
            yield each
        for entry, roll in last.steps if last else ():
            yield to_json(entry), to_json(roll) if roll else None

    return Source(Subject(known, listed, await history.undone_steps(store, game_id, seq), game, alive), rows)


def in_use(here: ChannelState) -> SeedRecord:
    """Only for a transaction that then changes the seed."""
    span = (here.first_roll, here.last_roll) if here.last_roll >= here.first_roll else (None, None)
    return SeedRecord(commitment(here.seed), here.seed.hex(), *span)


async def of_seed(store: Store, channel: int, seed: SeedRecord, unsaved: Sequence[RollRecord] = ()) -> Source:
    first, last = seed.first or 1, (seed.last or 0) - len(unsaved)

    async def rows() -> AsyncIterator[Row]:
        async for (record,) in history.rolls_between(store, channel, first, last):
            yield None, record
        for roll in unsaved:
            yield None, to_json(roll)

    undone = await history.undone_between(store, channel, first, last)
    return Source(Subject({seed.commitment: seed.seed}, (seed.commitment,), undone), rows)


async def _in_order_of_play(store: Store, game: int, last_step: int, last_roll: int) -> AsyncIterator[Row]:
    rolls = history.game_rolls(store, game, last_roll)
    roll = await anext(rolls, None)
    async for entry, seq in history.steps(store, game, last_step):
        while roll and roll[1] < seq:
            yield None, roll[0]
            roll = await anext(rolls, None)
        if roll and roll[1] == seq:
            yield entry, roll[0]
            roll = await anext(rolls, None)
        else:
            yield entry, None
    while roll:
        yield None, roll[0]
        roll = await anext(rolls, None)
