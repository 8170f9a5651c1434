"""The faces that a channel or a player has rolled, against chance."""

from dataclasses import replace

from bot.cards.base.card import Card
from bot.game.people import Player
from bot.service.core.context import Context
from bot.workers import dice as jobs
from bot.workers.pool import in_a_worker
from storage import history

_ROLLS, _BYTES = 10_000, 4 * 2**20


async def luck(context: Context, player: Player | None) -> Card:
    rolls, size, scope = list[tuple[str, str]](), 0, "From this channel's rolls."
    async with context.umpire.workers.turn(context.actor.id):
        async for record, owners in history.latest_rolls(context.store, context.channel):
            if len(rolls) == _ROLLS or size > _BYTES:
                scope = f"From this channel's last {len(rolls):,} rolls."
                break
            rolls.append((record, owners))
            size += len(record)
        card = await in_a_worker(jobs.luck, rolls, player)
    return replace(card, footer=f"{card.footer} {scope}".strip())
