import random

import pytest
import shapely

from bot.tabletop.lengths import INCH
from bot.tabletop.model import TableRules
from bot.tabletop.planner.landscapes import random_terrain
from bot.tabletop.planner.regions import reachable, visible
from bot.tabletop.planner.routes import route_to
from bot.tabletop.sight import look
from tests.support.sites import block, free_stand, inches, seeded_site, site_of, stand


@pytest.mark.parametrize("seed", range(4))
def test_the_shaded_reach_agrees_with_the_cost_of_routes(seed):
    site, rng = seeded_site(seed), random.Random(seed)
    disc, allowances = free_stand(rng, site), (6 * INCH, 12 * INCH)
    goals = [free_stand(rng, site, near=disc).centre for _ in range(80)]
    costs = [site.cost(route) if (route := route_to(site, disc, goal)) else 99 * INCH for goal in goals]
    for allowance, area in zip(allowances, reachable(site, disc, allowances), strict=True):
        wrong = [
            g for g, cost in zip(goals, costs, strict=True) if area.intersects(shapely.Point(g)) != (cost <= allowance)
        ]
        assert len(wrong) <= 2
        assert not any(area.intersects(shapely.Point(other.centre)) for other in (*site.friends, *site.enemies))


def test_the_shaded_reach_does_not_cross_water():
    (area,) = reachable(site_of(block("Brook", "water", 0, 20, 72, 20.5)), stand(30, 18), [8 * INCH])
    assert area.bounds == pytest.approx(inches(22, 10, 38, 20), abs=INCH / 10)


@pytest.mark.parametrize("seed", range(6))
def test_the_shaded_sight_agrees_with_the_referee(seed):
    rng = random.Random(seed)
    rules = TableRules("in", 0, 0, 0, INCH, screens=seed % 2 == 0, sees_through_own_wood=seed % 2 == 1)
    site = site_of(*random_terrain(seed, site_of().ground.layout))
    kind = ("wood", "wood", "hill", "building", "ruins", "hedge")[seed]
    inside = next(
        shape for piece, shape in site.ground.meeting(shapely.box(*inches(0, 0, 72, 48))) if piece.kind == kind
    )
    edge = shapely.get_coordinates(inside.buffer(-INCH / 2 if inside.area else INCH / 2))[0]
    discs = [stand(*(edge / INCH).tolist()), free_stand(rng, site)]
    friends = [free_stand(rng, site, near=discs[0]) for _ in range(6)]
    area = visible(site.ground, rules, discs, friends)
    targets = [free_stand(rng, site, near=rng.choice(discs), reach=20 * INCH) for _ in range(200)]
    seen = [any(look(site.ground, rules, disc, target, friends).clear for disc in discs) for target in targets]
    shaded = [area.intersects(shapely.Point(target.centre)) for target in targets]
    assert 20 < sum(seen) < 190
    assert sum(first != second for first, second in zip(seen, shaded, strict=True)) <= 4
