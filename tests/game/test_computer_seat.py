"""The rules of the computer's seat, and when it rests. Nothing here thinks."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.absences import CheckSilence
from bot.game.handlers.computers import Continue, SeatComputer
from bot.game.handlers.sequels import Resume, awaited_import, rematch_of
from bot.game.people import Actor, computer
from bot.game.waits import waited_for
from bot.leagues.results import COMPUTER, played
from bot.rules.combat_hq.actions import SetUp
from tests.support.match import ANN, BOB, UMPIRE, Match
from tests.support.narration import told

HOUR = 3600
STATS = "infantry fp 1 cohesion 9"
RED, BLUE = (Actor(each.id, each.name) for each in (computer(0, "hard"), computer(1, "hard")))


def table(**settings):
    match = Match("combat-hq", ("Reds", "Red", STATS), ("Blues", "Blue", STATS)).seat()
    if settings:
        match.do(a.Configure(**settings))
    return match


def solo(**settings):
    match = table(**settings)
    match.do(SeatComputer("Blue"), by=BOB)
    return match


def fight(match):
    match.do(a.Assault("Reds", "Blues"), by=ANN, random=True)
    return match


def end_turn(match, asker=RED, other=BLUE):
    match.do(a.NextTurn(), by=asker)
    match.press("agree", by=other)


def test_a_player_is_asked_before_the_computer_takes_their_seat():
    match = table()
    assert match.do(SeatComputer("Blue", "easy"), by=ANN).game.seats.sides[1].players == (BOB.player,)
    assert match.press("agree", by=BOB).game.seats.sides[1].level == "easy"


def test_it_takes_over_from_an_absent_player_unasked():
    match = table()
    match.do(a.Done(), by=ANN)
    for match.now in (48 * HOUR, 72 * HOUR):
        assert match.legality(SeatComputer("Blue"), ANN).consent == (1,)
        match.do(CheckSilence(), by=Actor(0, "Umpire"))
    game = match.do(SeatComputer("Blue"), by=ANN).game
    assert (game.seats.sides[1].level, game.silences) == ("hard", ())


def test_only_a_side_with_no_army_musters():
    match = Match("combat-hq", ("Reds", "Red", STATS))
    for side in (0, 1):
        match.do(SeatComputer(side))
    assert [side.musters for side in match.game.seats.sides] == [False, True]

    def in_a_rematch():
        again = Match("combat-hq", start=rematch_of(match.system, match.game, "", UMPIRE.player))
        return [side.musters for side in again.game.seats.sides]

    assert in_a_rematch() == [False, True]
    match.do(a.AddUnit("Blues", "Blue", stats=STATS), by=BLUE)
    assert in_a_rematch() == [False, False]


def test_confirm_goes_off_and_neither_a_setting_nor_an_undo_brings_it_back():
    assert not solo(confirm=True).game.settings.confirm
    match = table(confirm=True)
    match.do(a.Configure(confirm=False))
    match.do(SeatComputer("Blue"))
    assert not match.do(a.Undo()).game.settings.confirm
    with pytest.raises(Refusal, match="confirm stays off"):
        match.do(a.Configure(confirm=True))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (a.Join("Blue"), "The computer plays Blue"),
        (a.HandOver(BLUE.player, BOB.player), "/game computer"),
        (SeatComputer("Blue"), "already plays"),
        (SeatComputer("Red", "off"), "does not play"),
        (SeatComputer("Red", "brutal"), "easy, hard or off"),
        (Continue(), "not waiting"),
    ],
)
def test_refusals(action, words):
    assert words in solo().legality(action, ANN).refusal


def test_it_is_never_timed_waited_for_or_counted_silent():
    match = table(deadline=HOUR)
    match.do(a.Done(), by=ANN)
    game = match.do(SeatComputer("Blue"), by=BOB).game
    assert [(d.side, d.due) for d in game.decisions] == [(1, None)]
    assert (waited_for(game, game.decisions), game.silences) == ([], ())
    assert match.do(SeatComputer("Blue", "off"), by=ANN).game.decisions[0].due == HOUR


def test_an_import_does_not_wait_for_it():
    assert not awaited_import(solo().do(Resume(), by=ANN).game)


def test_a_game_against_it_can_always_be_ended_but_not_awarded_to_oneself():
    match = fight(solo(campaign="Winter"))
    assert all(match.legality(each, ANN).allowed for each in (a.End(), a.End("Blue"), a.Concede()))
    assert [match.legality(a.End(winner), ANN).consent for winner in ("Red", "Draw")] == [(1,), (1,)]


def test_a_campaign_marks_the_game_and_gives_the_computer_no_row():
    match = fight(solo(campaign="Winter"))
    result = played(1, match.do(a.Concede(), by=ANN).game, 1, False).result
    assert ([(s.player, s.outcome) for s in result.scores], result.marks) == ([(ANN.player, "lost")], (COMPUTER,))


@pytest.mark.parametrize("levels", [("off",), ("easy",), ("off", "hard")])
def test_changing_it_in_play_needs_no_consent_and_wins_nothing(levels):
    match = fight(solo(campaign="Winter"))
    for level in levels:
        if match.do(SeatComputer("Blue", level), by=ANN).game.seats.sides[1].level is None and level != "off":
            match.press("agree")  # The umpire has had the side meanwhile.
    assert match.game.seats.sides[1].level == (None if levels[-1] == "off" else levels[-1])
    assert played(1, match.do(a.Concede("Blue")).game, 1, False).result is None


def test_against_itself_it_plays_one_turn_a_press():
    match = solo()
    match.do(SeatComputer("Red"), by=ANN)
    for _ in range(2):
        assert not match.game.resting
        end_turn(match)
        assert match.game.resting
        match.do(Continue(), by=ANN)


def test_it_plays_one_whole_turn_past_a_person_and_a_plan_is_no_person():
    match, plan = solo(), Actor(ANN.id, ANN.name, by_plan=True)
    end_turn(match, ANN)
    assert not match.game.resting
    end_turn(match, plan)
    assert match.game.resting
    assert not match.do(a.AddMarker("Reds", "smoke"), by=ANN).game.resting


def test_it_rests_through_a_run_of_undos_until_the_player_acts():
    match = solo()
    match.do(a.Activate("Reds"), by=ANN)
    match.do(a.Activate("Blues"), by=BLUE)
    match.do(a.Undo(), by=ANN)
    assert match.press("agree", by=BLUE).game.resting
    assert match.do(a.Undo(), by=ANN).game.resting
    assert not match.unit("Reds").markers
    assert not match.do(a.Activate("Reds"), by=ANN).game.resting


def test_it_rests_in_a_turn_that_never_ends(monkeypatch):
    monkeypatch.setattr("bot.limits.UNATTENDED_STEPS", 2)
    match = solo()
    match.do(SeatComputer("Red"), by=ANN)
    assert [match.do(a.Done(), by=each).game.resting for each in (RED, BLUE)] == [False, True]


def test_it_begins_the_next_turn_for_as_long_as_nobody_passes_it_the_go():
    match = solo()
    for _ in range(2):
        end_turn(match, ANN)
        assert [d.side for d in match.game.decisions] == [1]
        match.do(a.Done(), by=BLUE)
    match.do(a.Done(), by=ANN)
    match.do(a.Done(), by=BLUE)
    end_turn(match, ANN)
    assert match.game.go == 0
    end_turn(match, ANN)
    assert match.game.go == 1


def test_between_people_the_go_stays_as_a_turn_ends():
    match = table()
    end_turn(match, ANN, BOB)
    assert (match.game.turn, match.game.go) == (2, 0)


@pytest.mark.parametrize("last", [ANN, BLUE])
def test_a_turn_that_both_sides_lose_does_not_bring_it_to_rest(last):
    match, failure = solo(house={"command_dice": "on"}), [1, 1]
    match.do(SetUp(1, "Red"), by=ANN)
    match.do(SetUp(1, "Blue"), *([[2], [3]] if last is ANN else [[3], [2]]), by=BLUE)
    match.do(a.Done(), by=BLUE if last is ANN else ANN)
    game = match.do(a.Done(), failure, failure, [2], [3], by=last).game
    assert (game.turn, game.resting, game.allowance.last_turn) == (4, False, 4)


def test_a_manager_needs_no_more_consent_for_it_than_to_seat_a_person():
    manager, newcomer = Actor(8, "Max", manager=True), Actor(9, "Olly").player
    for action in (SeatComputer("Blue"), a.HandOver(BOB.player, newcomer)):
        match = fight(table())
        assert match.legality(action, ANN).consent == (1,)
        assert match.legality(action, Actor(8, "Max")).refused
        outcome = match.do(action, by=manager)
        assert (outcome.game.seats.side_of(BOB.id), outcome.game.seats.sides[1].former) == (None, (BOB.player,))
        assert "Entered by Max." in told(outcome)
