"""Imperius Dominatus on a map. Bases are 2cm across, and places are in centimetres."""

import itertools
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.movement import Shifted
from bot.game.offers.listing import Prospects, suggested
from bot.game.standing_orders import StandingOrder
from bot.rules.detachments.blows import added
from bot.rules.detachments.contact import touches
from bot.rules.imperius.events import MoraleChecked, RoundFought
from bot.tabletop.geometry import gap, groups
from bot.tabletop.lengths import CM
from bot.tabletop.model import Disc, Placement
from tests.support.forecasts import any_faces, any_margin, chances, every_outcome, forecast, round_chances
from tests.support.maps import check_the_table, field, on_a_map
from tests.support.match import ANN, BOB, UMPIRE
from tests.support.narration import told
from tests.support.rounds import round_of

ALTERNATING = "imperius-alternating"
TIE, ATTACKER_DIES, DEFENDER_DIES = [5, 5, 5, 5], [1, 1, 10, 10], [10, 10, 1, 1]


def troops(stands, more=""):
    return f"stands {stands} caf 0 {more}"


def put(match, name, *points):
    """Exactly there, whatever a formation would be."""
    unit, table = match.unit(name), match.game.map
    size = match.system.base(unit.stands[0].stats)
    placed = Placement(tuple(Disc(round(x * CM), round(y * CM), size) for x, y in points))
    match.game = replace(match.game, map=replace(table, placed={**table.placed, unit.id: placed}))


def table(system=ALTERNATING, pieces=(), **units):
    """Each unit is its side, its other stats, and the centres of its stands."""
    listed = ((name, side, troops(len(at), more)) for name, (side, more, *at) in units.items())
    match = on_a_map(system, *listed, pieces=pieces)
    for name, (_, _, *at) in units.items():
        put(match, name, *at)
    return match


def centres(match, name):
    return [(round(disc.x / CM, 1), round(disc.y / CM, 1)) for disc in field(match).discs(match.unit(name))]


def duels(outcome):
    """The numbers of the two stands, and the bonus of each for ganging up."""
    return [
        (*(blow.stand for blow in duel.blows), *(sum(m.amount for m in blow.modifiers) for blow in duel.blows))
        for duel in round_of(outcome).duels
    ]


def apart(match, first, second):
    return field(match).gap(match.unit(first), match.unit(second))


@pytest.mark.parametrize(
    ("stats", "approach", "ends"),
    [("move 15", None, 45), ("move 15", "double", 60), ("move 20/30cm", None, 50), ('move 5"', None, 42.7)],
)
def test_a_move_goes_its_move_or_twice_that(stats, approach, ends):
    match = table(A=(0, stats, (50, 30)), D=(1, "", (150, 100)))
    assert "No Move" not in told(match.do(a.MoveTo("A", "50,110", approach=approach)))
    assert centres(match, "A") == [(50, ends)]


def test_with_no_move_it_goes_10cm_and_the_card_says_so():
    match = table(A=(0, "", (50, 30)), D=(1, "", (150, 100)))
    assert "No Move is given for A, so it counted as 10cm." in told(match.do(a.MoveTo("A", "50,110")))
    assert centres(match, "A") == [(50, 40)]


@pytest.mark.parametrize(("kind", "ends"), [("infantry", 40), ("walker", 36), ("vehicle", 36)])
def test_woods_slow_all_but_infantry(kind, ends):
    match = table(pieces=[("wood", "0,32 180,32 180,60 0,60")], A=(0, f"type {kind}", (50, 30)), D=(1, "", (9, 99)))
    match.do(a.MoveTo("A", "50,50"))
    assert centres(match, "A") == [(50, ends)]


def test_buildings_are_closed_to_all_but_infantry():
    units = {"Foot": (0, "", (45, 30)), "Horse": (0, "type cavalry", (55, 30)), "D": (1, "", (9, 99))}
    match = table(pieces=[("building", "40,33 60,33 60,45 40,45", "Hab")], **units)
    match.do(a.MoveTo("Foot", "45,38"))
    with pytest.raises(Refusal, match="Hab"):
        match.do(a.MoveTo("Horse", "55,38"))


@pytest.mark.parametrize("system", ["imperius", ALTERNATING])
def test_one_move_or_charge_a_turn(system):
    match = table(system, A=(0, "", (50, 30)), D=(1, "", (50, 45)))
    match.do(a.MoveTo("A", "2 S"))
    assert match.game.go == (system == ALTERNATING)
    for action in (a.MoveTo("A", "2 S"), a.Assault("A", "D")):
        with pytest.raises(Refusal, match="moves or charges once a turn"):
            match.do(action)
    match.do(a.NextTurn())
    assert match.legality(a.Assault("A", "D")).allowed


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (a.MoveTo("A", "2 S", approach="triple"), "single or double"),
        (a.MoveTo("A", "2 S", group="B"), "Only Combat HQ"),
        (a.Assault("A", "D", options={"target_stands": 1}), "Leave out target_stands"),
        (a.Assault("A", "D", "B"), r"B would fall 0\.1cm short of D, with 20cm to charge"),
    ],
)
def test_refusals(action, why):
    match = table(A=(0, "", (50, 30)), B=(0, "", (72.04, 52)), D=(1, "", (50, 52)))
    assert match.legality(a.Assault("A", "D")).allowed, "exactly 20cm is within reach"
    with pytest.raises(Refusal, match=why):
        match.do(action)


def test_slow_ground_shortens_a_charge():
    match = table(pieces=[("rough", "0,35 180,35 180,40 0,40")], A=(0, "type vehicle", (50, 30)), D=(1, "", (50, 50)))
    with pytest.raises(Refusal, match=r"A would fall 3\.[01]cm short of D"):
        match.do(a.Assault("A", "D"))


def test_every_target_in_reach_gets_one_opponent_before_any_gets_two():
    """The nearest charger could take either, and the other can reach only the first."""
    match = table(A=(0, "", (50, 40), (44, 30)), D=(1, "", (50, 50), (56, 53)))
    assert sorted(duels(match.do(a.Assault("A", "D"), TIE * 2))) == [(1, 2, 0, 0), (2, 1, 0, 0)]


def test_chargers_gang_up_on_those_in_reach_and_the_rest_follow():
    match = table(A=(0, "", (47, 31), (50, 31), (53, 31), (50, 26)), D=(1, "wounds 9", (50, 50), (50, 56)))
    assert [duel[1:] for duel in duels(match.do(a.Assault("A", "D"), TIE * 3))] == [(1, 0, 0), (1, 5, 0), (1, 10, 0)]
    assert centres(match, "A")[3][1] > 45
    assert groups(field(match).discs(match.unit("A")), 6 * CM) == 1
    check_the_table(match.system, match.game)
    with pytest.raises(Refusal, match="can't move while in a combat"):
        match.do(a.MoveTo("D", "5 S"))


def test_a_charge_touches_no_other_enemy():
    match = table(A=(0, "", (50, 35), (53, 35)), D=(1, "", (50, 50)), E=(1, "", (52, 47.5)))
    assert len(duels(match.do(a.Assault("A", "D"), TIE * 2))) == 2
    assert not touches(match.game, [match.unit("A").id], [match.unit("E").id])


def test_a_support_is_not_crowded_out():
    crowd = [(38 + 3 * n, 40) for n in range(9)]
    match = table(A=(0, "", *crowd), B=(0, "", (50, 32)), D=(1, "wounds 9", (50, 50)))
    assert "B" in {duel.blows[0].name for duel in round_of(match.do(a.Assault("A", "D", "B"), random=True)).duels}


def test_a_charge_into_a_combat_takes_the_free_stand_first():
    match = table("imperius", A=(0, "", (50, 30)), B=(0, "", (50, 36)), D=(1, "", (50, 50), (55, 52)))
    match.do(a.Assault("A", "D"))
    assert "D with 2 of 2 stands in contact" in told(match.do(a.Assault("B", "D")))
    assert duels(match.do(a.Fight(), TIE * 2)) == [(1, 1, 0, 0), (1, 2, 0, 0)]


def two_gangs():
    """Two attackers on one defender, and two defenders on one attacker."""
    match = table(
        "imperius",
        A=(0, "morale 5+", (48, 40), (52, 40), (70, 40)),
        D=(1, "", (50, 50), (68, 50), (72, 50)),
    )
    match.do(a.Assault("A", "D"))
    put(match, "A", (48, 50), (52, 50), (70, 50))
    return match


def test_both_sides_can_gang_up_in_one_round():
    assert duels(two_gangs().do(a.Fight(), TIE * 4, [9])) == [(1, 1, 0, 0), (2, 1, 5, 0), (3, 2, 0, 0), (3, 3, 0, 5)]


MARGINS = any_margin(2, 2, 10)


def win_tie_or_lose(duel):
    """One throw for each result, with the chance of that result."""
    lead, faces, chance = added(duel.blows[0].modifiers) - added(duel.blows[1].modifiers), {}, Counter()
    for throw, share in MARGINS:
        result = max(-1, min(1, sum(throw[:2]) - sum(throw[2:]) + lead))
        faces[result], chance[result] = throw, chance[result] + share
    return [(faces[result], chance[result]) for result in faces]


def throws(outcome):
    for event in outcome.events:
        for duel in event.duels if isinstance(event, RoundFought) else ():
            yield partial(win_tie_or_lose, duel), duel.loser
        if isinstance(event, MoraleChecked) and event.check:
            yield partial(any_faces, 1, 10), event.check.passed


def fell_back(outcome, unit):
    return unit.has("fall-back")


def test_the_exact_odds_hold_when_both_sides_gang_up():
    match = two_gangs()
    found, outcomes = forecast(match, a.Assault("A", "D")), every_outcome(match, a.Fight(), throws)
    assert found.exact
    assert chances(found) == round_chances(match.game, outcomes, (["A"], ["D"]), "Fall Back", fell_back)


def test_the_odds_of_a_charge_are_those_of_the_stands_that_would_arrive():
    match = table(A=(0, "", (47, 31), (53, 31), (50, 20)), D=(1, "", (50, 50), (50, 56)))
    found = forecast(match, a.Assault("A", "D"))
    assert [(unit.name, unit.stands) for unit in found.given[0].units] == [("A", 2), ("D", 1)]
    assert found.given[0] == round_of(match.do(a.Assault("A", "D"), TIE * 2)).contact


def beaten():
    """A has lost the one stand that reached, and D has stands 5cm, 8cm and 14cm from the other."""
    match = table(A=(0, "morale 2+", (50, 30), (50, 25)), D=(1, "", (50, 50), (60, 50), (66, 45)))
    match.do(a.Assault("A", "D"), ATTACKER_DIES, [9])
    assert centres(match, "A") == [(50, 45)]
    return match


@pytest.mark.parametrize(("stands", "fighting"), [(None, [1, 2]), (1, [1]), (3, [1, 2])])
def test_consolidating_brings_in_the_stands_within_10cm(stands, fighting):
    match = beaten()
    match.do(a.Stay())
    outcome = match.do(a.Consolidate(stands=stands), TIE, [10, 5, 5, 5] * (len(fighting) - 1), [9])
    assert sorted(duel[1] for duel in duels(outcome)) == fighting
    assert centres(match, "D")[2] == (66, 45)


def test_a_deadline_brings_in_no_stands_and_so_ends_a_combat_that_has_lost_contact():
    match = beaten()
    match.do(a.Configure(deadline=60))
    match.do(a.Stay())
    with pytest.raises(Refusal, match="Give only stands"):
        match.do(a.Consolidate(to="2 N"))
    match.now += 61
    assert "no longer touch" in told(match.do(a.Expire(next(d.id for d in match.game.decisions if d.holds_up_play))))


def test_falling_back_is_twice_move_straight_away():
    match = table(A=(0, "morale 9+ move 12 wounds 2", (50, 30)), D=(1, "", (50, 50)))
    assert "had to Fall Back 24cm" in told(match.do(a.Assault("A", "D"), ATTACKER_DIES, [1]))
    assert centres(match, "A") == [(50, 24)]


def test_a_stand_behind_the_enemy_withdraws_round_it_with_the_others():
    match = table(A=(0, "", (48, 40), (50, 40), (52, 40)), D=(1, "", (50, 50)))
    match.do(a.Assault("A", "D"), TIE, [5, 5, 5, 10], [5, 5, 10, 10])
    put(match, "A", (48.8, 48.4), (51.2, 48.4), (50, 52))
    match.do(a.Withdraw())
    assert max(y for _, y in centres(match, "A")) < 36
    assert groups(field(match).discs(match.unit("A")), 6 * CM) == 1


def test_a_loser_goes_round_the_winners_that_have_surrounded_it_but_not_round_others():
    for others, (least, most) in (((), (66, 70)), ([(50, 64)], (50, 62))):
        around = {"E": (0, "", *others)} if others else {}
        match = table(A=(0, "", (48, 40), (50, 40), (52, 40)), D=(1, "wounds 9", (50, 50)), **around)
        match.do(a.Assault("A", "D"), DEFENDER_DIES * 3)
        put(match, "A", (48.8, 48.4), (51.2, 48.4), (50, 52))
        match.do(a.Withdraw())
        assert least < centres(match, "D")[0][1] <= most


def test_reorganising_goes_5cm_and_stops_at_the_stand_off():
    match = table(A=(0, "", (50, 30)), E=(0, "", (56, 50)), D=(1, "", (50, 50)))
    match.do(a.Assault("A", "D"), TIE)
    match.do(a.Withdraw())
    before = match.game
    match.do(a.Consolidate(to="50,90"))
    assert centres(match, "D") == [(50, 55)]
    match.game = before
    match.do(a.Consolidate(to="E"))
    assert apart(match, "D", "E") == CM


def spread(match):
    return max(gap(*pair) for pair in itertools.combinations(field(match).discs(match.unit("D")), 2))


def test_a_standing_order_closes_ranks():
    match = beaten()
    match.orders = [StandingOrder(1, when_winning="consolidate")]
    before = spread(match)
    moved = [event for event in match.do(a.Withdraw()).events if isinstance(event, Shifted)][-1]
    assert (moved.kind, moved.spent) == ("reorganisation", 5 * CM)
    assert spread(match) < before - 5 * CM


def test_a_combat_that_is_cut_short_leaves_nobody_in_contact():
    match = table("imperius", A=(0, "", (50, 30)), D=(1, "", (50, 50)))
    match.do(a.Assault("A", "D"))
    assert "A stepped back out of contact" in told(match.do(a.NextTurn(force=True)))
    assert apart(match, "A", "D") == CM


def test_a_combat_is_off_when_damage_takes_the_only_stand_that_was_touched():
    match = table("imperius", A=(0, "", (50, 30)), D=(1, "", (50, 50), (50, 55)))
    match.do(a.Assault("A", "D"))
    match.do(a.Damage("D", 1, stand=1))
    assert not match.game.play.combats


def test_with_confirm_nothing_moves_until_the_defender_answers():
    match = table(A=(0, "", (50, 30)), D=(1, "", (50, 50)))
    match.do(a.Configure(confirm=True))
    assert "A at 18.0cm from D, with 20cm to charge." in told(match.seat().do(a.Assault("A", "D"), by=ANN))
    assert centres(match, "A") == [(50, 30)]
    with pytest.raises(Refusal, match="waits for its answer"):
        match.do(a.MoveTo("D", "5 S"), by=BOB)
    match.press("fight", DEFENDER_DIES, by=BOB)
    assert centres(match, "A") == [(50, 48)]


def test_a_declared_charge_whose_way_is_then_blocked_is_called_off():
    match = table(A=(0, "", (50, 28.5)), D=(1, "", (50, 50)), E=(1, "base 60mm", (58, 44)))
    match.do(a.Configure(confirm=True))
    match.do(a.Assault("A", "D"))
    match.do(a.MoveTo("E", "50,44"))
    assert "called-off" in [event.tag for event in match.press("fight").events]


def test_the_panel_offers_only_targets_in_reach_and_asks_nothing_that_the_table_knows():
    match = table(A=(0, "", (50, 30), (53, 30)), D=(1, "", (50, 50), (53, 50)), E=(1, "", (50, 60)))
    can = Prospects(match.system, match.game, UMPIRE)
    offers = {offer.name: offer for offer in can.open_offers(0)}
    filled = can.fill(offers["assault"], {})
    assert [ask.name for ask in filled.asks] == ["attacker", "target", "attacker_mod", "target_mod"]
    assert filled.action == a.Assault(match.unit("A").id, match.unit("D").id)
    match.do(can.fill(offers["move"], {"approach": "double", "to": "50,5", "formation": "line"}).action)
    assert max(y for _, y in centres(match, "A")) < 12
    match.do(a.NextTurn())
    assert {"move", "assault"} & {offer.name for offer in suggested(match.system, match.game)} == {"move"}
    (assault,) = [offer for offer in match.system.offers(match.game, 0) if offer.name == "assault"]
    assert "short of D. Move closer." in assault.why_closed()


def test_a_hundred_stands_charge_a_hundred():
    block = [(40 + 2.4 * (n % 50), 2.4 * (n // 50)) for n in range(100)]
    match = table("imperius", A=(0, "", *((x, 30 - y) for x, y in block)), D=(1, "", *((x, 42 + y) for x, y in block)))
    match.do(a.Assault("A", "D"))
    check_the_table(match.system, match.game)
    touched = {place.stand for place in itertools.chain(*touches(match.game, [1], [2]).values())}
    assert touched >= set(range(50)), "the whole front rank"
    assert groups(field(match).discs(match.unit("A")), 6 * CM) == 1
    assert len(duels(match.do(a.Fight(), random=True))) >= 50
