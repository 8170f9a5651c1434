"""Taking one person out of one channel's records, a page at a time, for whoever holds the channel's lock.

It can stop after any page and be run again. A name is known only from the rolls and steps that still have it, so
whatever needs the names goes first, and the steps go last first: no step speaks of someone who came after it.
"""

import asyncio
import json
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.service.background import off_loop
from bot.service.privacy.disguise import Disguise, Person, people_in, rolled_by
from storage import personal, tables
from storage.changes import Change
from storage.store import Store

_REST = 2
"""For each second of work."""
_PIECE = 2**13


async def rewrite(store: Store, channel: int, disguise: Disguise) -> None:
    member = disguise.member
    if not disguise.server and not await personal.others_have_rolled(store, channel, member):
        async for change in personal.deleting(store, channel):
            await store.commit(change)
        return
    games = await personal.games_naming(store, channel, member)
    disguise = replace(disguise, people=frozenset(await _people(store, channel, games, member)))
    await _drop_cards(store, channel, disguise)
    for game in games:
        await _rewrite_game(store, game, disguise)
    async for rolls in personal.rolls_naming(store, channel, member):
        await _commit_and_rest(store, partial(_rolls, channel, rolls, disguise))
    for game in games:
        async for steps in personal.steps(store, game):
            await _commit_and_rest(store, partial(_steps, game, steps, disguise))


async def _commit_and_rest(store: Store, work: Callable[[], Change]) -> None:
    """So that most commands in other channels find the processor and the database free."""
    began = time.perf_counter()
    await store.commit(await off_loop(work))
    await asyncio.sleep(_REST * (time.perf_counter() - began))


async def _people(store: Store, channel: int, games: Sequence[int], member: int) -> set[Person]:
    people: set[Person] = set()
    for game in games:
        async for entries in personal.entries(store, game):
            people |= await off_loop(people_in, [entry for _, entry in entries])
    async for rolls in personal.rolls_naming(store, channel, member):
        people |= await off_loop(_rollers, rolls)
    return people


def _rollers(rolls: Sequence[Any]) -> set[Person]:
    return {(roll.member, name) for roll in rolls for name in rolled_by(roll.record)}


async def _drop_cards(store: Store, channel: int, disguise: Disguise) -> None:
    async for ((card, payload),) in personal.undelivered(store, channel):
        if await off_loop(_may_name, payload, disguise):
            change = Change()
            change.update(tables.Card, {"id": card}, payload=None)
            await store.commit(change)


def _may_name(payload: bytes, disguise: Disguise) -> bool:
    """A card has names in Markdown's escapes, and any file on it may be an export."""
    (card,) = json.loads(payload)
    text = _unescaped(json.dumps(card, ensure_ascii=False))
    return bool(card["files"]) or any(_unescaped(word) in text for word in (str(disguise.member), *disguise.names))


def _unescaped(text: str) -> str:
    return text.replace("\\", "").replace("\u200b", "")


async def _rewrite_game(store: Store, game: int, disguise: Disguise) -> None:
    change, own = Change(), {"game": game, "member": disguise.member}
    change.delete(tables.StandingOrder, **own)
    change.delete(tables.Seat, **own)
    if (row := await store.get(tables.Game, game)) and row.inherited:
        change.update(tables.Game, {"id": game}, inherited=await off_loop(_inherited, row.inherited, disguise))
    await store.commit(change)


def _inherited(packed: bytes, disguise: Disguise) -> bytes:
    """A few rolls at a time, because unpacked they may be tens of megabytes."""
    reader, writer, unread, parts = zlib.decompressobj(), zlib.compressobj(), b"", []
    for at in range(0, len(packed), _PIECE):
        unread += reader.decompress(packed[at : at + _PIECE])
        cut = len(unread) if reader.eof else max(0, unread.rfind(b'{"number":'))
        parts.append(writer.compress(disguise.rolls(unread[:cut].decode()).encode()))
        unread = unread[cut:]
    return b"".join([*parts, writer.flush()])


def _rolls(channel: int, rolls: Sequence[Any], disguise: Disguise) -> Change:
    change = Change()
    for roll in rolls:
        own = roll.member == disguise.member
        change.update(
            tables.Roll,
            {"channel": channel, "number": roll.number},
            member=disguise.alias if own else roll.member,
            record=(disguise.rolls if own else disguise.ids)(roll.record),
            owners=disguise.ids(roll.owners),
            summary=roll.summary and (disguise.summary if own else disguise.ids)(roll.summary),
            typed=roll.typed and disguise.ids(roll.typed),
        )
    return change


def _steps(game: int, steps: Sequence[tuple[int, str, str, bytes | None]], disguise: Disguise) -> Change:
    change = Change()
    for seq, summary, entry, state in steps:
        with suppress(zlib.error):  # A corrupt state names nobody, and must not keep the rest from being done.
            state = state and disguise.state(state)
        key = {"game": game, "seq": seq}
        change.update(tables.Step, key, summary=disguise.summary(summary), entry=disguise.entry(entry), state=state)
    for seq, *_ in steps:
        change.update(tables.Step, {"game": game, "seq": seq, "member": disguise.member}, member=disguise.alias)
    return change
