import itertools
from collections import Counter
from fractions import Fraction

import pytest

import bot.cards.wording.systems  # noqa: F401 (registers the facts)
from benchmarks.odds import figures, icepool_assault, our_assault
from bot.cards.wording.accounts import facts
from bot.dice.stream import Given
from bot.game import actions as a
from bot.rules.combat_hq.events import CloseAssault
from tests.support.forecasts import any_faces, chances, forecast, try_faces
from tests.support.match import Match


def unordered(dice):
    found = Counter()
    for faces, chance in any_faces(dice, 6):
        found[tuple(sorted(faces))] += chance
    return found.items()


def rounds_of(outcome):
    return next(event for event in outcome.events if isinstance(event, CloseAssault)).rounds


def pools(fought):
    return fought.attacker.pool, fought.defender.pool


def fates(match, outcome):
    last = rounds_of(outcome)[-1]
    winner = last.attacker if last.margin > 0 else last.defender
    yield f"Win for {winner.name}" if last.margin else "Deadlock: nobody has a die left"
    for unit in outcome.game.units.values():
        yield f"DP taken by {unit.name}", unit.stands[0].damage - match.unit(unit.name).stands[0].damage
        if unit.destroyed or unit.has("suppressed"):
            yield f"{unit.name} {'Dispersed' if unit.destroyed else 'left suppressed'}"


def brute_force(match, assault, faces=(), done=0):
    """Every throw of this round, through the referee. A tie that leads to the same pools is this round over again."""
    now = pools(rounds_of(try_faces(match, assault, faces))[done])
    found, refights = Counter(), {}
    for (attack, first), (defence, second) in itertools.product(*(unordered(pool.dice) for pool in now)):
        outcome = try_faces(match, assault, (*faces, *attack, *defence))
        if later := rounds_of(outcome)[done + 1 :]:
            refights.setdefault(pools(later[0]), [(*faces, *attack, *defence), 0])[1] += first * second
        else:
            found.update(dict.fromkeys(fates(match, outcome), first * second))
    again = refights.pop(now, [(), 0])[1]
    for tied, chance in refights.values():
        found.update({label: chance * p for label, p in brute_force(match, assault, tied, done + 1).items()})
    return {label: chance / (1 - again) for label, chance in found.items()}


@pytest.mark.parametrize(
    ("attacker", "target", "options", "before"),
    [
        ("infantry fp 2", "infantry fp 2 cohesion 2", {}, []),
        ("afv fp 2 cohesion 1", "gun fp 2 at 2", {"approach": "double"}, [a.Damage("D", 2)]),
        ("infantry fp 1", "infantry fp 2", {"attacker_mod": "-2 TN"}, [a.AddMarker("D", "suppressed")]),
        ("infantry fp 1", "infantry fp 1", {"attacker_mod": "+3 TN", "target_mod": "+3 TN"}, []),
        ("infantry fp 1", "infantry fp 1", {"attacker_mod": "+2 TN", "target_mod": "+2 TN"}, []),
    ],
    ids=["even", "overrun of a worn gun", "suppressed target", "deadlock", "suppression costs the last die"],
)
def test_every_chance_is_what_the_referee_would_rule(attacker, target, options, before):
    match = Match("combat-hq", ("A", "Red", attacker), ("D", "Blue", target))
    for action in before:
        match.do(action)
    assault = a.Assault("A", "D", options=options)
    assert chances(forecast(match, assault)) == brute_force(match, assault)


def test_a_support_shares_suppression_and_takes_half_the_dp():
    units = [("A", "Red", "infantry fp 0"), ("S", "Red", "infantry fp 1 cohesion 2"), ("D", "Blue", "infantry fp 3")]
    match, assault = Match("combat-hq", *units), a.Assault("A", "D", "S")
    found = chances(forecast(match, assault))
    assert found == brute_force(match, assault)
    assert found["S Dispersed"] == found["A Dispersed"] > 0


def test_a_deadlock_has_its_own_chance():
    match = Match("combat-hq", ("A", "Red", "infantry fp 1"), ("D", "Blue", "infantry fp 0"))
    results = forecast(match, a.Assault("A", "D", options={"attacker_mod": "+3 TN"})).results
    assert [chance.value for chance in results] == [Fraction(1, 6), 0, Fraction(5, 6)]


@pytest.mark.parametrize(("attackers", "defenders"), [(12, 12), (6, 6), (3, 9), (15, 4)])
def test_larger_pools_agree_with_icepool(attackers, defenders):
    assert figures(our_assault(attackers, defenders)()) == icepool_assault(attackers, defenders)


def test_the_largest_pools_are_exact_and_draw_no_die():
    match = Match("combat-hq", ("A", "Red", "infantry fp 40"), ("D", "Blue", "infantry fp 40"))
    most = "+50D, -50 TN"
    found = forecast(match, a.Assault("A", "D", options={"attacker_mod": most, "target_mod": most}), Given())
    assert found.exact
    assert sum(chance.value for chance in found.results) == 1
    assert facts(found.given[0]) == [
        "A would roll 139 dice, needing 2+. FP 40, 50 dice more by the players' modifier, 1 easier for charging, "
        "50 easier by the players' modifier. A 1 always fails, so it is 2+ with 49 dice more."
    ]
