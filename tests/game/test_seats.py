import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.people import Actor
from tests.support.match import ANN, BOB, UMPIRE, Match
from tests.support.tables import CHARGE, TROOPS, table, waiting

CAT, MANAGER = Actor(4, "Cat"), Actor(5, "Max", manager=True)


def players(match):
    return [[player.name for player in side.players] for side in match.game.seats.sides]


@pytest.mark.parametrize(
    "action",
    [
        *(CHARGE, a.Activate("Reds"), a.Rally("Reds"), a.Stay(), a.Fight(), a.Done(), a.NextTurn(), a.Undo()),
        *(a.Damage("Reds", 1), a.Edit("Reds", "Mine"), a.Remove("Reds"), a.AddMarker("Reds", "smoke")),
        *(a.AddUnit("More", "Red", stats=TROOPS), a.Configure(confirm=True), a.End(), a.Concede("Red")),
        a.HandOver(ANN.player, CAT.player),
    ],
    ids=lambda action: action.tag,
)
def test_an_onlooker_can_change_nothing(action):
    with pytest.raises(Refusal, match="watching this game"):
        table().do(action, by=CAT)


def test_a_player_acts_only_for_their_own_side_and_is_told_whom_to_ask():
    with pytest.raises(Refusal, match=r"Only Red can answer for Reds\. Ask Ann"):
        table().do(CHARGE, by=BOB)


def test_an_umpire_with_a_seat_acts_for_empty_sides_only_and_is_never_neutral_again():
    match = Match("imperius", ("Reds", 0, TROOPS), ("Blues", 1, TROOPS), ("Others", 1, TROOPS))
    match.do(a.Join("red"))
    match.do(a.Activate("Blues"))
    match.do(a.Join("Blue"), by=BOB)
    match.do(a.Leave())
    with pytest.raises(Refusal, match="Only Blue can answer"):
        match.do(a.Activate("Others"))


def test_joining_a_side_that_has_players_needs_its_consent():
    match = table()
    match.do(a.Join("Blue"), by=CAT)
    with pytest.raises(Refusal, match="Only Blue can answer"):
        match.press("agree", by=ANN)
    assert players(match) == [["Ann"], ["Bob"]]
    match.press("agree", by=BOB)
    assert players(match) == [["Ann"], ["Bob", "Cat"]]


def test_ones_own_seat_is_handed_over_at_once_and_anothers_by_consent_or_by_a_manager():
    match = table()
    match.do(a.HandOver(ANN.player, CAT.player), by=ANN)
    match.do(a.HandOver(BOB.player, ANN.player), by=CAT)
    assert (players(match), waiting(match)[-1]) == ([["Cat"], ["Bob"]], ("request", 1))
    match.do(a.HandOver(BOB.player, ANN.player), by=MANAGER)
    assert (players(match), waiting(match)) == ([["Cat"], ["Ann"]], [("go", 0)])


def test_no_player_appoints_an_umpire_alone():
    match = table()
    match.do(a.HandOver(UMPIRE.player, CAT.player), by=ANN)
    assert match.game.seats.umpire == UMPIRE.player
    match.press("agree", by=BOB)
    assert match.game.seats.is_neutral_umpire(CAT.id)


def test_a_manager_may_end_a_game_but_naming_a_winner_needs_consent():
    match = table()
    match.do(a.End("Red"), by=ANN)
    assert not match.game.ending
    match.do(a.End(), by=MANAGER)
    assert (match.game.ending.winner, match.game.decisions) == (None, ())
    with pytest.raises(Refusal, match="game is over"):
        match.do(a.Undo())


def test_conceding_ends_the_game_once_one_side_is_left():
    match = table(sides="Red, Blue, Green")
    match.do(a.Join("Green"), by=CAT)
    with pytest.raises(Refusal, match="Only Blue can answer"):
        match.do(a.Concede("Blue"), by=ANN)
    match.do(a.Concede(), by=ANN)
    assert waiting(match) == [("go", 1)]
    match.do(a.Concede(), by=CAT)
    assert match.game.ending.winner == 1


def test_a_side_that_concedes_in_mid_combat_holds_nobody_up():
    match = table(sides="Red, Blue, Green")
    match.do(a.Join("Green"), by=CAT)
    match.do(CHARGE, [6, 6, 1, 1], by=ANN)
    match.do(a.Concede(), by=BOB)
    assert waiting(match) == [("go", 2)]
    assert match.unit("Blues").has("suppressed")
