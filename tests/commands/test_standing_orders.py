"""/auto, confirm and /undo."""

import json

from tests.support.post import DAY, HOUR, RED_LOSES_ONE, STEADY, TIE, begin, charge, pinged


async def test_orders_on_both_sides_settle_a_combat_on_one_card(club):
    await begin(club)
    await club.ann.slash("auto", withdraw_below=3)
    await club.bob.slash("auto", when_winning="consolidate")
    await club.server.restart()
    before = len(club.public())
    faces = RED_LOSES_ONE * 2
    card = await club.ann.slash("assault", attacker="Tactical", target="Assault", faces=faces)
    told = ["Round 1", "Tactical stayed", "Assault consolidated", "Round 2", "Tactical withdrew"]
    assert sorted(told, key=card.text.index) == told
    for side, order in (("Red", "stay"), ("Blue", "consolidate"), ("Red", "withdraw")):
        assert f"{side} had a standing order to {order}" in card
    assert len(club.public()) == before + 1
    assert (pinged(card), "your go" in card.content) == (["Bob"], True)
    assert len((await club.ann.export())["rolls"]) == 1


async def test_withdraw_with_a_threshold_withdraws_only_below_it(club):
    await begin(club)
    orders = await club.ann.slash("auto", when_beaten="withdraw", withdraw_below=3)
    assert "withdraw below 3 stands, else stay" in orders
    assert "Red had a standing order to stay" in await charge(club.ann)


async def test_a_units_order_comes_before_its_sides(club):
    await begin(club)
    await club.ann.slash("auto", when_beaten="withdraw")
    await club.ann.slash("auto", unit="tactical", when_beaten="ask")
    assert {"Stay", "Withdraw"} <= set((await charge(club.ann)).buttons)
    assert "Tactical" not in await club.ann.slash("auto", unit="Tactical", clear=True)
    assert "You have none" in await club.ann.slash("auto", clear=True)


async def test_an_order_is_secret_until_it_is_used(club):
    await begin(club)
    before = await club.bob.export(), (await club.bob.slash("log")).text, len(club.public())
    assert (await club.ann.slash("auto", unit="Tactical", withdraw_below=77)).private
    assert len(club.public()) == before[2]
    assert (await club.bob.export(), (await club.bob.slash("log")).text) == before[:2]
    for other in (club.bob, club.uma):
        assert "You have none" in await other.slash("auto")
    await club.bob.slash("auto", unit="Tactical", when_beaten="stay", refused="Only Red")
    await club.bob.slash("auto", side="Red", when_beaten="stay", refused="Only Red")
    await club.olly.slash("auto", refused="watching")
    used = await charge(club.ann)
    assert "Red had a standing order to withdraw" in used
    assert "77" not in used
    assert "withdraw_below" not in json.dumps(await club.bob.export())


async def test_an_order_lapses_with_its_authors_seat(club):
    await begin(club)
    await club.ann.slash("auto", when_beaten="withdraw")
    await club.ann.slash("game replace", player=club.ann, by=club.olly)
    await club.bob.press(await club.ann.slash("game join", side="Blue"), "Agree")
    assert "You have none" in await club.ann.slash("auto")
    assert "Stay" in (await charge(club.olly)).buttons


async def test_after_ten_rounds_the_players_are_asked(club):
    await begin(club)
    for player in (club.ann, club.bob):
        await player.slash("auto", when_beaten="stay", when_winning="consolidate")
    card = await club.ann.slash("assault", attacker="Tactical", target="Assault", faces=[*[TIE] * 4, STEADY] * 10)
    assert "After 10 rounds in a row, the choice goes back to the players" in card
    assert "Stay" in card.buttons


async def test_a_declared_assault_waits_for_the_defender(club):
    await begin(club, confirm=True)
    card = await club.ann.slash("assault", attacker="Tactical", target="Assault", faces=[])
    assert pinged(card) == ["Bob"]
    await club.ann.press(card, "Fight", refused="Only Blue")
    await club.ann.slash("fight", refused="Only Blue")
    await club.bob.press(card, "Call off", refused="Only Red")
    assert "nothing was rolled" in await club.ann.press(card, "Call off")
    await club.bob.press(card, "Fight", refused="no longer open")

    card = await club.ann.slash("assault", attacker="Tactical", target="Assault")
    await club.server.restart()
    assert pinged(await club.bob.press(card, "Fight", faces=RED_LOSES_ONE)) == ["Ann"]
    await club.ann.press(card, "Call off", refused="no longer open")


async def test_an_amendment_is_rolled_once_the_attacker_accepts_it(club):
    await club.game("combat-hq", ("Rifles", "Red", "kind infantry fp 3"), ("Guards", "Blue", "kind infantry fp 3"))
    await club.uma.slash("game settings", confirm=True)
    page = await club.bob.press(await club.ann.slash("assault", attacker="Rifles", target="Guards"), "Amend")
    mistyped = await club.bob.type(page, "Target's modifier", "a wall")
    assert "+1 TN" in mistyped
    assert "Amend" not in mistyped.buttons
    page = await club.bob.press(club.public()[-1], "Amend")
    for cover in ("none", "light", "medium"):
        page = await club.bob.press(page, f"Cover: {cover}")
    amended = await club.bob.press(page, "Amend", faces=[])
    assert pinged(amended) == ["Ann"]
    await club.bob.press(amended, "Accept", refused="Only Red")
    fought = await club.ann.press(amended, "Accept")
    assert "heavy cover" in fought
    assert "roll 1" in fought.footer


async def test_ones_own_steps_without_dice_are_undone_at_once(club):
    await begin(club)
    before = (await club.ann.export())["units"]
    await club.ann.slash("marker add", unit="Scouts", marker="smoke")
    await club.ann.slash("activate", unit="Scouts")
    await club.server.restart()
    assert (await club.ann.slash("undo")).title == "Undone: Scouts activated"
    assert (await club.ann.slash("undo")).title.startswith("Undone")
    assert (await club.ann.export())["units"] == before
    assert "your go" in await club.ann.slash("waiting")


async def test_undoing_dice_needs_consent_and_keeps_the_roll_on_record(club):
    await begin(club)
    fought = await charge(club.ann)
    request = await club.ann.slash("undo")
    assert pinged(request) == ["Bob"]
    await club.ann.press(request, "Agree", refused="Only Blue")
    assert pinged(await club.bob.press(request, "Agree")) == ["Ann"]
    await club.ann.press(fought, "Stay", refused="no longer open")
    assert "roll 2" in (await charge(club.ann)).footer
    for rolls in ((await club.ann.export())["rolls"], (await club.ann.slash("dice reveal")).json("dice")["rolls"]):
        assert [(roll["number"], roll.get("undone", False)) for roll in rolls] == [(1, True), (2, False)]


async def test_a_restored_choice_goes_to_the_player_with_a_new_deadline(club):
    await begin(club, deadline="1 day", remind="off")
    await charge(club.ann)
    await club.wait(DAY - HOUR)
    await club.ann.slash("withdraw")
    await club.ann.slash("auto", when_beaten="stay")
    restored = await club.uma.slash("undo")
    assert ("Stay" in restored.buttons, pinged(restored)) == (True, ["Ann"])
    assert await club.wait(DAY - HOUR) == []


async def test_a_step_that_set_off_an_opponents_order_needs_their_consent(club):
    await begin(club)
    await club.bob.slash("auto", when_winning="consolidate")
    await charge(club.ann)
    assert "Blue had a standing order" in await club.ann.slash("withdraw")
    assert "Agree" in (await club.ann.slash("undo")).buttons
