"""/measure, and the panel's questions about a place."""

import pytest

from bot.errors import Refusal
from bot.game.actions import AddUnit
from bot.workers.measuring import measure
from tests.support.maps import on_a_map
from tests.support.post import checked

TANK, RIFLES = "afv fp 6 at 6 range 8/16/32 base 25.4", "infantry fp 6 range 4/8/12 base 25.4"


@pytest.mark.parametrize(
    ("unit", "to", "title", "words"),
    [
        ("Tank", "Near", '6.1" from Tank to Near', ["In sight", "No cover", "In range", "could reach, on any roll"]),
        ("Tank", "Edge", '10.0" from Tank to Edge', ["In sight", "In Black Wood: light cover", "good enough roll"]),
        ("Tank", "Hidden", '23.0" from Tank to Hidden', ["No sight**: Black Wood is in the way", "by a longer move"]),
        ("Near", "Far", '29.0" from Near to Far', ["In sight"]),
        ("Far", "Tank", '36.1" from Far to Tank', ["No sight**: Near is in the way", "could not reach", "too far"]),
        ("Hidden", "34,40", '29.5" from Hidden to L14', ["In sight", 'costs 30.0", and one move is 4" to 9"']),
    ],
)
def test_the_gap_sight_cover_and_reach(unit, to, title, words):
    places = {"Near": "10,17.04", "Edge": "21,10", "Hidden": "34,10", "Far": "10,47.04"}
    enemies = ((name, "Blue", RIFLES, at) for name, at in places.items())
    wood = ("wood", "20,5 30,5 30,15 20,15", "Black Wood")
    match = on_a_map("combat-hq", ("Tank", "Red", TANK, "10,10"), *enemies, pieces=[wood])
    card, _ = measure(match.system, match.game, unit, to)
    assert card.title == title
    assert [each for each in words if each not in card.body] == []


def test_a_unit_that_is_not_on_the_table_is_named():
    match = on_a_map("combat-hq", ("Tank", "Red", TANK, "10,10"))
    match.do(AddUnit("Reserve", "Blue", stats=RIFLES))
    for unit, to in (("Tank", "Reserve"), ("Reserve", "F7")):
        with pytest.raises(Refusal, match="Reserve must be put on the table"):
            measure(match.system, match.game, unit, to)


async def test_a_table_is_made_and_a_unit_placed_and_moved_by_buttons_across_a_restart(club):
    ann = club.ann
    await club.game("combat-hq", ("Tank", "Red", TANK), ("Rifles", "Blue", RIFLES + " at 1"))
    await ann.press(await ann.pick(await ann.open("Make a map"), "Terrain", "none"), "Lay the table")
    page = await ann.open("Add terrain")
    for question, label in (("Kind", "wood"), ("From column", "F"), ("From row", "7"), ("To column", "G")):
        page = await ann.answer(page, question, label)
    assert "Wood at G7" in await ann.press(page, "Add")
    page = await ann.press(await ann.pick(await ann.open("Place a unit"), "At", "3 · M2"), "↓")
    await ann.press(page, "Place")
    await ann.open("Ready")
    await club.bob.open("Ready")
    await club.bob.press(await ann.slash("map place", unit="Rifles", at="36,22"), "Agree")

    page = await ann.press(await ann.open("Move and fire"), 'by 1"')
    await club.server.restart()
    page = await ann.press(await ann.press(page, "↓"), "↓")
    assert '6.0" to M5. It gets there on any roll.\nThere, Rifles (9.0") could shoot at it.' in page
    await ann.press(page, "Give the order")
    measured = await ann.pick(await ann.pick(await ann.open("Measure"), "From", "Tank"), "To", "Rifles")
    assert (measured.title, measured.private, "map.png" in measured.files) == ('9.0" from Tank to Rifles', True, True)
    export = await ann.slash("game export")
    assert export.json()["units"][0]["positions"] == [[914.4, 304.8, 25.4]]
    assert checked(export.files["game.json"]).problems == []
