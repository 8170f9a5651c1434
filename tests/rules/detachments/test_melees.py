"""Armies that start a charge apart, and exports whose plans have been edited."""

import itertools
import json
import random
from contextlib import suppress

import pytest

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.dice.stream import Stream
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.maps import NewMap
from bot.game.plans import Plans
from bot.game.referee import decide
from bot.game.ruling import Call
from bot.rules.detachments.combats import in_contact
from bot.rules.detachments.contact import touches
from bot.tabletop.contact import matching
from tests.rules.imperius.test_map import table, two_gangs
from tests.rules.test_random_battles_on_a_map import SEEDS, General
from tests.support.match import UMPIRE
from tests.support.recorded import Recorded

SYSTEMS = {"imperius": ("80x60", 12, 14), "imperius-alternating": ("80x60", 12, 14), "legions": ("32x24", 5, 5.5)}
"""A table, the space between units, and that between armies."""


def problems(name, data):
    return verify(read_archive(name, data)).problems


def check_contact(game):
    """The stands that touch an enemy are just those that a combat has in contact, and they touch only within it."""
    found = touches(game, *([unit.id for unit in game.living(side)] for side in (0, 1)))
    counted = {place for combat in game.play.combats for line in combat.lines for place in in_contact(game, line)}
    assert counted == {*found, *itertools.chain(*found.values())}
    for own, enemies in found.items():
        assert any({own.unit, *(each.unit for each in enemies)} <= set(combat.units) for combat in game.play.combats)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_only_those_in_a_combat_are_ever_in_contact(system, seed):
    player, (size, abreast, apart) = (
        General(system, seed, meddling=bool(seed % 2), confirm=seed % 3 == 1),
        SYSTEMS[system],
    )
    match = player.match
    match.do(NewMap(size, f"random {seed}"))
    for place, unit in enumerate(match.game.living()):
        with suppress(Refusal):
            match.do(PlaceUnit(unit.id, f"{abreast * (1.5 + place // 2)},{apart * (1.6 + unit.side)}"))
    for side in (0, 1):
        match.do(Ready(side))
    for step in range(80):
        if not player.game.ending:
            player.step()
            check_contact(player.game)
        if step % 20 == 19 and not player.game.ending:
            player.finish_turn()
            for side in (0, 1):
                player.attempt(a.NextTurn(), side)
    file = match.export()
    assert problems(file.name, file.data) == []
    assert player.seen["assault"]


def test_a_matching_is_as_large_as_any():
    pick = random.Random(1)
    for _ in range(150):
        choices = {key: pick.sample(range(4), pick.randint(0, 3)) for key in "abcde"}
        ways = itertools.product(*([None, *each] for each in choices.values()))
        pairs = matching(choices)
        assert len(set(pairs.values())) == len(pairs) == max(len(set(way) - {None}) for way in ways)
        assert all(partner in choices[key] for key, partner in pairs.items())


def with_plans(match, action, *plans):
    given = Plans([[plan] for plan in plans], planner=False)
    return decide(match.system, match.game, Call(UMPIRE), action, Stream(b"", 1, ""), plans=given)


@pytest.mark.parametrize(
    "stands",
    [
        [(0, 0), (1, 0), (2, 1)],
        [(0, 0), (1, 1), (2, 2)],
        [(0, 0), (2, 1), (1, 0), (2, 2)],
        [(0, 0), (1, 0), (1, 0), (2, 1), (2, 2)],
    ],
    ids=["one left out", "not touching", "a gang split up", "twice"],
)
def test_an_illegal_pairing_is_refused(stands):
    match = two_gangs()
    assert with_plans(match, a.Fight(), [[[1, own], [2, enemy]] for own, enemy in [(2, 2), (2, 1), (1, 0), (0, 0)]])
    with pytest.raises(Refusal, match="who touches whom"):
        with_plans(match, a.Fight(), [[[1, own], [2, enemy]] for own, enemy in stands])


@pytest.mark.parametrize(
    "route",
    [[(50, 47)], [(50, 48.5)], [(51.2, 48.4)], [(40, 35), (48, 50)]],
    ids=["short", "overlapping", "touching another enemy", "too far"],
)
def test_an_illegal_charge_is_refused(route):
    match = table("imperius", A=(0, "", (50, 30)), D=(1, "", (50, 50)), E=(1, "", (53.2, 48.4)))

    def charge(route):
        path = [[round(x * 10_000), round(y * 10_000)] for x, y in ((50, 30), *route)]
        return with_plans(match, a.Assault("A", "D"), {"1": {"0": path}})

    assert charge([(50, 48)]).game.play.combats
    with pytest.raises(Refusal, match="no legal way"):
        charge(route)


@pytest.mark.parametrize("edited", ["placement", "pairing"])
def test_an_export_with_an_edited_plan_fails(edited):
    match = Recorded("imperius-alternating", ("A", 0, "stands 2 caf 0"), ("D", 1, "stands 2 caf 0"))
    for action in (NewMap(terrain="none"), PlaceUnit("A", "50,30"), PlaceUnit("D", "50,45")):
        match.do(action)
    match.do(a.Assault("A", "D"), random=True)
    file = match.export()
    data = json.loads(file.data)
    assert problems(file.name, json.dumps(data).encode()) == []
    (paths,), (duels,), *_ = data["journal"][-1]["plans"]
    if edited == "placement":
        paths["1"]["0"][-1][1] += 5000
    else:
        duels.pop()
    assert problems(file.name, json.dumps(data).encode())
