"""Everything that the bot asks of its database, beyond a row by its key."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, literal, true, tuple_
from sqlmodel import col, func, or_, select

from storage.changes import Change
from storage.store import Store
from storage.tables import (
    Army,
    Backdrop,
    Campaign,
    Card,
    Channel,
    Draft,
    Game,
    InheritedRoll,
    League,
    Photo,
    Roll,
    Roster,
    Scenario,
    Seat,
    Seed,
    StandingOrder,
    Step,
)

Position = tuple[int, int]
"""A place in a game's log: a step, then 0 for the step itself or the number of a roll that came after it."""


class Shards(NamedTuple):
    """The servers that one process looks after."""

    total: int = 1
    own: tuple[int, ...] = (0,)

    def cover(self, server: int = Channel.server) -> ColumnElement[bool]:
        return true() if self.total == 1 else (col(server) // 2**22 % self.total).in_(self.own)


class Snapshot(NamedTuple):
    id: int
    server: int
    channel: int
    system: str
    board: int | None
    stranded: bool
    state: bytes
    at: float
    message: int | None
    """The message of its last card."""


class LogLine(NamedTuple):
    seq: int
    number: int
    at: float
    summary: str
    message: int | None


_LAST_STEP = (col(Step.game) == Game.id) & (
    col(Step.seq) == select(func.max(Step.seq)).where(Step.game == Game.id).correlate(Game).scalar_subquery()
)
_CHANNEL = (
    select(Channel)
    .add_columns(
        col(Game.system), col(Game.board), col(Step.state), col(StandingOrder.member), col(StandingOrder.orders)
    )
    .outerjoin(Game, col(Game.id) == Channel.game)
    .outerjoin(Step, _LAST_STEP)
    .outerjoin(StandingOrder, col(StandingOrder.game) == Game.id)
    .where(col(Channel.id) == bindparam("channel"))
    .order_by(col(StandingOrder.member))
)
# Every page of the panel asks for these two, so they are built once.
_ARMIES = (
    select(Army)
    .where(col(Army.server) == bindparam("server"), or_(col(Army.member) == bindparam("member"), Army.shared))
    .order_by(col(Army.member) != bindparam("member"), col(Army.key), col(Army.member))
)
_CAMPAIGNS = select(Campaign).where(col(Campaign.server) == bindparam("server")).order_by(col(Campaign.key))


async def channel_state(store: Store, channel: int) -> tuple[Any, dict[int, str]]:
    """The channel's row, if any, with its game's system, board and state; and the standing orders by member."""
    rows = await store.rows(_CHANNEL, channel=channel)
    return next(iter(rows), None), {row.member: row.orders for row in rows if row.member is not None}


async def snapshot(store: Store, game: int) -> Snapshot | None:
    return next(iter(await _snapshots(store, col(Game.id) == game)), None)


async def games_of(store: Store, member: int) -> list[Snapshot]:
    return await _snapshots(store, col(Game.id).in_(select(Seat.game).where(Seat.member == member)))


async def campaign_games(store: Store, server: int, key: str, only: int | None = None) -> list[Snapshot]:
    which = (col(Game.server) == server) & (col(Game.campaign) == key)
    return await _snapshots(store, which & (col(Game.id) == only) if only else which)


async def games_under(
    store: Store, server: int, parent: int, threads: Sequence[int], ended_since: float | None
) -> list[Snapshot]:
    """The latest game of each of a channel's threads. Of those that are over, only the ones that ended lately."""
    latest = select(Channel.id).where(Channel.id == Game.channel, Channel.game == Game.id).exists()
    in_play = select(Seat.game).where(Seat.game == Game.id).exists()
    recent = in_play if ended_since is None else in_play | (col(Step.at) > ended_since)
    under = (col(Game.parent) == parent) | col(Game.channel).in_(threads)
    return await _snapshots(store, (col(Game.server) == server) & under & ~col(Game.stranded) & latest & recent)


async def state_at(store: Store, game: int, seq: int) -> bytes | None:
    step = await store.get(Step, game, seq)
    return step.state if step else None


async def step_rolls(store: Store, game: int) -> Sequence[tuple[int, int]]:
    """The number and the card of each roll that a game's steps made."""
    return await store.all(select(Roll.number, Roll.card).where(Roll.game == game, col(Roll.summary).is_(None)))


async def games_together(store: Store, server: int, member: int, others: Sequence[int], most: int) -> Sequence[int]:
    """A server's latest games in which a member and any of the others both took a step."""
    took_part = (
        select(Step.seq).where(Step.game == Game.id, col(Step.card).is_not(None), col(Step.member).in_(who)).exists()
        for who in ([member], others)
    )
    return await store.all(
        select(Game.id).where(Game.server == server, *took_part).order_by(col(Game.id).desc()).limit(most)
    )


async def recently_typed(store: Store, member: int, most: int) -> list[str]:
    query = select(Roll.typed).where(Roll.member == member, col(Roll.typed).is_not(None))
    return list(await store.all(query.order_by(col(Roll.card).desc()).limit(most)))


async def revealed(store: Store, channel: int) -> dict[str, bytes]:
    return dict(await store.all(select(Seed.commitment, Seed.seed).where(Seed.channel == channel)))


async def log(store: Store, game: int, start: Position, most: int, *, backwards: bool) -> list[LogLine]:
    """Up to `most` lines on one side of `start`, oldest first."""
    lines: list[LogLine] = []
    tables: list[tuple[Any, Any]] = [(Step, literal(0)), (Roll, Roll.number)]
    for table, number in tables:
        place = tuple_(table.seq, number)
        order: list[Any] = [table.seq, number] if table is Roll else [table.seq]
        beyond = (table.seq <= start[0], place < start) if backwards else (table.seq >= start[0], place > start)
        query = (
            select(table.seq, number, table.at, table.summary)
            .add_columns(col(Card.message))
            .outerjoin(Card, Card.id == table.card)
            .where(table.game == game, table.summary.is_not(None), *beyond)
            .order_by(*(column.desc() if backwards else column for column in order))
        )
        lines += map(LogLine._make, await store.all(query.limit(most)))
    return sorted(sorted(lines, reverse=backwards)[:most])


async def last_step_of(store: Store, game: int, member: int) -> int:
    """A step that was carried out from their plan is news to them."""
    planned = col(Step.entry).contains('"by_plan":true', autoescape=True)
    query = select(Step.seq).where(Step.game == game, Step.member == member, ~planned)
    return await store.first(query.order_by(col(Step.seq).desc())) or 0


async def undone(store: Store, game: int, steps: Sequence[int]) -> Sequence[int | None]:
    return await store.all(select(Step.undoes).where(Step.game == game, col(Step.undoes).in_(steps)))


async def unshown(store: Store, game: int, steps: Sequence[int]) -> tuple[int, ...]:
    """Those whose card is still owed."""
    query = select(Step.seq).join(Card, col(Card.id) == Step.card).where(col(Card.payload).is_not(None))
    return tuple(await store.all(query.where(Step.game == game, col(Step.seq).in_(steps))))


async def entries_with(store: Store, game: int, steps: Sequence[int], words: Sequence[str]) -> Sequence[str]:
    """The journal entries of those steps that hold any of the words."""
    wanted = or_(*(col(Step.entry).contains(word, autoescape=True) for word in words))
    return await store.all(select(Step.entry).where(Step.game == game, col(Step.seq).in_(steps), wanted))


async def waking(store: Store, shards: Shards, most: int) -> Sequence[tuple[int, int, float]]:
    """The channels that are due soonest: each one's id, server and time."""
    query = select(Channel.id, Channel.server, Channel.wake).where(col(Channel.wake).is_not(None), shards.cover())
    return await store.all(query.order_by(col(Channel.wake)).limit(most))


async def channels_owed(store: Store, shards: Shards) -> Sequence[int]:
    owed = select(Card.channel).where(col(Card.payload).is_not(None))
    return await store.all(select(Channel.id).where(col(Channel.id).in_(owed), shards.cover()))


async def latest_cards(store: Store, shards: Shards, most: int) -> Sequence[tuple[int, int, float]]:
    """The channel, server and time of the newest cards that answered an interaction."""
    server = select(Channel.server).where(Channel.id == Card.channel, shards.cover()).scalar_subquery()
    query = select(Card.channel, server, Card.at).order_by(col(Card.id).desc()).limit(most * shards.total)
    return [row for row in await store.all(query) if row[1] is not None]


async def undelivered(store: Store, channel: int) -> Sequence[Card]:
    query = select(Card).where(Card.channel == channel, col(Card.payload).is_not(None))
    return await store.all(query.order_by(col(Card.at), col(Card.id)))


async def scenarios(store: Store, server: int) -> Sequence[tuple[str, str, str]]:
    return await store.all(select(Scenario.key, Scenario.name, Scenario.system).where(Scenario.server == server))


async def scenario_owners(store: Store, server: int) -> Sequence[int]:
    return await store.all(select(Scenario.member).where(Scenario.server == server))


async def armies(store: Store, server: int, member: int) -> Sequence[Army]:
    """A member's own, then those that others have shared."""
    return await store.all(_ARMIES, server=server, member=member)


async def campaigns(store: Store, server: int) -> Sequence[Campaign]:
    return await store.all(_CAMPAIGNS, server=server)


async def drafts_before(store: Store, time: float) -> Sequence[int]:
    return await store.all(select(Draft.id).where(Draft.at < time).limit(100))


async def seeds_in_use(store: Store, after: int, most: int) -> Sequence[tuple[int, bytes, int]]:
    """For the channels whose ids follow `after`: each one's id, seed and last roll."""
    query = select(Channel.id, Channel.seed, Channel.last_roll).where(Channel.id > after)
    return await store.all(query.order_by(col(Channel.id)).limit(most))


def erasure(server: int) -> Change:
    """The change that deletes all that is stored about a server."""
    change = Change()
    change.update(Channel, {"server": server}, wake=None)  # On PostgreSQL, this first waits for commands under way.
    for part in (Step, Seat, StandingOrder, Photo, Backdrop, InheritedRoll):
        change.delete_parts(part, Game, server=server)
    for record in (Roll, Seed, Card):
        change.delete_parts(record, Channel, server=server)
    for table in (Game, Channel, Army, Scenario, Campaign, League, Roster, Draft):
        change.delete(table, server=server)
    return change


async def _snapshots(store: Store, which: ColumnElement[bool]) -> list[Snapshot]:
    query = (
        select(Game.id, Game.server, Game.channel, Game.system)
        .add_columns(col(Game.board), col(Game.stranded), col(Step.state), col(Step.at), col(Card.message))
        .join(Step, _LAST_STEP)
        .outerjoin(Card, col(Card.id) == Step.card)
        .where(which)
    )
    return [Snapshot._make(row) for row in await store.all(query.order_by(col(Game.id)))]
