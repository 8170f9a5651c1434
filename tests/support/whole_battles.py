"""Whole battles against the referee, begun and ready to play."""

from bot.game import actions as a
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.maps import NewMap
from bot.game.standing_orders import SealedOrder
from bot.rules.detachments.whole_battle import AllSet
from tests.support.match import Match


def whole_battle(system, *units, places=None, setup=(), **settings):
    """With `places`, by name, it is on an empty map."""
    match = Match(system, *units).seat()
    match.do(a.Configure(whole_battle=True, **settings))
    if places:
        match.do(NewMap(terrain="none"))
        for name, at in places.items():
            match.do(PlaceUnit(name, at))
    for action in setup:
        match.do(action)
    for side in (0, 1):
        match.do(Ready(side) if places else AllSet(side))
    return match


def give(match, **orders):
    for name, order in orders.items():
        unit = match.unit(name)
        match.orders.append(SealedOrder(unit.side, unit.id, match.game.turn, order))


def begin_round(match, *dice, **orders):
    """Red takes the initiative. `dice` are for whatever then follows by itself."""
    give(match, **orders)
    match.do(a.Seal(0))
    match.do(a.Seal(1), [6, 1])
    return match.press("take", *dice)


def awaited(match):
    waiting = sorted((decision for decision in match.game.decisions if decision.waits), key=lambda each: each.side)
    return [(decision.kind, match.game.side_name(decision.side)) for decision in waiting]
