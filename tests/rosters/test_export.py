import csv
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import recruits
from bot.game.actions import Recruit
from bot.rosters import write_csv
from bot.rules import SYSTEMS
from bot.text import names
from tests.support.lists import HQ, IMPERIUS, column, read, sample

AWKWARD = [
    "=1+1",
    "+Alpha",
    "-1",
    "@me",
    "'=x",
    "'Ard Boyz",
    "Total",
    "007",
    "1/2",
    "TRUE",
    "#REF!",
    "a;=b",
    '="y"',
    "Name",
]
NAMES = (st.sampled_from(AWKWARD) | st.text(max_size=20)).map(names.tidy).filter(names.fold)


def cells(data):
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


def saved(system, recruit):
    return replace(recruits.discharge(system, recruits.build(system, recruit), losses=True), side=recruit.side)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_profile_comes_back_unchanged(system):
    army = [*system.catalogue.profiles, Recruit("Example", (system.sheet.example,))]
    army = tuple(saved(system, recruit) for recruit in army)
    roster = read(write_csv(system, army), system)
    assert (roster.recruits, roster.skipped, roster.warnings) == (army, (), ())


@st.composite
def detachments(draw, name):
    runs = draw(
        st.lists(st.tuples(st.integers(1, 4), st.integers(-3, 3), st.integers(0, 5000)), min_size=1, max_size=3)
    )
    groups = tuple(f"stands {n} caf {caf} wounds 3 move 20/30cm points {cost / 4}" for n, caf, cost in runs)
    damage = tuple(draw(st.lists(st.integers(0, 2), max_size=12)))
    return saved(IMPERIUS, Recruit(name, groups, damage, side=draw(st.sampled_from(["", "Red", "=Blue"]))))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data(), st.lists(NAMES, min_size=1, max_size=4, unique_by=names.fold))
def test_mixed_detachments_sides_points_and_damage_come_back_unchanged(data, called):
    army = tuple(data.draw(detachments(name)) for name in called)
    assert read(write_csv(IMPERIUS, army)).recruits == army


@pytest.mark.parametrize("name", [*AWKWARD, "CAFÉ’S", "# 1 Squad", "Subtotal", "3 May"])
def test_a_name_is_never_a_formula_and_comes_back(name):
    army = (saved(HQ, Recruit(name, ("kind gun fp 3",), (2,), side=name)),)
    data = write_csv(HQ, army)
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells(data)[1] if name in cell)
    assert read(data, HQ).recruits == army


def test_a_range_does_not_look_like_a_date():
    assert '4/8/16"' in cells(write_csv(HQ, [Recruit("A", ("kind gun fp 3 range 4/8/16",))]))[1]


def test_an_export_saved_again_by_libreoffice_is_unchanged():
    assert read(sample("export-resaved.csv"), HQ).recruits == read(sample("export.csv"), HQ).recruits


def test_the_template_is_filled_in_and_imported():
    template = write_csv(IMPERIUS, [])
    assert template == "\ufeffName,Stands,CAF,Save,Morale,Wounds,Move,Type,Transport,Base,Points,".encode() + (
        b"Weapon,Range,Dice,To hit,AP,Traits,Side\r\n"
    )
    assert column(read(template + b"A,6,3"), "caf") == [3]
