"""Finding games that are over, and the rosters that they leave. Such a game has no seats."""

from collections.abc import Sequence

from sqlalchemy.orm import aliased
from sqlmodel import col, func, or_, select

from storage.store import Store
from storage.tables import Game, Roster, Seat, Step

_OVER = ~select(Seat.game).where(Seat.game == Game.id).exists() & (col(Game.channel) != 0)


async def of_member(store: Store, server: int, member: int) -> Sequence[tuple[int, str, float]]:
    """In the order that they ended: each one's id, the summary of its first step, and the time of its last.

    A rematch seats its players in its first step, and one of them may never take another.
    """
    step = aliased(Step)
    stepped = select(step.seq).where(step.game == Game.id, step.member == member).exists()
    ended = select(step.at).where(step.game == Game.id).order_by(col(step.seq).desc()).limit(1).scalar_subquery()
    query = (
        select(Game.id, Step.summary, ended)
        .join(Step, (col(Step.game) == Game.id) & (col(Step.seq) == 1))
        .where(Game.server == server, _OVER, or_(col(Step.entry).contains(str(member)), stepped))
    )
    return await store.all(query.order_by(ended, col(Game.id)))


async def before(store: Store, channel: int, game: int) -> int | None:
    """The channel's game before this one."""
    found: int | None = await store.first(select(func.max(Game.id)).where(Game.channel == channel, Game.id < game))
    return found


async def roster_holders(store: Store, server: int, campaign: str) -> Sequence[int]:
    query = select(Roster.member).where(Roster.server == server, Roster.campaign == campaign)
    return await store.all(query.order_by(col(Roster.member)))
