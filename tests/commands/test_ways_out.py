"""Cards and refusals that must point a player to the next step."""

import pytest

PAIR = (("A", "Red", "stands 1 caf +0"), ("B", "Blue", "stands 1 caf +0"))
RESERVES = (("C", "Red", "stands 1 caf +0"), ("D", "Blue", "stands 1 caf +0"))


async def test_a_quick_fight_opens_no_phase_and_asks_nothing(club):
    unit = "Orks: stands 1 caf +0 wounds 2"
    card = await club.ann.slash("quick", system="imperius", attacker=unit, target=unit, faces=[[9, 9, 1, 1]])
    assert card.title == "Orks beat Orks 2, 1–0"
    assert "Orks 2 took 1 wound" in card
    assert "Orks 2 may stay, or withdraw" in card
    assert "phase" not in card
    assert "?" not in card
    card = await club.ann.slash("quick", system="legions", attacker=unit, target=unit, faces=[[6, 6, 1, 1]])
    assert card.title == "Orks beat Orks 2, 1–0"
    assert "phase" not in card


async def test_a_name_before_quick_stats_is_told_about_the_colon(club):
    sides = {"attacker": "Germans infantry fp 6", "target": "Panther"}
    await club.ann.slash("quick", system="combat-hq", **sides, refused="Name: stats")


async def test_the_system_option_is_named_where_it_is_the_way_out(club):
    await club.ann.slash("odds assault", attacker="Panther", target="M10", refused="system option")
    await club.ann.slash("army export", refused="system option for an empty template")
    await club.game("combat-hq")
    await club.ann.slash("odds assault", attacker="Panther", target="M10", refused="system option")


async def test_a_unit_named_after_a_profile_is_told_how_to_use_it(club):
    await club.game("combat-hq")
    await club.ann.slash("unit add", name="panther", refused="add profile:Panther")
    await club.ann.slash("unit add", name="Nobody", refused="stats lack")


async def test_the_advice_names_the_side_that_lacks_units(club):
    await club.game("imperius")
    card = await club.ann.slash("unit add", name="A", stats="stands 1 caf +0")
    assert "Add units for Blue" in card
    assert "Join a side" not in card


@pytest.mark.parametrize("system", ["imperius", "legions"])
async def test_no_assault_is_offered_once_the_close_combat_phase_is_open(club, system):
    await club.game(system, *PAIR, *RESERVES)
    earlier = await club.ann.slash("assault", attacker="A", target="B")
    assert "Assault" not in (await club.uma.slash("fight", faces=[[6, 6, 1, 1]])).buttons
    assert await club.ann.suggestions("assault", "attacker") == []
    await club.ann.press(earlier, "Assault", refused="phase has begun")


async def test_one_winner_reorganising_leaves_the_others_button_in_view(club):
    await club.game("imperius-alternating", *PAIR, *RESERVES)
    card = await club.ann.slash("assault", attacker="A", support="C", target="B", faces=[[9, 9, 1, 1]])
    card = await club.ann.press(card, "Consolidate: A")
    assert "C may reorganise" in card
    assert "Consolidate" in card.buttons


async def test_rallying_a_broken_detachment_points_to_its_marker(club):
    await club.game("legions", *PAIR)
    await club.ann.slash("rally", unit="A", refused="no Broken marker")
    await club.ann.slash("marker add", unit="A", marker="Broken")
    await club.ann.slash("rally", unit="A", refused="/marker remove")
