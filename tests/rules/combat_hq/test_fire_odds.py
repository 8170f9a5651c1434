import itertools
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from bot.dice.stream import Given
from bot.game import actions as a
from bot.game.events import Move
from bot.game.referee import decide
from bot.game.ruling import Call
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.fire_odds import shot_odds
from bot.rules.combat_hq.shots import aim
from tests.support.hq import skirmish
from tests.support.match import ANN


def chances(forecast):
    return {chance.label: chance.value for chance in (*forecast.results, *forecast.effects) if chance.value}


@pytest.mark.parametrize(("fp", "reaction", "taken", "band"), [(3, 1, 0, "close"), (2, 2, 1, "long"), (3, 0, 2, "8")])
def test_the_odds_are_what_the_referee_does_over_every_throw(fp, reaction, taken, band):
    match = skirmish(A=f"infantry fp {fp} range 4/8/16", X=f"infantry fp 1 reaction {reaction}")
    if taken:
        match.do(a.Damage("X", taken))
    action, seen, points = Fire("A", "X", band), Counter(), Counter()
    one = Fraction(1, 6 ** (fp + reaction))
    for faces in itertools.product(range(1, 7), repeat=fp + reaction):
        outcome = decide(match.system, match.game, Call(ANN), action, Given([*faces, 1, 1, 1]))
        target = outcome.game.unit("X")
        damage, suppressed = target.stands[0].damage - taken, target.has("suppressed")
        points[damage] += one
        seen["DP for X" if damage else "Suppressed, with no DP" if suppressed else "No effect"] += one
        seen["X Dispersed"] += one * target.destroyed
        seen["X suppressed by the shot"] += one * suppressed
        seen["X Forced Back"] += one * any(isinstance(event, Move) for event in outcome.events)
    forecast = shot_odds(aim(match.game, action))
    assert chances(forecast) == +seen
    assert forecast.spreads[0].chances == tuple(points[n] for n in range(4 - taken))


@pytest.mark.parametrize(
    ("at", "reaction", "band", "tn"), [(8, 6, "effective", 4), (11, 12, "close", 3), (7, 5, "long", 5)]
)
def test_large_pools_agree_with_icepool(at, reaction, band, tn):
    match = skirmish(Tank=f"afv fp 1 at {at}", Panzer=f"afv fp 1 reaction {reaction} cohesion 20")
    match.do(a.AddMarker("Panzer", "suppressed"))

    def pool(dice, target):
        return dice @ icepool.d6.map(lambda face: icepool.Vector((int(face >= target), int(face == 6))))

    left = pool(at, tn) - pool(reaction + 1, 5)
    forecast = shot_odds(aim(match.game, Fire("Tank", "Panzer", band, cover="light")))
    points = left.marginals[0].map(lambda margin: max(0, margin))
    assert forecast.exact
    assert forecast.spreads[0].chances == tuple(points.probability(n) for n in range(21))
    assert chances(forecast)["Panzer suppressed by the shot"] == left.marginals[1].probability(">", 0)
    assert chances(forecast)["Panzer Forced Back"] == left.map(lambda both: min(both) > 0, star=False).probability(True)
