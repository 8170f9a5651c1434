"""What waits for a player, in all their games."""

from dataclasses import replace

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.errors import Refusal
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.files import exports
from bot.workers import games as jobs
from storage import queries, tables
from storage.changes import Change

_FEW_BYTES = 8192
"""Games that are stored in less than this are opened sooner than a worker could be asked."""


async def waiting(context: Context, page: int = 0) -> Card:
    stored = list(map(jobs.Stored._make, await queries.games_of(context.store, context.actor.id)))
    if sum(len(each.state) for each in stored) < _FEW_BYTES:
        return jobs.waiting(context.actor.id, stored, page)
    return await context.work_out(jobs.waiting, context.actor.id, stored, page)


async def rescue(context: Context, game_id: int) -> Showing:
    """The export of a game whose channel has been deleted, for one of its players."""
    stored = await queries.snapshot(context.store, game_id)
    if not stored or not await context.store.get(tables.Seat, game_id, context.actor.id):
        raise Refusal("That game is no longer on your list. /waiting shows those that are.")
    showing = await exports.export(replace(context, channel=stored.channel, server=stored.server))
    forget_it = Button("Take it off my list", route("forget", game_id))
    return replace(showing, card=replace(showing.card, private=True, buttons=(forget_it,)))


async def forget(context: Context, game_id: int) -> Card:
    change = Change()
    change.delete(tables.Seat, game=game_id, member=context.actor.id)
    await context.store.commit(change)
    return await waiting(context)
