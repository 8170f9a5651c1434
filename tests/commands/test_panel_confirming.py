"""What is confirmed is what was shown, and it is done once."""

import pytest

from tests.support.battle import UNITS, begin_battle, plan_assault, steps
from tests.support.post import DAY, finish

FIGHTS = {"assault": ("Assault", {"cover": "light"}), "fire": ("Fire", {"cover": "light", "range": "close"})}


async def test_the_cost_and_the_odds_come_before_the_dice(club):
    await club.ann.press(await begin_battle(club, [5, 5, 5], [2]), "Play three 5s")
    page = await plan_assault(club.ann)
    odds = await club.olly.slash("odds assault", attacker="Rifles", target="Grenadiers")
    assert odds.title in page
    assert "costs 1 order" in page
    page = await club.ann.press(page, "Move length: single")
    assert "costs 2 orders" in page
    assert odds.title not in page
    assert len((await club.ann.export())["rolls"]) == 1
    assert "cost 2 orders" in await club.ann.press(page, "Assault")


async def test_what_a_side_cannot_pay_for_has_no_button(club):
    await club.ann.press(await begin_battle(club, [5, 5], [2]), "Play two 5s")
    page = await club.ann.press(await plan_assault(club.ann), "Move length: single")
    page = await club.ann.press(page, "Move length: double")
    assert "Not possible" in page
    assert "Assault" not in page.buttons


@pytest.mark.parametrize("kind", FIGHTS)
async def test_an_odds_card_makes_that_very_fight_once(club, kind):
    label, options = FIGHTS[kind]
    await club.game("combat-hq", *UNITS)
    asked = {"attacker": "rifles", "target": "Grenadiers", "attacker_mod": "+2D", **options}
    assert not (await club.olly.slash(f"odds {kind}", **asked)).buttons
    odds = await club.ann.slash(f"odds {kind}", public=True, **asked)
    await club.bob.press(odds, label, refused="Only Red")
    await club.server.restart()
    card = await club.ann.press(odds, label)
    assert not card.private
    assert "Rifles · 6 dice, needing 3+" in card
    assert "light cover" in card
    await club.ann.press(odds, label, refused="used already")
    assert len((await club.ann.export())["rolls"]) == 1


@pytest.mark.parametrize("kind", FIGHTS)
@pytest.mark.parametrize("changed", ["Rifles", "Grenadiers"])
async def test_an_odds_card_is_refused_once_its_units_have_changed(club, kind, changed):
    await club.game("combat-hq", *UNITS)
    odds = await club.ann.slash(f"odds {kind}", attacker="Rifles", target="Grenadiers")
    await club.uma.slash("unit edit", unit=changed, stats="fp 9")
    assert (await club.ann.press(odds, FIGHTS[kind][0], refused="no longer hold")).buttons == ["Play"]
    assert (await club.ann.export())["rolls"] == []


async def test_a_page_and_its_odds_card_share_one_assault(club):
    await club.game("combat-hq", *UNITS)
    page = await plan_assault(club.ann)
    odds = await club.ann.press(page, "Odds")
    assert "roll 1 " in (await club.ann.press(odds, "Assault")).footer
    await club.ann.press(page, "Assault", refused="used already")


async def test_a_stale_page_is_shown_again_before_it_acts(club):
    await club.game("combat-hq", *UNITS)
    page = await plan_assault(club.ann)
    await club.bob.slash("unit damage", unit="Grenadiers", amount=2)
    before = await steps(club.ann)
    again = await club.ann.press(page, "Assault")
    assert (again.private, again.message.id) == (True, page.message.id)
    assert "moved on" in again
    assert await steps(club.ann) == before
    await club.bob.slash("unit damage", unit="StuG", amount=1)
    assert "roll 1 " in (await club.ann.press(again, "Assault")).footer, "a change to another unit is no matter"


async def test_a_stale_undo_takes_back_no_other_step(club):
    await club.game("combat-hq", *UNITS)
    await club.ann.slash("marker add", unit="Rifles", marker="Smoke")
    page = await club.ann.open("Undo")
    await club.ann.slash("marker add", unit="Sherman", marker="Bogged")
    again = await club.ann.press(page, "Undo")
    assert "moved on" in again
    assert "Bogged" in again


async def test_a_half_answered_page_outlives_a_restart(club):
    await club.game("combat-hq", *UNITS)
    page = await club.ann.pick(await club.ann.open("Assault"), "Attacker", "Sherman")
    await club.server.restart(down_for=DAY)
    page = await club.ann.pick(page, "Target", "StuG")
    await club.server.restart()
    card = await club.ann.press(page, "Assault")
    assert {"Sherman", "StuG"} <= set(card.title.split())
    assert card.panel.title == "Red · turn 1"


async def test_a_page_of_an_earlier_game_does_nothing_to_the_next(club):
    await club.game("combat-hq", *UNITS)
    page = await plan_assault(club.ann)
    await finish(club.uma)
    assert "New game" in (await club.ann.press(page, "Assault", refused="over")).buttons
    await club.game("combat-hq", *UNITS)
    assert (await club.ann.press(page, "Assault", refused="no longer open")).buttons == ["Play"]
