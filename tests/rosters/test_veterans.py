"""What a battle and its replacements do to a roster."""

import random
from dataclasses import replace

import pytest

from bot.game import recruits
from bot.game.actions import Recruit
from bot.rosters.aftermath import after_battle
from bot.rosters.replacements import Replacements, replenished
from bot.rosters.veterans import Battle, CampaignRoster, Veteran, fielded
from bot.rules import SYSTEMS

IMPERIUS = SYSTEMS["imperius"]


def roster_of(system, army):
    return CampaignRoster(tuple(Veteran(str(n), system.key, each) for n, each in enumerate(army)))


def on_the_table(system, roster):
    army = recruits.carriers_apart(system, fielded(system, roster))
    return [recruits.build(system, each, number) for number, each in enumerate(army)]


def entered(system, roster, units):
    return after_battle(system, roster, units, Battle(len(roster.battles), "Ford", 0, "won"), Replacements())


def damage(roster):
    return [[stand.damage for stand in each.unit.stands] for each in roster.units]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_battle_after_battle_a_roster_has_just_the_damage_that_was_dealt(system):
    chance, army = random.Random(1), [*system.catalogue.profiles]
    roster, dealt = roster_of(system, army), 0
    costs = [each.unit.points for each in roster.units]
    for _ in range(4):
        units = on_the_table(system, roster)
        hit = [unit.damaged(chance.choice(unit.living), chance.randint(0, 2)) for unit in units]
        dealt += sum(after.damage - before.damage for before, after in zip(units, hit, strict=True))
        roster = entered(system, roster, hit)
        assert sum(map(sum, damage(roster))) == dealt
        assert [each.unit.points for each in roster.units] == costs
    restored = replenished(roster, Replacements(100, rebuild=True))
    assert [each.unit.stands for each in restored.units] == [recruits.build(system, each).stands for each in army]


def test_two_games_at_once_both_take_their_toll_and_a_rematch_heals_nobody():
    roster = roster_of(IMPERIUS, [Recruit("Knights", ("stands 3 caf +2 wounds 3",), (0, 1, 3))])
    (unit,) = on_the_table(IMPERIUS, roster)
    roster = entered(IMPERIUS, entered(IMPERIUS, roster, [unit.damaged(0, 1)]), [unit.damaged(0, 1).damaged(1, 1)])
    assert damage(roster) == [[2, 2, 3]]
    fresh = recruits.build(IMPERIUS, recruits.afresh(IMPERIUS, unit))
    for stranger in (fresh, replace(fresh, origin=None)):
        assert damage(entered(IMPERIUS, roster, [stranger])) == [[2, 2, 3]]


def test_points_go_to_the_worst_hit_and_the_rest_is_kept():
    army = [
        Recruit("Grazed", ("stands 4 caf 0 points 40",), (1,)),
        Recruit("Mauled", ("stands 4 caf 0 points 40",), (1, 1, 1)),
        Recruit("Gone", ("stands 1 caf 0 points 1",), (1,)),
        Recruit("Priceless", ("stands 2 caf 0",), (1,)),
    ]
    roster = replenished(roster_of(IMPERIUS, army), Replacements(points=25))
    assert ([*map(sum, damage(roster))], roster.points) == ([1, 1, 1, 1], 5)
    roster = replenished(roster, Replacements(points=16, rebuild=True))
    assert ([*map(sum, damage(roster))], roster.points) == ([0, 0, 0, 1], 0)


def test_wounds_heal_before_stands_return_and_a_rally_leaves_labels():
    markers = (("suppressed", 1), ("Veterans", 2))
    roster = roster_of(IMPERIUS, [Recruit("Knights", ("stands 2 caf +2 wounds 3",), (3, 2), markers=markers)])
    roster = replenished(roster, Replacements(50, rally=True))
    assert (damage(roster), roster.units[0].unit.markers) == ([[2, 0]], {"Veterans": 2})
