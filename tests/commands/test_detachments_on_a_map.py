"""Detachments on a map, as players meet them."""

from bot.rules import SYSTEMS

(EXAMPLE,) = [
    each for each in SYSTEMS["imperius-alternating"].catalogue.scenarios if each.key == "imperius-example-map"
]


async def test_the_example_by_its_buttons_and_the_panel(club):
    card = await club.ann.slash("game start", scenario=EXAMPLE.key)
    await club.ann.slash("game join", side="Red")
    await club.bob.slash("game join", side="Blue")
    card = await club.ann.press(card, "First fight", faces=[EXAMPLE.lesson[0].faces])
    assert card.text.count("ganging +5") == 3
    assert "In contact: 3 of 6 Assault." in card
    assert "had to go back 20cm" in await club.ann.press(card, "Withdraw")

    page = await club.bob.open("Reorganise")
    page = await club.bob.pick(page, "To", page.choices("To")[0])
    assert "Assault reorganised" in await club.bob.press(page, "Reorganise")

    page = await club.ann.pick(await club.ann.open("Move"), "Unit", "Land Raiders")
    page = await club.ann.pick(page, "To", page.choices("To")[0])
    assert "Land Raiders moved" in await club.ann.press(page, "Move")
    card = await club.ann.slash("unit show", unit="Land Raiders")
    assert "Move 20cm · vehicle · carries 4 · 30mm base" in card
