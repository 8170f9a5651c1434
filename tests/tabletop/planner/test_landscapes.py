import re
from dataclasses import replace

import pytest
import shapely

from bot.tabletop import grid
from bot.tabletop.ground import Ground
from bot.tabletop.model import KINDS, Going
from bot.tabletop.planner.landscapes import SHIPPED, random_terrain, shipped_terrain
from bot.tabletop.terrain import require_fit
from tests.support.sites import site_of

SIZES = [(72, 48), (12, 12), (240, 240), (12, 240), (240, 12), (44.1, 30.3)]


def table(*size):
    return site_of(size=size).ground.layout


def assert_playable(layout, terrain):
    layout = replace(layout, terrain=terrain)
    require_fit(layout, terrain)
    assert not any(re.fullmatch(grid.SQUARE, piece.name.lower()) for piece in terrain)
    closed = Ground(layout).closed(Going(closed=frozenset({"building", "bunker"})))
    assert shapely.box(*layout.table).buffer(-20_000).difference(closed).geom_type == "Polygon"
    for kind in KINDS:
        points = shapely.MultiPoint([point for piece in terrain if piece.kind == kind for point in piece.points])
        turned = shapely.transform(points, lambda points: (layout.width, layout.height) - points)
        assert points.is_empty or points.hausdorff_distance(turned) < 3


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_map_fits_any_table_and_is_fair_and_open(name):
    for size in SIZES:
        assert_playable(table(*size), shipped_terrain(name, table(*size)))


@pytest.mark.parametrize("size", SIZES)
def test_random_terrain_fits_any_table_and_is_fair_and_open(size):
    for seed in range(7, 9):
        assert_playable(table(*size), terrain := random_terrain(seed, table(*size)))
        assert any(piece.is_area for piece in terrain)


def test_a_seed_gives_one_table_and_the_seeds_give_every_kind_but_bunkers():
    tables = [random_terrain(seed, table(72, 48)) for seed in range(12)]
    assert random_terrain(3, table(72, 48)) == tables[3]
    assert len(set(tables)) == 12
    assert {piece.kind for terrain in tables for piece in terrain} == set(KINDS) - {"bunker"}
    assert 0 < sum(any(piece.name == "West Bridge" for piece in terrain) for terrain in tables) < 8
