import json

from tests.support.post import checked

TROOPS = "models 2 caf +0 morale 3+ move 5"
UNITS = [("Van", "Red", TROOPS), ("Rear", "Red", TROOPS), ("Foe", "Blue", TROOPS)]


async def at_the_orders(club, **settings):
    await club.game("legions", *UNITS)
    card = await club.uma.slash("game settings", whole_battle=True, **settings)
    return await club.bob.press(await club.ann.press(card, "Ready: Red"), "Ready")


async def test_orders_are_given_by_button_seen_by_nobody_and_outlast_a_restart(club):
    card = await at_the_orders(club)
    await club.bob.press(card, "Give orders: Red", refused="Only Red")
    page = await club.ann.press(await club.ann.press(card, "Give orders: Red"), "March")
    assert page.private
    assert "Van · March\n▸ Rear · Advance, so far" in page
    await club.ann.press(await club.ann.press(page, "First Fire"), "Seal orders")
    await club.ann.slash("auto", clear=True)
    await club.ann.slash("orders", unit="Van", order="charge", refused="sealed")
    await club.bob.slash("orders", unit="Van", refused="Only Red")
    await club.server.restart()

    seen = [card.text for card in club.public()] + [json.dumps(await club.bob.export())]
    seen += [(await club.bob.slash(command)).text for command in ("log", "board", "play", "auto")]
    seen += [(await club.bob.slash("unit show", unit="Van")).text, (await club.uma.slash("orders", unit="Van")).text]
    assert not [text for text in seen if "march" in text.casefold() or "first-fire" in text or "First Fire" in text]

    revealed = await club.bob.slash("orders", order="charge", seal=True, faces=[[2, 1]])
    assert not revealed.private
    assert "First Fire: Rear\nMarch: Van\n\nBlue\nCharge: Foe" in revealed
    file = (await club.bob.slash("game export")).json()
    assert checked(json.dumps(file).encode()).results_checked == len(file["journal"])


async def test_a_deadline_seals_what_was_given_and_a_page_of_an_earlier_turn_gives_nothing(club):
    await at_the_orders(club, deadline="1h")
    old = await club.ann.slash("orders", order="first-fire")
    await club.bob.slash("orders", order="first-fire", seal=True)
    (revealed,) = [card for card in await club.wait(3601) if "revealed" in card]
    assert "First Fire: Van and Rear" in revealed
    await club.uma.press(revealed, "Go first")
    assert "▸ Van · Advance, so far" in await club.ann.press(old, "March")


async def test_holding_the_rest_asks_first_and_other_games_have_no_orders(club):
    await club.game("imperius", *[(name, side, "stands 1 caf +0") for name, side, _ in UNITS])
    await club.ann.slash("orders", refused="whole battle of Legions")
    assert not [name for name in (await club.ann.open("Add units")).choices("Add a") if "bolters" in name]
    card = await club.uma.slash("game settings", whole_battle=True)
    assert "Tactical with bolters" in (await club.ann.open("Add units")).choices("Add a")
    page = await club.ann.press(
        await club.bob.press(await club.ann.press(card, "Ready: Red"), "Ready"), "Hold the rest"
    )
    assert "This will give up the turn of Van and Rear" in page
    assert (await club.ann.press(page, "Hold the rest")).title == "Van and Rear held"
