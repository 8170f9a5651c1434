"""What waits for a player, in all their games."""

from dataclasses import replace

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.games.catching_up import Located, waiting_card
from bot.errors import Refusal
from bot.game.decisions import Decision
from bot.service.background import off_loop
from bot.service.channels import snapshots
from bot.service.core.context import Context
from bot.service.games import exports
from bot.service.timers import reminders
from storage import queries, tables
from storage.changes import Change


async def waiting(context: Context, page: int = 0) -> Card:
    stored = await queries.games_of(context.store, context.actor.id)

    def draw() -> Card:
        games: list[tuple[Located, list[Decision]]] = []
        stranded: dict[int, str] = {}
        for each in stored:
            game = snapshots.unpack(each.system, each.state)
            if each.stranded:
                stranded[each.id] = game.name
            elif mine := [d for user, d in reminders.waited_for(game, game.decisions) if user == context.actor.id]:
                games.append((Located(game, each.server, each.channel, each.message), mine))
        return waiting_card(sorted(games, key=lambda found: min(d.opened for d in found[1])), stranded, page)

    return await off_loop(draw)


async def rescue(context: Context, game_id: int) -> Card:
    """The export of a game whose channel has been deleted, for one of its players."""
    stored = await queries.snapshot(context.store, game_id)
    if not stored or not await context.store.get(tables.Seat, game_id, context.actor.id):
        raise Refusal("That game is no longer on your list. /waiting shows those that are.")
    card = await exports.export(replace(context, channel=stored.channel, server=stored.server))
    return replace(card, private=True, buttons=(Button("Take it off my list", route("forget", game_id)),))


async def forget(context: Context, game_id: int) -> Card:
    change = Change()
    change.delete(tables.Seat, game=game_id, member=context.actor.id)
    await context.store.commit(change)
    return await waiting(context)
