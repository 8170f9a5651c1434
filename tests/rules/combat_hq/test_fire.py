import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.shots import aim
from tests.support.hq import MISS, skirmish, state
from tests.support.match import ANN, BOB
from tests.support.narration import told


@pytest.mark.parametrize(
    ("options", "fire", "reaction"),
    [
        ({}, (3, 4), (2, 4)),
        ({"range": "close"}, (3, 3), (2, 4)),
        ({"range": " Long range"}, (3, 5), (2, 4)),
        ({"range": "4"}, (3, 3), (2, 4)),
        ({"range": "4,5”"}, (3, 4), (2, 4)),
        ({"range": "8 inches"}, (3, 4), (2, 4)),
        ({"range": '16"'}, (3, 5), (2, 4)),
        ({"flank": True}, (3, 3), (2, 4)),
        ({"ambush": True}, (4, 4), (2, 4)),
        ({"uphill": True}, (2, 4), (2, 4)),
        ({"approach": "double"}, (2, 4), (2, 4)),
        ({"approach": "triple"}, (1, 4), (2, 4)),
        ({"fell_short": True}, (2, 4), (2, 4)),
        ({"cover": "light"}, (3, 4), (3, 4)),
        ({"cover": "Medium"}, (3, 4), (4, 4)),
        ({"cover": "heavy"}, (3, 4), (5, 4)),
        ({"range": "close", "flank": True, "attacker_mod": "-1 TN"}, (4, 2), (2, 4)),
        ({"range": "long", "attacker_mod": "+2 TN", "target_mod": "+1D, +1 TN"}, (2, 6), (3, 5)),
    ],
)
def test_each_modifier_gives_these_dice_and_target_numbers(options, fire, reaction):
    shot = aim(skirmish().game, Fire("A", "X", **options))
    assert ((shot.fire.dice, shot.fire.tn), (shot.reaction.dice, shot.reaction.tn)) == (fire, reaction)


@pytest.mark.parametrize(
    ("dice", "after", "words"),
    [
        ([[3, 2, 1]], (0,), "A missed X"),
        ([[5, 4, 1], [4, 4]], (0,), "no effect"),
        ([[4, 1, 1], [6, 5]], (0,), "no effect"),
        ([[5, 4, 1], [4, 3]], (1,), "A hit X for 1 DP"),
        ([[6, 4, 1], [6, 3]], (1,), "A hit X for 1 DP"),
        ([[6, 1, 1], [5, 5]], (0, "suppressed"), "X became Suppressed"),
        ([[6, 6, 4], [5, 4], [2, 5]], (1, "suppressed"), 'Forced Back 10" (3+2+5)'),
        ([[6, 6, 4], [6, 1], [2]], (2, "suppressed"), 'Forced Back 5" (3+2)'),
        ([[6, 6, 4], [1, 1]], (3,), "A dispersed X with 3 DP"),
    ],
)
def test_hits_less_reactions_are_dp_and_uncancelled_sixes_suppress(dice, after, words):
    match = skirmish()
    outcome = match.do(Fire("A", "X"), *dice, by=ANN)
    assert words in told(outcome)
    assert (state(match, "X"), state(match, "A")) == (after, (0, "fired"))
    assert outcome.rolled_for == (0,) * 3 + (1,) * sum(map(len, dice[1:]))


def test_armour_is_shot_at_with_at_and_a_suppressed_target_reacts_on_fives():
    match = skirmish()
    match.do(a.AddMarker("Panzer", "suppressed"))
    match.do(Fire("Tank", "Panzer"), [4, 4, 1, 1], [5, 4, 4])
    assert state(match, "Panzer") == (1, "suppressed")


@pytest.mark.parametrize(
    ("shot", "reason"),
    [
        (Fire("A", "Panzer"), "no AT dice"),
        (Fire("A", "B"), "same side"),
        (Fire("X", "A"), "Only Blue can answer"),
        (Fire("A", "X", "16.5"), 'can reach 16"'),
        (Fire("A", "X", "12cm"), "can't read the range"),
        (Fire("A", "X", "-3"), "can't read the range"),
        (Fire("Tank", "X", "12"), "no range stat"),
        (Fire("A", "X", cover="woods"), "none, light, medium or heavy"),
        (Fire("A", "X", approach="triple", uphill=True), "no dice to roll"),
        (Fire("Tank", "Panzer", sustained=True), "for soft targets"),
    ],
)
def test_an_impossible_shot_is_refused_before_any_die(shot, reason):
    with pytest.raises(Refusal, match=reason):
        skirmish().do(shot, by=ANN)


def test_one_shot_a_turn_and_none_while_suppressed():
    match = skirmish()
    match.do(Fire("A", "X"), MISS)
    match.do(a.AddMarker("B", "suppressed"))
    for opportunity in (False, True):
        with pytest.raises(Refusal, match=r"already fired.*Free to fire: C, D, E and Tank"):
            match.do(Fire("A", "X", opportunity=opportunity))
        with pytest.raises(Refusal, match="suppressed"):
            match.do(Fire("B", "X", opportunity=opportunity))
    match.do(a.NextTurn())
    match.do(Fire("A", "X"), MISS)


def test_having_fired_does_not_stop_an_assault():
    match = skirmish()
    match.do(Fire("A", "X"), MISS)
    match.do(a.Assault("A", "X"), [3, 1, 1], MISS, [1])
    assert state(match, "A") == (0, "activated", "fired")


def test_units_that_assaulted_keep_only_opportunity_fire():
    match = skirmish()
    match.do(a.Assault("A", "X", "B"), [3, 1, 1, 1, 1], MISS, [1])
    for name in "AB":
        with pytest.raises(Refusal, match="only take opportunity fire"):
            match.do(Fire(name, "Y"))
        assert "Opportunity fire" in told(match.do(Fire(name, "Y", opportunity=True), MISS))


def test_an_overrunning_tank_fires_normally_unless_it_was_stopped():
    match = skirmish()
    match.do(a.Assault("Tank", "X"), [2, 1, 1], MISS, [1])
    match.do(Fire("Tank", "Y"), MISS)
    match.do(a.Assault("Panzer", "A"), [2, 2, 1], [6, 1, 1], [1])
    match.do(a.Rally("Panzer"))
    with pytest.raises(Refusal, match="assaulted this turn"):
        match.do(Fire("Panzer", "B"))


def test_sustained_fire_is_a_house_setting_that_starts_at_nothing():
    match = skirmish()
    assert "a house setting, 0 at first" in told(match.do(Fire("A", "X", sustained=True), MISS))
    match.do(a.Configure(house={"sustained fire": "+2"}))
    assert "FP 3, 2 dice more for sustained fire" in told(match.do(Fire("B", "X", sustained=True), MISS, [1, 1]))
    match.do(Fire("C", "X"), MISS)


def declared():
    match = skirmish()
    match.do(a.Configure(confirm=True))
    match.do(a.Assault("A", "X", "B"), by=ANN)
    return match


def test_fire_that_suppresses_the_main_unit_calls_a_declared_assault_off():
    match = declared()
    words = told(match.do(Fire("Y", "A"), [6, 1, 1], [5, 1], by=BOB))
    assert "Opportunity fire" in words
    assert "The assault of A and B against X is off" in words
    assert [decision.kind for decision in match.game.decisions] == ["go"]


def test_fire_that_suppresses_the_support_leaves_the_main_unit_to_go_in_alone():
    match = declared()
    match.do(Fire("X", "B"), [6, 1, 1], [5, 1], by=BOB)
    match.press("fight", [3, 1, 1], MISS, [1], by=BOB)
    assert (state(match, "A"), state(match, "B")) == ((0, "activated"), (0, "suppressed"))


def test_fire_that_does_not_suppress_leaves_the_declaration_and_its_buttons():
    match = declared()
    before = match.game.decisions
    match.do(Fire("X", "A"), [4, 1, 1], [1, 1], by=BOB)
    assert match.game.decisions == before
    with pytest.raises(Refusal, match="declared an assault"):
        match.do(Fire("A", "X"), by=ANN)
