"""The weapons, rules, types and formations of BattleScribe models."""

import pytest

from bot.cards.armies.preview import preview_card
from tests.support.lists import IMPERIUS, LEGIONS, battlescribe, column, model, profile, read, sample, selection


def weapon(*called, number=1, **changes):
    stats = {"Range": '12"', "Dice": "1", "To Hit": "5+", "AP": "1", "Traits": "Light"} | changes
    return selection(called[0], kind="upgrade", number=number, profiles="".join(profile(n, **stats) for n in called))


def having(text, *rules, category=""):
    listed = "".join(f'<rule name="{rule}"/>' for rule in rules)
    parts = f'<rules>{listed}</rules><categories><category name="{category}"/></categories>'
    return text.replace("<profiles>", f"{parts}<profiles>", 1)


def legions(*selections):
    return read(battlescribe(*selections), LEGIONS)


def arms(roster):
    return [[each.name for each in weapons or ()] for weapons in column(roster, "weapons", LEGIONS)]


def test_two_of_a_weapon_are_not_modes_of_one():
    roster = legions(model("Titan", 1, having(weapon("Lance - far", "Lance - close", number=2), "Light")))
    assert arms(roster) == [["Lance - far", "Lance - close", "Lance 2 - far", "Lance 2 - close"]]
    assert column(roster, "rules", LEGIONS) == [None]


def test_weapons_that_only_some_have_are_shared_out():
    roster = legions(model("Tank", 3, weapon("Hull", number=3), weapon("Cannon", number=2), weapon("Laser")))
    assert (column(roster, "stands", LEGIONS), arms(roster)) == ([2, 1], [["Hull", "Cannon"], ["Hull", "Laser"]])
    assert "shared them out" in roster.warnings[0]


def test_a_weapon_under_no_model_goes_to_the_only_one_or_is_listed():
    assert arms(legions(selection("A", model("M"), weapon("Gun")))) == [["Gun"]]
    assert legions(selection("A", model("M"), model("N"), weapon("Gun"))).skipped[0].what == "“Gun” in “A”"


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"Range": "T"}, "template"),
        ({"Range": "-", "Dice": "-"}, "no range"),
        ({"Dice": "D3+1"}, "rolled dice"),
        ({"AP": "SP"}, "special"),
        ({"To Hit": "-"}, "no roll"),
    ],
)
def test_what_is_no_volley_is_listed_and_kept_by_name(changes, kind):
    roster = legions(model("M", 1, weapon("Odd", **changes), weapon("Gun")))
    assert (arms(roster), column(roster, "rules", LEGIONS)) == ([["Gun"]], [(f"Odd ({kind})",)])
    assert [each.what for each in roster.skipped] == ["“Odd”"]


def test_a_thirteenth_weapon_is_listed():
    roster = legions(model("M", 1, *(weapon(f"Gun {letter}") for letter in "ABCDEFGHIJKLM")))
    assert (len(arms(roster)[0]), [each.what for each in roster.skipped]) == (12, ["“Gun M”"])


def test_rules_and_types_come_from_the_model_or_its_unit_but_a_carrier_has_its_own():
    troops = having(model("Elite", 3), "Armoured", "Invulnerable Save (5+)", "Bulky")
    unit = selection("A", troops, having(model("Carrier"), "Assault Transport (5)"), costs={"pts": 100})
    roster = legions(having(unit, "Steadfast", category="Infantry (1)"))
    assert [column(roster, key, LEGIONS) for key in ("type", "transport", "invulnerable", "armoured", "rules")] == [
        ["infantry", "vehicle"],
        [None, 5],
        [5, None],
        [True, None],
        [("Bulky", "Steadfast"), ("Assault Transport (5)",)],
    ]
    assert "**A transport** · 25 points" in preview_card(LEGIONS, roster, "a", whole_battle=True).body


def test_each_force_is_a_formation():
    formations = column(read(sample("legions.ros"), LEGIONS), "formation", LEGIONS)
    assert formations == [*["Demi-Company"] * 3, "Armoured Company"]
    force = f'<force name="Lance"><selections>{model("M")}</selections></force>'
    twice = f'<roster gameSystemName="Legions Imperialis"><forces>{force * 2}</forces></roster>'
    assert column(read(twice, LEGIONS), "formation", LEGIONS) == ["Lance", "Lance 2"]


def test_netepic_weapons_are_read_and_converted_with_the_saves():
    listed = "Laser : 25cm, 2d 5+ (-1) - Turret\nMortar : 50cm, 1BP (0)"
    roster = read(battlescribe(model("M", Weapons=listed), game="NetEpic"))
    assert [IMPERIUS.sheet.write({"weapons": each}) for each in column(roster, "weapons")] == [
        'weapon "Laser" range 25cm dice 2 hit 5+ ap -1 Turret'
    ]
    assert roster.converted[0].groups[0].endswith("dice 2 hit 8+ ap -2 Turret")
    assert "Mortar" in roster.skipped[0].what
