import math
import random

import pytest

from bot.errors import Refusal
from bot.tabletop.geometry import gap, groups, middle, nearest_pair
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.model import FORMATIONS, Disc, TableRules
from bot.tabletop.places import Place
from bot.tabletop.planner import routes
from bot.tabletop.planner.formations import lay_out
from bot.tabletop.planner.marches import march, route_by
from bot.tabletop.sight import look
from bot.tabletop.terrain import heart
from tests.support.sites import (
    BASE,
    CHAIN,
    assert_stand_clear,
    block,
    free_stand,
    inches,
    line,
    seeded_site,
    site_of,
    stand,
)

WOOD = block("Black Wood", "wood", 10, 16, 20, 24)
BARN = block("Barn", "building", 12, 16, 18, 20)
RIVER, BRIDGE = block("River", "water", 0, 20, 72, 23), line("Bridge", "road", (25, 18), (25, 25))
RULES = TableRules("in", 0, 0, 0, INCH)


def at(x, y):
    return Place(inches(x, y))


def named(piece):
    return Place(heart(piece), piece.name, piece)


def unit(site, place, sizes=(BASE,) * 6, facing=180):
    points = lay_out(site, sizes, place, facing, "ranks", CHAIN, None)
    return [Disc(*point, size) for point, size in zip(points, sizes, strict=True)]


def marched(site, discs, places, allowance, formation="ranks"):
    """Where the stands end, and the march, which is checked as the referee would."""
    plan = march(site, discs, places, round(allowance * INCH), formation, CHAIN)
    for disc, route in zip(discs, plan.routes, strict=True):
        assert site.allows(disc, route)
        assert site.cost(route) <= allowance * INCH + 5
    ends = [disc.at(route[-1]) for disc, route in zip(discs, plan.routes, strict=True)]
    assert_stand_clear(site, ends, groups(discs, CHAIN))
    return ends, plan


def extent(discs):
    return tuple(len({round(disc[axis] / MM) for disc in discs}) for axis in (0, 1))


def test_a_stand_goes_to_the_edge_of_a_wood_from_which_it_sees_the_enemy():
    site, disc = site_of(WOOD, enemies=[enemy := stand(15, 40)]), stand(15, 10)
    end = disc.at(route_by(site, disc, [named(WOOD)])[-1])
    assert site.ground.areas_at(end.centre) == [WOOD]
    assert look(site.ground, RULES, end, enemy).clear


def test_a_stand_that_cannot_reach_that_edge_just_goes_in():
    site = site_of(WOOD, enemies=[stand(15, 40)])
    (end,), plan = marched(site, [stand(15, 10)], [named(WOOD)], 8)
    assert (site.ground.areas_at(end.centre), plan.stop) == ([WOOD], None)


def test_a_stand_goes_up_to_a_closed_piece_that_is_named():
    assert route_by(site_of(BARN), stand(15, 10), [named(BARN)])[-1] == (15 * INCH, 16 * INCH - BASE // 2 - MM)


@pytest.mark.parametrize(
    ("piece", "place", "cause"), [(BARN, at(15, 18), "is in Barn"), (RIVER, at(15, 30), "River is in the way")]
)
def test_a_place_in_closed_ground_or_cut_off_is_refused_with_the_name_of_the_piece(piece, place, cause):
    with pytest.raises(Refusal, match=cause):
        route_by(site_of(piece), stand(15, 10), [place])


@pytest.mark.parametrize("count", [1, 6])
def test_a_unit_sent_to_an_enemy_stops_in_front_of_it_at_the_stand_off(count):
    enemies = unit(site_of(), at(15, 20))
    site = site_of(enemies=enemies)
    foe = Place(middle(enemies), "Foe", None, 1, tuple(enemies))
    ends, plan = marched(site, unit(site, at(15, 12), (BASE,) * count), [foe], 10)
    assert gap(*nearest_pair(ends, enemies)) == pytest.approx(INCH, abs=3)
    assert max(disc.y for disc in ends) < min(disc.y for disc in enemies)
    assert plan.stop is None


@pytest.mark.parametrize(("formation", "shape"), [("ranks", (2, 3)), ("line", (1, 6)), ("column", (6, 1))])
def test_a_unit_forms_up_across_its_heading(formation, shape):
    ends, plan = marched(site_of(), unit(site_of(), at(15, 10)), [at(23, 10)], 12, formation)
    assert (extent(ends), plan.stop) == (shape, None)
    assert math.dist(middle(ends), inches(23, 10)) < 2


@pytest.mark.parametrize("goal", [(15, 16), (21, 10), (15, 4)])
def test_a_unit_gets_to_a_place_that_is_exactly_its_move_away(goal):
    ends, plan = marched(site_of(), unit(site_of(), at(15, 10)), [at(*goal)], 6)
    assert math.dist(middle(ends), inches(*goal)) < 2
    assert plan.stop is None


@pytest.mark.parametrize("count", [1, 6, 60])
def test_too_long_a_move_says_what_the_rest_would_cost(count):
    site = site_of(block("Heath", "rough", 0, 20, 72, 48))
    ends, plan = marched(site, unit(site, at(36, 10), (BASE,) * count), [at(36, 25)], 6)
    assert middle(ends)[1] == pytest.approx(16 * INCH, abs=MM)
    assert (plan.stop, plan.short) == ("distance", pytest.approx(14 * INCH, abs=INCH / 10))


def test_a_unit_stops_short_of_a_friend_and_says_so():
    site = site_of(friends=unit(site_of(), at(15, 18)))
    ends, plan = marched(site, unit(site, at(15, 10)), [at(15, 18)], 12)
    assert (plan.stop, plan.short) == ("friend", pytest.approx(18 * INCH - middle(ends)[1], abs=2))
    assert extent(ends) == (3, 2)


def test_a_unit_fits_into_the_terrain_that_is_named():
    site = site_of(copse := block("Copse", "wood", 14, 16, 16, 21))
    ends, plan = marched(site, unit(site, at(15, 10)), [named(copse)], 16)
    assert ([site.ground.areas_at(disc.centre) for disc in ends], plan.stop) == ([[copse]] * 6, None)


def test_every_stand_goes_by_way_of_a_waypoint():
    _, plan = marched(site_of(), unit(site_of(), at(15, 10)), [at(22, 14), at(15, 18)], 20)
    assert min(max(x for x, _ in route) for route in plan.routes) > 20 * INCH


@pytest.mark.parametrize("count", [6, 30])
def test_a_unit_crosses_a_bridge_over_several_moves(count):
    site = site_of(RIVER, BRIDGE)
    discs = unit(site, at(15, 14), (BASE,) * count)
    for _ in range(10):
        discs, plan = marched(site, discs, [at(15, 30)], 6)
        if not plan.stop:
            break
    assert min(disc.y for disc in discs) > 23 * INCH
    assert plan.stop is None


def test_a_unit_that_casualties_have_split_closes_up_as_it_moves():
    discs = [stand(10, 10), stand(11.2, 10), stand(30, 10), stand(31.2, 10)]
    ends, _ = marched(site_of(), discs, [at(20.6, 30)], 5)
    assert min(disc.y for disc in ends) > 13 * INCH
    assert gap(ends[1], ends[2]) < gap(discs[1], discs[2]) - 3 * INCH


@pytest.mark.parametrize("seed", range(8))
def test_any_march_is_legal_and_one_that_falls_short_spends_most_of_its_move(seed):
    site, rng = seeded_site(seed), random.Random(seed)
    for count in (1, 2, 6, 6, 12, 100 if seed < 2 else 3):
        start = free_stand(rng, site)
        discs = unit(site, Place(start.centre), [rng.choice([20, 25, 25, 40]) * MM for _ in range(count)])
        places = [Place(free_stand(rng, site, 40 * MM, near=start).centre) for _ in range(rng.choice([1, 1, 2]))]
        _, plan = marched(site, discs, places, 8, rng.choice(FORMATIONS))
        assert plan.stop != "distance" or max(map(site.cost, plan.routes)) > 5 * INCH


def test_many_waypoints_that_are_each_hard_to_reach_are_refused(monkeypatch):
    site, there_and_back = site_of(BARN), [at(15, 22), at(15, 14)] * 2
    assert route_by(site, stand(15, 14), there_and_back)[-1] == inches(15, 14)
    monkeypatch.setattr(routes, "_HASTY_EFFORT", 0)
    with pytest.raises(Refusal, match="fewer waypoints"):
        route_by(site, stand(15, 14), there_and_back)


def test_a_stand_on_the_far_side_of_an_enemy_line_comes_round_it():
    site = site_of(enemies=[stand(10 + 1.1 * place, 20) for place in range(14)])
    ends, plan = marched(site, [stand(17, 19), stand(18, 19), stand(19, 19), stand(18, 21)], [at(18, 10)], 30)
    assert (extent(ends), plan.stop) == ((2, 2), None)
