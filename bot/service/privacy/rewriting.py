"""Taking one person out of one channel's records, a page at a time, for whoever holds the channel's lock.

It can stop after any page and be run again. A name is known only from the rolls and steps that still have it, so
whatever needs the names goes first, and the steps go last first: no step speaks of someone who came after it.
"""

import asyncio
import json
import time
import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.service.privacy.disguise import Disguise, Person, people_in, rolled_by
from storage import personal, tables
from storage.changes import Change
from storage.store import Store

_REST = 2
"""For each second of work."""


async def rewrite(store: Store, channel: int, disguise: Disguise) -> None:
    member = disguise.member
    if not disguise.server and not await personal.others_have_rolled(store, channel, member):
        async for change in personal.deleting(store, channel):
            await store.commit(change)
        return
    games = await personal.games_naming(store, channel, member)
    disguise = replace(disguise, people=frozenset(await _people(store, channel, games, member)))
    await _each_row(store, personal.undelivered(store, channel), partial(_card, disguise))
    for game in games:
        change = Change()
        for table in (tables.StandingOrder, tables.Seat):
            change.delete(table, game=game, member=member)
        await store.commit(change)
        await _each_row(store, personal.inherited_rolls(store, game), partial(_inherited_roll, disguise, game))
    await _each_row(store, personal.rolls_naming(store, channel, member), partial(_roll, disguise, channel))
    for game in games:
        await _each_row(store, personal.steps(store, game), partial(_step, disguise, game))


async def _each_row(store: Store, pages: AsyncIterator[Sequence[Any]], edit: Callable[[Change, Any], None]) -> None:
    """A commit for each page. A row costs about what a command does, and other channels' commands come between."""
    async for page in pages:
        change = Change()
        for row in page:
            began = time.perf_counter()
            edit(change, row)
            await asyncio.sleep(_REST * (time.perf_counter() - began))
        if change.writes:
            await store.commit(change)


async def _people(store: Store, channel: int, games: Sequence[int], member: int) -> set[Person]:
    people: set[Person] = set()
    for game in games:
        async for entries in personal.entries(store, game):
            people |= people_in(entry for _, entry in entries)
    async for rolls in personal.rolls_naming(store, channel, member):
        people |= {(roll.member, name) for roll in rolls for name in rolled_by(roll.record)}
    return people


def _card(disguise: Disguise, change: Change, row: Any) -> None:
    """Any file on a card may be an export."""
    (card,) = json.loads(row.payload)
    if card["files"] or _has_any(json.dumps(card, ensure_ascii=False), str(disguise.member), *disguise.names):
        change.update(tables.Card, {"id": row.id}, payload=None)


def _has_any(markdown: str, *words: str) -> bool:
    escapes = str.maketrans("", "", "\\\u200b")
    return any(word.translate(escapes) in markdown.translate(escapes) for word in words)


def _inherited_roll(disguise: Disguise, game: int, change: Change, roll: Any) -> None:
    if (record := disguise.roll(roll.record)) != roll.record:
        change.update(tables.InheritedRoll, {"game": game, "seq": roll.seq, "place": roll.place}, record=record)


def _roll(disguise: Disguise, channel: int, change: Change, roll: Any) -> None:
    own = roll.member == disguise.member
    change.update(
        tables.Roll,
        {"channel": channel, "number": roll.number},
        member=disguise.alias if own else roll.member,
        record=(disguise.roll if own else disguise.ids)(roll.record),
        owners=disguise.ids(roll.owners),
        summary=roll.summary and (disguise.summary if own else disguise.ids)(roll.summary),
        typed=roll.typed and disguise.ids(roll.typed),
    )


def _step(disguise: Disguise, game: int, change: Change, step: Any) -> None:
    state = step.state
    with suppress(zlib.error):  # A corrupt state must not keep the rest from being done.
        state = state and disguise.state(state)
    change.update(
        tables.Step,
        {"game": game, "seq": step.seq},
        member=disguise.alias if step.member == disguise.member else step.member,
        summary=disguise.summary(step.summary),
        entry=disguise.entry(step.entry),
        state=state,
    )
