"""Carrying plans out, a step at a time, until something needs a person."""

import asyncio
from dataclasses import replace

from bot import limits
from bot.archive.replay import undone_steps
from bot.cards.games.runs import Told
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import REQUEST
from bot.game.handlers.requests import Agreed
from bot.game.people import Actor
from bot.game.planning import Planner
from bot.game.queued import Order, Stop
from bot.service.core.transaction import Transaction
from bot.service.games import kept_plans, steps

Stops = dict[int, Stop]
"""By author."""
_UNDONE = Stop("undone", "")
_REFUSED = Stop("refused", "The order before this one needed the other side's consent, and did not get it.")


def follow_a_hand(transaction: Transaction, action: Action, told: Told) -> Stops:
    """A person's step overtakes their plan. So does an undo, or the step that was undone would at once be followed."""
    stops, before = Stops(), told.outcome.before
    for planner in kept_plans.planners(transaction.here):
        plan, game = planner.plan, planner.game
        parts = replace(planner, game=before).parts(action)
        if acted := [part for part in parts if before.units[part.unit].side == plan.side]:
            plan = replace(planner.without_the_overtaken(acted), held=before.go == plan.side, stop=None)
        if undone_steps((told.entry,)) and planner.has_the_go and planner.next_order():
            plan, stops[planner.actor.id] = replace(plan, held=True, stop=None), _UNDONE
        if game.go == plan.side and not plan.held and _was_refused(planner, told):
            plan, stops[planner.actor.id] = replace(plan, held=True, stop=_REFUSED), _REFUSED
        kept_plans.keep(transaction, planner.actor, plan)
    return stops


async def run(transaction: Transaction, nonce: str = "", present: Actor | None = None) -> tuple[list[Told], Stops]:
    """`present` is the player who sets their own plan going. Its first step is theirs as much as one by hand."""
    told, stops = list[Told](), Stops()
    while len(told) < limits.STEPS_AT_ONCE and (due := _due(transaction)):
        planner, order = due
        try:
            step = planner.step_for(order)
            if not isinstance(step, Stop):
                actor = present if present and not told and present.id == planner.actor.id else planner.actor
                told.append(await steps.take(transaction, actor, step, nonce))
        except Refusal as reason:
            step = Stop("illegal", str(reason))
        if isinstance(step, Stop):
            stops[planner.actor.id] = step
            kept_plans.keep(transaction, planner.actor, replace(planner.plan, held=True, stop=step))
        elif step is order.action and transaction.here.in_play:
            rest = tuple(each for each in planner.plan.orders if each is not order)
            kept_plans.keep(transaction, planner.actor, replace(planner.plan, orders=rest))
        await asyncio.sleep(0)  # Other channels get their turn between steps.
    return told, stops


def _due(transaction: Transaction) -> tuple[Planner, Order] | None:
    for planner in kept_plans.planners(transaction.here):
        kept_plans.keep(transaction, planner.actor, planner.kept_up())
    free = (each for each in kept_plans.planners(transaction.here) if each.has_the_go and not each.plan.held)
    return next(((planner, order) for planner in free if (order := planner.next_order())), None)


def _was_refused(planner: Planner, told: Told) -> bool:
    """An order of its author's. A plan does not hang on any other request."""
    asked = (
        d
        for d in told.outcome.before.decisions
        if d.kind == REQUEST
        and d.proposal
        and d.proposal.by.id == planner.actor.id
        and planner.parts(d.proposal.action)
    )
    agreed = any(isinstance(event, Agreed) for event in told.outcome.events)
    return not agreed and any(not planner.game.decision(decision.id) for decision in asked)
