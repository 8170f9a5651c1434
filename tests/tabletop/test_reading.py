"""Places, sizes and outlines, as people type them."""

import re

import pytest

from bot.errors import Refusal
from bot.rules.combat_hq.ground import TABLE
from bot.tabletop import grid, terrain
from bot.tabletop.lengths import CM, INCH
from bot.tabletop.model import Piece
from bot.tabletop.places import Landmark, Place, read_facing, read_places
from bot.tabletop.tags import tags
from tests.support.maps import BARE, disc, inches

MARKS = [
    Landmark(Place(disc(30, 30).centre, "Black Wood"), ("wood",)),
    Landmark(Place(disc(40, 30).centre, "Birch Wood"), ("wood",)),
    Landmark(Place(disc(50, 30).centre, "M10", unit=3), ("10M",)),
    Landmark(Place(disc(60, 30).centre, "Now and then", unit=4), ("NA",)),
    Landmark(Place(disc(5, 40).centre, "Côte 304"), ("hill",)),
]


def read(typed):
    return [inches(place.at) for place in read_places(typed, BARE, MARKS, INCH, disc(10, 10).centre)]


@pytest.mark.parametrize(
    ("forms", "places"),
    [
        (["F7", " f7 ", "F-7", "Ｆ７", "square f7", "F7."], [[16.5, 19.5]]),
        (["F7 n", "f7N", "F7 north", "F7, N"], [[16.5, 18.75]]),
        (["F7 south-west", "F7 S.W."], [[15.75, 20.25]]),
        (["24,13.5", "24 13.5", "24, 13,5", "(24, 13.5)", '24" 13.5”', "2ft,13.5in", "609.6 342.9mm"], [[24, 13.5]]),
        (["6 N", '6" north', "6in N", "north 6", "15.24cm up", "6n"], [[10, 4]]),
        (["4 E then 2 S", "4 e, then 2 s", "4E -> 2S", "14,10 and then 2 down"], [[14, 10], [14, 12]]),
        (["Black Wood", "black  wood", "into the Black Wood", "black"], [[30, 30]]),
        (["at M10", "10m"], [[50, 30]]),
        (["square M10"], [[37.5, 28.5]]),
        (["Now and then"], [[60, 30]]),
        (["cote 304", "the hill"], [[5, 40]]),
        (["Black Wood then 3 N"], [[30, 30], [30, 27]]),
    ],
)
def test_each_form_of_a_place(forms, places):
    assert {form: read(form) for form in forms} == dict.fromkeys(forms, places)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("M10", "“square M10” or “at M10”"),
        ("wood", "Black Wood or Birch Wood"),
        ("Blak Wod", "Did you mean Black Wood"),
        ("12 N", "off the table.*from A1 to X16"),
        ("F7 then", "can't read"),
        ("", "can't read"),
        (" then ".join(["F7"] * 21), "20 waypoints"),
        ("x" * 501, "500 characters"),
    ],
)
def test_a_place_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_a_large_base_is_brought_in_from_a_corner_square():
    assert inches(read_places("A1", BARE, (), 4 * INCH, None)[0].at) == [2, 2]


def test_facings():
    typed = ("NE", "south", "90", "270°", "-90", "20,10", "Black Wood")
    assert [read_facing(each, BARE, MARKS, disc(10, 10).centre) for each in typed] == [45, 180, 90, 270, 270, 90, 135]


def test_sizes():
    for typed in ("72x48", "6x4ft", "6' × 4'", '72" by 48"', "72 X 48 in"):
        assert terrain.bare_table(TABLE, typed) == BARE
    assert terrain.bare_table(TABLE, "180x120cm").table[2:] == (180 * CM, 120 * CM)
    for typed in ("6x4", "241x48"):
        with pytest.raises(Refusal, match='from 12" to 240"'):
            terrain.require_fit(terrain.bare_table(TABLE, typed), ())


def test_columns_go_on_after_z():
    wide = terrain.bare_table(TABLE, "240x12")
    assert grid.square_of(wide, (240 * INCH, 12 * INCH)) == "CB4"
    assert grid.square_named(wide, "aa1").west == 78 * INCH


@pytest.mark.parametrize(
    ("kind", "forms", "corners"),
    [
        ("wood", ["B2", "b2:b2"], [[3, 3], [6, 3], [6, 6], [3, 6]]),
        ("wood", ["B2:C4", "c4 - b2", "B4 to C2"], [[3, 3], [9, 3], [9, 12], [3, 12]]),
        (
            "hill",
            ["1,1 5,1 5,4", "(1, 1) (5, 1) (5, 4)", "1,1; 5,1; 5,4", "1,1, 5,1, 5,4", "1,1 5,1 5,4 1,1"],
            [[1, 1], [5, 1], [5, 4]],
        ),
        ("road", ["A1 C1", "A1:C1", "a1, c1", "A1 to C1", "A1-C1", "1.5,1.5 7,5;1,5"], [[1.5, 1.5], [7.5, 1.5]]),
    ],
)
def test_each_form_of_an_outline(kind, forms, corners):
    found = {form: list(map(inches, terrain.read_outline(BARE, kind, form))) for form in forms}
    assert found == dict.fromkeys(forms, corners)


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("wood", "0,0 9,9 9,0 0,9", "crosses itself"),
        ("wood", "0,0 4,4 9,9", "is flat"),
        ("wood", "0,0 9,9", "too few points"),
        ("hedge", "F7", "too few points"),
        ("wood", "0,0 9,0 9,49", "off the table"),
        ("wood", "A1:Z9", "off the table"),
        ("wood", "here", "can't read"),
        ("wall", " ".join(f"{x},{x % 2}" for x in range(61)), "60 corners"),
    ],
)
def test_an_outline_is_refused_with_its_cause(kind, typed, cause):
    with pytest.raises(Refusal, match=cause):
        terrain.require_fit(BARE, [Piece("It", kind, terrain.read_outline(BARE, kind, typed))])


def test_tags_are_short_distinct_and_never_like_a_square():
    names = [
        "Rifle Platoon 1",
        "Sherman",
        "Shermans",
        "M10",
        "PaK 40",
        "2nd Rifles",
        "F7",
        "戦車",
        "A",
        *(f"Squad {n}" for n in range(291)),
    ]
    given = list(tags(dict(enumerate(names))).values())
    assert given[:6] == ["1RP", "SH", "SE", "10M", "PA", "2NR"]
    assert len(set(given)) == 300
    assert all(re.fullmatch("[0-9]{0,2}[A-Z]{1,2}", tag) and len(tag) <= 3 for tag in given)
