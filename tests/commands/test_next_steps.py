"""Each public card says whose move it is, and has a button for it."""

import pytest

from tests.support.battle import UNITS
from tests.support.post import DAY, begin, charge, pinged

ROUT = [[6, 6, 6, 6], [1, 1, 1]]


async def test_end_turn_is_offered_once_all_have_acted(club):
    await begin(club)
    for player, unit in ((club.ann, "Tactical"), (club.bob, "Assault")):
        assert "End turn" not in (await player.slash("activate", unit=unit)).buttons
    card = await club.ann.slash("activate", unit="Scouts")
    card = await club.bob.press(card, "End turn")
    if "Agree" in card.buttons:
        card = await club.ann.press(card, "Agree")
    assert card.footer.startswith("Turn 2")
    assert "End turn" not in card.buttons


async def test_a_suppression_comes_with_the_way_to_clear_it(club):
    await begin(club)
    card = await charge(club.ann)
    assert "Rally" not in card.buttons
    card = await club.ann.press(card, "Withdraw")
    await club.bob.press(card, "Rally", refused="None of your")
    card = await club.ann.press(await club.ann.press(card, "Rally"), "Rally")
    assert "Rally" not in card.buttons
    assert "suppressed" not in (await club.ann.export())["units"][0]["markers"]


async def test_join_stays_on_the_cards_while_a_side_is_empty(club):
    await club.game("combat-hq", *UNITS, seated=False)
    await club.ann.slash("game join", side="Red")
    card = await club.ann.slash("assault", attacker="Rifles", target="Grenadiers")
    assert [label for label in card.buttons if label.startswith("Join")] == ["Join Blue"]
    card = await club.uma.press(await club.bob.press(card, "Join Blue"), "Agree")
    assert not [label for label in card.buttons if label.startswith("Join")]


async def test_a_side_that_is_wiped_out_is_not_pinged_and_the_game_can_end(club):
    await club.game("combat-hq", *UNITS[:3])
    card = await club.ann.slash("assault", attacker="Rifles", target="Grenadiers", faces=ROUT)
    assert card.buttons == ["End game", "Play", "Board"]
    assert pinged(card) == []
    assert "your go" not in card
    assert pinged(await club.ann.slash("activate", unit="Sherman")) == []
    assert "Bob" not in [name for reminder in await club.wait(4 * DAY) for name in pinged(reminder)]
    ended = await club.ann.press(await club.ann.press(card, "End game"), "End game")
    assert ended.title == "Game over: a win for Red"
    assert "New game" in ended.panel.buttons


async def test_an_example_ends_with_a_game_of_ones_own(club):
    card = await club.ann.slash("game start", scenario="combat-hq-example")
    assert "Start my own game" not in card.buttons
    card = await club.ann.press(card, "First fight", faces=[[6, 4, 3, 2, 1, 1], [6, 3, 3, 2, 1, 1], [1, 1]])
    card = await club.ann.press(await club.ann.press(card, "Consolidate"), "The Germans assault again")
    assert "The example is over" in card
    await club.olly.press(card, "Start my own game", refused="watching")
    ended = await club.ann.press(await club.ann.press(card, "Start my own game"), "End the example")
    assert ended.title.startswith("Game over")
    assert (await club.ann.press(ended.panel, "Combat HQ")).title == "New game: Combat HQ"


async def test_an_example_keeps_the_button_that_it_names_when_a_side_is_wiped_out(club):
    card = await club.ann.slash("game start", scenario="combat-hq-example")
    card = await club.ann.press(card, "First fight", faces=[[6] * 6, [1] * 6])
    assert "Press Consolidate" in card
    assert "Set up this step" in (await club.ann.press(card, "Consolidate")).buttons


async def test_a_step_that_has_been_asked_for_is_not_offered_again(club):
    card = await club.ann.slash("game start", scenario="combat-hq-example")
    card = await club.bob.press(await club.ann.press(card, "Join Red"), "Join Blue")
    card = await club.ann.press(card, "First fight", faces=[[1] * 6, [6] * 6])
    asked = await club.ann.press(card, "Set up this step")
    assert "Set up this step" not in asked.buttons
    assert "Consolidate" in (await club.bob.press(asked, "Agree")).buttons


@pytest.mark.parametrize("scenario", ["combat-hq-battle", "imperius-alternating-battle"])
async def test_an_unused_first_fight_does_not_hide_the_go(club, scenario):
    card = await club.ann.slash("game start", scenario=scenario)
    for player in (club.ann, club.bob):
        card = await player.press(card, next(label for label in card.buttons if label.startswith("Join")))
    card = await club.ann.press(card, "Done")
    assert pinged(card) == ["Bob"]
    for seen in (card, await club.olly.slash("board")):
        assert "(Bob): your go" in seen
        assert {"First fight", "Done"} <= set(seen.buttons)
