"""Weapons in pasted lists and spreadsheets, and out again."""

import json

import pytest

from bot.cards.armies.preview import preview_card
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Recruit
from bot.records import adapter
from bot.rosters import read_text, write_csv
from bot.rules import SYSTEMS
from bot.rules.detachments.weapons import Weapon
from bot.tabletop.lengths import CM, INCH
from tests.support.lists import IMPERIUS, LEGIONS, column, names, read, refusal, sample, sheet, workbook

GUN = Weapon("Gun", 12 * INCH, 2, 4, -1, traits=("Accurate", "Light AT"))
PISTOL = Weapon("Pistol", 6 * INCH, 1, 5)
HEAD = "Name,Stands,CAF,Weapon,Range,Dice,To hit,AP,Traits"
FORMS = {
    "one line": "A: stands 2 caf 1 weapon Gun: range 12 dice 2 hit 4+ ap -1 Accurate, Light AT; "
    "weapon Pistol range 6 dice 1 hit 5",
    "a line each": 'A: stands 2 caf 1\nWeapons:\n- Gun: 12” 2 4+ –1 Accurate, Light AT\nWeapon: Pistol: 6" 1 5+',
    "a row each": f'{HEAD}\nA,2,1,Gun,12.,2,4+,1-,"Accurate, Light AT"\n,,,Pistol,6,1,5,-,-',
    "numbered columns": "Name;Stands;CAF;Weapon 1;Range 1;Dice 1;Hit 1;AP 1;Traits 1;Weapon 2;Range 2;Dice 2;Hit 2\n"
    "A;2;1;Gun;12;2;4;(1);Accurate, Light AT;Pistol;6;1;5",
    "one cell": "Name,Stands,CAF,Weapons\nA,2,1,"
    '"Gun: range 12 dice 2 hit 4+ ap -1 Accurate, Light AT; Pistol (6 1 5+)"',
    "a stat card": 'Name Stands CAF\nA 2 +1\nWeapon Range Dice To Hit AP Traits\nGun 12" 2 4+ -1 Accurate, Light AT\n'
    'Pistol 6" 1 5+ 0 -',
    "merged cells": workbook(
        {
            "Army": sheet(
                HEAD.split(","),
                ["A", 2, 1, "Gun", 12, 2, "4+", -1, "Accurate, Light AT"],
                ["", "", "", "Pistol", 6, 1, 5],
                after="<mergeCells>" + "".join(f'<mergeCell ref="{c}2:{c}3"/>' for c in "ABC") + "</mergeCells>",
            )
        }
    ),
    "a builder's text": "++ Army [9pts] ++\nA [9pts]\n. 2x Men\n. . Detachment: Men: CAF:+1|W:1\n"
    '. . Weapon: Gun: Range:12"|Dice:2|To Hit:4+|AP:-1|Traits:Accurate, Light AT\n'
    '. . Weapon: Pistol: Range:6"|Dice:1|To Hit:5+|AP:0|Traits:-',
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_weapons(content):
    roster = read(content, LEGIONS)
    assert (column(roster, "stands", LEGIONS), column(roster, "weapons", LEGIONS)) == ([2], [(GUN, PISTOL)])


def test_the_preview_has_weapons_in_words_and_says_what_is_no_volley():
    roster = read(sample("weapons.csv"), LEGIONS)
    assert roster.recruits == read(sample("weapons.txt"), LEGIONS).recruits
    card = preview_card(LEGIONS, roster, "a")
    text = card.body.replace("\\", "")
    assert 'Cannon - shell: 6–24", 2 dice at 4+, AP -1, Light AT, Arc (Front)' in text
    assert "vehicle · left to the players: Flamer (template)" in text
    assert "It uses a template" in card.sections[0].text


@pytest.mark.parametrize("system", [LEGIONS, IMPERIUS], ids=["legions", "imperius"])
def test_an_export_comes_back_unchanged(system):
    arms = ' weapon "=Gun" range 6-25cm dice 2 hit 4+ Blast (5"), In cover' + "".join(
        f' weapon "Total - {mode}" range 9 dice 1 hit 2+ ap -3' for mode in range(11)
    )
    extras = ' armoured inv 5+ formation "=Weapon Team: 1" rules "Close Formation Fighting, Hit and Run, Inspire (8″)"'
    groups = (f"stands 2 caf 1{extras if system is LEGIONS else ''}{arms}", "stands 1 caf 1", f"stands 1 caf 3{arms}")
    army = tuple(recruits.discharge(system, recruits.build(system, Recruit(name, groups))) for name in ("Total", "B"))
    exported = write_csv(system, army)
    roster = read(exported, system)
    assert (roster.recruits, roster.skipped, roster.warnings) == (army, (), ())
    assert [len(weapons or ()) for weapons in column(roster, "weapons", system)] == [12, 0, 12] * 2
    assert b'"=' not in exported


@pytest.mark.parametrize(("key", "army"), json.loads(sample("first-release-armies.json")).items())
def test_the_first_releases_armies_and_exports_load_unchanged(key, army):
    system, saved = SYSTEMS[key], adapter(tuple[Recruit, ...]).validate_python(army["saved"])
    assert tuple(recruits.discharge(system, recruits.build(system, each), losses=True) for each in saved) == saved
    roster = read(army["csv"], system)
    assert (roster.recruits, roster.skipped, roster.warnings) == (saved, (), ())


def test_formation_names_the_units_only_where_nothing_else_does():
    assert names(read("Formation,Stands,CAF\nA,1,1", LEGIONS)) == ["A"]
    assert column(read("Formation,Unit,Stands,CAF\nA,B,1,1", LEGIONS), "formation", LEGIONS) == ["A"]


def test_a_unit_may_be_called_weapon_team():
    roster = read("Weapon Team: stands 2 caf 0 weapon Pistol: 6 1 5+\n+ Heavy weapon crew: stands 1 caf 2", LEGIONS)
    assert (names(roster), column(roster, "weapons", LEGIONS)) == (["Weapon Team"], [(PISTOL,), None])


def test_a_range_is_in_the_measure_of_its_heading_or_else_of_the_game():
    ranges = [read(f"Name,CAF,Weapon,{head},Dice,Hit\nA,1,G,10,1,9") for head in ("Range", "Range (in)")]
    assert [column(roster, "weapons")[0][0].range for roster in ranges] == [10 * CM, 10 * INCH]


@pytest.mark.parametrize(("cells", "why"), [("Gun,,,,,", "no stats"), ("Gun,18-Jun,1,4,0,", "Range can't be")])
def test_a_spreadsheets_bad_weapon_is_listed_and_spoils_nothing(cells, why):
    roster = read(f"{HEAD}\nA,2,1,{cells}", LEGIONS)
    assert (names(roster), [why in each.why for each in roster.skipped]) == (["A"], [True])


def test_a_slip_in_a_pasted_weapon_is_refused_by_line():
    assert refusal("A: stands 1 caf 1\nGun: range 9 dice 1").startswith("Line 2: Gun lacks hit.")
    assert "before its weapons" in refusal("A: stands 1 caf 1 weapon Gun: range 9 dice 1 hit 4+ points 50")
    assert "below its unit" in refusal("Gun: range 9 dice 1 hit 4+\nA: stands 1 caf 1")


def test_nul_and_colour_codes_get_a_message():
    with pytest.raises(Refusal, match="Line 2 has a NUL character"):
        read_text(LEGIONS, "A: stands 1 caf 1\nB\0: stands 1 caf 1")
    coloured = "\x1b[1;31mA\x1b[0m: stands 1 caf 1"
    assert (roster := read_text(LEGIONS, coloured)) == read(coloured, LEGIONS)
    assert (names(roster), "colour codes" in roster.warnings[0]) == (["A"], True)
