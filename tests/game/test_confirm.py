import pytest

from bot.errors import Refusal
from bot.game import actions as a
from tests.support.match import ANN, BOB
from tests.support.tables import CHARGE, RED_WINS, stands, table, waiting


def declared(system="imperius-alternating"):
    match = table(system, confirm=True)
    match.do(CHARGE, by=ANN)
    return match


@pytest.mark.parametrize("system", ["imperius-alternating", "imperius"])
def test_the_attacker_cannot_roll_alone_or_declare_twice(system):
    match = declared(system)
    assert waiting(match) == [("declared", 1)]
    with pytest.raises(Refusal, match="Only Blue can answer"):
        match.do(a.Fight(), by=ANN)
    with pytest.raises(Refusal, match="already declared"):
        match.do(CHARGE, by=ANN)
    assert not match.legality(a.Press(match.game.decisions[0].id, "fight"), BOB).refused


def test_the_defender_rolls_it():
    match = declared()
    match.do(a.Fight(), RED_WINS, by=BOB)
    assert (stands(match, "Blues"), waiting(match)) == (3, [("beaten", 1)])


def test_only_the_attacker_calls_it_off_and_keeps_the_activation():
    match = declared()
    with pytest.raises(Refusal, match="Only Red can answer"):
        match.press("call-off", by=BOB)
    match.press("call-off", by=ANN)
    assert (match.unit("Reds").markers, waiting(match)) == ({}, [("go", 0)])


def test_an_amendment_is_rolled_only_when_the_attacker_accepts_it():
    match = declared()
    match.press("amend", by=BOB, attacker_stands="1", target_stands="1", target_mod="+11")
    with pytest.raises(Refusal, match="Only Red can answer"):
        match.do(a.Fight(), by=BOB)
    match.press("fight", RED_WINS, by=ANN)
    assert (stands(match, "Reds"), stands(match, "Blues")) == (3, 4)


def test_an_amendment_that_is_turned_down_goes_back_as_it_was():
    match = declared()
    match.press("amend", by=BOB, target_mod="+11")
    match.press("insist", by=ANN)
    match.press("fight", RED_WINS, by=BOB)
    assert stands(match, "Blues") == 3


@pytest.mark.parametrize(("stands_typed", "reason"), [("1", "changes nothing"), ("many", "whole number")])
def test_an_empty_or_unreadable_amendment_is_refused(stands_typed, reason):
    with pytest.raises(Refusal, match=reason):
        declared().press("amend", by=BOB, attacker_stands="1", target_stands=stands_typed)


def test_a_declaration_holds_the_turn_and_its_units():
    match = declared()
    for action in (a.NextTurn(force=True), a.Remove("Blues"), a.Edit("Blues", stats="caf +9")):
        with pytest.raises(Refusal, match="combat"):
            match.do(action, by=BOB)
    match.do(a.NextTurn(force=True))
    assert (match.game.turn, waiting(match)) == (2, [("go", 0)])


def test_a_declaration_is_off_once_it_is_no_longer_legal():
    match = declared()
    match.do(a.Damage("Blues", 4), by=BOB)
    assert waiting(match) == [("go", 0)]
