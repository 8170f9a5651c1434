"""The panel and the cards of the fullest game, inside Discord's limits."""

import pytest

from bot.cards.base.card import size
from tests.standin.limits import check_components

WORST = "*_~|`😀" * 10
SIDES = [WORST[:-1] + letter for letter in "abcdefgh"]
STATS = {"combat-hq": "kind afv fp 9 at 9", "imperius-alternating": "stands 6 caf 0", "legions": "stands 6 caf 0"}


def fits(seen):
    """The strictest count of characters is in UTF-16."""
    rows = [row.to_dict() for row in seen.message.components]
    check_components(rows, 0)
    assert size(seen.markdown) + size(seen.footer or "") <= 6000
    assert size(seen.embed.title) <= 256
    assert all(size(label) <= 80 for label in seen.buttons)
    for placeholder, menu in seen.menus.items():
        assert size(placeholder) <= 150
        assert 1 <= len(menu.options) == len({option.value for option in menu.options})
        texts = (text for option in menu.options for text in (option.label, option.value, option.description or ""))
        assert max(map(size, texts)) <= 100
    return seen


async def fill_in(player, page, picks):
    """Takes the last real choice of the lowest menu that asks for something."""
    for _ in range(picks):
        wanted = [menu for placeholder, menu in page.menus.items() if placeholder.endswith("…")]
        wanted = [menu for menu in wanted if menu.custom_id.startswith("answer:")] or list(page.menus.values())
        if not wanted or page.title == "Your standing orders":
            break
        value = [option.value for option in wanted[0].options if option.value.startswith("=")][-1:]
        if not value:
            break
        result = await player.member.select(page.message, value, custom_id=wanted[0].custom_id)
        page = fits(player.club.read(result))
        assert not page.refused, page
    return page


@pytest.mark.parametrize("system", STATS)
async def test_three_hundred_units_on_eight_sides(club, system):
    uma = club.uma
    fits(await uma.slash("game start", system=system, name=WORST, sides=",".join(SIDES)))
    for number, side in enumerate(SIDES):
        unit = {"name": f"{number}{WORST[:55]}", "side": side, "stats": STATS[system]}
        fits(await uma.slash("unit add", copies=37 if number else 41, **unit))
    home = fits(await uma.slash("play"))
    assert len(home.choices("Act for another side")) == 7
    assert len(fits(await club.olly.slash("play")).buttons) == 8 + 1
    offers = [label for label in (*home.buttons, *home.choices("Something else")) if not label.startswith("Join")]
    for label in (label for label in offers if label not in ("Done", "Refresh")):
        await fill_in(uma, fits(await uma.open(label)), 3)
    page = await fill_in(uma, await uma.open("Assault"), 3)
    fits(await uma.press(page, "Odds"))
    fits(fits(await uma.press(page, "Assault")).panel)
    fits(await uma.slash("board"))


async def test_the_fullest_command_group_and_many_open_choices(club):
    uma = club.uma
    await uma.slash("game start", system="combat-hq", name=WORST, sides=",".join(SIDES[:2]))
    for number, side in enumerate(SIDES[:2]):
        await uma.slash("unit add", name=f"{number}{WORST[:55]}", side=side, stats=STATS["combat-hq"], copies=150)
    page = await uma.open("Move and fire")
    for row in range(1, 5):
        page = await uma.pick(page, "Add a", f"0{WORST[:55]} {row}")
        page = await uma.pick(page, "Fires at", f"1{WORST[:55]} {row}")
        page = fits(await uma.pick(page, "Tick", "☐ At the flank or rear"))
    fits(fits(await uma.press(page, "Give the order")).panel)
    await uma.slash("game settings", confirm=True)
    for player, side in zip((club.ann, club.bob), SIDES, strict=False):
        await uma.press(await player.slash("game join", side=side), "Agree")
    for number in range(10, 18):
        fits(await club.ann.slash("assault", attacker=f"0{WORST[:55]} {number}", target=f"1{WORST[:55]} {number}"))
    home = fits(await club.bob.slash("play"))
    rest = fits(await club.bob.pick(home, "Something else", "More…")) if "More…" in home.choices("Some") else home
    offered = {*home.buttons, *home.choices("Something else"), *rest.choices("Something else")}
    assert len([label for label in offered if label.startswith("Fight")]) == 8
