"""Transports, as players meet them."""


async def test_by_command_and_by_panel(club):
    await club.ann.slash("game start", scenario="imperius-example-map")
    await club.ann.slash("game join", side="Red")
    await club.bob.slash("game join", side="Blue")
    assert await club.ann.suggestions("unit embark", "transport", unit="Terminators") == ["Land Raiders"]
    card = await club.ann.slash("unit embark", unit="terminators", transport="land raiders")
    assert "Terminators embarked in Land Raiders" in card
    assert "aboard Land Raiders" in await club.ann.slash("board")
    await club.ann.slash("measure", unit="Terminators", to="Assault", refused="while aboard Land Raiders")
    await club.ann.slash("map show", unit="Terminators", refused="while aboard Land Raiders")

    await club.bob.press(await club.ann.slash("turn next"), "Agree")
    card = await club.ann.press(await club.ann.open("Disembark"), "Disembark")
    assert "Terminators got out of Land Raiders at" in card
