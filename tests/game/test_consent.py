from dataclasses import replace

import pytest

from bot import limits
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.people import Actor
from tests.support.match import ANN, BOB
from tests.support.narration import told
from tests.support.tables import CHARGE, RED_WINS, TROOPS, stands, table, waiting

CAT = Actor(4, "Cat")
TOUCHING_BLUE = [
    *(a.Damage("Blues", 1), a.Edit("Blues", stats="caf -2"), a.Attach("Blues", stats=TROOPS), a.Remove("Blues")),
    *(a.AddMarker("Blues", "suppressed"), a.AddUnit("More", "Blue", stats=TROOPS), a.NextTurn(), a.End("Red")),
    a.Muster((a.Recruit("More", (TROOPS,)),), "Blue"),
]


def position(match):
    return replace(match.game, seq=0, decisions=(), last=None, silences=())


@pytest.mark.parametrize("action", TOUCHING_BLUE, ids=lambda action: action.tag)
def test_a_request_changes_nothing_until_granted_and_then_does_what_the_umpire_could(action):
    match, umpired = table(), table()
    before = position(match)
    match.do(action, by=ANN)
    assert (position(match), waiting(match)[-1]) == (before, ("request", 1))
    with pytest.raises(Refusal, match="Only Blue can answer"):
        match.press("agree", by=ANN)
    match.press("agree", by=BOB)
    umpired.do(action)
    assert replace(position(match), ending=None) == replace(position(umpired), ending=None)
    assert position(match) != before


@pytest.mark.parametrize("by", [ANN, BOB])
def test_a_request_can_be_refused_or_taken_back(by):
    match = table()
    match.do(a.Damage("Blues", 1), by=ANN)
    match.press("refuse", by=by)
    assert (stands(match, "Blues"), waiting(match)) == (4, [("go", 0)])


def test_a_setting_needs_consent_once_dice_have_been_rolled_even_if_they_were_undone():
    match = table()
    match.do(a.Configure(remind=7200), by=ANN)
    match.do(CHARGE, RED_WINS, by=ANN)
    match.do(a.Undo())
    match.do(a.Configure(remind=0), by=ANN)
    assert (match.game.settings.remind, waiting(match)[-1]) == (7200, ("request", 1))


def test_asking_for_what_the_other_side_has_asked_is_agreeing():
    match = table()
    match.do(a.NextTurn(), by=ANN)
    match.do(a.NextTurn(), by=BOB)
    assert (match.game.turn, waiting(match)) == (2, [("go", 0)])


def test_every_other_side_must_agree():
    match, cat = table(sides="Red, Blue, Green"), Actor(4, "Cat")
    match.do(a.Join("Green"), by=cat)
    match.do(a.NextTurn(), by=ANN)
    blue, green = match.game.decisions[-2:]
    match.do(a.Press(blue.id, "agree"), by=BOB)
    assert match.game.turn == 1
    match.do(a.Press(green.id, "agree"), by=cat)
    assert match.game.turn == 2


def test_a_request_lapses_when_it_would_do_something_else():
    match = table()
    match.do(a.Damage("Blues", 3), by=ANN)
    request = match.game.decisions[-1]
    match.do(a.Damage("Blues", 2), by=BOB)
    with pytest.raises(Refusal, match="no longer open"):
        match.do(a.Press(request.id, "agree"), by=BOB)


def test_requests_cannot_be_repeated_or_piled_up():
    match = table()
    for number in range(limits.OPEN_REQUESTS):
        match.do(a.AddMarker("Blues", f"label {number}"), by=ANN)
    with pytest.raises(Refusal, match="already asked"):
        match.do(a.AddMarker("Blues", "label 0"), by=ANN)
    with pytest.raises(Refusal, match="5 requests open"):
        match.do(a.NextTurn(), by=ANN)


def test_the_close_combat_phase_opens_by_consent_and_only_then_are_dice_rolled():
    match = table("imperius")
    match.do(CHARGE, by=ANN)
    match.press("fight", by=ANN)
    match.press("agree", RED_WINS, by=BOB)
    assert stands(match, "Blues") == 3


def three_sides():
    match = table(sides="Red, Blue, Green")
    match.do(a.Join("Green"), by=CAT)
    return match


def requests(match):
    """Who asked, and which side is asked."""
    return [(each.proposal.by.name, each.side) for each in match.game.decisions if each.kind == "request"]


def test_asking_is_agreeing_only_with_a_side_that_would_have_been_asked():
    match = table()
    match.do(a.End("Red"), by=Actor(9, "Max", manager=True))
    match.do(a.End("Red"), by=ANN)
    assert requests(match) == [("Max", 0), ("Max", 1), ("Ann", 1)]


def test_a_teammate_who_asks_for_the_same_does_not_answer_for_the_other_side():
    match = table()
    match.do(a.Join("Red"), by=CAT)
    match.press("agree", by=ANN)
    match.do(a.NextTurn(), by=ANN)
    match.do(a.NextTurn(), by=CAT)
    assert (match.game.turn, requests(match)) == (1, [("Ann", 1), ("Cat", 1)])


@pytest.mark.parametrize("change", [a.Leave(), a.Concede()], ids=lambda action: action.tag)
def test_a_request_lapses_when_a_side_that_it_waits_for_has_no_say_any_more(change):
    match = three_sides()
    match.do(a.NextTurn(), by=ANN)
    assert "the request of Ann to end turn 1 lapsed" in told(match.do(change, by=CAT))
    assert requests(match) == []


@pytest.mark.parametrize(
    ("asked", "change"),
    [
        (a.Damage("Blues", 1), a.Damage("Blues", 1)),
        (a.Remove("Blues"), a.Damage("Blues", 1)),
        (a.Remove("Blues"), a.Attach("Blues", stats=TROOPS)),
        (a.Edit("Blues", stats="caf -2"), a.Edit("Blues", stats="caf +5")),
        (a.AddMarker("Blues", "smoke"), a.AddMarker("Blues", "smoke", 2)),
    ],
    ids=lambda action: action.tag,
)
def test_a_request_lapses_when_what_it_touches_changes(asked, change):
    match = table()
    match.do(asked, by=ANN)
    assert match.do(change, by=BOB).events[-1].how == "lapsed"
    assert requests(match) == []


def test_a_request_outlasts_a_change_to_anything_else():
    match = table()
    match.do(a.Remove("Blues"), by=ANN)
    match.do(a.Damage("Reds", 1), by=ANN)
    match.do(a.AddUnit("More", stats=TROOPS), by=BOB)
    match.press("agree", by=BOB)
    assert [unit.name for unit in match.game.living(1)] == ["More"]


def test_the_umpire_answers_for_an_empty_side_when_dice_are_undone():
    match = table()
    match.do(a.Leave(), by=BOB)
    match.do(CHARGE, RED_WINS, by=ANN)
    match.do(a.Undo(), by=ANN)
    assert (stands(match, "Blues"), requests(match)) == (3, [("Ann", 1)])
    match.press("agree")
    assert stands(match, "Blues") == 4
