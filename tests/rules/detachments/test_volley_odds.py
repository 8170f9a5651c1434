"""The odds of a volley, against every way in which its dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest

from bot.dice.stream import Given, OutOfDice
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.referee import begin
from bot.game.ruling import Call
from bot.rules.detachments.volleys import odds as reckoning
from bot.rules.detachments.volleys.firing import fire
from tests.support.match import UMPIRE
from tests.support.volleys import GUN, TANK, aimed, facing, odds


def brute_force(match, **options):
    """The chance of each state of the target, by running `fire` on every sequence of faces."""
    volley, found, pending = aimed(match, **options), Counter(), [()]
    while pending:
        ruling = begin(match.system, match.game, Call(UMPIRE), Given(faces := pending.pop()))
        try:
            fire(ruling, volley)
        except OutOfDice:
            pending += [(*faces, face) for face in range(1, volley.die.sides + 1)]
            continue
        after = ruling.game.unit("Blues")
        state = tuple(stand.damage for stand in after.stands), len(after.living), after.has("fall-back")
        found[state] += Fraction(1, volley.die.sides ** len(faces))
    return found


def mixed():
    match = facing([f"Bolter: {GUN} light", "Cannon: range 9 dice 1 hit 5+ engine killer (1)"], "morale 5+")
    match.do(a.Attach("Blues", a.Recruit("Tank", (f"stands 1 caf +0 save 6+ morale 3+ wounds 2 {TANK}",))))
    match.do(a.AddMarker("Blues", "broken"))
    return match


def rolling_low():
    match = facing("range 9 dice 1 hit 4+ ap -1", "save 4+ morale 7+", stands=2, system="imperius")
    match.do(a.Configure(house={"passes": "low"}))
    return match


@pytest.mark.parametrize(
    ("scene", "options"),
    [
        (lambda: facing("range 9 dice 2 hit 5+", "save 5+ morale 4+", stands=3), {}),
        (lambda: facing(f"{GUN} accurate, shred", "save 4+ morale 3+", stands=2), {}),
        (lambda: facing(f"{GUN} rapid fire, light", "save 2+ armoured yes wounds 2"), {"cover": "light"}),
        (lambda: facing("range 9 dice 2 hit 6+ deflagrate, rapid fire", "wounds 2 morale 2+", stands=3), {}),
        (lambda: facing("range 9 dice 1 hit 5+ deflagrate", "save 4+ morale 4+", stands=4), {}),
        (mixed, {}),
        (rolling_low, {"cover": "light"}),
    ],
)
def test_the_odds_are_those_of_the_dice(scene, options):
    match = scene()
    found, forecast, stands = brute_force(match, **options), odds(match, **options), len(match.unit("Blues").living)
    lost, wounds = Counter(), Counter()
    for (damage, left, _), chance in found.items():
        lost[stands - left] += chance
        wounds[sum(damage)] += chance
    assert dict(enumerate(forecast.spreads[0].chances)) == {n: lost[n] for n in range(max(lost) + 1)}
    assert dict(enumerate(forecast.spreads[-1].chances)) == {n: wounds[n] for n in range(max(wounds) + 1)}
    assert forecast.results[0].value == 1 - wounds[0]
    effects = Counter({effect.label: effect.value for effect in forecast.effects})
    assert effects["Blues on Fall Back"] == sum(chance for state, chance in found.items() if state[2])
    assert effects["Blues destroyed"] == lost[stands]


def test_odds_that_would_take_too_long_are_refused(monkeypatch):
    monkeypatch.setattr(reckoning, "MOST_STEPS", 100)
    with pytest.raises(Refusal, match="too many ways"):
        odds(facing(GUN, firers=20, stands=20))
