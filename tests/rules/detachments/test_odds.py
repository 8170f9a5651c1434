import sys

import pytest

from bot.dice.stream import Given, Stream
from bot.game import actions as a
from tests.support.forecasts import chances, forecast
from tests.support.match import Match


@pytest.mark.parametrize("system", ["imperius", "legions"])
@pytest.mark.parametrize("charge", [a.Assault("A", "D", "S"), a.Assault("D", "A")])
def test_an_estimate_is_near_the_exact_odds(system, charge, monkeypatch):
    units = [("A", "Red", "stands 2 caf 0 morale 5+"), ("S", "Red", "stands 1 caf +1 morale 3+ wounds 2")]
    match = Match(system, *units, ("D", "Blue", "stands 1 caf +4 wounds 2 save 6+ morale 6+"))
    match.do(a.Attach("A", stats="stands 1 caf -3 morale 2+"))
    exact = chances(forecast(match, charge))
    monkeypatch.setattr(sys.modules["bot.rules.detachments.odds.exact"], "WORK", 0)
    monkeypatch.setattr(sys.modules["bot.rules.detachments.odds.estimate"], "WORK", 600_000)
    estimate = forecast(match, charge, Stream(b"estimate", 1, ""))
    assert 0 < estimate.error < 0.01
    assert chances(estimate).keys() <= exact.keys()
    for label, chance in exact.items():
        assert abs(chances(estimate).get(label, 0) - chance) < 2 * estimate.error, label


def test_the_largest_two_detachments_are_exact():
    match = Match("imperius", *((name, name, "stands 100 caf 0 save 5+ morale 4+") for name in ("Red", "Blue")))
    found = forecast(match, a.Assault("Red", "Blue"), Given())
    assert found.exact
    assert [sum(spread.chances) for spread in found.spreads] == [1, 1]


def test_a_combat_of_a_thousand_stands_is_an_estimate_that_says_so():
    match = Match("legions", *((f"{side} {n}", side, "stands 100 caf 0") for side in ("Red", "Blue") for n in range(5)))
    match.do(a.Assault("Red 0", "Blue 0", options={"target_mod": "+1"}))
    for n in range(1, 5):
        match.do(a.Assault(f"Blue {n}", "Red 0"))
    for n in range(1, 4):
        match.do(a.Assault(f"Red {n}", "Blue 0"))
    found = forecast(match, a.Assault("Red 4", "Blue 0"))
    assert not found.exact
    assert 0 < found.error < 0.02
    assert sum(chance.value for chance in found.results) == 1
