"""The rules that tests/cases/imperius.toml does not reach. Dice are grouped by duel and by Morale check."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from tests.support.match import Match
from tests.support.narration import labels, prompts
from tests.support.rounds import moves, round_of

WIN, LOSE, TIE = [10, 10, 1, 1], [1, 1, 10, 10], [5, 5, 5, 5]
ONE_EACH = {"attacker_stands": 1, "target_stands": 1}


def battle(attacker="stands 1 caf 0", defender="stands 1 caf 0", system="imperius-alternating", **house):
    spare = "stands 1 caf 0"
    match = Match(system, ("A", "Red", attacker), ("D", "Blue", defender), ("B", "Red", spare), ("E", "Blue", spare))
    if any(rule.value(match.game) != house.get(rule.key, rule.value(match.game)) for rule in match.system.house_rules):
        match.do(a.Configure(house=house))
    return match


def totals(outcome):
    return [tuple(blow.total for blow in duel.blows) for duel in round_of(outcome).duels]


def test_defenders_gang_up_too_without_a_cap():
    match = battle("stands 1 caf 0 wounds 9", "stands 6 caf 0")
    assert totals(match.do(a.Assault("A", "D"), *[TIE] * 6)) == [(10, 10 + 5 * n) for n in range(6)]


def test_each_stand_of_a_mixed_detachment_uses_its_own_caf_and_save():
    match = battle("stands 1 caf +1 save 9+", "stands 2 caf 0")
    match.do(a.Attach("A", stats="stands 1 caf +4 save 2+"))
    assert totals(match.do(a.Assault("A", "D"), [*LOSE, 8], [*LOSE, 2])) == [(3, 20), (6, 20)]
    assert match.unit("A").living == [1]


def test_the_players_modifiers_last_for_the_whole_combat():
    match = battle("stands 1 caf 0 wounds 3")
    match.do(a.Assault("A", "D", options={"attacker_mod": "-2", "target_mod": "+1"}), TIE)
    match.do(a.Stay())
    assert totals(match.do(a.Consolidate(), TIE)) == [(8, 11)]


@pytest.mark.parametrize(
    ("passes", "face", "passed"),
    [("high", 6, True), ("high", 5, False), ("high", 10, True), ("low", 6, True), ("low", 7, False), ("low", 1, True)],
)
def test_saves_and_morale_pass_on_the_number_and_beyond_it(passes, face, passed):
    match = battle("stands 1 caf 0 save 6+ morale 6+ wounds 2", passes=passes)
    match.do(a.Assault("A", "D"), [*LOSE, face], [face])
    assert (match.unit("A").stands[0].damage, match.unit("A").has("fall-back")) == (not passed, not passed)


@pytest.mark.parametrize(("ties", "dead"), [("nothing", False), ("defender", True)])
def test_a_tied_duel(ties, dead):
    match = battle(ties=ties)
    match.do(a.Assault("A", "D"), TIE)
    assert match.unit("A").destroyed == dead


@pytest.mark.parametrize(("passes", "needs"), [("high", 3), ("low", 8)])
def test_mixed_stands_check_on_the_best_morale_among_the_living(passes, needs):
    match = battle("stands 1 caf 0 morale -", passes=passes)
    for morale in (8, 3):
        match.do(a.Attach("A", stats=f"stands 1 caf 0 morale {morale}+"))
    outcome = match.do(a.Assault("A", "D", options=ONE_EACH), LOSE, [5])
    assert [event.check.needs for event in outcome.events if hasattr(event, "check")] == [needs]


def test_one_detachment_falls_back_and_the_other_chooses_for_itself():
    match = battle("stands 1 caf 0 morale 6+", "stands 2 caf 0")
    outcome = match.do(a.Assault("A", "D", "B"), TIE, TIE, [5])
    assert moves(outcome) == [("A", "fall-back", None)]
    assert not match.unit("A").has("close-combat")
    assert moves(match.do(a.Withdraw())) == [("B", "withdrawal", None)]
    assert match.unit("A").markers == {"activated": 1, "fall-back": 1, "close-combat": 1}
    assert match.unit("B").markers == {"activated": 1, "suppressed": 1, "close-combat": 1}


def test_fall_back_outlasts_the_turn_and_bars_a_charge_until_a_rally():
    match = battle("stands 1 caf 0 morale 6+")
    match.do(a.Assault("A", "D"), TIE, [1])
    match.do(a.NextTurn())
    assert match.unit("A").markers == {"fall-back": 1}
    with pytest.raises(Refusal, match="on Fall Back"):
        match.do(a.Assault("A", "D"))
    with pytest.raises(Refusal, match="no DP"):
        match.do(a.Rally("A", 1))
    match.do(a.Rally("A"))
    with pytest.raises(Refusal, match="nothing to rally"):
        match.do(a.Rally("A"))
    assert totals(match.do(a.Assault("A", "D"), WIN)) == [(20, 2)]


def test_a_consolidation_counts_stands_across_the_side_in_line_order():
    match = battle("stands 2 caf 0", "stands 5 caf 0")
    match.do(a.Attach("B", stats="stands 2 caf 0"))
    match.do(a.Assault("A", "D", "B", ONE_EACH | {"support_stands": 1}), WIN)
    match.do(a.Stay())
    duels = round_of(match.do(a.Consolidate(stands=2, target_stands=4), *[TIE] * 4)).duels
    assert [" ".join(f"{b.name}{b.stand}" for b in duel.blows) for duel in duels] == [
        "A1 D2",
        "A2 D3",
        "B1 D4",
        "B2 D5",
    ]


def test_the_combat_ends_if_the_winner_touches_nobody():
    match = battle(defender="stands 2 caf 0")
    match.do(a.Assault("A", "D", options=ONE_EACH), WIN)
    match.do(a.Stay())
    match.do(a.Consolidate())
    assert not match.game.play.combats
    assert moves(match.do(a.Consolidate())) == [("A", "reorganisation", 5)]


def test_a_label_of_the_players_own_does_not_end_a_combat_between_rounds():
    match = battle(defender="stands 2 caf 0")
    match.do(a.Assault("A", "D", options=ONE_EACH), WIN)
    match.do(a.AddMarker("D", "objective"))
    match.do(a.Stay())
    assert totals(match.do(a.Consolidate(target_stands=1), TIE)) == [(10, 10)]


def test_choices_out_of_turn_say_what_is_awaited():
    match = battle()
    match.do(a.Assault("A", "D"), TIE)
    for action, reason in [(a.Consolidate(), "loser has not chosen"), (a.Stay("D"), "the loser's choice")]:
        with pytest.raises(Refusal, match=reason):
            match.do(action)
    match.do(a.Stay())
    for action, reason in [(a.Withdraw(), "already stayed"), (a.Consolidate(stands=-1), "negative")]:
        with pytest.raises(Refusal, match=reason):
            match.do(action)


def test_nobody_in_an_unfinished_combat_is_charged_or_damaged():
    match = battle()
    match.do(a.Assault("A", "D"), TIE)
    for action in (a.Assault("B", "D"), a.Assault("E", "A"), a.Damage("D", 1)):
        with pytest.raises(Refusal, match="Finish that first"):
            match.do(action)


def test_the_winner_reorganises_once_and_engages_nobody():
    match = battle()
    match.do(a.Assault("A", "D"), WIN)
    with pytest.raises(Refusal, match="engaging nobody"):
        match.do(a.Consolidate(stands=1))
    match.do(a.Consolidate("A"))
    with pytest.raises(Refusal, match="can't consolidate"):
        match.do(a.Consolidate("A"))


@pytest.mark.parametrize(("action", "dice"), [(a.NextTurn(), []), (a.Assault("E", "A"), [1, 1, 1, 6])])
def test_a_reorganisation_lapses_with_the_turn_or_another_combat(action, dice):
    match = battle()
    match.do(a.Assault("A", "D"), WIN)
    match.do(action, dice)
    with pytest.raises(Refusal, match="can't consolidate"):
        match.do(a.Consolidate("A"))


@pytest.mark.parametrize(("markers", "earned"), [("combat", 1), ("round", 2)])
def test_close_combat_markers_help_later_attackers_only(markers, earned):
    match = battle(markers=markers)
    match.do(a.Assault("A", "D"), TIE)
    match.do(a.Stay())
    match.do(a.Consolidate(), TIE)
    match.do(a.Withdraw())
    assert [match.unit(name).has("close-combat") for name in "AD"] == [earned, earned]
    match.do(a.AddMarker("B", "close-combat"))
    assert totals(match.do(a.Assault("B", "D"), TIE)) == [(10 + 5 * earned, 10)]


def test_a_forced_turn_ends_a_combat_with_no_further_effect():
    match = battle()
    match.do(a.Assault("A", "D"), TIE)
    match.do(a.NextTurn(force=True))
    assert not match.game.play.combats
    assert not any(unit.markers for unit in match.game.units.values())


def test_each_variant_refuses_what_belongs_to_the_other():
    with pytest.raises(Refusal, match="rolls at once"):
        battle().do(a.Fight())
    with pytest.raises(Refusal, match="markers"):
        battle(system="imperius").do(a.Configure(house={"markers": "round"}))


def out_of_touch():
    """D has stayed, and its only stand in contact is dead."""
    match = battle("stands 2 caf 0", "stands 3 caf 0")
    match.do(a.Assault("A", "D", options=ONE_EACH), WIN)
    match.do(a.Stay())
    return match, match.game.decisions[-1]


def test_the_first_button_engages_a_loser_with_no_stand_in_contact():
    match, decision = out_of_touch()
    assert "No stand of D is in contact" in prompts(match, "engage")[0]
    assert labels(match, decision) == ["Engage 2 stands", "Consolidate", "Choose stands…"]
    assert len(totals(match.press("engage", TIE, TIE))) == 2


def test_no_default_engages_more_of_the_losers_stands():
    match, decision = out_of_touch()
    assert decision.option(decision.default).action == decision.option("consolidate").action == a.Consolidate()
    match.do(a.Consolidate())
    assert not match.game.play.combats
