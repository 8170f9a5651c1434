"""Volleys, as players meet them."""

from tests.support.post import checked
from tests.support.volleys import GUN, armed

REDS = armed(f"Bolter: {GUN} light, assault", "Plasma: range 18 dice 1 hit 4+ ap -1 Gets Hot", stands=2)
UNITS = ("Reds", "Red", REDS), ("Blues", "Blue", "stands 4 caf +0 save 5+ morale 3+")


async def test_by_command_and_by_the_button_of_the_odds(club):
    await club.game("legions", *UNITS)
    shot = {"attacker": "reds", "target": "Blues"}
    assert await club.ann.suggestions("fire", "attacker") == ["Reds"]
    assert await club.ann.suggestions("fire", "target", attacker="Reds") == ["Blues"]
    assert await club.ann.suggestions("fire", "weapons", "plasma,", attacker="Reds") == ["plasma, Bolter"]
    await club.ann.slash("fire", **shot, ambush=True, refused="has no ambush option")
    await club.ann.slash("fire", **shot, opportunity=True, refused="Overwatch is part of a whole battle")
    card = await club.ann.slash("odds fire", **shot, weapons="plasma", cover="medium")
    assert "39.5% to wound" in card
    assert "Not applied: Gets Hot" in card
    card = await club.ann.press(card, "Fire", faces=[[5, 6], [1], [2], [2]])
    assert "Blues lost 2 stands and failed Morale" in card
    await club.ann.slash("fire", **shot, refused="already fired")
    verdict = checked((await club.bob.slash("game export")).files["game.json"])
    assert (verdict.problems, verdict.results_unchecked) == ([], 0)


async def test_by_the_panel(club):
    await club.game("legions", *UNITS)
    page = await club.ann.answer(await club.ann.open("Fire"), "Within", '6"')
    assert "to wound: Reds firing at Blues" in page
    card = await club.ann.press(page, "Fire", faces=[[1, 1, 1, 4], [5], [1, 1]])
    assert "4 dice at 4+, doubled by Assault" in card
