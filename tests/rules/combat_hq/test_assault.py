"""What tests/cases/combat-hq.toml leaves out."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.assaults import charge_of
from bot.rules.combat_hq.actions import Fire, PlayChain
from bot.rules.combat_hq.engagement import engagement
from bot.rules.combat_hq.pools import OwnModifier, read_figures
from tests.support.hq import MISS, battle, skirmish, state
from tests.support.narration import prompts, told

WIN = ([3, 1, 1], MISS, [1])


@pytest.mark.parametrize(
    ("attacker", "target", "options", "attack", "defence"),
    [
        ("close-support fp 5 at 2", "infantry fp 4 at 3", {"cover": "light"}, (5, 5), (3, 4)),
        ("afv fp 5 at 2", "gun fp 4 at 3", {"cover": "medium"}, (5, 3), (3, 6)),
        ("afv fp 5", "tank-destroyer fp 4", {}, (5, 5), (2, 6)),
        ("afv fp 5", "infantry fp 4", {"attacker_mod": "-2 TN"}, (7, 2), (4, 6)),
        ("infantry fp 5", "infantry fp 4", {"cover": "heavy", "approach": "triple"}, (3, 3), (4, 4)),
        ("infantry fp 1", "infantry fp 4", {"approach": "triple", "attacker_mod": "-3 TN"}, (1, 2), (4, 4)),
        ("infantry fp 5", "infantry fp 1", {"target_mod": "+1 TN, -3D"}, (5, 3), (0, 5)),
    ],
)
def test_pools(attacker, target, options, attack, defence):
    match = skirmish(A=attacker, X=target)
    fight = engagement(charge_of(match.system, match.game, a.Assault("A", "X", options=options)))
    pools = fight.attacker_pool(charging=True, suppressed=False), fight.defender_pool(suppressed=False)
    assert [(pool.dice, pool.tn) for pool in pools] == [attack, defence]


@pytest.mark.parametrize("typed", ["+1 TN, -2D", "−2d6 +1tn", "TN +1; dice -2", "+1 to TN and -1D -1 die"])
def test_the_players_modifier_as_people_type_it(typed):
    assert read_figures(typed) == OwnModifier(tn=1, dice=-2)


@pytest.mark.parametrize("typed", ["+1", "1 TN", "+1 TN woods", "+51D"])
def test_an_ambiguous_modifier_is_refused(typed):
    with pytest.raises(Refusal, match="modifier"):
        read_figures(typed)


@pytest.mark.parametrize(
    ("assault", "reason"),
    [
        (a.Assault("A", "X", "Tank", {"cover": "heavy"}), "Tank can't assault into heavy cover"),
        (a.Assault("A", "X", "E"), "E can't assault: heavy weapons and guns"),
        (a.Assault("A", "X", "A"), "can't support"),
        (a.Assault("A", "X", "Y"), "can't support"),
        (a.Assault("A", "X", options={"overrun": True}), "can overrun"),
        (a.Assault("Tank", "X", options={"overrun": True, "cover": "light"}), "can overrun"),
        (a.Assault("A", "X", options={"attacker_mod": "-3D", "target_mod": "-3D"}), "Neither side"),
        (a.Assault("A", "X", options={"target_stands": 2}), "no target_stands option"),
    ],
)
def test_illegal_assaults(assault, reason):
    with pytest.raises(Refusal, match=reason):
        skirmish(E="gun fp 3").do(assault)


def test_a_tie_with_level_sixes_suppresses_nobody_and_the_charge_bonus_lapses():
    match = skirmish()
    match.do(a.Assault("A", "X"), [3, 1, 1], [4, 1, 1], [3, 3, 3], [4, 1, 1], [2])
    assert (state(match, "A"), state(match, "X")) == ((1, "activated", "suppressed"), (0,))
    assert [decision.kind for decision in match.game.decisions] == ["go"]


def test_a_tie_suppresses_both_attackers_who_then_cannot_advance_on_a_win():
    match = skirmish()
    match.do(a.Assault("A", "X", "B"), [3, 1, 1, 1, 1], [6, 1, 1], [5, 4, 4, 4, 4], MISS, [1])
    assert (state(match, "B"), state(match, "X")) == ((0, "activated", "suppressed"), (1, "suppressed"))
    with pytest.raises(Refusal, match="No unit has an advance"):
        match.do(a.Consolidate())


def test_a_tie_that_leaves_no_dice_ends_the_fight():
    match = skirmish(A="infantry fp 1", X="infantry fp 0")
    assert "fought to a standstill" in told(match.do(a.Assault("A", "X", options={"attacker_mod": "+3 TN"}), [5]))
    assert (state(match, "A"), state(match, "X")) == ((0, "activated"), (0,))


def test_each_winner_advances_once_and_may_then_go_again():
    match = skirmish()
    match.do(a.Assault("A", "X", "B"), [3, 1, 1, 1, 1], MISS, [1])
    with pytest.raises(Refusal, match="could be for A or B"):
        match.do(a.Consolidate())
    match.do(a.Consolidate("A"), [2])
    with pytest.raises(Refusal, match="one for each win"):
        match.do(a.Consolidate("A"))
    match.do(a.Consolidate(), [3])
    assert told(match.do(a.Assault("B", "Y", "A"), [3, 1, 1, 1, 1], MISS, [1])).startswith("B and A beat Y by 1")


def test_the_cost_of_going_again_is_stated_only_where_orders_are_counted():
    free, counted = skirmish(), battle([5, 5], [2])
    counted.do(PlayChain("5"))
    for match, price in ((free, ""), (counted, " for 1 order")):
        match.do(a.Assault("A", "X"), *WIN)
        assert prompts(match, "consolidate") == [f'A may advance 1D6" (Consolidate), then assault again{price}.']


@pytest.mark.parametrize(
    ("event", "dice"),
    [(a.AddMarker("A", "suppressed"), []), (Fire("Y", "A"), [[6, 1, 1], [4, 1]])],
)
def test_suppression_ends_a_second_assault_for_good(event, dice):
    match = skirmish()
    match.do(a.Assault("A", "X"), *WIN)
    match.do(a.Consolidate(), [2])
    match.do(event, *dice)
    match.do(a.Rally("A"))
    with pytest.raises(Refusal, match="already activated"):
        match.do(a.Assault("A", "Y"))


def test_the_turns_end_clears_the_advance_and_activation_but_not_dp_or_suppression():
    match = skirmish()
    match.do(a.Assault("A", "X"), *WIN)
    match.do(a.NextTurn())
    assert (state(match, "A"), state(match, "X")) == ((0,), (1, "suppressed"))
    with pytest.raises(Refusal, match="no advance"):
        match.do(a.Consolidate("A"))


def test_a_unit_dispersed_by_hand_loses_its_second_assault():
    match = skirmish()
    match.do(a.Assault("A", "X"), *WIN)
    match.do(a.Consolidate(), [2])
    match.do(a.Damage("A", 3))
    assert match.game.play.advanced == ()


def test_the_card_says_that_cover_does_nothing_against_infantry():
    assert "no figure for cover" in told(skirmish().do(a.Assault("A", "X", options={"cover": "heavy"}), *WIN))
