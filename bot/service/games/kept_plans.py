"""Where plans are kept: with their author's standing orders, outside the game, so that no export or undo holds one."""

from bot.game.people import Actor
from bot.game.planning import Planner
from bot.game.queued import Plan
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import playing
from bot.service.core.transaction import Transaction


def planner(here: ChannelState, actor: Actor, side: int) -> Planner:
    _, system, game = playing(here)
    own = (each for each in here.orders.get(actor.id, ()) if isinstance(each, Plan) and each.side == side)
    return Planner(system, game, actor, next(own, Plan(side)))


def planners(here: ChannelState) -> list[Planner]:
    """One for every plan in force, acting in its author's name."""
    plans = [(user, each) for user, each in here.orders_in_force() if isinstance(each, Plan)]
    if not plans or not here.in_play:
        return []
    _, system, game = playing(here)
    people = (game.seats.umpire, *(player for side in game.seats.sides for player in side.players))
    names = {player.id: player.name for player in people}
    return [Planner(system, game, Actor(user, names[user], by_plan=True), plan) for user, plan in plans]


def keep(transaction: Transaction, author: Actor, plan: Plan) -> None:
    """One with no orders is not kept."""
    own = transaction.here.orders.get(author.id, ())
    others = tuple(each for each in own if not (isinstance(each, Plan) and each.side == plan.side))
    if (kept := (*others, plan) if plan.orders else others) != own:
        transaction.keep_orders(author.id, kept)
