"""/correct and house modifiers, by command and by panel."""

import copy
import json

import pytest

from tests.support.post import checked, finish, pinged

RIFLES = "infantry fp 3 cohesion 9 reaction 2"
ARMED = "stands 1 caf +0 wounds 9 save - morale - weapon Gun: range 12 dice 1 hit 4+"
WOOD = "in a *wood*"


async def hq(club):
    await club.game("combat-hq", ("Reds", "Red", RIFLES), ("Blues", "Blue", RIFLES))


async def test_both_versions_are_on_the_record_which_verifies_unless_it_is_altered(club):
    await hq(club)
    await club.ann.slash("correct", cover="light", refused="no fight or shot")
    first = await club.ann.slash("fire", attacker="Reds", target="Blues")
    await club.olly.slash("correct", cover="light", refused="watching")
    asked = await club.bob.slash("correct", cover="light", attacker_mod="+2D")
    assert asked.title == "Bob asks to correct the shot of Reds at Blues"
    assert "Cover: none → light" in asked
    assert (pinged(asked), "roll" in asked.footer) == (["Ann"], False)
    card = await club.ann.press(asked, "Agree")
    assert card.title.startswith("Corrected: Reds ")
    assert f"Bob corrected step 6, which said “{first.title}”" in card
    assert "roll 2" in card.footer
    log = await club.bob.slash("log")
    assert f"{first.title}~~ (corrected in step 8)" in log.markdown
    assert card.title in log
    await club.uma.slash("undo")
    assert "corrected in" not in await club.bob.slash("log")
    again = await club.uma.slash("correct", cover="light", attacker_mod="+2D")
    assert (again.title, "none new" in again, "roll" in again.footer) == (card.title, True, False)

    file = (await finish(club.uma, winner="Draw")).json()
    verdict = checked(json.dumps(file).encode())
    assert (verdict.problems, verdict.complete) == ([], True)
    for step in (5, 7, 9):
        altered = copy.deepcopy(file)
        faces = next(each for each in altered["journal"][step]["events"] if each["type"] == "hq-shot")["fire"]["faces"]
        faces[0] = faces[0] % 6 + 1
        assert f"tep {step + 1}" in checked(json.dumps(altered).encode()).problems[0]
    file["journal"][9]["action"]["facts"]["cover"] = "none"
    assert checked(json.dumps(file).encode()).problems


async def test_a_house_modifier_is_added_picked_and_corrected_in_by_panel(club):
    await hq(club)
    page = await club.ann.type(await club.ann.open("Add a house modifier"), "When it applies", WOOD)
    await club.ann.press(await club.ann.pick(page, "Effect", "+1 TN"), "Add")
    page = await club.ann.answer(await club.ann.open("Fire"), "Attacker's modifier", f"{WOOD}: +1 TN")
    page = await club.ann.answer(page, "Attacker's second modifier", "-1D")
    card = await club.ann.press(page, "Fire", faces=[[4, 4]])
    assert f"1 die fewer by the players' modifier, 1 harder for “{WOOD}”" in card

    page = await club.bob.answer(await club.bob.open("Correct the fight or shot"), "Attacker's modifier", "none")
    page = await club.bob.press(page, "Cover: none")
    assert f"Attacker's modifier: {WOOD}, -1D → none" in page
    assert "Red must agree first" in page
    card = await club.ann.press(await club.bob.press(page, "Correct"), "Agree", faces=[[1], [1, 1, 1]])
    assert card.title == "Corrected: Reds hit Blues for 2 DP"
    assert "2 dice kept, 4 new (1 1 1 1)" in card
    page = await club.ann.slash("correct")
    assert ("Cover: light" in page.buttons, "Not possible" in page) == (True, False)

    asked = await club.bob.press(await club.bob.open("Remove a house modifier"), "Remove")
    await club.ann.press(asked, "Agree")
    assert "has none" in await club.olly.slash("modifier list")


@pytest.mark.parametrize("system", ["imperius", "legions"])
async def test_detachments_name_their_house_modifiers_in_odds_shots_and_fights(club, system):
    await club.game(system, ("Reds", "Red", ARMED), ("Blues", "Blue", ARMED))
    for name, effect in ((WOOD, "-1"), ("smoke", "-1 to hit"), ("uphill", "2 caf")):
        await club.ann.slash("modifier add", name=name, effect=effect)
    assert "uphill: +2 CAF" in await club.olly.slash("game settings")
    assert await club.ann.suggestions("fire", "attacker_mod", "smoke, ") == [f"smoke, {WOOD}"]
    assert await club.ann.suggestions("assault", "target_mod") == [WOOD, "uphill"]
    units = {"attacker": "Reds", "target": "Blues"}
    await club.ann.slash("fire", **units, attacker_mod="uphill", refused="not for this roll")
    await club.ann.slash("fire", **units, attacker_mod="smok", refused="name a house modifier: “smoke”")
    assert "smoke -1" in await club.ann.slash("odds fire", **units, attacker_mod="Smoke")
    card = await club.ann.slash("fire", **units, attacker_mod=f"smoke, {WOOD}, +1", faces=[[1]])
    assert f"smoke -1, {WOOD} -1, players' modifier +1" in card
    card = await club.bob.slash("assault", attacker="Blues", target="Reds", attacker_mod="uphill", target_mod=WOOD)
    assert "House modifier “uphill” of +2 for Blues" in card
    card = await club.uma.slash("fight", faces=[[1, 1, 6, 6]])
    assert "uphill +2" in card
    assert f"{WOOD} -1" in card


async def test_a_bad_house_modifier_is_refused(club):
    await hq(club)
    bad = (("a, b", "+1D", "comma"), ("+1 TN", "+1D", "by itself"), ("x", "+1", "can't read"), ("x", "0", "no roll"))
    for name, effect, words in bad:
        await club.ann.slash("modifier add", name=name, effect=effect, refused=words)
    await club.ann.slash("modifier remove", name="x", refused="has none")
    for number in range(15):
        await club.ann.slash("modifier add", name=f"{number:*<60}", effect="+30 TN, -30D")
    await club.ann.slash("modifier add", name="x", effect="+1D", refused="15 house modifiers")
    assert "14***" in await club.ann.slash("game settings")
    both = f"{1:*<60}, {2:*<60}"
    await club.ann.slash("assault", attacker="Reds", target="Blues", target_mod=both, refused="50 at most")
