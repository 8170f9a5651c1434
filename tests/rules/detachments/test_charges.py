"""Contact, pairing and the Close Combat phase, which are the same in both games that have them."""

import pytest

from bot.cards.wording.decisions import prompt
from bot.errors import Refusal
from bot.game import actions as a
from bot.rules.detachments.charges import contact_of
from bot.rules.detachments.combats import in_contact, pairings
from tests.support.match import ANN, BOB, Match
from tests.support.narration import prompts


@pytest.fixture(params=["imperius", "legions"])
def match(request):
    sides = {"A": "Red", "B": "Red", "D": "Blue", "E": "Blue"}
    return Match(request.param, *((name, side, "stands 3 caf 0 wounds 9") for name, side in sides.items()))


def lines(match):
    (combat,) = match.game.play.combats
    return [" ".join(f"{match.game.units[u].name}{n + 1}" for u, n in in_contact(match.game, x)) for x in combat.lines]


@pytest.mark.parametrize(
    ("attackers", "defenders", "fought"),
    [
        (2, 2, [(0, 0, 0), (1, 1, 0)]),
        (5, 2, [(0, 0, 0), (2, 0, 1), (4, 0, 2), (1, 1, 0), (3, 1, 1)]),
        (2, 3, [(0, 0, 0), (0, 2, 1), (1, 1, 0)]),
    ],
)
def test_the_longer_line_is_spread_evenly_over_the_shorter(attackers, defenders, fought):
    assert [(pair.attacker, pair.defender, pair.earlier) for pair in pairings(attackers, defenders)] == fought


def test_contact_is_the_first_living_stands_and_all_if_more_are_named(match):
    match.do(a.Damage("A", 9, stand=1))
    match.do(a.Assault("A", "D", "B", {"attacker_stands": 1, "support_stands": 2, "target_stands": 50}))
    assert lines(match) == ["A2 B1 B2", "D1 D2 D3"]


def test_a_later_charge_joins_its_own_line_and_touches_only_the_stands_that_it_names(match):
    match.do(a.Assault("A", "D", options={"attacker_stands": 1, "target_stands": 1}))
    match.do(a.Assault("E", "A", options={"attacker_stands": 2}))
    assert lines(match) == ["A1", "D1 E1 E2"]
    match.do(a.Assault("B", "D", options={"target_stands": 1}))
    assert lines(match) == ["A1 B1 B2 B3", "D1 D2 E1 E2"]


def test_a_later_chargers_modifier_is_for_its_own_detachment(match):
    match.do(a.Assault("A", "D", options={"attacker_mod": "+2", "target_mod": "−1"}))
    match.do(a.Assault("E", "A", options={"attacker_mod": "3"}))
    modifiers = contact_of(match.game, match.game.play.combats[0]).modifiers
    assert modifiers == (("A", "own", 2), ("D", "imposed", -1), ("E", "own", 3))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"attacker_stands": 0}, "At least 1"),
        ({"target_stands": 0}, "At least 1"),
        ({"support_stands": 1}, "needs a support"),
        ({"attacker_mod": "+1 TN"}, "can't read the modifier"),
        ({"target_mod": "51"}, "can't read the modifier"),
        ({"cover": "heavy"}, "has no cover option"),
    ],
)
def test_options_that_make_no_sense_are_refused(match, options, reason):
    with pytest.raises(Refusal, match=reason):
        match.do(a.Assault("A", "D", options=options))


def test_a_detachment_in_a_combat_does_not_charge(match):
    match.do(a.Assault("A", "D"))
    with pytest.raises(Refusal, match=r"D can't charge while already in a combat.*Free to assault: E"):
        match.do(a.Assault("D", "B"))


@pytest.mark.parametrize("system", ["imperius", "legions"])
def test_a_third_side_cannot_join(system):
    match = Match(system, *((side, side, "stands 1 caf 0") for side in "XYZ"), start=a.Start(sides="X, Y, Z"))
    match.do(a.Assault("X", "Y"))
    with pytest.raises(Refusal, match="third side"):
        match.do(a.Assault("Z", "Y"))


def test_the_first_fight_needs_the_enemys_consent_and_ends_the_charges(match):
    match.seat().do(a.Assault("A", "D"), by=ANN)
    match.do(a.Fight(), by=ANN)
    assert not match.game.play.phase_open
    match.press("agree", by=BOB, random=True)
    with pytest.raises(Refusal, match="Close Combat phase has begun"):
        match.do(a.Assault("B", "E"), by=ANN)


def test_of_several_combats_one_must_be_named_and_the_rest_are_then_awaited(match):
    match.do(a.Assault("A", "D"))
    match.do(a.Assault("B", "E"))
    with pytest.raises(Refusal, match="could be for A or B"):
        match.do(a.Fight())
    match.do(a.Fight("E"), random=True)
    assert [prompt(match.game, decision) for decision in match.game.decisions if decision.default == "fight"] == [
        "fight A against D."
    ]
    with pytest.raises(Refusal, match="can't end while a combat is open"):
        match.do(a.NextTurn())


def test_fire_before_the_fight_takes_a_detachment_out_and_can_call_the_combat_off(match):
    match.do(a.Assault("A", "D", "B", {"target_stands": 1}))
    match.do(a.Damage("A", 27))
    assert lines(match) == ["B1 B2 B3", "D1"]
    assert prompts(match, "fight") == ["when all charges are in, fight B against D."]
    match.do(a.Damage("D", 9, stand=1))
    assert not match.game.play.combats
    with pytest.raises(Refusal, match="No combat waits"):
        match.do(a.Fight())


def test_a_forced_turn_drops_a_combat_that_was_never_rolled(match):
    match.do(a.Assault("A", "D"))
    match.do(a.NextTurn(force=True))
    assert not match.game.play.combats
    assert [decision.kind for decision in match.game.decisions] == ["go"]
