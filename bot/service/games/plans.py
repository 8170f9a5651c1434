"""/plan, `later:true` and the plan's buttons. Every answer is private until an order is carried out."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.base.card import Card
from bot.cards.games.plans import plan_card, stamp
from bot.errors import Refusal
from bot.game import absence, planning
from bot.game.actions import Action, Done
from bot.game.handlers.absences import StillHere
from bot.game.offer import Offer
from bot.game.offers.listing import Prospects
from bot.game.planning import Planner
from bot.game.queued import Plan
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import Playing, playing
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import journal, kept_plans, plan_runs, steps

_CHANGED = "The plan has changed since you were shown it. Check it, and press again."


async def show(
    context: Context, game_id: int | None = None, side: int | None = None, turn: int = 0, news: str = ""
) -> Card:
    """`turn` is the one that its buttons add orders to. Unless given, it is the first that has room for one."""
    here = await context.here()
    planner = _own(here, context, game_id, side)
    with context.metered():
        now = planner.game.turn
        offers = {each: _offers(planner, each) for each in (now, now + 1) if not planner.why_not(each)}
        if turn not in offers:
            turn = next((each for each, found in offers.items() if found), now)
        return plan_card(playing(here).id, planner, turn, offers, news)


async def command(context: Context, side: str | None, clear: bool) -> Card:
    game_id, _, game = await context.playing()
    number = None if side is None else game.side(side)
    return await (empty(context, game_id, number) if clear else show(context, game_id, number))


async def queue(context: Context, action: Action, with_a_photo: bool = False) -> Card:
    """For this turn or, if the unit can no longer do that in this one, for the next."""
    game_id, system, game = await context.playing()
    if with_a_photo:
        raise Refusal("A plan can't hold a photo. Leave it out, and send it with /done or /activate at your go.")
    parts = system.foresight.parts(game, action)

    def add(planner: Planner) -> Plan:
        try:
            return planner.adding(action, planner.game.turn)
        except Refusal:
            if planner.why_not(planner.game.turn + 1):
                raise
        return planner.adding(action, planner.game.turn + 1)

    return await change(context, game_id, game.units[parts[0].unit].side if parts else None, add, "Added to your plan.")


async def pass_the_go(context: Context, game_id: int, side: int, turn: int) -> Card:
    return await change(context, game_id, side, lambda planner: planner.adding(Done(), turn), turn=turn)


async def take_out(context: Context, game_id: int, side: int, shown: str, place: int) -> Card:
    def less(planner: Planner) -> Plan:
        orders = planner.plan.orders
        return replace(planner.plan, orders=(*orders[:place], *orders[place + 1 :]), stop=None)

    if stamp(_own(await context.here(), context, game_id, side)) != shown:
        return await show(context, game_id, side, news=_CHANGED)
    return await change(context, game_id, side, less)


async def accept(context: Context, game_id: int, side: int, shown: str) -> Card:
    if stamp(_own(await context.here(), context, game_id, side)) != shown:
        return await show(context, game_id, side, news=_CHANGED)
    return await change(context, game_id, side, Planner.accepting)


async def empty(context: Context, game_id: int, side: int | None) -> Card:
    return await change(context, game_id, side, lambda planner: Plan(planner.plan.side), "Your plan is cleared.")


async def change(
    context: Context, game_id: int, side: int | None, edit: Callable[[Planner], Plan], news: str = "", turn: int = 0
) -> Card:
    async def work(transaction: Transaction) -> int:
        planner = _own(transaction.here, context, game_id, side)
        with context.metered():
            plan = edit(planner)
        await store(transaction, replace(plan, held=plan.held or planner.has_the_go))
        if transaction.change.writes:
            await transaction.commit()
        return plan.side

    return await show(context, game_id, await transact(context, work), turn, news)


async def store(transaction: Transaction, plan: Plan) -> None:
    """Planning is a sign of life. The log says so only if a silence was counting against the player."""
    actor = transaction.context.actor
    silence = absence.silence_of(playing(transaction.here).game, actor.id)
    if silence and (silence.missed or transaction.context.at - silence.since > absence.NOTICE):
        await steps.take(transaction, actor, StillHere())
    kept_plans.keep(transaction, actor, plan)


async def carry_out(context: Context, game_id: int, side: int) -> Card | Showing:
    async def work(transaction: Transaction) -> Showing | None:
        planner = _own(transaction.here, context, game_id, side)
        kept_plans.keep(transaction, context.actor, replace(planner.plan, held=False, stop=None))
        told, stops = await plan_runs.run(transaction, present=context.actor)
        if told:
            return await transaction.publish(await journal.account(transaction, told, stops))
        if transaction.change.writes:
            await transaction.commit()
        return None

    return await transact(context, work) or await show(context, game_id, side, news="Nothing could be carried out.")


def in_view(here: ChannelState, context: Context, game_id: int, side: int | None, turn: int, offer: str) -> Playing:
    """The game in which an offer's order for that turn would be given."""
    planner = _own(here, context, game_id, side)
    if reason := planner.why_not(turn):
        raise Refusal(reason if turn >= planner.game.turn else "That turn is over. /plan shows your plan as it stands.")
    return Playing(game_id, planner.system, planner.imagined(turn, shooting=offer == "fire"))


async def foreseen(context: Context, *, shooting: bool) -> Playing:
    """The game in which `later:true` would give an order."""
    here = await context.here()
    planner = _own(here, context, None, None)
    return playing(here)._replace(game=planner.imagined(planner.game.turn, shooting=shooting))


def _own(here: ChannelState, context: Context, game_id: int | None, side: int | None) -> Planner:
    found = playing(here, game_id)
    ruling = found.ruling(context.actor)
    ruling.require_part()
    if side is None:
        side = next(iter(Prospects(found.system, found.game, context.actor).sides), found.game.go)
    ruling.require_side([side], "that army")
    return kept_plans.planner(here, context.actor, side)


def _offers(planner: Planner, turn: int) -> list[Offer]:
    found: dict[str, Offer] = {}
    for shooting in (False, True):
        can = Prospects(planner.system, planner.imagined(turn, shooting=shooting), planner.actor)
        own = (each for each in planner.system.offers(can.game, planner.plan.side) if each.key in planning.OFFERS)
        found |= {offer.key: offer for offer in own if (offer.key == "fire") == shooting and can.is_open(offer)}
    return [found[key] for key in planning.OFFERS if key in found]
