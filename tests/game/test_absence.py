"""Silence, the warning, and what the others may do about a player who is absent or away."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.game import absence
from bot.game import actions as a
from bot.game.decisions import GO, IMPORT, REQUEST
from bot.game.handlers.absences import Away, CheckSilence, ClaimGame, StillHere
from bot.game.handlers.sequels import Resume
from bot.game.people import Actor
from bot.game.state import Defeat
from bot.rules import SYSTEMS
from tests.support import invariants, roles
from tests.support.match import ANN, BOB, Match
from tests.support.post import DAY, HOUR
from tests.support.random_player import RandomPlayer
from tests.support.roles import ATTACK, CAT, GUS, TIM
from tests.support.tables import CHARGE, RED_WINS, table

TIMER = Actor(0, "Umpire")


def next_timer(match):
    game = match.game
    deadlines = [(d.due, a.Expire(d.id)) for d in game.decisions if d.due is not None]
    stages = [(time, CheckSilence()) for time in map(absence.next_stage, game.silences) if time is not None]
    return min([] if game.ending else deadlines + stages, key=lambda timer: timer[0], default=None)


def wait(match, seconds):
    """The tags of what the timers do meanwhile."""
    end, tags = match.now + seconds, []
    while (timer := next_timer(match)) and timer[0] <= end:
        match.now = max(match.now, timer[0])
        outcome = match.do(timer[1], by=TIMER, random=True)
        invariants.check_records(match.system, timer[1], outcome)
        invariants.check_words(match.system, outcome)
        tags += [event.tag for event in outcome.events]
    match.now = end
    return tags


def waiting_for_bob(**settings):
    match = table(**settings)
    match.do(CHARGE, RED_WINS, by=ANN)
    return match


def absent(match):
    return [player.name for player in absence.absentees(match.game)]


def the_go(match):
    return next(decision for decision in match.game.decisions if decision.kind == GO)


@pytest.mark.parametrize(
    ("system", "action", "granted"),
    [
        ("imperius", a.Fight(), "phase-opened"),
        ("legions", a.Fight(), "phase-opened"),
        ("imperius", a.NextTurn(), "turn-ended"),
        ("combat-hq", a.NextTurn(), "turn-ended"),
    ],
)
def test_a_request_to_move_the_turn_on_is_granted_at_its_deadline(system, action, granted):
    match = roles.two_sides(system)
    match.do(a.Configure(deadline=HOUR))
    if action == a.Fight():
        match.do(ATTACK, by=ANN)
    match.now = 60
    match.do(action, by=ANN)
    assert wait(match, HOUR - 1) == [], "the asker's own go does not run out meanwhile"
    assert granted in wait(match, 1)


def test_a_claim_takes_72_hours_and_a_warning():
    match = waiting_for_bob()
    assert wait(match, 2 * DAY - 1) == []
    assert wait(match, DAY) == ["warned"]
    assert "No side is absent" in match.legality(ClaimGame(), ANN).refusal
    assert wait(match, 1) == ["found-absent"]
    assert [match.legality(ClaimGame(), by).allowed for by in (BOB, CAT, ANN)] == [False, False, True]
    ending = match.do(ClaimGame(), by=ANN).game.ending
    assert (ending.winner, ending.defeats) == (0, (Defeat(1, "absent"),))


def test_a_late_warning_still_gives_a_day():
    match = waiting_for_bob()
    match.now = 30 * DAY
    assert wait(match, DAY - 1) == ["warned"]
    assert wait(match, 1) == ["found-absent"]


@pytest.mark.parametrize("sign", [StillHere(), a.AddMarker("Blues", "smoke"), a.Undo()], ids=lambda sign: sign.tag)
def test_any_step_of_their_own_ends_an_absence(sign):
    match = waiting_for_bob()
    wait(match, 3 * DAY)
    match.do(sign, by=BOB)
    wait(match, 3 * DAY - 1)
    assert absent(match) == []


def test_a_planned_step_and_the_steps_of_others_are_no_sign_of_life():
    match = waiting_for_bob()
    wait(match, 2 * DAY)
    match.do(a.AddMarker("Blues", "smoke"), by=replace(BOB, by_plan=True))
    match.do(a.AddMarker("Reds", "smoke"), by=ANN)
    match.do(a.Undo(), by=ANN)
    wait(match, DAY)
    assert absent(match) == ["Bob"]


def test_missed_deadlines_do_not_end_a_silence():
    match = table(deadline=10 * HOUR)
    while match.now < 3 * DAY:
        match.do(a.Done(), by=ANN)
        wait(match, 12 * HOUR)
    assert absent(match) == ["Bob"]


def test_a_player_who_waits_for_an_answer_is_not_silent():
    match = table()
    match.do(a.NextTurn(), by=ANN)
    wait(match, 9 * DAY)
    assert absent(match) == ["Bob"]


def test_the_first_one_back_to_a_deserted_game_must_wait_for_a_new_warning():
    match = table(deadline=HOUR)
    wait(match, 9 * DAY)
    assert absent(match) == ["Ann", "Bob"]
    assert match.legality(ClaimGame(), ANN).refused
    assert match.legality(a.HandOver(BOB.player, CAT.player), ANN).consent == (1,)
    match.do(StillHere(), by=ANN)
    assert "warned" in wait(match, DAY - 1)
    assert absent(match) == []
    wait(match, 1)
    assert absent(match) == ["Bob"]


def test_open_requests_for_a_deadline_and_a_substitute_are_granted_and_no_other():
    match = waiting_for_bob()
    match.do(a.Damage("Spare", 1), by=ANN)
    match.do(a.Configure(deadline=DAY), by=ANN)
    match.do(a.Configure(confirm=True), by=ANN)
    match.do(a.HandOver(BOB.player, CAT.player), by=ANN)
    wait(match, 3 * DAY)
    game = match.game
    assert (game.settings.deadline, game.settings.confirm, game.seats.sides[1].players) == (DAY, False, (CAT.player,))
    assert {decision.due for decision in game.decisions if decision.waits} == {4 * DAY}
    assert absent(match) == []


def test_an_onlooker_takes_over_with_the_consent_of_those_who_are_there():
    match, offer = waiting_for_bob(), a.HandOver(BOB.player, CAT.player)
    assert match.legality(offer, CAT).refused
    wait(match, 3 * DAY)
    assert match.legality(offer, GUS).refused
    match.do(offer, by=CAT)
    assert match.press("agree", by=ANN).game.seats.sides[1].players == (CAT.player,)


def test_a_side_that_is_wiped_out_gains_nothing_by_the_winners_absence():
    match = roles.two_sides("imperius")
    for unit in ("Blues", "Others"):
        match.do(a.Damage(unit, 9))
    assert wait(match, 3 * DAY) == []
    match.do(a.End("Blue"), by=BOB)
    wait(match, 3 * DAY)
    assert (absent(match), match.game.ending) == (["Ann", "Tim"], None)
    assert "no unit left" in match.legality(ClaimGame(), BOB).refusal
    assert match.legality(a.HandOver(ANN.player, CAT.player), BOB).consent == (0,)
    assert match.legality(a.HandOver(ANN.player, CAT.player), CAT).refused


def test_a_teammate_keeps_a_side_in_the_game():
    match = roles.two_sides("imperius")
    wait(match, 2 * DAY)
    match.do(StillHere(), by=TIM)
    wait(match, 2 * DAY)
    assert absent(match) == []


def test_with_three_sides_the_others_play_on():
    recruits = tuple(a.Recruit(side, ("stands 1 caf +0",), side=side) for side in ("Red", "Blue", "Green"))
    match = Match("imperius", start=a.Start(sides="Red, Blue, Green", recruits=recruits)).seat()
    match.do(a.Join("Green"), by=GUS)
    wait(match, 3 * DAY)
    invariants.check_words(match.system, match.do(ClaimGame(), by=GUS))
    assert (match.game.ending, match.game.contenders, the_go(match).side) == (None, [1, 2], 1)


@pytest.mark.parametrize("by", [ANN, CAT], ids=["named", "volunteering"])
def test_an_import_goes_on_with_a_substitute(by):
    match, substitute = waiting_for_bob(deadline=DAY), a.HandOver(BOB.player, CAT.player)
    match.do(Resume(), by=ANN)
    assert match.legality(substitute, by).refused
    wait(match, 3 * DAY)
    match.do(substitute, by=by)
    if by is CAT:
        assert "request-dropped" in wait(match, DAY)
        match.do(substitute, by=CAT)
        match.do(a.Press(next(d.id for d in match.game.decisions if d.kind == REQUEST), "agree"), by=ANN)
    match.press("agree", by=CAT)
    assert not {IMPORT, REQUEST} & {decision.kind for decision in match.game.decisions}
    assert match.legality(a.Stay(), CAT).allowed


def test_a_claim_starts_the_count_in_a_game_that_had_none():
    match = waiting_for_bob()
    match.game, match.now = replace(match.game, silences=(), rules=1), 90 * DAY
    invariants.check_words(match.system, match.do(ClaimGame(), by=ANN))
    assert (match.game.ending, wait(match, 3 * DAY)) == (None, ["warned", "found-absent"])


def test_time_away_needs_consent_and_holds_every_clock():
    match = table(deadline=DAY)
    match.do(Away(10 * DAY), by=ANN)
    match.press("refuse", by=BOB)
    assert the_go(match).due == DAY
    match.do(Away(10 * DAY), by=ANN)
    match.press("agree", by=BOB)
    assert wait(match, 11 * DAY - 1) == []
    assert "go-passed" in wait(match, 1)
    wait(match, 2 * DAY - 1)
    assert absent(match) == []


def test_coming_back_early_starts_the_clock_and_an_undo_does_not():
    match = table(deadline=DAY)
    match.do(a.Done(), by=ANN)
    match.do(Away(10 * DAY), by=ANN)
    match.press("agree", by=BOB)
    match.do(a.Undo(), by=ANN)
    assert (the_go(match).side, the_go(match).due) == (0, 11 * DAY)
    match.now = 2 * DAY
    match.do(Away(None), by=ANN)
    assert the_go(match).due == 3 * DAY
    with pytest.raises(Refusal, match="not marked as away"):
        match.do(Away(None), by=ANN)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("deadline", [0, 5 * HOUR])
def test_wherever_bob_vanishes_ann_can_end_the_game(system, deadline):
    player = RandomPlayer(system, deadline, meddling=False)
    match = player.match
    match.do(a.Configure(deadline=deadline))
    for _ in range(25):
        player.step()
    for _ in range(40):
        if match.game.ending or match.legality(ClaimGame(), ANN).allowed:
            break
        while mine := [d for d in match.game.decisions if d.waits and d.side == 0]:
            match.do(a.Press(mine[0].id, mine[0].default), by=ANN, random=True)
        wait(match, 4 * HOUR)
    assert (match.game.ending or match.do(ClaimGame(), by=ANN).game.ending).winner == 0
