"""A game's log, a page at a time."""

from bot.archive.format import Entry
from bot.archive.replay import corrected_steps
from bot.cards.base.card import Card
from bot.cards.games.catching_up import LOG_LINES, Located, Logged, fits_a_page, log_card
from bot.cards.wording.log import TAGS, log_details
from bot.game.handlers.second_rulings import Corrected
from bot.game.state import AnyGame
from bot.records import adapter
from bot.service.channels import snapshots
from bot.service.core.context import Context
from storage import queries

_THE_END = (2**31 - 1, 0)
_SOON_AFTER = 100
"""Only requests, changes of seat and steps that were undone can come between a fight and its correction."""


async def log(context: Context, since_me: bool = False, game_id: int | None = None) -> Card:
    if not since_me:
        return await log_page(context, game_id, _THE_END, backwards=True)
    mine = await queries.last_step_of(context.store, (await context.playing(or_over=True)).id, context.actor.id)
    return await log_page(context, None, (mine, 0), backwards=False, heading="since you last acted")


async def log_page(
    context: Context, game_id: int | None, start: queries.Position, *, backwards: bool, heading: str = "log"
) -> Card:
    game_id, game = await _game_here(context, game_id)
    found = await queries.log(context.store, game_id, start, LOG_LINES + 1, backwards=backwards)
    more, page = len(found) > LOG_LINES, found[-LOG_LINES:] if backwards else found[:LOG_LINES]
    undone = await queries.undone(context.store, game_id, [line.seq for line in page])
    corrected = await _corrected(context, game_id, page[0].seq, page[-1].seq) if page else {}
    stored = await queries.entries_with(context.store, game_id, [line.seq for line in page if not line.number], TAGS)
    details = {entry.seq: log_details(game, entry) for entry in map(adapter(Entry).validate_json, stored)}
    lines = [
        Logged(*line, undone=False)
        if line.number
        else Logged(*line, line.seq in undone, corrected.get(line.seq), details.get(line.seq, ""))
        for line in page
    ]
    where = Located(game, context.server, context.channel, None)
    while not fits_a_page(where, lines):
        more, lines = True, lines[1:] if backwards else lines[:-1]
    older, newer = (more, start != _THE_END) if backwards else (start[0] > 0, more)
    return log_card(game_id, where, lines, heading=heading, older=older, newer=newer)


async def _corrected(context: Context, game_id: int, first: int, last: int) -> dict[int, int]:
    """For each of these steps that has been corrected, the step that did so and still stands."""
    found = await queries.entries_with(
        context.store, game_id, range(first, last + _SOON_AFTER + 1), [f'"{Corrected.tag}"']
    )
    entries = [adapter(Entry).validate_json(text) for text in found]
    undone = await queries.undone(context.store, game_id, [each.seq for each in entries]) if entries else ()
    return {seq: each.seq for each in entries if each.seq not in undone for seq in corrected_steps(each.events)}


async def _game_here(context: Context, game_id: int | None) -> tuple[int, AnyGame]:
    """A report's Log button outlives its game."""
    if game_id is not None and game_id != (await context.here()).game_id:
        stored = await queries.snapshot(context.store, game_id)
        if stored and stored.channel == context.channel:
            return game_id, snapshots.unpack(stored.system, stored.state)
    found = await context.playing(game_id, or_over=True)
    return found.id, found.game
