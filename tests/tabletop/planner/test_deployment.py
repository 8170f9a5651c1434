import math
import random

import pytest

from bot.tabletop.geometry import gap, middle
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.model import FORMATIONS, Box, Disc
from bot.tabletop.places import Place
from bot.tabletop.planner.deployment import Arrival, deploy
from bot.tabletop.planner.formations import lay_out, nearest_place
from tests.support.sites import BASE, CHAIN, assert_stand_clear, block, inches, seeded_site, site_of, stand

NORTH, SOUTH = site_of().ground.layout.zones


def deployed(site, army, zone=NORTH, facing=180):
    """The stands of each unit that there was room for, checked as the referee would."""
    found = []
    for (sizes, _), points in zip(army, deploy([Arrival(site, *u) for u in army], zone, facing, CHAIN), strict=True):
        if points:
            found.append(discs := [Disc(*point, size) for point, size in zip(points, sizes, strict=True)])
            assert all(map(zone.holds, discs))
            assert_stand_clear(site, discs)
            site = site.beside(*discs)
    return found


def test_the_nearest_place_just_clears_an_enemy_and_closed_ground():
    enemy, disc = stand(20, 20), stand(20.3, 20.4)
    assert gap(disc.at(nearest_place(site_of(enemies=[enemy]), disc)), enemy) == pytest.approx(INCH, abs=2)
    lake = site_of(block("Lake", "water", 0, 0, 30, 48))
    assert math.dist(nearest_place(lake, disc), disc.centre) < 10.5 * INCH
    assert nearest_place(lake, disc, Box(*inches(0, 0, 25, 48))) is None


def test_a_formation_at_the_edge_keeps_its_shape():
    points = lay_out(site_of(), [BASE] * 6, Place(inches(0.5, 0.5)), 180, "ranks", CHAIN, NORTH)
    assert [len(set(axis)) for axis in zip(*points, strict=True)] == [3, 2]


def test_a_unit_is_not_laid_out_where_it_does_not_fit():
    assert lay_out(site_of(), [BASE] * 30, Place(inches(2, 2)), 0, "ranks", CHAIN, Box(*inches(0, 0, 4, 4))) is None


@pytest.mark.parametrize("seed", range(4))
def test_any_unit_is_laid_out_in_one_chain(seed):
    site, rng = seeded_site(seed), random.Random(seed)
    for count in (1, 2, 7, 30):
        sizes = [rng.choice([5, 20, 25, 60]) * MM for _ in range(count)]
        place = Place(inches(rng.uniform(0, 72), rng.uniform(0, 48)))
        points = lay_out(site, sizes, place, rng.randrange(360), rng.choice(FORMATIONS), CHAIN, None)
        assert_stand_clear(site, [Disc(*point, size) for point, size in zip(points, sizes, strict=True)])


@pytest.mark.parametrize(("zone", "facing", "forward"), [(NORTH, 180, 1), (SOUTH, 0, -1)])
def test_an_army_spreads_out_with_its_guns_behind(zone, facing, forward):
    army = [((40 * MM,), symbol) for symbol in ("gun", "infantry", "infantry", "vehicle", "infantry")]
    gun, *others = (middle(discs) for discs in deployed(site_of(), army, zone, facing))
    assert all((y - gun[1]) * forward > 3 * INCH for _, y in others)
    assert max(others)[0] - min(others)[0] > 36 * INCH


def test_infantry_takes_cover_that_is_near_and_a_vehicle_does_not():
    site = site_of(wood := block("Wood", "wood", 38, 4, 46, 9))
    for symbol, areas in (("infantry", [wood]), ("vehicle", [])):
        (discs,) = deployed(site, [((BASE,) * 6, symbol)])
        assert [site.ground.areas_at(disc.centre) for disc in discs] == [areas] * 6


def test_a_full_zone_leaves_the_rest_off():
    assert 190 < len(deployed(site_of(), [((40 * MM,), "infantry")] * 300)) < 300


@pytest.mark.parametrize("seed", range(3))
def test_a_mixed_army_deploys_among_terrain_and_enemies(seed):
    rng = random.Random(seed)
    army = [
        ((rng.choice([20, 25, 40]) * MM,) * rng.choice([1, 3, 8]), rng.choice(["infantry", "gun"])) for _ in range(15)
    ]
    assert len(deployed(seeded_site(seed, enemies=12), army)) == 15
