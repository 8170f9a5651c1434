"""The battle as an animation, from the states that its steps stored."""

from collections.abc import AsyncIterator
from contextlib import suppress

from bot.cards.base.card import Card
from bot.cards.games.maps import replay_card
from bot.errors import Refusal
from bot.game.field import NO_MAP
from bot.game.state import AnyGame
from bot.service.core.context import Context
from bot.workers import pictures as jobs
from bot.workers.pool import SHARE, Busy, in_a_worker
from storage import history, queries

_QUEUE = -1
"""All animations share one user's place in the workers' queue, so they take no player's."""
_MOST_STATES, _MOST_BYTES = 160, 4 * 2**20


async def replay(context: Context) -> Card:
    game_id, _, game = await context.playing(or_over=True)
    if not game.map:
        raise Refusal(NO_MAP)
    try:
        return await _animated(context, game_id, game)
    except Busy:
        raise Refusal(f"I am drawing {SHARE} other replays. Ask again in a minute.") from None


async def after_the_report(context: Context, game_id: int, game: AnyGame) -> AsyncIterator[Card]:
    """Nothing, for a battle in which nothing moved or while too many replays wait. /map replay still has it."""
    with suppress(Refusal):
        yield await _animated(context, game_id, game)


async def _animated(context: Context, game_id: int, game: AnyGame) -> Card:
    async with context.umpire.workers.turn(_QUEUE):
        steps = await history.steps_that_stand(context.store, game_id, game.seq)
        largest = max(size for _, size in steps)
        chosen = jobs.evenly(steps, max(2, min(_MOST_STATES, _MOST_BYTES // largest)))
        stored = [state for seq, _ in chosen if (state := await queries.state_at(context.store, game_id, seq))]
        file = await in_a_worker(jobs.replay, game.system, stored, await context.umpire.pictures.background(game_id))
    if file is None:
        since = "the game was imported" if game.imported else "the battle began"
        raise Refusal(f"There is nothing to replay, as nothing has moved since {since}. /map show has the table.")
    return replay_card(game, file)
