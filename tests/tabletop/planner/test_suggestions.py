import itertools
import math
import random

import pytest

from bot.tabletop.geometry import gap
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Objective, TableRules
from bot.tabletop.planner.routes import route_to
from bot.tabletop.planner.suggestions import Foe, suggest
from bot.tabletop.sight import look
from tests.support.sites import BASE, block, free_stand, inches, line, seeded_site, site_of, stand

RULES = TableRules("in", 0, 0, 0, INCH, screens=True)


def test_each_kind_of_place_is_offered_and_does_what_it_says():
    wood, enemy, disc = block("Wood", "wood", 10, 8, 16, 14), stand(20, 30), stand(20, 10)
    site = site_of(wood, block("Barn", "building", 18, 14, 22, 16), enemies=[enemy])
    foes, objectives = [Foe("Foe", (enemy,), 20 * INCH)], [Objective("Ford", inches(50, 10))]
    found = {each.aim: each for each in suggest(site, RULES, [disc], 8 * INCH, foes, objectives, 0)}
    assert (found["cover"].name, site.ground.areas_at(found["cover"].at)) == ("Wood", [wood])
    line_of_fire = look(site.ground, RULES, disc.at(found["firing"].at), enemy)
    assert line_of_fire.clear
    assert line_of_fire.gap <= 20 * INCH
    assert gap(disc.at(found["enemy"].at), enemy) < gap(disc, enemy) - 6 * INCH
    assert found["objective"].at == pytest.approx(inches(28, 10), abs=INCH / 10)
    assert found["back"].at == pytest.approx(inches(20, 2), abs=INCH / 10)


def test_the_way_to_an_objective_is_by_the_bridge():
    site = site_of(block("River", "water", 0, 20, 72, 23), line("Bridge", "road", (45, 18), (45, 25)))
    found = suggest(site, RULES, [stand(20, 18)], 6 * INCH, [], [Objective("Mill", inches(20, 40))], 0)
    assert found[0].aim == "objective"
    assert found[0].at[0] > 25 * INCH


@pytest.mark.parametrize("seed", range(6))
def test_every_suggestion_is_legal_within_reach_and_apart_from_the_rest_even_as_it_is_typed(seed):
    site, rng = seeded_site(seed), random.Random(seed)
    foes = [Foe(f"Foe {first}", site.enemies[first : first + 6], 12 * INCH) for first in range(0, 90, 6)]
    for _ in range(3):
        disc, objective = free_stand(rng, site), Objective("Flag", free_stand(rng, site).centre)
        found = suggest(site, RULES, [disc], 8 * INCH, foes, [objective], 180)
        assert 2 <= len(found) <= 6
        assert all(math.dist(first.at, second.at) >= BASE for first, second in itertools.combinations(found, 2))
        for each in found:
            typed = inches(*(round(at / INCH, 2) for at in each.at))
            assert not site.obstacle_at(disc.at(typed))
            assert site.cost(route_to(site, disc, typed)) <= 8 * INCH
