"""The pinned board, and the Assault button's private card."""

HQ = [
    ("Tank", "Red", "kind afv fp 7 at 7 points 40"),
    ("Rifles", "Red", "kind infantry fp 6 points 20"),
    ("Mortar", "Red", "kind heavy-weapon fp 4"),
    ("Foe", "Blue", "kind infantry fp 6"),
]


def pinned(club):
    return [seen for seen in club.public() if seen.message.pinned]


async def test_one_copy_is_pinned_and_kept_current(club):
    await club.game("combat-hq", *HQ)
    first = await club.olly.slash("board")
    assert "Red · Ann · 60 points" in first
    await club.olly.slash("board")
    await club.server.restart()
    await club.ann.slash("unit damage", unit="Tank", amount=3)
    (board,) = pinned(club)
    assert board.message.id == first.message.id
    assert "~~Tank~~ Dispersed" in board.markdown
    assert "60 points, 20 still on the table" in board


async def test_a_deleted_board_is_posted_anew(club):
    await club.game("combat-hq", *HQ)
    first = await club.ann.slash("board")
    club.env.backend.delete_message(club.channel.id, first.message.id)
    await club.ann.slash("marker add", unit="Tank", marker="Bogged")
    await club.ann.slash("marker add", unit="Tank", marker="Smoke")
    (board,) = pinned(club)
    assert "Bogged, Smoke" in board


async def test_the_board_is_unpinned_when_the_game_ends(club):
    await club.game("combat-hq", *HQ)
    await club.ann.slash("board")
    await club.uma.press(await club.uma.slash("game end", winner="red"), "End game")
    assert not pinned(club)
    assert any(seen.title == "Combat HQ · game over, a win for Red" for seen in club.public())


async def test_end_turn_ends_only_the_turn_that_the_board_showed(club):
    await club.game("combat-hq", *HQ)
    await club.uma.slash("board")
    board = await club.uma.slash("board")
    assert (await club.uma.press(board, "End turn")).title == "Turn 2 began"
    await club.uma.press(board, "End turn", refused="no longer open")


async def test_the_assault_button_offers_what_is_legal(club):
    await club.game("combat-hq", *HQ)
    board = await club.ann.slash("board")
    await club.olly.press(board, "Assault", refused="watching")
    plan = await club.ann.press(board, "Assault")
    assert plan.private
    assert plan.choices("Attacker") == ["Tank", "Rifles"]
    plan = await club.ann.pick(await club.ann.pick(plan, "Attacker", "Tank"), "Support", "Rifles")
    for cover in ("none", "light", "medium"):
        plan = await club.ann.press(plan, f"Cover: {cover}")
    assert "Cover: none" in plan.buttons, "an AFV is not offered heavy cover"
    plan = await club.ann.type(await club.ann.press(plan, "Overrun: yes"), "Attacker's modifier", "TN: +1, -2D")
    await club.server.restart()
    assert "% to win" in (await club.ann.press(plan, "Odds")).title
    card = await club.ann.press(plan, "Assault")
    assert not card.private
    assert "Tank and Rifles · 8 dice, needing 4+" in card
    for reason in ("FP 7", "3 dice more", "2 dice fewer", "players' modifier"):
        assert reason in card
    assert "not to overrun" in card


async def test_the_assault_button_shows_only_this_systems_choices(club):
    await club.game("imperius", ("Mob", "Red", "stands 5 caf 0"), ("Line", "Blue", "stands 4 caf 0"))
    plan = await club.ann.press(await club.ann.slash("board"), "Assault")
    asked = {control.partition(":")[0] for control in (*plan.menus, *plan.buttons)} - {"Assault", "Odds", "Back"}
    contact, modifiers = {"Attackers in contact", "Defenders in contact"}, {"Attacker's modifier", "Target's modifier"}
    assert asked == {"Attacker", "Target", *contact, *modifiers}
    plan = await club.ann.answer(plan, "Defenders in contact", "2")
    assert "2 of 4" in await club.ann.press(plan, "Assault")


async def test_every_unit_of_a_large_army_can_be_picked(club):
    await club.game("combat-hq", HQ[3])
    await club.ann.slash("unit add", name="Platoon", profile="Regular infantry", copies=60)
    plan = await club.ann.press(await club.ann.slash("board"), "Assault")
    for _ in range(2):
        plan = await club.ann.pick(plan, "Attacker", "More…")
    plan = await club.ann.pick(plan, "Attacker", "Platoon 60")
    assert "Platoon 60" in (await club.ann.press(plan, "Assault")).title
