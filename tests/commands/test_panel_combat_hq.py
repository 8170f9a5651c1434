"""Command Dice, by the panel alone."""

from tests.support.battle import begin_battle, plan_assault
from tests.support.post import pinged


async def test_picking_a_chain_posts_nothing_but_reaches_the_board_and_the_log(club):
    card = await begin_battle(club, [5, 5, 3], [2, 2])
    await club.olly.slash("board")
    before = len(club.public())
    panel = await club.ann.press(card, "Play two 5s")
    assert panel.private
    assert "Move and fire" in panel.buttons
    assert len(club.public()) == before
    (board,) = [each for each in club.public() if each.message.pinned]
    assert "2 orders to spend" in board
    assert "Red played two 5s" in await club.bob.slash("log")


async def test_a_command_group_makes_one_card_with_every_move_and_shot(club):
    ann = club.ann
    panel = await ann.press(await begin_battle(club, [5, 5], [2, 2]), "Play two 5s")
    before = len(club.public())
    page = await ann.pick(await ann.press(panel, "Move and fire"), "Add a unit", "Rifles")
    page = await ann.pick(await ann.pick(page, "Fires at", "Grenadiers"), "Tick", "☐ From ambush")
    page = await ann.pick(await ann.pick(page, "Add another unit", "Sherman"), "Fires at", "StuG")
    assert page.text.count("% to cause DP") == 2
    assert "costs 1 order" in page
    card = await ann.press(page, "Give the order", faces=[[2], [3], [1] * 5, [1] * 4])
    assert len(club.public()) == before + 1
    for words in ('Rifles moved up to 5" (3+2)', 'Sherman moved up to 9" (6+3)', "Rifles · 5 dice", "Sherman · AT 4"):
        assert words in card
    assert pinged(card) == ["Bob"], "with nothing left to order, the pulse has ended by itself"
    assert "Move and fire" not in card.panel.buttons


async def test_several_wild_dice_are_banked_with_a_chain(club):
    await begin_battle(club, [6, 6, 6, 5, 5], [2, 2])
    page = await club.ann.pick(await club.ann.open("Bank with Wild dice"), "Chain", "two 5s")
    assert page.choices("Wild dice")[:3] == ["0", "1", "2"]
    card = await club.ann.press(await club.ann.pick(page, "Wild dice", "2"), "Bank")
    assert "two 5s and two Wild dice" in card
    assert "one Wild die · 3 Staff Orders banked" in card.panel


async def test_opportunity_fire_is_taken_in_the_enemys_pulse(club):
    bob = club.bob
    await club.ann.press(await begin_battle(club, [5, 5], [2, 2]), "Play two 5s")
    assert "Move and fire" not in (await bob.slash("play")).buttons
    page = await bob.pick(await bob.open("Opportunity fire"), "Add a unit", "StuG")
    page = await bob.pick(page, "Fires at", "Sherman")
    assert "% to cause DP" in page
    assert "costs" not in page
    card = await bob.press(page, "Fire", faces=[[1] * 4])
    assert "Red (Ann): your pulse, with 2 orders" in card
    assert (await bob.export())["units"][3]["markers"] == {"fired": 1}


async def test_a_declared_assault_offers_the_defender_a_shot_that_can_break_it(club):
    ann, bob = club.ann, club.bob
    card = await begin_battle(club, [5, 5], [2, 2])
    await club.uma.slash("game settings", confirm=True)
    await ann.press(card, "Play two 5s")
    declared = await ann.press(await plan_assault(ann), "Assault", faces=[])
    page = await bob.pick(await bob.press(declared, "Opportunity fire"), "Add a unit", "Grenadiers")
    card = await bob.press(await bob.pick(page, "Fires at", "Rifles"), "Fire", faces=[[6, 1, 1], [4, 1]])
    assert "Fight" not in card.buttons
    page = await ann.press(card, "Rally")
    assert "costs 1 order" in page
    await ann.press(page, "Rally")
    assert "suppressed" not in (await ann.export())["units"][0]["markers"]
