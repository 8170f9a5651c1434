"""The umpire answers for a side that has no player, in everything."""

import pytest

from bot.game import actions as a
from bot.game.people import Actor
from tests.support.match import ANN, UMPIRE, Match
from tests.support.tables import CHARGE, RED_WINS, TROOPS

CAT = Actor(6, "Cat")


def against_the_umpire(sides="Red, Blue"):
    match = Match(
        "imperius-alternating", ("Reds", "Red", TROOPS), ("Blues", "Blue", TROOPS), start=a.Start(sides=sides)
    )
    match.do(a.Join("Red"), by=ANN)
    return match


@pytest.mark.parametrize(
    "action",
    [
        a.Damage("Blues", 2),
        a.Remove("Blues"),
        a.Edit("Blues", stats="caf -9"),
        a.Attach("Blues", stats=TROOPS),
        a.AddMarker("Blues", "Fall Back"),
        a.AddUnit("Decoy", "Blue", stats=TROOPS),
        a.End("Red"),
        a.End("Draw"),
        a.NextTurn(),
        a.Join("Blue"),
    ],
    ids=lambda action: action.tag,
)
def test_nothing_happens_to_it_until_the_umpire_agrees(action):
    match = against_the_umpire()
    before = match.game
    match.do(action, by=ANN)
    unchanged = (before.units, before.seats, before.turn, None)
    assert (match.game.units, match.game.seats, match.game.turn, match.game.ending) == unchanged
    assert match.legality(a.Press(match.game.decisions[-1].id, "agree"), ANN).refused
    game = match.press("agree", by=UMPIRE).game
    assert (game.units, game.seats, game.turn, game.ending) != unchanged


def test_the_umpire_is_asked_once_for_several_sides():
    match = against_the_umpire("Red, Blue, Green")
    match.do(a.AddUnit("Greens", "Green", stats=TROOPS))
    match.do(a.NextTurn(), by=ANN)
    assert match.press("agree").game.turn == 2


def test_its_seat_is_free_to_a_newcomer_only_until_the_first_dice():
    match = against_the_umpire()
    assert match.legality(a.Join("Blue"), CAT).allowed
    match.do(CHARGE, RED_WINS, by=ANN)
    assert match.legality(a.Join("Blue"), CAT).consent == (1,)
