"""A game as a file, and the rolls under a seed as a file. No seed is in either until it has been revealed."""

import gzip
import zlib
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.archive.format import Archive, Entry, RollRecord, checksum, exported_units, file_bytes, seed_records
from bot.archive.replay import undone_steps
from bot.cards.base.card import ATTACHMENT_BYTES, Card, File
from bot.cards.dice.proof import export_card
from bot.dice.stream import commitment
from bot.errors import Refusal
from bot.game.state import AnyGame
from bot.records import adapter
from bot.service.background import off_loop
from bot.service.channels import snapshots
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from storage import queries, tables
from storage.store import Store

R = TypeVar("R")
_GZIP_FROM = 2**20
_STEPS_A_QUERY = 10_000


async def export(context: Context) -> Card:
    async def work(transaction: Transaction) -> tuple[AnyGame, Archive]:
        return playing(transaction.here, or_over=True).game, await game_archive(context.store, transaction.here)

    game, archive = await transact(context, work)
    if not (files := await off_loop(attachment, "game", archive)):
        raise Refusal(
            f"The export is over Discord's limit of {ATTACHMENT_BYTES // 2**20} MiB. It is safe with the host."
        )
    return export_card(game, archive, files)


async def game_archive(
    store: Store, here: ChannelState, last: tuple[AnyGame, Entry, RollRecord | None] | None = None
) -> Archive:
    """`last` is a step that ends the game and is not yet committed, with the game before it. It reveals the seed."""
    game_id, system, game = playing(here, or_over=True)
    row = await store.get(tables.Game, game_id)
    inherited = adapter(Archive).validate_json(zlib.decompress(row.inherited)) if row and row.inherited else None
    journal = await off_loop(_parsed, Entry, await queries.entries(store, game_id))
    own = await off_loop(_parsed, RollRecord, await queries.game_rolls(store, game_id))
    known = await queries.revealed(store, here.id)
    alive = game
    if last:
        alive, journal, own = last[0], [*journal, last[1]], own + ([last[2]] if last[2] else [])
        known[commitment(here.seed)] = here.seed
    elif game.ending:
        alive = snapshots.unpack(system.key, await queries.state_at(store, game_id, game.seq - 1))
    current = [commitment(here.seed)] if last or not game.ending else []
    seeds = {seed.commitment: seed.seed for seed in inherited.seeds} if inherited else {}
    rolls = await off_loop(_filed, [*(inherited.rolls if inherited else ()), *own], undone_steps(tuple(journal)))
    seeds = _with_known(dict.fromkeys([*(roll.commitment for roll in rolls), *current]) | seeds, known)
    return Archive(
        seed_records(rolls, seeds),
        rolls,
        system=system.key,
        name=game.name,
        turn=game.turn,
        units=exported_units(system, game),
        journal=tuple(journal),
        state=system.codec.dump_python(alive, mode="json"),
    )


async def seed_archive(store: Store, here: ChannelState, unsaved: RollRecord | None = None) -> Archive:
    """The seed itself, with its rolls: only for a transaction that then changes the seed."""
    stored = await off_loop(_parsed, RollRecord, await queries.rolls_from(store, here.id, here.first_roll))
    # A game's end changes the seed, so every step under this one is of the channel's latest game.
    steps, undone = [roll.step for roll in stored if roll.step], set[int | None]()
    for at in range(0, len(steps), _STEPS_A_QUERY):
        undone.update(await queries.undone(store, here.game_id or 0, steps[at : at + _STEPS_A_QUERY]))
    rolls = await off_loop(_filed, [*stored, *([unsaved] if unsaved else [])], undone)
    return Archive(seed_records(rolls, {commitment(here.seed): here.seed.hex()}), rolls)


def attachment(name: str, archive: Archive) -> tuple[File, ...]:
    """None, if Discord would not take it."""
    data = file_bytes(archive)
    file = File(f"{name}.json", data) if len(data) < _GZIP_FROM else File(f"{name}.json.gz", gzip.compress(data))
    return (file,) if len(file.data) <= ATTACHMENT_BYTES else ()


def _parsed(kind: type[R], rows: Sequence[str]) -> list[R]:
    return [adapter(kind).validate_json(row) for row in rows]


def _filed(rolls: Sequence[RollRecord], undone: Container[int | None]) -> tuple[RollRecord, ...]:
    return tuple(replace(roll, undone=roll.step in undone, checksum=checksum(roll)) for roll in rolls)


def _with_known(seeds: Mapping[str, str | None], known: Mapping[str, bytes]) -> dict[str, str | None]:
    return {key: known[key].hex() if key in known else seed for key, seed in seeds.items()}
