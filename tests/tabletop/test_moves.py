"""Wherever a move or a retreat is cut short, it ends at a legal place, and no further than it may go."""

import math
import random

from bot.tabletop import geometry, moves
from bot.tabletop.lengths import INCH
from tests.support.maps import disc, site

PIECES = (
    ("wood", "20,10 30,12 28,22 18,20"),
    ("building", "34,14 38,15 37,19 33,18"),
    ("water", "10,26 40,27 40,30 10,29"),
)


def crowds(seed, times):
    chance = random.Random(seed)
    for _ in range(times):
        stands = [(chance.uniform(12, 40), chance.uniform(8, 32), chance.choice((0.8, 1, 1.6))) for _ in range(25)]
        among, mover = site(*PIECES, friends=stands[1:13], enemies=stands[13:]), disc(*stands[0])
        if not among.obstacle_at(mover):
            yield among, mover, chance


def test_a_move_stops_at_a_legal_place_and_exactly_at_the_stand_off():
    stops = set()
    for among, mover, chance in crowds(1, 900):
        goal = disc(chance.uniform(12, 40), chance.uniform(8, 32)).centre
        route, allowance = (
            (mover.centre, geometry.middle([mover.centre, (goal[0], goal[1] + INCH)]), goal),
            chance.randint(2, 14) * INCH,
        )
        if among.allows(mover, route):
            trip = moves.travel(among, mover, route, allowance)
            end = mover.at(trip.path[-1])
            assert not among.obstacle_at(end)
            assert among.cost(trip.path) <= allowance + 3
            assert trip.stop != "distance" or abs(among.cost(trip.path) - allowance) <= 3
            assert trip.stop != "enemy" or min(geometry.gap(end, enemy) for enemy in among.enemies) == INCH
            stops.add(trip.stop)
    assert stops == {None, "distance", "friend", "enemy"}


def test_a_retreat_stops_at_a_legal_place():
    stops = set()
    for among, mover, chance in crowds(2, 500):
        distance = chance.randint(2, 30) * INCH
        trip = moves.retreat(among, mover, geometry.heading(chance.uniform(0, 360)), distance)
        assert not among.obstacle_at(mover.at(trip.path[-1]))
        assert among.allows(mover, trip.path)
        gone = math.dist(trip.path[0], trip.path[-1])
        assert gone <= distance + 2
        assert trip.stop or abs(gone - distance) <= 2
        stops.add(trip.stop)
    assert stops == {None, "edge", "closed", "friend", "enemy"}
