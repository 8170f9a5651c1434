"""Embarking, riding, charging together, and what becomes of passengers when their carrier dies."""

from dataclasses import replace
from unittest import mock

import pytest

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.cards.wording.units import on_the_map, unit_line
from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers import assaults
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.maps import NewMap
from bot.game.offers.listing import Prospects
from bot.game.plans import Plans
from bot.game.referee import begin, decide
from bot.game.ruling import Call
from bot.pictures.subjects import Proposal, of_step
from bot.pictures.view import Ghost
from bot.rules.detachments import transports
from bot.rules.detachments.embarking import Disembark, Embark
from bot.tabletop.geometry import gap
from bot.tabletop.lengths import CONTACT, INCH
from tests.support import maps
from tests.support.match import UMPIRE, Match
from tests.support.narration import told
from tests.support.recorded import Recorded

ALL = ("imperius", "imperius-alternating", "legions")
FOOT = ("Foot", "Red", 'stands 3 caf +2 move 5"')
TRUCKS = ("Trucks", "Red", 'stands 2 caf +0 move 8" type vehicle transport 2 base 40mm')
SCOUT, FOE = ("Scout", "Red", "stands 1 caf +0"), ("Foe", "Blue", "stands 4 caf +0 wounds 3")
BOARD, TOGETHER = Embark("Foot", "Trucks"), a.Assault("Trucks", "Foe", "Foot")


def aboard(system="legions", foot=FOOT):
    match = Match(system, foot, TRUCKS, SCOUT, FOE)
    match.do(BOARD)
    return match


def on_a_map(system="legions", foot='20",8"', foe='20",24"', pieces=(), riding=False):
    units = ((*FOOT, foot), (*TRUCKS, '20",12"'), (*FOE, foe))
    match = maps.on_a_map(system, *units, pieces=pieces, begun=False)
    for action in (*([BOARD] if riding else []), Ready(0), Ready(1)):
        match.do(action)
    return match


def seats(match):
    return {match.game.units[ride.unit].name: ride.seats for ride in match.game.play.rides}


def refusal(match, action):
    return match.legality(action).refusal


def offered(match, name, key, **answers):
    can = Prospects(match.system, match.game, UMPIRE)
    ids = {question: str(match.unit(unit).id) for question, unit in answers.items()}
    found = (unit for offer in can.offers(0) if offer.name == name for unit in can.choices(offer, key, ids))
    return match.game.names(map(int, found))


def checked(match, action, *faces, **how):
    outcome = match.do(action, *faces, **how)
    maps.check_the_step(match.system, outcome)
    return outcome


@pytest.mark.parametrize("system", ALL)
def test_passengers_fill_the_carriers_in_order_and_stay_aboard_when_the_turn_ends(system):
    match = aboard(system)
    assert "Stands aboard: 1 in #2. No place left." in told(match.do(Embark("Scout", "Trucks")))
    assert not match.unit("Foot").markers
    match.do(a.NextTurn())
    assert seats(match) == {"Foot": (0, 0, 1), "Scout": (1,)}
    assert unit_line(match.system, match.game, match.unit("Foot")) == "**Foot** ■■■ · aboard Trucks"
    assert unit_line(match.system, match.game, match.unit("Trucks")).endswith("carrying Foot and Scout")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Embark("Trucks", "Trucks"), "only infantry"),
        (Embark("Foe", "Trucks"), "an enemy"),
        (Embark("Scout", "Foot"), "can carry nobody"),
        (Embark("More", "Trucks"), "would need 2 places, with 1 left in Trucks"),
        (BOARD, "while aboard Trucks"),
        (Disembark("Scout"), "in no transport"),
        (a.Assault("Foot", "Foe"), "only with Trucks"),
        (a.Assault("Scout", "Foe", "Foot"), "only with Trucks"),
        (a.Assault("Foe", "Foot"), "can't be charged while aboard Trucks"),
    ],
)
def test_a_refusal_says_why(action, why):
    match = aboard()
    match.do(a.AddUnit("More", "Red", stats="stands 2 caf 0"))
    assert why in refusal(match, action)


def test_nobody_gets_in_or_out_in_a_combat():
    match = aboard()
    match.do(a.Assault("Trucks", "Foe"))
    assert "Foot" in seats(match)
    assert "in a combat" in refusal(match, Disembark("Foot"))
    assert "in or out of Trucks while in a combat" in refusal(match, Embark("Scout", "Trucks"))
    match.do(a.Assault("Scout", "Foe"))
    assert "can't embark while in a combat" in refusal(match, Embark("Scout", "Trucks"))


@pytest.mark.parametrize("system", ALL)
def test_in_battle_each_is_the_move_of_a_turn(system):
    match = on_a_map(system)
    outcome = checked(match, BOARD)
    assert "into contact" in told(outcome)
    assert [mark.state for mark in of_step(outcome).view(match.system).marks if isinstance(mark, Ghost)] == ["was"]
    match.do(a.RemoveMarker("Foot", "activated"))
    assert "embarked this turn" in refusal(match, Disembark("Foot"))
    assert "embarked this turn" in refusal(match, TOGETHER)
    match.do(a.NextTurn())
    checked(match, Disembark("Foot"))
    table = maps.field(match)
    for disc in table.discs(match.unit("Foot")):
        assert min(gap(disc, each) for each in table.discs(match.unit("Trucks"))) <= INCH
    assert "already activated" in refusal(match, BOARD)


def test_the_walk_is_measured_round_what_is_in_the_way():
    assert "short of Trucks" in refusal(on_a_map(foot="20,2"), BOARD)
    match = on_a_map(foot="20,7", pieces=[("water", "5,9 35,9 35,10 5,10")])
    assert "The way is not straight" in refusal(match, BOARD)
    assert offered(match, "embark", "unit") == []


@pytest.mark.parametrize(
    ("riding", "action", "plan"),
    [(False, BOARD, [0, [[0, 0]]]), (True, Disembark("Foot"), [[n * INCH, 2 * INCH] for n in (2, 4, 6)])],
)
def test_the_referee_checks_the_plan(riding, action, plan):
    match = on_a_map(riding=riding)
    with pytest.raises(Refusal, match="no legal way"):
        decide(match.system, match.game, Call(UMPIRE), action, Given(), plans=Plans([[plan]]))


def test_there_must_be_room_to_get_out():
    match = on_a_map(riding=True)
    match.do(a.Edit("Foot", stats="base 200mm"))
    match.do(PlaceUnit("Trucks", "2,1"))
    assert "no room for Foot" in refusal(match, Disembark("Foot"))


def test_a_rider_has_no_place_of_its_own_even_on_a_new_map():
    match = on_a_map(riding=True)
    assert "while aboard Trucks" in refusal(match, a.MoveTo("Foot", "2 S"))
    assert "while aboard Trucks" in refusal(match, PlaceUnit("Foot", "C3"))
    assert on_the_map(match.game)[1].split()[1:] == on_the_map(match.game)[2].split()[1:]
    assert ("+3 aboard",) in [each.markers for each in Proposal(match.game).view(match.system).counters]
    match.do(NewMap(terrain="none"))
    assert offered(match, "place", "unit") == ["Trucks"]
    match.do(PlaceUnit("Trucks"))
    assert [d.option("deploy") for d in match.game.decisions if d.side == 0 and d.option("ready")] == [None]
    checked(match, Ready(0))
    assert list(match.game.map.placed) == [match.unit("Trucks").id]


@pytest.mark.parametrize("system", ALL)
@pytest.mark.parametrize("mapped", [False, True])
def test_charging_together_under_confirm(system, mapped):
    match = on_a_map(system, riding=True) if mapped else aboard(system)
    assert "Foot" not in offered(match, "assault", "attacker")
    assert "Foot" in offered(match, "assault", "support", attacker="Trucks", target="Foe")
    assert assaults.odds(match.system, match.game, TOGETHER, Given()).subject == "Trucks and Foot against Foe"
    match.do(a.Configure(confirm=True))
    match.do(TOGETHER)
    assert "Foot" in seats(match)
    outcome = match.press("fight" if system == "imperius-alternating" else "accept", random=True)
    assert not seats(match)
    (contact,) = [event.contact for event in outcome.events if event.tag == "charged" or event.is_round]
    assert [(each.name, each.stands) for each in contact.units[:2]] == [("Trucks", 2), ("Foot", 3)]
    if mapped:
        maps.check_the_step(match.system, outcome)


def test_passengers_charge_from_where_the_carrier_stops():
    match = on_a_map(foe="20,28", riding=True)
    planned = Proposal(match.game, match.legality(TOGETHER).events).view(match.system)
    assert [len(mark.discs) for mark in planned.marks if isinstance(mark, Ghost)] == [2, 3]
    checked(match, TOGETHER)
    assert maps.field(match).gap(match.unit("Foot"), match.unit("Foe")) <= CONTACT


@pytest.mark.parametrize(
    ("system", "passes", "stats", "lives", "dies", "said"),
    [
        ("legions", None, "save 5+", 4, 3, "D6, 4+"),
        ("legions", None, "save 3+ wounds 2", 3, 2, "D6, 3+"),
        ("legions", None, "invulnerable 2+", 2, 1, "D6, 2+"),
        ("imperius", "high", "save 7+", 6, 5, "D10, 6+"),
        ("imperius", "high", "save 3+", 3, 2, "D10, 3+"),
        ("imperius", "low", "save 3", 5, 6, "D10, 5 or under"),
        ("imperius", "low", "save 7", 7, 8, "D10, 7 or under"),
    ],
)
def test_only_those_in_the_wreck_roll_and_all_get_out(system, passes, stats, lives, dies, said):
    match = aboard(system, ("Foot", "Red", f"stands 3 caf 0 {stats}"))
    if passes == "low":
        match.do(a.Configure(house={"passes": passes}))
    outcome = match.do(a.Damage("Trucks", 1, stand=1), [lives, dies])
    assert f"{said} to survive: {lives} · {dies} (#2 dies)" in told(outcome)
    assert (match.unit("Foot").living, seats(match)) == ([0, 2], {})
    match.do(a.Undo())
    assert (match.unit("Foot").living, seats(match)) == ([0, 1, 2], {"Foot": (0, 0, 1)})


def test_with_no_survivor_the_rest_ride_on_and_nothing_is_rolled_twice():
    match = aboard()
    match.do(a.Damage("Trucks", 1, stand=1), [1, 1])
    assert seats(match) == {"Foot": (None, None, 1)}
    ruling = begin(match.system, match.game, Call(UMPIRE), Given())
    transports.follow(ruling)
    assert (ruling.game, ruling.events) == (replace(match.game, seq=ruling.game.seq), [])


def test_survivors_of_a_fight_get_out_by_the_wreck_and_their_side_plays_on():
    match = on_a_map(riding=True)
    match.do(a.Assault("Trucks", "Foe"))
    wrecks = maps.field(match).discs(match.unit("Trucks"))
    checked(match, a.Fight(), [1, 1, 6, 6], [1, 1, 6, 6], [4, 1, 6])
    table, foot = maps.field(match), match.unit("Foot")
    assert (match.unit("Trucks").destroyed, foot.living, match.game.wiped_out(0)) == (True, [0, 2], False)
    assert min(gap(disc, wrecks[0]) for disc in table.discs(foot)) <= INCH
    assert table.gap(foot, match.unit("Foe")) >= INCH


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (a.Remove("Trucks"), {}),
        (a.Remove("Foot"), {"Scout": (1,)}),
        (a.Edit("Trucks", stats="stands 1"), {"Scout": (0,)}),
        (a.Edit("Trucks", stats="transport 1", stand=2), {"Foot": (0, 0, 1)}),
        (a.Edit("Foot", stats="type walker"), {"Scout": (1,)}),
        (a.Attach("Foot", stats="stands 1 caf 0"), {"Scout": (1,)}),
        (a.Damage("Foot", 1), {"Foot": (0, 0, None), "Scout": (1,)}),
    ],
)
def test_a_correction_turns_out_unhurt_whoever_no_longer_fits(change, left):
    match = on_a_map(riding=True)
    match.do(a.AddUnit("Scout", "Red", stats="stands 1 caf 0"))
    for action in (PlaceUnit("Scout", "20,9"), Embark("Scout", "Trucks")):
        match.do(action)
    checked(match, change)
    assert seats(match) == left
    assert not any(map(maps.field(match).awaits_place, match.game.living()))


def test_a_game_with_no_transport_has_no_such_offer():
    match = Match("legions", FOOT, FOE)
    assert not {"embark", "disembark"} & {offer.name for offer in match.system.offers(match.game, 0)}


def test_a_scenario_starts_aboard_and_its_export_verifies_with_no_planner():
    recruits = tuple(a.Recruit(name, (stats,), side=side) for name, side, stats in (FOOT, TRUCKS, FOE))
    step = a.Action.load({"type": "embark", "unit": "Foot", "transport": "Trucks"})
    setup = (NewMap(terrain="none"), step, PlaceUnit("Trucks", "20,12"), PlaceUnit("Foe", "20,24"), Ready(0), Ready(1))
    match = Recorded("legions", start=a.Start(recruits=recruits, setup=setup))
    turn = a.NextTurn()
    for action in (Disembark("Foot"), turn, BOARD, turn, TOGETHER, a.Undo(), a.Damage("Trucks", 2)):
        match.do(action, random=True)
    take = Plans.take
    with mock.patch.object(Plans, "take", lambda plans, kind, _: take(plans, kind, pytest.fail)):
        file = match.export()
        verdict = verify(read_archive(file.name, file.data))
    assert (verdict.problems, verdict.results_checked) == ([], match.game.seq)
