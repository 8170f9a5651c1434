"""Dice are grouped by fight, by Morale check and by withdrawal."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.rules import SYSTEMS, find_scenario
from tests.support.match import ANN, BOB, Match
from tests.support.narration import prompts, told
from tests.support.rounds import moves, round_of

WIN, LOSE = [6, 6, 1, 1], [1, 1, 6, 6]
TIE_ON_THE_CHARGE, TIE = [3, 3, 3, 4], [3, 3, 3, 3]


def charged(attacker="models 1 caf 0", defender="models 1 caf 0", **options):
    spare = "models 1 caf 0"
    match = Match("legions", ("A", "Red", attacker), ("D", "Blue", defender), ("B", "Red", spare), ("E", "Blue", spare))
    match.do(a.Assault("A", "D", options=options))
    return match


def engaged():
    match = charged()
    match.do(a.Fight(), TIE_ON_THE_CHARGE)
    return match


def totals(outcome):
    return [tuple(blow.total for blow in fight.blows) for fight in round_of(outcome).fights]


def in_combat(match):
    return [unit.name for unit in match.game.units.values() if match.system.engaged(match.game, unit)]


@pytest.mark.parametrize(
    "typed",
    [
        'stands 4 caf +2 save 5+ morale 3+ wounds 2 move 5" rend 1',
        "4 models, CAF 2, Sv 5+, Morale 3, W 2, Move 5in, Rend 1D6",
    ],
)
def test_the_sheet_reads_a_list_as_players_write_it(typed):
    sheet = SYSTEMS["legions"].sheet
    stats = {"stands": 4, "caf": 2, "save": 5, "morale": 3, "wounds": 2, "move": 5, "rend": 1}
    assert sheet.read(typed) == sheet.read(sheet.write(stats)) == stats


@pytest.mark.parametrize(("typed", "reason"), [("move 10cm", "whole inches"), ("morale 7+", r"1\+ to 6\+")])
def test_stats_of_another_game_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        SYSTEMS["legions"].sheet.read(typed)


def test_a_fight_is_2d6_caf_the_charge_and_the_players_modifier_and_has_no_save():
    match = charged("models 1 caf +2", "models 1 caf +3 save 2+", attacker_mod="+4", target_mod="-1")
    assert totals(match.do(a.Fight(), [1, 2, 3, 4])) == [(3 + 2 + 1 + 4, 7 + 3 - 1)]
    assert match.unit("D").destroyed


def test_a_detachment_that_charges_into_the_defending_line_has_the_bonus_too():
    match = charged("models 2 caf 0")
    match.do(a.Assault("E", "A"))
    assert totals(match.do(a.Fight(), TIE_ON_THE_CHARGE, TIE)) == [(7, 7), (7, 7)]


def test_each_earlier_fight_gives_the_opponent_a_die_up_to_six_with_rend():
    match = charged("models 1 caf 0 w 9", "models 5 caf 0 rend 1")
    fights = [[6, 6] + [1] * dice for dice in (3, 4, 5, 6, 6)]
    assert totals(match.do(a.Fight(), *fights)) == [(13, 3), (13, 4), (13, 5), (13, 6), (13, 6)]


def test_a_dead_models_other_opponents_do_not_fight_and_its_side_loses_whatever_the_count():
    match = charged("models 1 caf 0", "models 4 caf 0 morale 6+")
    outcome = match.do(a.Fight(), WIN, [*WIN, 1], [*LOSE, 6, 6])
    fought = round_of(outcome)
    assert (fought.won(0), fought.won(1), fought.unfought) == (2, 1, 1)
    assert told(outcome).startswith("D wiped out A\n")
    assert not in_combat(match)


def test_equal_fights_won_is_a_draw_and_nobody_checks_morale():
    match = charged("models 3 caf 0 morale 6+", "models 3 caf 0 morale 6+")
    assert told(match.do(a.Fight(), WIN, LOSE, TIE_ON_THE_CHARGE)).startswith("A drew with D, 1–1\n")
    assert in_combat(match) == ["A", "D"]


@pytest.mark.parametrize(
    ("morale", "faces", "passes"),
    [
        ("4+", [4], True),
        ("4+", [3], False),
        ("1+", [1], False),
        ("-", [], True),
        ("4+", [6, 5], True),
        ("4+", [4, 6], False),
        ("6+", [6, 6], True),
        ("6+", [6, 5], False),
        ("1+", [2, 2], True),
        ("1+", [6, 1], False),
    ],
)
def test_morale_with_one_die_or_with_two_when_broken(morale, faces, passes):
    match = charged(defender=f"models 1 caf 0 w 2 morale {morale} move 5")
    if len(faces) == 2:
        match.do(a.AddMarker("D", "Broken"))
    outcome = match.do(a.Fight(), WIN, faces, [] if passes else [3])
    assert moves(outcome) == ([] if passes else [("D", "flight", 8)])
    assert in_combat(match) == (["A", "D"] if passes else [])
    assert match.unit("D").markers == ({"broken": 1} if len(faces) == 2 else {})


def test_each_loser_rolls_morale_and_then_its_withdrawal_in_line_order():
    units = [("A", "Red", "models 1 caf 0 w 2 morale 4+"), ("B", "Red", "models 1 caf 0 w 2 morale 4+ move 7")]
    match = Match("legions", *units, ("C", "Red", "models 1 caf 0 w 2 morale 4+"), ("D", "Blue", "models 3 caf 0"))
    match.do(a.Assault("A", "D", "B"))
    match.do(a.Assault("C", "D"))
    outcome = match.do(a.Fight(), LOSE, LOSE, LOSE, [2], [6], [3], [1], [4])
    assert moves(outcome) == [("A", "flight-beyond-move", 6), ("B", "flight", 8)]
    assert in_combat(match) == ["C", "D"]


def test_mixed_models_use_the_best_morale_and_the_slowest_move_of_the_living():
    match = Match("legions", ("A", "Red", "models 1 caf 0"), ("D", "Blue", "models 1 caf 0 morale - move 1"))
    for stats in ("morale 5+ move 4", "morale 3+ move 9"):
        match.do(a.Attach("D", stats=f"models 1 caf 0 {stats}"))
    match.do(a.Assault("A", "D", options={"target_stands": 1}))
    outcome = match.do(a.Fight(), WIN, [2], [1])
    assert [event.needs for event in outcome.events if hasattr(event, "needs")] == [3]
    assert moves(outcome) == [("D", "flight", 5)]


def test_there_is_one_round_a_turn_and_no_choice_or_consolidation():
    match = engaged()
    assert [decision.kind for decision in match.game.decisions] == ["go"]
    with pytest.raises(Refusal, match="rolled already"):
        match.do(a.Fight("A"))
    for action in (a.Stay(), a.Consolidate()):
        with pytest.raises(Refusal, match="no such order"):
            match.do(action)


def test_a_combat_lasts_into_the_next_turn_where_only_newcomers_have_charged():
    match = engaged()
    match.do(a.NextTurn())
    with pytest.raises(Refusal, match="already in a combat"):
        match.do(a.Assault("A", "E"))
    with pytest.raises(Refusal, match="combat is open: A against D"):
        match.do(a.NextTurn())
    match.do(a.Assault("B", "D"))
    outcome = match.do(a.Fight(), TIE, [1, 1, 3, 3, 3])
    assert (round_of(outcome).number, totals(outcome)) == (2, [(6, 6), (6, 6)])


def test_a_detachment_whose_models_in_contact_are_dead_is_no_longer_engaged():
    match = charged("models 2 caf 0", "models 2 caf 0", attacker_stands=1)
    match.do(a.Assault("B", "D"))
    match.do(a.Fight(), LOSE, TIE_ON_THE_CHARGE)
    assert in_combat(match) == ["D", "B"]
    match.do(a.Damage("B", 1))
    assert not in_combat(match)


def test_a_detachment_that_moved_off_leaves_and_the_rest_fight_on():
    match = engaged().seat()
    match.do(a.NextTurn())
    match.do(a.Assault("B", "D"), by=ANN)
    with pytest.raises(Refusal, match="could be A or B"):
        match.do(a.Withdraw(), by=ANN)
    with pytest.raises(Refusal, match="Only Red can answer"):
        match.do(a.Withdraw("A"), by=BOB)
    match.do(a.Withdraw("A"), by=ANN)
    assert prompts(match, "fight") == ["when all charges are in, fight B against D."]
    match.do(a.Withdraw(), by=BOB)
    assert not in_combat(match)
    assert not any(unit.markers for unit in match.game.units.values())
    for action, reason in ((a.Withdraw(), "nothing to withdraw from"), (a.Withdraw("D"), "no combat for D")):
        with pytest.raises(Refusal, match=reason):
            match.do(action, by=BOB)


def test_leaving_a_combat_that_is_about_to_be_fought_needs_the_enemys_consent():
    match = charged().seat()
    match.do(a.Assault("B", "E"))
    match.do(a.Fight("A"), WIN)
    match.do(a.Withdraw("E"), by=BOB)
    assert in_combat(match) == ["B", "E"]
    match.press("agree", by=ANN)
    assert not in_combat(match)


@pytest.mark.parametrize("seed", range(4))
def test_the_example_plays_to_the_end_and_survives_being_stored_at_every_step(seed):
    scenario = find_scenario("legions-example")
    start = a.Start(sides=scenario.sides, recruits=scenario.recruits)
    match = Match("legions", start=start, seed=bytes([seed]))
    while match.game.living(0) and match.game.living(1):
        assert match.game.turn < 60
        for unit in match.game.living():
            if not match.system.why_not_attack(match.game, match.unit(unit.id)):
                enemies = match.game.living(1 - unit.side)
                match.do(a.Assault(unit.id, enemies[(unit.id + seed) % len(enemies)].id))
        for combat in match.game.play.combats:
            match.do(a.Fight(combat.units[0]), random=True)
            assert match.system.codec.validate_json(match.system.codec.dump_json(match.game)) == match.game
        match.do(a.NextTurn())
    assert not match.game.play.combats
