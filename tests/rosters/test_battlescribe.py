import pytest

from tests.support.lists import (
    HQ,
    LEGIONS,
    battlescribe,
    column,
    model,
    names,
    profile,
    read,
    refusal,
    sample,
    selection,
    zipped,
)

ROS, JSON = sample("legions.ros"), sample("legions.json")
FORMS = {
    "ros": ROS,
    "json": JSON,
    "rosz": zipped({"list.ros": ROS}),
    "zipped on a Mac": zipped({"list.json": JSON, "__MACOSX/._list.json": "x"}),
    "UTF-16": ROS.decode().encode("utf-16"),
    "in a code fence": b"```json\n" + JSON + b"\n```\n",
}


def netepic(*selections):
    return read(battlescribe(*selections, game="NetEpic Gold"))


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_the_sample_keeps_every_model(content):
    roster = read(content, LEGIONS)
    assert names(roster) == ["Legion Tactical Detachment", "Legion Tactical Detachment 2", "Spartan Detachment"]
    assert [column(roster, key, LEGIONS) for key in ("stands", "caf", "wounds", "save", "move", "points")] == [
        [8, 2, 4, 1],
        [2, 4, 2, 2],
        [1, 1, 1, 2],
        [5, 4, 5, 2],
        [5, 5, 5, 8],
        [74, None, 35, 70],
    ]
    assert [skipped.what for skipped in roster.skipped] == ["“Sidearm”", "“Allegiance”"]
    assert roster.converted is None


def test_a_d6_list_in_a_d10_game_is_offered_at_the_nearest_odds():
    roster = netepic(*(model(f"M{n}", Save=f"{n}+", Morale=f"{n}+") for n in range(1, 7)), model("M", Morale="-"))
    assert column(roster, "save") == [1, 2, 3, 4, 5, 6, None]
    converted = type(roster)(roster.converted)
    assert column(converted, "save") == column(converted, "morale") == [1, 3, 4, 6, 8, 9, None]
    assert "60% of the time and not 33%" in roster.warnings[0]


def test_another_game_is_refused_by_name():
    assert "That list is for Kings & Things." in refusal(battlescribe(model("A"), game="Kings &amp; Things"))
    assert "for Horus Heresy: Legions Imperialis, and this game is Combat HQ" in refusal(ROS, HQ)


@pytest.mark.parametrize("content", ['{"format": 1, "units": []}', '{"roster": 3}', "[{}]", '<catalogue name="A"/>'])
def test_what_is_not_a_list(content):
    assert "not an army list" in refusal(content)


def test_a_company_card_is_its_detachments_and_shares_its_price():
    platoons = selection("Platoon", model("Squad", 18, kind="upgrade"), kind="upgrade", number=3)
    roster = netepic(selection("Company", selection("HQ", model("Captain", 2)), platoons, costs={"pts": 601, " VP": 6}))
    assert names(roster) == ["HQ", "Platoon", "Platoon 2", "Platoon 3"]
    assert column(roster, "stands") == [2, 6, 6, 6]
    assert column(roster, "points") == [60, 180.33, 180.34, 180.33]
    assert "share it by their stands" in roster.warnings[0]


def test_a_card_of_one_detachment_keeps_its_name_or_the_players_own():
    card = selection("Battlegroup", selection("Titans", model("Titan", 3), kind="upgrade"))
    assert names(netepic(card, card.replace("type=", 'customName="Mine" type=', 1))) == ["Battlegroup", "Mine"]


def test_a_unit_may_hold_the_profile_for_its_models():
    unit = selection("Squad", selection("Trooper", kind="model", number=5), profiles=profile(CAF="3+"))
    assert (column(netepic(unit), "stands"), column(netepic(unit), "caf")) == ([5], [3])


def test_a_unit_that_lists_its_models_is_not_one_of_them():
    roster = read(sample("unit-and-models.ros"), LEGIONS)
    assert (column(roster, "stands", LEGIONS), column(roster, "caf", LEGIONS), roster.warnings) == ([1, 2], [3, 2], ())
    unlike = read(battlescribe(model("Herd", 1, model("Beast", 2, CAF="+4"), kind="unit")), LEGIONS)
    assert (column(unlike, "stands", LEGIONS), "only the models within" in unlike.warnings[0]) == ([2], True)


def test_a_platoon_keeps_its_name_and_its_transports():
    carriers = selection("Carriers", model("Carrier", 3, kind="upgrade", CAF="0"), kind="model")
    infantry = selection("Infantry", model("Squad", 6), kind="upgrade")
    roster = netepic(selection("Platoon", carriers, infantry, costs={"pts": 250}))
    assert (names(roster), column(roster, "stands"), column(roster, "points")) == (["Platoon"], [3, 6], [250, None])


@pytest.mark.parametrize(
    "page",
    [
        sample("export.html"),
        zipped({"list.html": sample("export.html")}),
        "<!DOCTYPE html>\n<HTML><br>",
        '<?xml version="1.0"?><!-- saved --><html/>',
    ],
    ids=["plain", "zipped", "doctype", "xhtml"],
)
def test_a_web_page_is_refused_as_one(page):
    assert "a web page" in refusal(page)
    assert ".ros or .rosz" in refusal(page)


@pytest.mark.parametrize(
    ("stat", "text", "value", "warned"),
    [
        ("Move", "20/30cm", "20/30cm", False),
        ("Move", "Special", None, True),
        ("Save", "N.A", None, False),
        ("Save", "5+ Fixed", 5, True),
        ("Save", "4+, 6+ Fixed", 4, True),
        ("Save", "5+ Fixed (CC Only)", None, True),
        ("Save", "+8", None, True),
        ("Morale", "", None, True),
        ("CAF", "-8", -8, False),
    ],
)
def test_what_cannot_be_read_is_listed_and_never_guessed(stat, text, value, warned):
    roster = netepic(model("Odd", **{stat: text}))
    assert column(roster, stat.lower()) == [value]
    assert any(warning.startswith("“Odd”") and text in warning for warning in roster.warnings) == warned


def test_models_without_a_caf_are_listed_as_skipped():
    unit = selection("Mob", model("Boyz", 4), model("Swarm", 2, CAF="N/A"), selection("Ghost", kind="model"))
    roster = netepic(unit, selection("Barrage", kind="upgrade", costs={"pts": 50}))
    assert column(roster, "stands") == [4]
    assert [skipped.what for skipped in roster.skipped] == [
        "“Ghost” in “Mob”",
        "2 models of “Swarm” in “Mob”",
        "“Barrage”",
    ]
    assert "50 points are left out" in roster.skipped[2].why


def test_each_rend_weapon_is_a_die():
    claws = selection("Claw", kind="upgrade", number=6, profiles=profile("Claw", Traits="Rend, Wrecker (2)"))
    gun = selection("Gun", kind="upgrade", number=3, profiles=profile("Gun", Traits="Rending"))
    assert column(read(battlescribe(model("Walker", 3, claws, gun)), LEGIONS), "rend", LEGIONS) == [2]


def test_a_long_name_is_cut_with_a_warning():
    roster = netepic(model("N" * 70))
    assert (names(roster), "is cut" in roster.warnings[0]) == (["N" * 60], True)


@pytest.mark.parametrize(
    ("number", "message"), [("x", "not a number"), (-1, "-1 of"), (1.5, "1.5 of"), (101, "101 stands")]
)
def test_a_wrong_number_of_models(number, message):
    assert message in refusal(battlescribe(selection("Squad", model("Trooper", number))))
