"""The way of one stand to the places that a player gave."""

import itertools
import math
from collections.abc import Sequence
from functools import partial

from bot.errors import Refusal
from bot.tabletop.lengths import MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Disc, Route
from bot.tabletop.moves import Site, travel
from bot.tabletop.places import Place
from bot.tabletop.planner.arrays import Array, packed
from bot.tabletop.planner.destinations import goals_at
from bot.tabletop.planner.routes import route_to, route_to_any

ROUNDING = 3
"""Micrometres by which a route, whose points are rounded, may seem to cost more than it does."""
_HARD_LEGS = 2


class Track:
    """A route, measured by its cost."""

    def __init__(self, site: Site, route: Route) -> None:
        stretches = [each for each in site.ground.stretches(site.going, route) if each.start != each.end]
        self.points = packed([route[0], *(each.end for each in stretches)])
        self.spent = np.cumsum([0, *(math.dist(each.start, each.end) * each.rate for each in stretches)])
        self.cost = float(self.spent[-1])

    def at(self, cost: Array) -> Array:
        return np.interp(cost, self.spent, self.points)

    def within(self, allowance: float) -> Array:
        """Its end, or a point that is safely short of costing too much."""
        return self.at(self.cost if self.cost <= allowance + ROUNDING else allowance - MM / 4)

    def left(self, point: complex) -> float:
        """What is left to spend from the part of it that is nearest to a point."""
        legs = np.append(np.diff(self.points), 1)
        shares = np.clip(((point - self.points) / legs).real, 0, 1)
        leg = abs(self.points + shares * legs - point).argmin()
        return self.cost - float(np.interp(leg + shares[leg], np.arange(len(legs)), self.spent))


def joined(legs: Sequence[Route]) -> Route:
    return (legs[0][0], *itertools.chain.from_iterable(leg[1:] for leg in legs))


def legs_by(site: Site, disc: Disc, places: Sequence[Place], allowance: float) -> list[Route]:
    """A route to each place from the one before. Only a few may be hard to find, which bounds the work."""
    legs, hard = [], 0
    for place in places:
        leg = _leg(site, disc, place, allowance, hasty=True) if len(places) > _HARD_LEGS else None
        if not leg and (hard := hard + 1) > _HARD_LEGS:
            raise Refusal("That way is too long and winding to work out. Give fewer waypoints, or nearer ones.")
        if not (leg := leg or _leg(site, disc, place, allowance, hasty=False)):
            barrier = site.ground.bars(site.going, (disc.centre, place.at))
            cause = barrier.name if barrier else "The enemy"
            raise Refusal(f"{cause} is in the way, and I found no way round. Choose another place.")
        legs.append(leg)
        disc, allowance = disc.at(leg[-1]), allowance - site.cost(leg)
    return legs


def _leg(site: Site, disc: Disc, place: Place, allowance: float, *, hasty: bool) -> Route | None:
    nearest = min((stand.centre for stand in place.stands), key=partial(math.dist, disc.centre), default=place.at)
    goal = site.ground.layout.table.nearest(disc.at(nearest))
    closed = site.closed_at(goal)
    if closed and not place.name:
        raise Refusal(f"That place is in {closed.name}, which is closed to this unit. Choose a place beside it.")
    if piece := place.piece or closed:
        lookouts, inside, beside = goals_at(site, disc, piece, allowance)
        route = route_to_any(site, disc, lookouts, hasty=hasty)
        if not route or site.cost(route) > allowance:
            route = route_to_any(site, disc, inside or beside, hasty=hasty)
    else:
        route = route_to(site, disc, goal, place.stands, hasty=hasty)
    return travel(site, disc, route, site.cost(route)).path if route and place.name else route
