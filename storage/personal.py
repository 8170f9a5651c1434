"""Finding what is stored about one member. No query here reads more than a page of a large table."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, tuple_
from sqlmodel import col, func, or_, select

from storage.changes import Change
from storage.queries import Shards
from storage.store import Store
from storage.tables import (
    Army,
    Campaign,
    Card,
    Channel,
    Draft,
    Erasure,
    Game,
    InheritedRoll,
    League,
    Roll,
    Scenario,
    Seat,
    Seed,
    Step,
)

SEARCH = 0
"""In place of a channel, in the row of a request whose channels have yet to be listed."""
_CHANNELS, _ROWS, _STEPS = 20, 50, 10


async def next_erasure(store: Store, shards: Shards, skipped: Sequence[tuple[int, int]]) -> Erasure | None:
    """Channels come first and in a fixed order, so one that a crash left half done is next.

    They wait for the end of their own search, which would list them again if it were cut short.
    """
    key, search = (col(Erasure.request), col(Erasure.channel)), col(Erasure.channel) == SEARCH
    ready = search | col(Erasure.request).not_in(select(Erasure.request).where(search).correlate(None))
    query = select(Erasure).where(ready, shards.cover(Erasure.server), tuple_(*key).not_in(skipped))
    found: Erasure | None = await store.first(query.order_by(search, *key))
    return found


async def being_erased(store: Store, member: int) -> bool:
    return await store.first(select(Erasure.request).where(Erasure.member == member)) is not None


async def holdings(store: Store, member: int) -> tuple[int, int]:
    """A member's saved armies, and the games in progress that they have a part in."""
    armies = await store.first(select(func.count()).where(Army.member == member))
    return armies, await store.first(select(func.count()).where(Seat.member == member))


async def channels_naming(store: Store, member: int) -> AsyncIterator[Sequence[tuple[int, int]]]:
    """Ids and servers. A state names nobody whom no entry of its journal names."""
    in_a_game = select(Game.id).where(Game.channel == Channel.id, _names_in_a_step(member)).exists()
    in_a_roll = select(Roll.number).where(Roll.channel == Channel.id, _names_in_a_roll(member)).exists()
    query = select(Channel.id, Channel.server, or_(in_a_roll, in_a_game))
    async for page in _pages(store, query, _CHANNELS, Channel.id):
        yield [(channel, server) for channel, server, named in page if named]


async def games_naming(store: Store, channel: int, member: int) -> Sequence[int]:
    return await store.all(select(Game.id).where(Game.channel == channel, _names_in_a_step(member)))


def entries(store: Store, game: int) -> AsyncIterator[Sequence[tuple[int, str]]]:
    return _pages(store, select(Step.seq, Step.entry).where(Step.game == game), _STEPS, Step.seq)


def steps(store: Store, game: int) -> AsyncIterator[Sequence[Any]]:
    """The last first."""
    query = select(Step.seq, Step.member, Step.summary, Step.entry).where(Step.game == game)
    return _pages(store, query.add_columns(col(Step.state)), _STEPS, Step.seq)


def inherited_rolls(store: Store, game: int) -> AsyncIterator[Sequence[tuple[int, int, str]]]:
    query = select(InheritedRoll.seq, InheritedRoll.place, InheritedRoll.record).where(InheritedRoll.game == game)
    return _pages(store, query, _ROWS, InheritedRoll.seq, InheritedRoll.place)


def rolls_naming(store: Store, channel: int, member: int) -> AsyncIterator[Sequence[Any]]:
    columns = map(col, (Roll.record, Roll.owners, Roll.summary, Roll.typed))
    query = select(Roll.number, Roll.member).add_columns(*columns)
    return _pages(store, query.where(col(Roll.channel) == channel, _names_in_a_roll(member)), _ROWS, Roll.number)


async def others_have_rolled(store: Store, channel: int, member: int) -> bool:
    return await store.first(select(Roll.number).where(Roll.channel == channel, Roll.member != member)) is not None


def undelivered(store: Store, channel: int) -> AsyncIterator[Sequence[tuple[int, bytes]]]:
    query = select(Card.id, Card.payload).where(Card.channel == channel, col(Card.payload).is_not(None))
    return _pages(store, query, 1, Card.id)  # Each may hold 10 MiB of files.


def drafts_naming(store: Store, member: int) -> AsyncIterator[Sequence[tuple[int, int]]]:
    named = or_(Draft.member == member, col(Draft.payload).contains(str(member)))
    return _pages(store, select(Draft.id, Draft.server).where(named), _ROWS, Draft.id)


async def scenario_servers(store: Store, member: int) -> Sequence[int]:
    return await store.all(select(Scenario.server).where(Scenario.member == member).distinct())


async def army_servers(store: Store, member: int) -> Sequence[int]:
    return await store.all(select(Army.server).where(Army.member == member).distinct())


async def campaign_servers(store: Store, member: int) -> Sequence[int]:
    return await store.all(select(Campaign.server).where(Campaign.member == member).distinct())


async def leagues_naming(store: Store, member: int) -> Sequence[Campaign]:
    its_league = (col(League.server) == Campaign.server) & (col(League.campaign) == Campaign.key)
    return await store.all(select(Campaign).join(League, its_league).where(col(League.league).contains(str(member))))


async def deleting(store: Store, channel: int) -> AsyncIterator[Change]:
    """The changes, to be committed in turn, that delete a channel that has never had a game."""
    for table, name, key in ((Card, "id", Card.id), (Roll, "number", Roll.number)):
        query = select(key, table.channel).where(table.channel == channel)
        async for page in _pages(store, query, _ROWS, key):
            change = Change()
            for value, _ in page:
                change.delete(table, channel=channel, **{name: value})
            yield change
    change = Change()
    change.delete(Seed, channel=channel)
    change.delete(Channel, id=channel)
    yield change


def _names_in_a_step(member: int) -> ColumnElement[bool]:
    return select(Step.seq).where(Step.game == Game.id, col(Step.entry).contains(str(member))).exists()


def _names_in_a_roll(member: int) -> ColumnElement[bool]:
    return or_(Roll.member == member, col(Roll.owners).contains(str(member)), col(Roll.record).contains(str(member)))


async def _pages(store: Store, query: Any, size: int, *key: Any) -> AsyncIterator[Sequence[Any]]:
    """From the highest key down. The query's columns begin with the key."""
    query = query.order_by(*(column.desc() for column in key)).limit(size)
    page = await store.all(query)
    while page:
        yield page
        page = await store.all(query.where(tuple_(*key) < tuple(page[-1][: len(key)])))
