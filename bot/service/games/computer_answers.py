"""A request to the computer takes no thought, so it is answered on the card that makes it."""

import logging

from bot.cards.games.runs import Told
from bot.computer import routine
from bot.computer.desk import Desk
from bot.game.decisions import REQUEST
from bot.service.channels.playing import playing
from bot.service.core.transaction import Transaction
from bot.service.games import plan_runs, steps
from storage.errors import StorageError

log = logging.getLogger(__name__)


async def give(transaction: Transaction, asking: Told, nonce: str) -> tuple[list[Told], plan_runs.Stops]:
    """To what a step has just asked. Whatever is left open here, the channel's timer takes up."""
    told, stops, asked = list[Told](), plan_runs.Stops(), asking.outcome.game
    for decision in asked.decisions:
        _, system, game = playing(transaction.here, or_over=True)
        fresh = decision.kind == REQUEST and decision.seq == asked.seq and decision.side in game.seats.computers
        if not fresh or game.ending or not game.decision(decision.id):
            continue
        actor = routine.actor_for(game, decision.side)
        try:
            if advice := routine.answer(Desk(system, game, decision.side, actor), decision):
                told.append(await steps.take(transaction, actor, advice.action, nonce, advice.why))
                stops |= plan_runs.follow_a_hand(transaction, advice.action, told[-1])
        except StorageError:
            raise
        except Exception:
            log.exception("the computer failed", extra={"channel": transaction.context.channel})
    return told, stops
