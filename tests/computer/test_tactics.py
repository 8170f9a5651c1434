"""What each level does in a position that has one good answer."""

import math

from bot.game import actions as a
from bot.game.handlers import assaults
from bot.game.handlers.deployment import Ready
from bot.game.handlers.objectives import AddObjective
from bot.rules.combat_hq.actions import SetUp
from bot.rules.detachments.volleys.actions import Shoot
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH, MM
from tests.support.maps import field, on_a_map
from tests.support.match import ANN, BOB, Match
from tests.support.thinking import thought

RIFLES, TANK = "infantry fp 6 range 4/8/16", "afv fp 7 at 7 reaction 6 range 8/16/32"
LINE = "stands 4 caf +2 save 5+ morale 4+ move 5 type infantry points 40"
GUNS = "stands 3 caf -2 save - morale 4+ move 1 type infantry points 300 weapon Cannon: range 40 dice 1 hit 5+ ap 0"


def acted(match, level="hard"):
    advice = thought(match, 0, level)
    match.do(advice.action, by=ANN, random=True)
    return advice


def place(match, name):
    return field(match).centre(match.unit(name))


def target_of(match, advice):
    return match.game.units[int(advice.answers.get("target") or advice.answers["target.1"])].name


def test_easy_charges_whatever_is_in_reach_and_hard_does_not_at_long_odds():
    match = Match("combat-hq", ("Militia", "Red", "infantry fp 1"), ("Guards", "Blue", "infantry fp 9")).seat()
    assert thought(match, level="easy").offer == "assault"
    assert thought(match).offer.endswith("/pass")


def test_hard_picks_the_fight_that_it_wins_and_gives_its_exact_chance():
    units = [("Rifles", "Red", RIFLES), ("Guards", "Blue", "infantry fp 12"), ("Cooks", "Blue", "infantry fp 3")]
    match = Match("combat-hq", *units).seat()
    advice = thought(match)
    chance = assaults.odds(match.system, match.game, advice.action, None).results[0].value
    assert (target_of(match, advice), advice.why) == ("Cooks", f"{round(100 * chance)}% to win.")


def test_hard_gangs_up_on_what_would_beat_one_unit():
    units = [("First", "Red", RIFLES), ("Second", "Red", RIFLES), ("Guards", "Blue", "infantry fp 7")]
    advice = thought(Match("combat-hq", *units).seat())
    assert advice.action.support is not None
    assert "together" in advice.why


def test_hard_withdraws_from_a_lost_fight_and_stays_in_one_that_it_should_win():
    choices = []
    for caf, tie in (("-3", (6, 6, 2, 3)), ("+9", (2, 2, 4, 5))):
        units = [("Line", "Red", f"stands 6 caf {caf} save - morale -"), ("Foe", "Blue", "stands 6 caf +4 save -")]
        match = Match("imperius-alternating", *units).seat()
        match.do(a.Assault("Line", "Foe"), (1, 1, 10, 10), *[tie] * 5, by=ANN)
        choices.append(thought(match).offer.split("/")[-1])
    assert choices == ["withdraw", "stay"]


def test_hard_leaves_a_lost_fight_however_much_dearer_the_enemy_is():
    units = [("Line", "Red", "stands 6 caf -3 save - morale - points 1"), ("Foe", "Blue", "stands 6 caf +4 points 900")]
    match = Match("imperius-alternating", *units, ("Guard", "Red", "stands 6 caf +4 points 900")).seat()
    match.do(a.Assault("Line", "Foe"), (1, 1, 10, 10), *[(6, 6, 2, 3)] * 5, by=ANN)
    advice = thought(match)
    assert (advice.offer.split("/")[-1], "not worth the losses" in advice.why) == ("withdraw", True)


def test_easy_shoots_the_nearest_target_and_hard_the_one_that_matters():
    units = [
        ("Gun", "Red", "gun fp 1 at 8 move 0+0D range 8/16/32", "24,4"),
        ("Cooks", "Blue", "infantry fp 1", "24,10"),
        ("Panzer", "Blue", TANK, "30,16"),
    ]
    match = on_a_map("combat-hq", *units).seat()
    assert [target_of(match, thought(match, level=level)) for level in ("easy", "hard")] == ["Cooks", "Panzer"]


def test_easy_makes_for_the_nearest_objective_that_it_does_not_hold():
    match = on_a_map("legions", ("Line", "Red", LINE, "24,4"), ("Foe", "Blue", LINE, "44,34"), begun=False)
    for name, at in (("Home", "24,4"), ("Mill", "12,8"), ("Farm", "44,20")):
        match.do(AddObjective(name, at))
    for side in (0, 1):
        match.do(Ready(side))
    assert acted(match.seat(), "easy").why == "It makes for Mill."
    assert place(match, "Line")[0] < 21 * INCH


def test_hard_does_not_mill_about_on_an_objective_that_nothing_threatens():
    match = on_a_map("imperius", ("Line", "Red", LINE, "24,4"), ("Foe", "Blue", LINE, "44,84"), begun=False)
    for action in (AddObjective("Home", "24,4"), a.Configure(whole_battle=True, turns=1), Ready(0), Ready(1)):
        match.do(action)
    assert thought(match.seat()).why == "It stays on Home."


def test_hard_screens_its_guns():
    units = [("Guns", "Red", GUNS, "24,4"), ("Line", "Red", LINE, "18,5"), ("Raiders", "Blue", LINE, "24,21")]
    match = on_a_map("legions", *units).seat()
    match.do(Shoot("Guns", "Raiders"), (1, 1, 1), by=ANN)
    assert "It screens the guns." in [acted(match).why for _ in range(2)]
    guns, line, raiders = (place(match, name) for name in ("Guns", "Line", "Raiders"))
    assert math.dist(line, raiders) < math.dist(guns, raiders) - 2 * INCH
    assert abs(line[0] - guns[0]) < 5 * INCH


def test_hard_ends_a_move_with_its_front_to_the_gun_that_could_hurt_it():
    units = [("Tank", "Red", TANK, "24,4", "180"), ("Gun", "Blue", "gun fp 1 at 2 range 2/4/8", "44,30")]
    match = on_a_map("combat-hq", *units).seat()
    assert acted(match).offer == "group"
    toward = geometry.bearing(place(match, "Tank"), place(match, "Gun"))
    assert abs((match.game.map.placed[match.unit("Tank").id].facing - toward + 180) % 360 - 180) < 30


def test_hard_keeps_out_of_a_machine_guns_close_range_where_easy_walks_in():
    gaps = []
    for level in ("easy", "hard"):
        units = [("Rifles", "Red", RIFLES, "24,8"), ("MG", "Blue", "heavy-weapon fp 14 range 10/12/24", "24,23")]
        match = on_a_map("combat-hq", *units).seat()
        to = thought(match, level=level).answers.get("to")
        gaps.append(
            math.dist(
                [float(each) * INCH for each in to.split(",")] if to else place(match, "Rifles"), place(match, "MG")
            )
        )
    assert gaps[0] < 10 * INCH + 40 * MM < gaps[1]


def test_hard_plays_its_longest_chain_and_banks_once_all_have_acted():
    match = Match("combat-hq", ("Rifles", "Red", RIFLES), ("Guards", "Blue", "infantry fp 2 cohesion 20")).seat()
    match.do(a.Configure(house={"command_dice": "on"}))
    match.do(SetUp(7), by=ANN)
    match.do(SetUp(2), (6, 5, 5, 5, 3, 3, 2), (4, 2), by=BOB)
    assert acted(match).offer.endswith("/play-5")
    match.do(a.Activate("Rifles"), by=ANN)
    while not thought(match) or "bank" not in thought(match).offer:
        waiting = next(each for each in match.game.decisions if each.waits)
        match.do(a.Press(waiting.id, waiting.default), random=True)
        assert match.game.turn == 1
    assert thought(match).offer.endswith("/bank-3")


def test_hard_makes_no_forlorn_charge_even_for_an_objective():
    units = [("Line", "Red", LINE, "24,14"), ("Titan", "Blue", "stands 4 caf +14 save 2+ move 5", "24,20")]
    match = on_a_map("legions", *units, begun=False)
    for action in (AddObjective("Hill", "24,20"), a.Configure(turns=1), Ready(0), Ready(1)):
        match.do(action)
    assert thought(match.seat(), level="easy").offer == "assault"
    assert thought(match).offer != "assault"


def test_hard_deploys_in_cover_and_close_enough_to_share_an_order():
    units = [(name, "Red", stats) for name, stats in (("Rifles", RIFLES), ("First", TANK), ("Second", TANK))]
    farm = ("building", "4,1 9,1 9,5 4,5", "Farm")
    match = on_a_map("combat-hq", *units, ("Foe", "Blue", RIFLES), pieces=[farm], begun=False).seat()
    assert [acted(match).offer.split("/")[-1] for _ in range(4)] == ["place", "place", "place", "ready"]
    assert [piece.name for piece in field(match).ground.areas_at(place(match, "Rifles"))] == ["Farm"]
    assert math.dist(place(match, "First"), place(match, "Second")) <= 6 * INCH


def test_the_assault_offer_asks_the_rules_only_about_enemies_that_might_be_in_reach(monkeypatch):
    far = [(f"Far {n}", "Blue", LINE, f"{4 + 5 * n},33") for n in range(8)]
    match = on_a_map("legions", ("Line", "Red", LINE, "24,4"), ("Near", "Blue", LINE, "24,12"), *far).seat()
    asked, require = set(), type(match.system).require_odds

    def noted(system, game, charge):
        asked.add(charge.target.name)
        return require(system, game, charge)

    monkeypatch.setattr(type(match.system), "require_odds", noted)
    assert target_of(match, thought(match, level="easy")) == "Near"
    assert asked == {"Near"}
