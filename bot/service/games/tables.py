"""The games in a channel's threads."""

from dataclasses import replace

from bot.cards.base.card import Card
from bot.errors import Refusal
from bot.service.core.context import Context
from bot.workers import games as jobs
from storage import queries

_RESULT_SECONDS = 7 * 86400
"""How long a finished game stays on the card."""


async def find(context: Context, *, over_too: bool) -> list[jobs.Stored]:
    """In a thread, those beside it. Discord lists only open threads, and a game may not know its thread's channel."""
    parent = context.parent or context.channel
    threads = context.umpire.outlet.public_threads(parent)
    since = context.at - _RESULT_SECONDS if over_too else None
    return list(
        map(jobs.Stored._make, await queries.games_under(context.store, context.server, parent, threads, since))
    )


async def overview(context: Context, page: int = 0) -> Card | None:
    stored = await find(context, over_too=True)
    return await context.work_out(jobs.tables, stored, page) if stored else None


async def turn_to(context: Context, page: int) -> Card:
    if card := await overview(context, page):
        return replace(card, private=True)
    raise Refusal("No thread here has a game now. /game start thread:True begins one.")
