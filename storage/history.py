"""A game's steps and a channel's rolls, a page at a time, because they have no limit and one row can be large."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, func, select, tuple_
from sqlmodel import col

from storage.changes import Change
from storage.store import Store
from storage.tables import Game, InheritedRoll, Roll, Step

_ROWS, _CHARACTERS = 200, 2**18


def steps(store: Store, game: int, last: int) -> AsyncIterator[Sequence[Any]]:
    """Each one's entry and number."""
    return _paged(store, [Step.seq], [Step.entry, Step.seq], col(Step.game) == game, col(Step.seq) <= last)


async def game_rolls(store: Store, game: int, last: int) -> AsyncIterator[Sequence[Any]]:
    """Each one's record, and the step that it belongs to or follows. `last` is a roll's number."""
    old = InheritedRoll
    async for row in _paged(store, [old.seq, old.place], [old.record, old.seq], col(old.game) == game):
        yield row
    own = (col(Roll.game) == game, col(Roll.number) <= last)
    async for row in _paged(store, [Roll.seq, Roll.number], [Roll.record, Roll.seq], *own):
        yield row


def rolls_between(store: Store, channel: int, first: int, last: int) -> AsyncIterator[Sequence[Any]]:
    """Each one's record."""
    which = (col(Roll.channel) == channel, col(Roll.number).between(first, last))
    return _paged(store, [Roll.number], [Roll.record], *which)


def latest_rolls(store: Store, channel: int) -> AsyncIterator[Sequence[Any]]:
    """Each one's record and owners, newest first."""
    return _paged(store, [Roll.number], [Roll.record, Roll.owners], col(Roll.channel) == channel, backwards=True)


async def undone_steps(store: Store, game: int, last: int) -> frozenset[int]:
    undoings = select(col(Step.undoes)).where(col(Step.game) == game, col(Step.undoes).is_not(None))
    return frozenset(seq for (seq,) in await store.rows(undoings.where(col(Step.seq) <= last)))


async def steps_that_stand(store: Store, game: int, last: int) -> list[tuple[int, int]]:
    """The number and the size of each stored state, less those from an undone step up to its undoing."""
    which = (col(Step.game) == game, col(Step.seq) <= last, col(Step.state).is_not(None))
    query = select(col(Step.seq), col(Step.undoes), func.length(Step.state)).where(*which).order_by(col(Step.seq))
    found: list[tuple[int, int]] = []
    for seq, undoes, size in await store.rows(query):
        while undoes and found and found[-1][0] >= undoes:
            found.pop()
        found.append((seq, size))
    return found


async def undone_between(store: Store, channel: int, first: int, last: int) -> frozenset[int]:
    """The steps whose rolls were undone. A game's end changes the seed, so those under one seed are of one game."""
    its_undoing = (col(Step.game) == Roll.game) & (col(Step.undoes) == Roll.seq)
    which = (col(Roll.channel) == channel, col(Roll.number).between(first, last), col(Roll.summary).is_(None))
    return frozenset(seq for (seq,) in await store.rows(select(col(Roll.seq)).join(Step, its_undoing).where(*which)))


async def imports_under_way(store: Store, before: float) -> list[int]:
    """Those that began before a time, which the first digits of a Discord id give."""
    earliest = int(before * 1000 - 1_420_070_400_000) << 22
    return [
        game for (game,) in await store.rows(select(col(Game.id)).filter_by(channel=0).where(col(Game.id) < earliest))
    ]


def without_import(game: int) -> Change:
    change = Change()
    for part in (Step, InheritedRoll):
        change.delete_parts(part, Game, id=game, channel=0)
    change.delete(Game, id=game, channel=0)
    return change


async def _paged(
    store: Store, keys: list[Any], columns: list[Any], *which: ColumnElement[bool], backwards: bool = False
) -> AsyncIterator[Sequence[Any]]:
    """In the order of `keys`. The first of `columns` is the text that may be long."""
    key, order = tuple_(*keys), [each.desc() for each in keys] if backwards else keys
    rest = which
    while sizes := await store.rows(select(func.length(columns[0]), *keys).where(*rest).order_by(*order).limit(_ROWS)):
        taken = total = 0
        while taken < len(sizes) and total < _CHARACTERS:
            total, taken = total + sizes[taken][0], taken + 1
        for row in await store.rows(select(*columns).where(*rest).order_by(*order).limit(taken)):
            yield row
        if taken == len(sizes) < _ROWS:
            return
        last = tuple(sizes[taken - 1][1:])
        rest = (*which, key < last if backwards else key > last)
