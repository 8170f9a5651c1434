"""/roll, /quick, /odds and /dice luck."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.rules import SYSTEMS
from tests.support.club import Seen

NOTATION = tomllib.loads((Path(__file__).parents[1] / "cases" / "notation.toml").read_text("utf-8"))
INFANTRY = [("Germans", "Red", "kind infantry fp 6"), ("British", "Blue", "kind infantry fp 6")]


def first_percentage(card):
    return re.search(r"[\d.]+(?=%)", card.text)[0]


async def test_the_notation_cases(club):
    for text in NOTATION["refused"]:
        await club.ann.slash("roll", dice=text, refused="")
    for number, case in enumerate(NOTATION["rolled"], 1):
        card = await club.ann.slash("roll", dice=case["typed"], faces=[case["faces"]])
        assert re.search(rf'= {case["result"]}"?$', card.title)
        assert card.footer.startswith(f"roll {number} ")
    for text in NOTATION["large"]:
        assert not (await club.ann.slash("roll", dice=text)).private


async def test_roll_again_is_a_new_roll_for_whoever_presses(club):
    first = await club.ann.slash("roll", dice="2d10+3 " + "+1" * 100, label="Charge!")
    await club.server.restart()
    again = await club.bob.press(first, "Roll again", faces=[[1, 2]])
    assert again.title.startswith("Bob")
    assert again.title.endswith("= 106")
    assert "Charge!" in again
    assert again.footer.startswith("roll 2 ")


async def test_an_ambiguous_roll_offers_each_reading(club):
    card = await club.ann.slash("roll", dice="3d6>4", refused="Which did you mean")
    results = [await club.ann.press(card, label, faces=[[4, 5, 1]]) for label in card.buttons]
    assert [result.title[-1] for result in results] == ["2", "1"]


async def test_a_label_has_a_limit(club):
    await club.ann.slash("roll", dice="d6", label="x" * 201, refused="200")


async def test_roll_works_in_a_direct_message(club):
    result = await club.ann.member.user.slash("roll", dice="2d6")
    assert Seen(club, result.response.message).footer.startswith("roll 1 ")


async def test_autocomplete_reads_the_text_and_remembers_rolls(club):
    await club.ann.slash("roll", dice="7d8")
    assert (await club.ann.suggestions("roll", "dice"))[0] == "7d8"
    await club.ann.slash("roll", dice="9d12")
    assert (await club.ann.suggestions("roll", "dice"))[:2] == ["9d12", "7d8"]
    await club.server.restart()
    assert (await club.ann.suggestions("roll", "dice"))[:2] == ["9d12", "7d8"]
    assert "7d8" not in await club.bob.suggestions("roll", "dice")
    assert (await club.bob.suggestions("roll", "dice", "5D 4+"))[0].startswith("5D 4+ → 5D6")


async def test_a_suggestion_sent_by_its_name_is_the_roll_that_it_shows(club):
    for typed in ("2d6 charge", "12d6 hit 3+ reroll fails wound 4+ reroll 1s save 5+"):
        name = (await club.ann.suggestions("roll", "dice", typed))[0]
        card = await club.ann.slash("roll", dice=name)
        assert card.title.startswith(f"Ann rolls {typed.removesuffix(' charge')} = ")
    name = (await club.ann.suggestions("roll", "dice", "d20 spot +"))[0]
    await club.ann.slash("roll", dice=name, refused="in the label")


async def test_a_quick_fight_reads_like_an_assault_and_leaves_the_game_alone(club):
    await club.game("combat-hq", *INFANTRY)
    faces = [[5, 4, 3, 2, 1, 1], [6, 3, 3, 2, 1, 1], [4, 2]]
    before = await club.ann.export()
    sides = {"attacker": "Germans: infantry fp 6", "target": "British: kind infantry, fp=6"}
    quick = await club.olly.slash("quick", system="combat-hq", faces=faces, **sides)
    after = await club.ann.export()
    assert (after["units"], after["journal"]) == (before["units"], before["journal"])
    real = await club.ann.slash("assault", attacker="Germans", target="British", faces=faces)
    assert (quick.title, quick.embed.description) == (real.title, real.embed.description)
    assert quick.buttons == ["Again", "Odds"]
    assert "roll 3 " in (await club.bob.press(quick, "Again")).footer
    assert "% to win: Germans against British" in (await club.bob.press(quick, "Odds")).title


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
async def test_a_quick_fight_by_buttons_in_every_system(club, system):
    chooser = await club.ann.press(await club.ann.slash("help"), "Quick fight")
    name = system.catalogue.profiles[0].name
    card = await club.ann.submit(await club.ann.press(chooser, system.title), attacker=name, target=name)
    assert f"{name} 2" in card
    assert "example" in card.text.casefold()
    assert "roll 1 " in card.footer


async def test_a_quick_fight_takes_a_profile_with_changes_and_refuses_the_rest(club):
    fight = {"system": "imperius", "target": "stands 1 caf 0"}
    assert "Land Raiders +9" in await club.ann.slash("quick", attacker="land raiders caf +9", **fight)
    await club.ann.slash("quick", attacker="Termintors", refused="Did you mean Terminators", **fight)
    await club.ann.slash("quick", attacker="stands 4", refused="lack caf", **fight)
    await club.ann.slash("quick", attacker="Walker", cover="light", refused="no cover option", **fight)


async def test_odds_are_private_roll_nothing_and_are_open_to_onlookers(club):
    await club.game("combat-hq", ("One", "Red", "infantry fp 1"), ("None", "Blue", "infantry fp 0"))
    card = await club.olly.slash("odds assault", attacker="One", target="None")
    assert card.private
    assert first_percentage(card) == "100.0"
    assert card.files["odds.png"].startswith(b"\x89PNG")
    assert not (await club.olly.slash("odds assault", attacker="One", target="None", public=True)).private
    await club.olly.slash("odds assault", attacker="One", target="One", refused="same side")
    assert "58.3%" in await club.olly.slash("odds roll", dice="2d6")
    assert (await club.ann.export())["rolls"] == []


async def test_the_odds_of_a_combat_under_way_are_those_of_its_next_round(club):
    await club.game("imperius", ("Mob", "Red", "stands 4 caf 0"), ("Line", "Blue", "stands 3 caf +1"), seated=False)
    charge = {"attacker": "Mob", "target": "Line"}
    before = await club.bob.slash("odds assault", attacker_stands=2, **charge)
    await club.uma.slash("assault", attacker_stands=2, **charge)
    assert first_percentage(await club.bob.slash("odds assault", **charge)) == first_percentage(before)
    await club.uma.slash("fight", faces=[[9, 9, 1, 1], [6, 10, 5, 5], [5, 6, 5, 5]])
    second = await club.bob.slash("odds assault", **charge)
    alike = {"system": "imperius", "attacker": "stands 4 caf 0", "target": "stands 2 caf +1"}
    assert first_percentage(second) == first_percentage(await club.bob.slash("odds assault", **alike))
    assert "The loser stays" in second


async def test_luck_counts_each_players_own_dice(club):
    await club.ann.slash("dice luck", refused="Nobody has rolled")
    await club.game("combat-hq", *INFANTRY)
    await club.ann.slash("assault", attacker="Germans", target="British", faces=[[6] * 6, [1] * 6])
    await club.ann.slash("roll", dice="4d6", faces=[[6] * 4])
    assert "10 D6" in await club.olly.slash("dice luck", player=club.ann)
    assert "6 D6" in await club.olly.slash("dice luck", player=club.bob)
    everyone = await club.olly.slash("dice luck")
    assert "16 D6" in everyone
    assert everyone.embed.image.url
    await club.olly.slash("dice luck", player=club.olly, refused="Olly has not rolled")
