import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.maps import AddTerrain
from bot.game.handlers.sequels import Resume
from bot.game.offers.listing import suggested
from bot.game.people import Actor
from bot.game.standing_orders import StandingOrder
from bot.rules.detachments.embarking import Embark
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.legions.breaking import break_point
from tests.support.match import ANN, BOB
from tests.support.narration import prompts, told
from tests.support.whole_battles import awaited, begin_round, give, whole_battle

TROOPS = "models 1 caf +0 morale 4+ wounds 5 move 5 weapon Gun: range 12 dice 1 hit 3+"
PLACES = {"A": "10,20", "B": "50,5", "X": "10,28", "Y": "30,44"}
MISS = [1]


def battle(*names, stats=None, **options):
    units = [(name, "Red" if name < "X" else "Blue", (stats or {}).get(name, TROOPS)) for name in names or "ABXY"]
    return whole_battle("legions", *units, **options)


def test_orders_are_in_no_state_or_event_until_all_are_sealed():
    match = battle()
    give(match, A="march", X="first-fire", Y="charge")
    sealed = match.do(a.Seal(1), by=BOB)
    kept = f"{match.system.codec.dump_json(match.game)} {sealed.events} {sealed.ordered}"
    assert not [order for order in ("march", "first-fire", "'charge'", '"charge"') if order in kept]
    assert awaited(match) == [("orders", "Red")]
    story = told(match.do(a.Seal(0), [3, 3, 2, 5], by=ANN))
    assert "Red\nAdvance: B\nMarch: A\nBlue\nFirst Fire: X\nCharge: Y" in story
    assert "3 v 3, then 2 v 5" in story
    assert awaited(match) == [("initiative", "Blue")]


def test_choosing_again_after_the_reveal_needs_consent_and_before_it_does_not():
    match = battle()
    match.do(a.Seal(0), by=ANN)
    match.press("unseal", by=ANN)
    match.do(a.Seal(0), by=ANN)
    match.do(a.Seal(1), [1, 6], by=BOB)
    assert match.legality(a.Undo(), BOB).consent == (0,)
    assert match.legality(a.Seal(1, sealed=False), BOB).refused


def test_a_deadline_seals_them_as_they_stand_and_sealing_leaves_the_other_clock_alone():
    match = battle(deadline=100)
    give(match, X="march")
    match.now = 60
    match.do(a.Seal(0), by=ANN)
    (late,) = [decision for decision in match.game.decisions if decision.waits]
    match.now = late.due
    assert late.due == 100
    assert "Advance: Y\nMarch: X" in told(match.do(a.Expire(late.id), [6, 1]))


@pytest.mark.parametrize("change", [a.HandOver(ANN.player, Actor(9, "Cat").player), Resume()])
def test_orders_must_be_sealed_again_in_other_hands(change):
    match = battle()
    match.do(a.Seal(0), by=ANN)
    match.do(change)
    for player in (ANN, BOB) if match.game.imported else ():
        match.press("agree", by=player)
    assert awaited(match) == [("orders", "Red"), ("orders", "Blue")]


def test_a_later_tie_goes_to_the_side_that_lacked_the_initiative():
    match = battle("A", "X")
    begin_round(match, A="march", X="march")
    match.do(a.Done(), by=ANN)
    match.do(a.Done(), by=BOB)
    match.do(a.Seal(0))
    match.do(a.Seal(1), [4, 4])
    assert (match.game.turn, awaited(match)) == (2, [("acting", "Blue")])


def test_each_order_moves_and_fires_as_the_table_says():
    match = battle(places=PLACES)
    begin_round(match, A="advance", B="march", X="first-fire", Y="charge")
    for action, refusal in [
        (a.MoveTo("A", "9 W", approach="double"), "may not make a double move on Advance. That takes March"),
        (
            a.Assault("A", "X"),
            "may not charge on Advance. That takes Charge. This is Movement, and Red may move A or B",
        ),
        (Shoot("A", "X"), "Nobody fires yet"),
        (a.MoveTo("Y", "1 N"), "the go is with Red"),
        (a.Rally("A"), "tries to rally by itself"),
    ]:
        with pytest.raises(Refusal, match=refusal):
            match.do(action)
    assert '10"' in told(match.do(a.MoveTo("B", "20 S"), by=ANN))
    with pytest.raises(Refusal, match="X may not move on First Fire"):
        match.do(a.MoveTo("X", "1 S"), by=BOB)
    assert match.legality(a.MoveTo("Y", "9 N", approach="double")).refused
    match.do(a.MoveTo("Y", "9 N"), by=BOB)
    assert "First Fire began" in told(match.do(a.MoveTo("A", "1 N"), by=ANN))
    assert prompts(match, "pass") == ["First Fire with X."]
    assert "Advancing Fire began" in told(match.do(Shoot("X", "A"), MISS, by=BOB))
    assert "Turn 2 began" in told(match.do(Shoot("A", "X"), MISS, by=ANN))


def test_stages_with_nothing_to_decide_pass_in_silence_and_the_fifth_round_is_the_last():
    match = battle("B", "Y", places={name: PLACES[name] for name in "BY"})
    for turn in (2, 3, 4, "5, the last,"):
        assert told(begin_round(match, B="first-fire", Y="first-fire")).splitlines()[1:] == [f"Turn {turn} began"]
    assert begin_round(match, B="first-fire", Y="first-fire").game.ending.draw


def test_the_charged_overwatch_unasked_lose_their_order_and_are_then_pinned():
    match = battle(places=PLACES)
    begin_round(match, A="charge", B="first-fire", Y="march")
    story = told(match.do(a.Assault("A", "X"), [5], by=ANN))
    assert "overwatch -2" in story
    assert (match.unit("A").stands[0].damage, prompts(match, "pass")) == (1, ["move Y."])
    assert "A beat X" in told(match.do(a.Done(), [1, 1, 1, 1], [6], by=BOB))
    assert "while engaged" in match.system.why_not_sealed_order(match.game, match.unit("X"), "charge")
    story = told(begin_round(match, [1, 1, 1, 1], A="charge", B="first-fire", Y="first-fire"))
    assert "A drew with X" in story, "nobody is asked to move the pinned, and the charge's bonus is gone"


def test_overwatch_is_from_the_best_point_of_the_route_and_open_until_the_next_act():
    match = battle(places=PLACES, setup=[AddTerrain("building", "12,19 18,19 18,26 12,26")])
    begin_round(match, A="march", X="first-fire")
    match.do(a.MoveTo("A", "17,17"), by=ANN)
    assert awaited(match) == [("acting", "Blue")], "by default it holds, and nobody waits"
    assert match.legality(Shoot("X", "B", overwatch=True), BOB).refused
    match.do(Shoot("X", "A", overwatch=True), [5], by=BOB)
    assert (match.unit("A").stands[0].damage, awaited(match)) == (1, [("acting", "Blue")])
    match.do(a.Undo())
    match.do(a.Activate("Y"), by=BOB)
    assert "none to answer now" in match.legality(Shoot("X", "A", overwatch=True), BOB).refusal


@pytest.mark.parametrize(("within", "fires"), [(None, True), (8, True), (6, False)])
def test_a_standing_order_fires_within_its_range(within, fires):
    match = battle(places=PLACES)
    match.orders.append(StandingOrder(1, overwatch="fire", within=within and within * 25400))
    begin_round(match)
    match.do(a.MoveTo("A", "3 N"), *[MISS] * fires, by=ANN)
    assert match.unit("X").has("fired") == fires


def test_a_side_that_wants_to_be_asked_is_asked_once_and_play_waits():
    match = battle()
    match.orders.append(StandingOrder(1, overwatch="ask"))
    begin_round(match)
    match.do(a.Activate("A"), by=ANN)
    assert awaited(match) == [("overwatch", "Blue")]
    assert "comes first" in match.legality(a.Activate("X"), BOB).refusal
    match.press(f"fire-{match.unit('Y').id}", MISS, by=BOB)
    assert prompts(match, "pass") == ["move X."]


def test_one_morale_roll_stands_for_the_rest_of_the_fighting():
    squad = "models 4 caf +0 morale 4+"
    big = TROOPS.replace("dice 1", "dice 2")
    match = battle(stats={"X": squad, "A": big, "Y": "models 9 caf +0"})
    begin_round(match, A="first-fire", B="first-fire", X="first-fire", Y="first-fire")
    assert "passed Morale (4" in told(match.do(Shoot("A", "X"), [6, 6], [4], by=ANN))
    assert "passed Morale (as rolled earlier" in told(match.do(Shoot("B", "X"), [6], by=ANN))


def test_27_or_28_models_break_at_14():
    assert [break_point(models) for models in (26, 27, 28, 29)] == [13, 14, 14, 15]


def test_a_formation_breaks_for_good_and_alone_and_takes_only_advance_or_charge():
    stats = {"A": 'models 3 caf +0 formation "First"', "B": 'models 2 caf +0 formation "first"', "C": "models 2 caf +0"}
    match = battle(*"ABCX", stats=stats)
    give(match, B="march")
    match.do(a.Damage("A", 2))
    assert not match.unit("B").has("broken")
    assert "First became Broken, having lost 3 of 5 models" in told(match.do(a.Damage("A", 1)))
    assert [match.unit(name).has("broken") for name in "BC"] == [1, 0]
    assert "Give Advance or Charge" in match.system.why_not_sealed_order(match.game, match.unit("B"), "march")
    begin_round(match)
    assert match.game.play.round.orders[match.unit("B").id] == "advance"


@pytest.mark.parametrize(
    ("at", "dice", "fate"),
    [("10,28", [[4]], "rallied"), ("10,28", [[3]], "stayed on Fall Back"), ("10,39", [], "destroyed")],
)
def test_a_detachment_on_fall_back_flees_twice_its_move(at, dice, fate):
    places = {"B": "50,5", "X": at, "Y": "30,44"}
    match = battle(*places, places=places, setup=[a.AddMarker("X", "fall-back")])
    story = told(begin_round(match, *dice, B="first-fire", Y="first-fire"))
    assert ('X had to flee 10"' in story, fate in story) == (True, True), story
    assert (match.unit("X").destroyed, match.unit("X").has("fall-back")) == (not dice, dice == [[3]])


def test_no_label_passes_for_an_order_and_the_loser_cannot_void_the_battle_alone():
    match = battle()
    for label in ("Charge", "first fire", "MARCH"):
        assert "look like an order" in match.legality(a.AddMarker("A", label), ANN).refusal
    assert match.legality(a.End(), BOB).consent == (0,)


def test_a_passenger_that_is_waited_for_is_offered_the_way_out():
    match = battle(stats={"B": "models 1 caf +0 type vehicle transport 1"}, setup=[Embark("A", "B")])
    begin_round(match, B="first-fire")
    assert prompts(match, "pass") == ["move A."]
    assert "disembark" in [offer.name for offer in suggested(match.system, match.game)]
