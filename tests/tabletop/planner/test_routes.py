import heapq
import math
import random

import numpy as np
import pytest
import shapely

from bot.tabletop.geometry import gap, touch
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.moves import travel
from bot.tabletop.planner import routes
from bot.tabletop.planner.arrays import packed
from bot.tabletop.planner.chart import chart_of
from bot.tabletop.planner.routes import route_to, route_to_contact
from tests.support.sites import BASE, block, free_stand, inches, line, seeded_site, site_of, stand

PITCH = INCH // 4
STEPS = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if math.gcd(x, y) == 1]
RIVER = block("River", "water", 0, 20, 72, 23)


def on_the_grid(rng, site):
    while site.obstacle_at(disc := stand(*(rng.randrange(side // PITCH) / 4 for side in site.ground.layout.table[2:]))):
        pass
    return disc


def brute_force(site, disc):
    """The cost of getting to each point of a fine grid, in 32 directions. It shares no code with the planner."""
    columns, rows = (side // PITCH + 1 for side in site.ground.layout.table[2:])
    fine = 4
    x, y = np.meshgrid(*(np.arange(count * fine) * PITCH / fine for count in (columns, rows)), indexing="ij")
    rate = 1.0 + shapely.intersects_xy(site.ground.slow(site.going), x, y)
    rate[shapely.intersects_xy(site.ground.closed(site.going).buffer(MM), x, y)] = np.inf
    rate[np.minimum.reduce([x, y, site.ground.layout.width - x, site.ground.layout.height - y]) < disc.size / 2] = (
        np.inf
    )
    for enemy in site.enemies:
        rate[np.hypot(x - enemy.x, y - enemy.y) < (enemy.size + disc.size) / 2] = np.inf
    legs = []
    for east, south in STEPS:
        shares = (np.arange(12) + 0.5) / 12 * fine
        rates = (np.roll(rate, (-round(east * s), -round(south * s)), (0, 1))[::fine, ::fine] for s in shares)
        legs.append((east * rows + south, (sum(rates) / 12 * PITCH * math.hypot(east, south)).ravel().tolist()))
    best, waiting = {}, [(0, disc.x // PITCH * rows + disc.y // PITCH)]
    while waiting:
        cost, cell = heapq.heappop(waiting)
        if cell not in best:
            best[cell] = cost
            for offset, costs in legs:
                if costs[cell] < math.inf and cell + offset not in best:
                    heapq.heappush(waiting, (cost + costs[cell], cell + offset))
    return {(cell // rows * PITCH, cell % rows * PITCH): cost for cell, cost in best.items()}


@pytest.mark.parametrize("seed", range(4))
def test_a_route_is_within_five_percent_of_the_cheapest_on_a_fine_grid(seed):
    site, rng = seeded_site(seed, pieces=10, enemies=18, friends=0, size=(22, 16), radius=4), random.Random(seed)
    disc = on_the_grid(rng, site)
    costs = brute_force(site, disc)
    goals = [goal for _ in range(40) if costs.get(goal := on_the_grid(rng, site).centre, 0) > 2 * INCH]
    assert len(goals) > 20
    for goal in goals:
        route = route_to(site, disc, goal)
        assert route[-1] == goal
        assert site.allows(disc, route)
        assert site.cost(route) <= 1.05 * costs[goal]


def test_the_chart_costs_a_leg_as_the_referee_does():
    site, rng = seeded_site(1), random.Random(1)
    starts = [free_stand(rng, site) for _ in range(200)]
    ends = [free_stand(rng, site, near=disc).centre for disc in starts]
    legs = [(disc, (disc.centre, end)) for disc, end in zip(starts, ends, strict=True)]
    ruled = [site.cost(leg) if site.allows(disc, leg) else math.inf for disc, leg in legs]
    assert chart_of(site).costs(packed(starts), packed(ends), BASE).tolist() == pytest.approx(ruled, abs=100)
    assert 20 < ruled.count(math.inf) < 180


def test_a_route_takes_the_bridge_and_without_one_there_is_none():
    bridged, disc = site_of(RIVER, line("Bridge", "road", (60, 18), (60, 25))), stand(10, 10)
    assert max(x for x, _ in route_to(bridged, disc, inches(10, 30))) == pytest.approx(59.25 * INCH, abs=MM)
    assert route_to(site_of(RIVER), disc, inches(10, 30)) is None


def test_a_route_follows_a_road_through_a_wood():
    site = site_of(block("Wood", "wood", 0, 10, 72, 30), line("Ride", "road", (13, 0), (13, 48)))
    assert site.cost(route_to(site, stand(10, 8), inches(10, 32))) < 26.1 * INCH


def test_a_route_slips_between_two_buildings_a_millimetre_apart():
    site = site_of(block("A", "building", 0, 20, 30, 23), block("B", "building", 30.04, 20, 72, 23))
    assert site.allows(stand(10, 10), route_to(site, stand(10, 10), inches(10, 30)))


def test_a_goal_on_an_enemy_is_approached_to_exactly_the_stand_off():
    site, disc = site_of(enemies=[enemy := stand(20, 20)]), stand(11, 13)
    trip = travel(site, disc, route_to(site, disc, enemy.centre), 20 * INCH)
    assert (gap(disc.at(trip.path[-1]), enemy), trip.stop) == (INCH, "enemy")


@pytest.mark.parametrize("seed", range(3))
def test_a_charge_ends_touching_its_target_and_no_other(seed):
    site, rng = seeded_site(seed), random.Random(seed)
    charges = [(free_stand(rng, site, near=target), target) for target in rng.sample(site.enemies, 12)]
    found = [(disc, target, route) for disc, target in charges if (route := route_to_contact(site, disc, target))]
    assert len(found) > 6
    for disc, target, route in found:
        assert site.allows(disc, route)
        assert not site.obstacle_at(disc.at(route[-1]), charging=True)
        assert [enemy for enemy in site.enemies if touch(disc.at(route[-1]), enemy)] == [target]


def test_a_charge_ends_beside_a_friend_that_has_the_nearest_place():
    target = stand(20, 20)
    friend = target.at((target.x, target.y - BASE))
    end = route_to_contact(site_of(friends=[friend], enemies=[target]), stand(20, 15), target)[-1]
    assert 0 <= gap(target.at(end), friend) < 10


def test_the_mesh_that_serves_a_crowded_table_finds_legal_routes_that_are_nearly_as_cheap(monkeypatch):
    site, rng = seeded_site(2), random.Random(2)
    trips = [(free_stand(rng, site), free_stand(rng, site).centre) for _ in range(4)]
    cheapest = [site.cost(route_to(site, *trip)) for trip in trips]
    monkeypatch.setattr(routes, "_EFFORT", 0)
    for (disc, goal), least in zip(trips, cheapest, strict=True):
        assert site.allows(disc, route := route_to(site, disc, goal))
        assert site.cost(route) < 1.1 * least
