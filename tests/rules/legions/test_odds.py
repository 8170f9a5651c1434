from fractions import Fraction
from functools import partial

from icepool import d6

from bot.game import actions as a
from bot.game.events import Move
from bot.rules.legions.events import CombatFought, MoraleRolled
from tests.support.forecasts import any_faces, any_margin, chances, every_outcome, forecast, round_chances
from tests.support.match import Match


def throws(outcome):
    for event in outcome.events:
        for fight in event.fights if isinstance(event, CombatFought) else ():
            yield partial(any_margin, *(len(blow.dice) for blow in fight.blows), 6), fight.loser
        if isinstance(event, MoraleRolled) and event.dice:
            yield partial(any_faces, len(event.dice), 6), event.passed
        if isinstance(event, Move):
            yield partial(any_faces, 1, 6), "withdrew"


def withdrew(outcome, unit):
    return any(isinstance(event, Move) and event.unit == unit.id for event in outcome.events)


def assert_matches_the_referee(match, assault, *lines):
    found = forecast(match, assault)
    match.do(assault)
    outcomes = every_outcome(match, a.Fight(), throws)
    assert chances(found) == round_chances(match.game, outcomes, lines, "fail Morale and withdraw", withdrew)


def test_outnumbering_rend_wounds_and_a_broken_marker():
    units = ("A", "Red", "models 3 caf -2 morale 4+ rend 3"), ("D", "Blue", "models 1 caf +9 morale 3+ w 2")
    match = Match("legions", *units)
    match.do(a.AddMarker("D", "broken"))
    assert_matches_the_referee(match, a.Assault("A", "D"), ["A"], ["D"])


def test_a_charge_into_last_turns_combat_gives_only_the_newcomer_its_bonus():
    units = [("A", "Red", "models 1 caf 0 morale 6+"), ("D", "Blue", "models 2 caf 0 morale 1+")]
    match = Match("legions", *units, ("B", "Red", "models 1 caf +1 morale 2+"))
    match.do(a.Assault("A", "D", options={"target_stands": 1}))
    match.do(a.Fight(), [1, 1, 1, 2])
    match.do(a.NextTurn())
    assault = a.Assault("B", "D", options={"target_stands": 1})
    assert [fact for fact in forecast(match, assault).given[1:] if "charged" in fact] == ["B charged: +1."]
    assert_matches_the_referee(match, assault, ["A", "B"], ["D"])


def test_eight_against_eight_agrees_with_icepool():
    match = Match("legions", ("A", "Red", "models 8 caf +2 rend 1"), ("D", "Blue", "models 8 caf +5"))
    lead = 8 @ (3 @ d6 + 2 + 1 - (2 @ d6 + 5)).sign()
    results = [chance.value for chance in forecast(match, a.Assault("A", "D")).results]
    assert results == [Fraction(lead.probability(test, 0)) for test in (">", "<", "==")]
