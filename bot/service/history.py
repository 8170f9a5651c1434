"""Catching up: a game's log, and what waits for a player anywhere."""

from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.catching_up import LOG_LINES, Located, Logged, log_card, waiting_card
from bot.cards.ids import route
from bot.errors import Refusal
from bot.game.decisions import Decision
from bot.game.state import AnyGame
from bot.service import exports, reminders, states
from bot.service.background import off_loop
from bot.service.visit import Visit
from storage import queries, tables
from storage.changes import Change

_THE_END = (2**31 - 1, 0)


async def log(visit: Visit, since_me: bool = False, game_id: int | None = None) -> Card:
    if not since_me:
        return await log_page(visit, game_id, _THE_END, backwards=True)
    mine = await queries.last_step_of(visit.store, (await visit.playing(or_over=True)).id, visit.actor.id)
    return await log_page(visit, None, (mine, 0), backwards=False, heading="since you last acted")


async def log_page(
    visit: Visit, game_id: int | None, start: queries.Position, *, backwards: bool, heading: str = "log"
) -> Card:
    game_id, game = await _game_here(visit, game_id)
    found = await queries.log(visit.store, game_id, start, LOG_LINES + 1, backwards=backwards)
    more, page = len(found) > LOG_LINES, found[-LOG_LINES:] if backwards else found[:LOG_LINES]
    undone = await queries.undone(visit.store, game_id, [line.seq for line in page])
    lines = [Logged(*line, undone=not line.number and line.seq in undone) for line in page]
    older, newer = (more, start != _THE_END) if backwards else (start[0] > 0, more)
    where = Located(game, visit.server, visit.channel, None)
    return log_card(game_id, where, lines, heading=heading, older=older, newer=newer)


async def _game_here(visit: Visit, game_id: int | None) -> tuple[int, AnyGame]:
    """A report's Log button outlives its game."""
    if game_id is not None and game_id != (await visit.room()).game_id:
        stored = await queries.snapshot(visit.store, game_id)
        if stored and stored.channel == visit.channel:
            return game_id, states.unpack(stored.system, stored.state)
    found = await visit.playing(game_id, or_over=True)
    return found.id, found.game


async def waiting(visit: Visit, page: int = 0) -> Card:
    stored = await queries.games_of(visit.store, visit.actor.id)

    def draw() -> Card:
        games: list[tuple[Located, list[Decision]]] = []
        stranded: dict[int, str] = {}
        for each in stored:
            game = states.unpack(each.system, each.state)
            if each.stranded:
                stranded[each.id] = game.name
            elif mine := [d for user, d in reminders.waited_for(game, game.decisions) if user == visit.actor.id]:
                games.append((Located(game, each.server, each.channel, each.message), mine))
        return waiting_card(sorted(games, key=lambda found: min(d.opened for d in found[1])), stranded, page)

    return await off_loop(draw)


async def rescue(visit: Visit, game_id: int) -> Card:
    """The export of a game whose channel has been deleted, for one of its players."""
    stored = await queries.snapshot(visit.store, game_id)
    if not stored or not await visit.store.get(tables.Seat, game_id, visit.actor.id):
        raise Refusal("That game is no longer on your list. /waiting shows those that are.")
    card = await exports.export(replace(visit, channel=stored.channel, server=stored.server))
    return replace(card, private=True, buttons=(Button("Take it off my list", route("forget", game_id)),))


async def forget(visit: Visit, game_id: int) -> Card:
    change = Change()
    change.delete(tables.Seat, game=game_id, member=visit.actor.id)
    await visit.store.commit(change)
    return await waiting(visit)
