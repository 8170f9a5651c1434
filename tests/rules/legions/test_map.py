"""Legions Imperialis on a map. Bases are 1" across, and places are in inches."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.offers.listing import Prospects
from tests.support.forecasts import forecast
from tests.support.maps import field, inches, on_a_map
from tests.support.match import ANN, BOB, UMPIRE
from tests.support.narration import told
from tests.support.rounds import round_of

TIE = [3, 3, 3, 3]


def table(attacker="", defender="", pieces=(), models=1):
    stats = "caf 0 base 1in wounds 3"
    first = ("A", 0, f"models {models} move 5 {stats} {attacker}", "30,10" if models == 1 else "30,8.8", "S", "column")
    return on_a_map("legions", first, ("D", 1, f"models 1 {stats} {defender}", "30,20"), pieces=pieces)


def at(match, name):
    return inches(field(match).centre(match.unit(name)))


def engaged(*args, **kwargs):
    """In the turn after a drawn combat."""
    match = table(*args, **kwargs)
    match.do(a.Assault("A", "D"))
    match.do(a.Fight(), [3, 2, 3, 3])
    match.do(a.NextTurn())
    return match


@pytest.mark.parametrize(("kind", "ends"), [("infantry", 15), ("walker", 15), ("cavalry", 13), ("vehicle", 13)])
def test_rough_ground_slows_all_but_infantry_and_walkers(kind, ends):
    match = table(f"type {kind}", pieces=[("rough", "0,11 60,11 60,18 0,18")])
    match.do(a.MoveTo("A", "30,17"))
    assert at(match, "A") == pytest.approx([30, ends], abs=0.02)


@pytest.mark.parametrize(("kind", "bonus"), [("building", 2), ("bunker", 3), ("wood", 0)])
def test_a_garrison_adds_to_its_caf_and_a_charger_does_not(kind, bonus):
    match = table(pieces=[(kind, "26,16 34,16 34,24 26,24")])
    odds = forecast(match, a.Assault("A", "D")).results
    assert (odds[0].value > odds[1].value) == (not bonus)
    match.do(a.Assault("A", "D"))
    (fight,) = round_of(match.do(a.Fight(), TIE)).fights
    assert [blow.total for blow in fight.blows] == [7, 6 + bonus]


def test_failing_morale_goes_straight_toward_the_own_edge():
    match = table(defender="morale 4+")
    match.do(a.Assault("A", "D"))
    card = told(match.do(a.Fight(), TIE, [2], [5]))
    assert 'had to withdraw 9" (4+5) toward home' in card
    assert 'No Move is given for D, so it counted as 4".' in card
    assert (at(match, "D"), match.game.play.combats) == ([30, 29], ())


@pytest.mark.parametrize("action", [a.Withdraw("A"), a.MoveTo("A", "3 N")], ids=lambda action: action.tag)
def test_only_a_larger_scale_can_move_off(action):
    with pytest.raises(Refusal, match="pinned by D"):
        engaged("type walker").do(action)
    match = engaged("type vehicle")
    match.do(action)
    assert (at(match, "A"), match.game.play.combats) == ([30, 14 if action.tag == "withdraw" else 16], ())
    with pytest.raises(Refusal, match="once a turn"):
        match.do(a.Assault("A", "D"))


def test_moving_off_once_the_phase_is_open_waits_for_the_enemy():
    match = engaged("type vehicle")
    match.do(a.AddUnit("B", 0, stats="models 1 caf 0"))
    match.do(a.AddUnit("E", 1, stats="models 1 caf 0"))
    for name, place in (("B", "10,20"), ("E", "10,24")):
        match.do(a.Action.load({"type": "place", "unit": name, "at": place}))
    match.do(a.Assault("B", "E"))
    match.do(a.Fight("B"), [3, 2, 3, 3])
    match.seat().do(a.MoveTo("A", "3 N"), by=ANN)
    assert at(match, "A") == [30, 19]
    match.press("agree", by=BOB)
    assert at(match, "A") == [30, 16]


def test_free_models_pile_in_and_then_outnumber():
    match = engaged(models=2)
    can = Prospects(match.system, match.game, UMPIRE)
    offers = {offer.name: offer for offer in can.open_offers(0)}
    assert not {"move", "withdraw"} & set(offers)
    assert "A piled in" in told(match.do(can.fill(offers["pile-in"], {}).action))
    fights = round_of(match.do(a.Fight(), TIE, [2, 2, 2, 3, 3])).fights
    assert [len(fight.blows[0].dice) for fight in fights] == [2, 3]
