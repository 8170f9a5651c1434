from functools import partial

import pytest

from benchmarks.odds import figures, icepool_round, our_round
from bot.game import actions as a
from bot.rules.imperius.events import MoraleChecked, RoundFought
from tests.support.forecasts import any_faces, any_margin, chances, every_outcome, forecast, round_chances
from tests.support.match import Match

DUEL, D10 = partial(any_margin, 2, 2, 10), partial(any_faces, 1, 10)


def throws(outcome):
    for event in outcome.events:
        for duel in event.duels if isinstance(event, RoundFought) else ():
            yield DUEL, duel.loser
            if duel.save:
                yield D10, duel.save.passed
        if isinstance(event, MoraleChecked) and event.check:
            yield D10, event.check.passed


def assert_matches_the_referee(match, assault, *lines):
    found = forecast(match, assault)
    if not match.system.alternating:
        match.do(assault)
    outcomes = every_outcome(match, assault if match.system.alternating else a.Fight(), throws)
    assert found.exact
    assert chances(found) == round_chances(match.game, outcomes, lines, "Fall Back", lambda _, u: u.has("fall-back"))
    return found


@pytest.mark.parametrize("house", [{}, {"passes": "low", "ties": "defender"}])
def test_two_on_one_with_saves_markers_and_a_modifier(house):
    units = ("A", "Red", "stands 2 caf -6 save 7+ morale 4+"), ("D", "Blue", "stands 2 caf +3 save 3+ morale 7+")
    match = Match("imperius-alternating", *units)
    if house:
        match.do(a.Configure(house=house))
    match.do(a.AddMarker("D", "close-combat"))
    assault = a.Assault("A", "D", options={"target_stands": 1, "target_mod": "-1"})
    found = assert_matches_the_referee(match, assault, ["A"], ["D"])
    assert "D: 1 Close Combat marker, +5 to attackers." in found.given


def test_a_wounded_walker_can_inflict_more_and_still_be_wiped_out():
    match = Match(
        "imperius", ("A", "Red", "stands 1 caf +8 wounds 3 morale 5+"), ("D", "Blue", "stands 3 caf 0 morale 6")
    )
    match.do(a.Damage("A", 2))
    assert_matches_the_referee(match, a.Assault("A", "D"), ["A"], ["D"])


def test_a_stand_of_two_wounds_fights_on_after_the_first():
    match = Match(
        "imperius", ("A", "Red", "stands 3 caf 0 morale 4+"), ("D", "Blue", "stands 1 caf +4 wounds 2 morale 9")
    )
    assert_matches_the_referee(match, a.Assault("A", "D"), ["A"], ["D"])


def test_morale_depends_on_which_of_the_mixed_stands_live():
    match = Match("imperius", ("A", "Red", "stands 1 caf 0 morale -"), ("D", "Blue", "stands 1 caf +1 morale 8+"))
    match.do(a.Attach("A", stats="stands 1 caf +2 morale 7+ wounds 2"))
    match.do(a.Attach("D", stats="stands 1 caf +3 morale 3+"))
    assert_matches_the_referee(match, a.Assault("A", "D"), ["A"], ["D"])


def test_a_charge_into_the_defending_line_is_told_from_the_chargers_side():
    units = [("A", "Red", "stands 2 caf +2 morale 4+"), ("D", "Blue", "stands 1 caf 0 morale 5+")]
    match = Match("imperius", *units, ("E", "Blue", "stands 1 caf +4 morale 7+"))
    match.do(a.Assault("A", "D", options={"attacker_stands": 1}))
    found = assert_matches_the_referee(match, a.Assault("E", "A"), ["A"], ["D", "E"])
    assert (found.subject, found.results[0].label) == ("D and E against A", "Win for D and E")


@pytest.mark.parametrize(("attackers", "defenders"), [(12, 8), (6, 3), (13, 3), (40, 25)])
def test_longer_lines_agree_with_icepool(attackers, defenders):
    assert figures(our_round(attackers, defenders)()) == icepool_round(attackers, defenders)
