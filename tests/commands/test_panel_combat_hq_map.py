"""Combat HQ on a map, by the panel."""

from tests.support.hq_map import RIFLES, TANK
from tests.support.post import checked, pinged


async def test_an_assaults_page_names_who_could_take_opportunity_fire_and_a_place_its_square(club):
    ann, units = club.ann, [("Sherman", "Red", TANK), ("Rifles", "Blue", RIFLES), ("StuG", "Blue", TANK)]
    await club.game("combat-hq", *units, ("Hidden", "Blue", TANK))
    await club.uma.slash("map new", size="48x24", terrain="none")
    await club.uma.slash("map add", kind="building", at="30,1 34,1 34,23 30,23")
    for unit, place in {"Sherman": "10,6", "Rifles": "10,16", "StuG": "18,20", "Hidden": "40,20"}.items():
        await club.uma.slash("map place", unit=unit, at=place)
    await club.bob.slash("auto", overwatch="hold")
    page = await ann.answer(await ann.open("Assault"), "Target", "Rifles")
    assert "Sherman could draw opportunity fire from StuG, which no odds count." in page  # Rifles have no AT.
    page = await ann.open("Move and fire")
    page = await ann.submit(await ann.pick(page, "To", "Type a place…"), answer="13.5,7")
    assert "To: E3 (13.5,7)" in page.menus


async def test_a_group_moves_waits_for_overwatch_and_fires_and_the_export_verifies_without_the_orders(club):
    ann, bob, uma = club.ann, club.bob, club.uma
    await club.game("combat-hq", ("Rifles", "Red", RIFLES), ("Sherman", "Red", TANK), ("StuG", "Blue", TANK))
    await bob.slash("auto", overwatch="ask", refused="on a map")
    await uma.slash("map new", size="24x24", terrain="none")
    for unit, place in {"Rifles": "6,3", "Sherman": "10,3", "StuG": "10,21"}.items():
        await uma.slash("map place", unit=unit, at=place)
    await bob.slash("auto", within="near", refused="a length")
    orders = await bob.pick(await bob.slash("auto"), "When an enemy acts", 'Fire within 8"')
    assert 'on overwatch, fire within 8"' in orders
    await bob.pick(orders, "When an enemy acts", "Ask me")
    assert await ann.suggestions("move", "unit") == ["Rifles", "Sherman"]

    page = await ann.pick(await ann.open("Move and fire"), "Add a unit", "Rifles")
    page = await ann.submit(await ann.pick(page, "To", "Type a place…"), answer="6 S")
    page = await ann.answer(await ann.pick(page, "Add another unit", "Sherman"), "Fires at", "StuG")
    assert "% to cause DP" in page
    card = await ann.press(page, "Give the order", faces=[[2]])
    assert pinged(card) == ["Bob"]
    card = await bob.press(card, "Hold fire", faces=[[1] * 4])
    assert '12.0", effective range' in card
    page = await bob.press(card, "React")
    assert "StuG missed Sherman" in await bob.press(page, "Fire", faces=[[1] * 4])
    exported = (await uma.slash("game export")).files["game.json"]
    assert b'"ask"' in exported
    assert checked(exported).problems == []
