"""A list built under a points limit, by the panel alone."""


async def test_the_panel_keeps_count_and_refuses_a_list_over_the_limit(club):
    await club.game("combat-hq")
    page = await club.ann.press(await club.ann.open("Settings"), "Battle settings")
    await club.ann.press(await club.ann.pick(page, "Points limit", "300"), "Save")
    page = await club.ann.pick(await club.ann.open("Load an army"), "Army", "German (example)")
    assert "Red: 285 / 300 points" in page
    assert "Red: 285 / 300 points" in await club.ann.press(page, "Load")
    page = await club.ann.open("Add units")
    assert "Red: 285 / 300 points" in page
    page = await club.ann.pick(page, "Add a unit", "8cm mortars")
    assert "310 / 300 points, 10 over the limit" in page
    assert "Add" not in page.buttons
    assert "Blue: 290 / 300 points" in await club.bob.slash("army load", name="commonwealth (example)")
    await club.bob.slash("army load", name="German (example)", refused="575 / 300")
