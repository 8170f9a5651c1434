"""Orders that are queued in secret, as players meet them."""

import json

import pytest

from bot import limits
from tests.support.hq_map import RIFLES, TANK
from tests.support.post import checked, pinged

MISS, KILL = [1, 1], [10, 1, 1, 10]
PLACES = {"Van": "10,10", "Rear": "30,10", "Foe": "10,45", "Reserve": "30,45"}


async def battle(club, on_a_map=False, **settings):
    """Of Imperius, with the go at Red."""
    await club.game(
        "imperius",
        *(
            (name, "Red" if name in ("Van", "Rear") else "Blue", "stands 2 caf +0 save 9+ morale 2+ move 10")
            for name in PLACES
        ),
    )
    for name in PLACES:
        await club.uma.slash("unit weapon", unit=name, name="Gun", stats="range 40 dice 1 hit 6+")
    await club.uma.slash("game settings", whole_battle=True, **settings)
    if on_a_map:
        await club.uma.slash("map new", size="60x55cm", terrain="none")
        for name, place in PLACES.items():
            await club.uma.slash("map place", unit=name, at=place)
    for player in (club.ann, club.bob):
        await player.open("Ready")


async def verified(club):
    file = await club.uma.export()
    verdict = checked(json.dumps(file).encode())
    return not verdict.problems and verdict.results_checked == len(file["journal"])


async def test_two_plans_play_on_as_steps_of_their_own_on_one_card(club):
    await battle(club)
    plan = await club.bob.slash("fire", attacker="Foe", target="Van", later=True)
    assert plan.private
    await club.bob.slash("fire", attacker="Reserve", target="Rear", later=True)
    await club.ann.slash("fire", attacker="Rear", target="Foe", later=True)
    await club.server.restart()
    posted = len(club.public())

    card = await club.ann.slash("fire", attacker="Van", target="Foe", faces=[MISS] * 4)
    assert len(club.public()) == posted + 1
    assert card.title == "Van fired at Foe, to no effect · 3 other steps"
    assert "Foe fired at Van, to no effect\nBob's plan · roll 2" in card
    assert "Turn 2" in card.footer
    assert "rolls 1 to 4" in card.footer
    assert "Bob's plan · Foe fired at Van" in await club.bob.slash("log", since_me=True)


async def test_a_plan_shows_to_nobody_but_its_author(club):
    await battle(club)
    before = await club.uma.export(), len(club.public())
    await club.bob.slash("assault", attacker="Foe", target="Van", later=True)
    assert len(club.public()) == before[1]
    assert (await club.uma.export())["journal"] == before[0]["journal"]
    seen = [await club.ann.slash(command) for command in ("plan", "play", "auto", "log", "board")]
    seen.append(await club.uma.slash("plan", side="Blue"))
    assert not [card for card in seen if "Foe: assault" in card or "Plan (1)" in card.buttons]
    await club.ann.slash("plan", side="Blue", refused="Only Blue")
    await club.ann.slash("fire", attacker="Foe", target="Van", later=True, refused="Only Blue")
    await club.olly.slash("plan", refused="join")
    assert "Foe: assault Van" in await club.bob.slash("plan")


@pytest.mark.parametrize(
    ("command", "faces", "reason", "detail"),
    [
        ("fire", [KILL], "the unit was hurt", "Foe has been hurt"),
        ("assault", [], "the unit was engaged", "Foe has been engaged"),
    ],
)
async def test_it_stops_when_the_unit_is_hurt_or_engaged(club, command, faces, reason, detail):
    await battle(club)
    await club.bob.slash("fire", attacker="Foe", target="Rear", later=True)
    card = await club.ann.slash(command, attacker="Van", target="Foe", faces=faces)
    assert pinged(card) == ["Bob"]
    assert f"your plan has stopped: {reason}" in card.content
    plan = await club.bob.press(card, "Plan")
    assert detail in plan
    assert "Carry out" not in plan.buttons


async def test_a_change_is_accepted_and_the_order_carried_out(club):
    await battle(club)
    old = await club.bob.slash("fire", attacker="Foe", target="Rear", later=True)
    card = await club.ann.slash("fire", attacker="Van", target="Foe", faces=[KILL])
    assert "The plan has changed" in await club.bob.pick(old, "Take an order out", "1. Foe: fire at Rear")
    plan = await club.bob.press(await club.bob.press(card, "Plan"), "Accept changes")
    card = await club.bob.press(plan, "Carry out", faces=[[1]])
    assert (card.title, pinged(card)) == ("Foe fired at Rear, to no effect", ["Ann"])


async def test_it_stops_at_an_order_that_is_no_longer_legal(club):
    await battle(club)
    await club.bob.slash("fire", attacker="Foe", target="Rear", later=True)
    await club.uma.slash("unit remove", unit="Rear")
    card = await club.ann.slash("activate", unit="Van")
    assert "no longer legal" in card.content
    plan = await club.bob.press(await club.bob.slash("plan"), "Accept changes")
    assert "fire at" not in plan


async def test_on_a_map_a_shot_is_planned_from_the_end_of_a_move_and_one_picture_shows_it_all(club):
    await battle(club, on_a_map=True)
    await club.bob.slash("move", unit="Foe", to="8 N", later=True)
    await club.bob.slash("move", unit="Reserve", to="5 N", later=True)
    assert await club.bob.suggestions("fire", "attacker", later=True) == ["Foe", "Reserve"]
    plan = await club.bob.slash("fire", attacker="Foe", target="Rear", later=True)
    assert "1 Foe: move to B4\n2 Foe: fire at Rear\n3 Reserve: move to D5" in plan
    await club.ann.slash("activate", unit="Rear", later=True)
    card = await club.ann.slash("activate", unit="Van", faces=[MISS])
    assert "Foe moved" in card
    assert "Reserve moved" in card
    assert len([name for name in club.public()[-1].files if name.endswith(".png")]) == 1
    assert await verified(club)


async def test_it_stops_when_the_target_has_got_into_cover(club):
    await battle(club, on_a_map=True)
    await club.uma.slash("map add", kind="wood", at="14,4 24,4 24,14 14,14")
    await club.bob.slash("fire", attacker="Foe", target="Van", later=True)
    card = await club.ann.press(await club.ann.slash("move", unit="Van", to="18,13"), "Done")
    assert "the target has got into cover" in card.content


async def test_combat_hq_stops_when_the_target_leaves_its_band(club):
    await club.game("combat-hq", ("Sherman", "Red", TANK), ("StuG", "Blue", TANK))
    await club.uma.slash("map new", size="36x36", terrain="none")
    for unit, place in {"Sherman": "10,3", "StuG": "10,25"}.items():
        await club.uma.slash("map place", unit=unit, at=place)
    for player in (club.ann, club.bob):
        await player.open("Ready")
    await club.bob.slash("auto", overwatch="hold")
    await club.bob.slash("fire", attacker="StuG", target="Sherman", later=True)
    await club.ann.slash("move", unit="Sherman", to="9 S")
    assert "the range to the target has changed" in (await club.ann.slash("done")).content


async def test_combat_hq_plays_a_chain_for_a_planned_order(club):
    await club.game("combat-hq", ("Rifles", "Red", RIFLES), ("Grenadiers", "Blue", RIFLES))
    await club.uma.slash("game settings", rule="command_dice", value="on")
    await club.bob.slash("fire", attacker="Grenadiers", target="Rifles", later=True, refused="Command Dice")
    await club.ann.slash("hq setup", dice=3)
    await club.bob.slash("hq setup", dice=3, faces=[[3, 2, 5], [4, 4, 4]])
    await club.bob.slash("fire", attacker="Grenadiers", target="Rifles", later=True)
    card = await club.ann.slash("done", faces=[[1] * 3])
    assert "Bob's plan" in card
    assert "Fired" in await club.ann.slash("unit show", unit="Grenadiers")
    assert await verified(club)


async def test_legions_orders_wait_for_their_stage(club):
    await club.game("legions", ("Van", "Red", "models 2 caf +0 move 5"), ("Foe", "Blue", "models 2 caf +0 move 5"))
    await club.uma.slash("unit weapon", unit="Foe", name="Gun", stats="range 20 dice 1 hit 6+")
    await club.uma.slash("game settings", whole_battle=True)
    for player in (club.ann, club.bob):
        await player.open("Ready")
    await club.bob.slash("activate", unit="Foe", later=True, refused="once its sealed orders are revealed")
    await club.ann.slash("orders", order="advance", seal=True)
    card = await club.bob.slash("orders", order="advance", seal=True, faces=[[6, 1]])
    await club.ann.press(card, "Go first")
    await club.bob.slash("auto", overwatch="hold")
    await club.bob.slash("activate", unit="Foe", later=True)
    await club.bob.slash("fire", attacker="Foe", target="Van", later=True)
    card = await club.ann.slash("activate", unit="Van", faces=[MISS])
    assert "Foe fired at Van" in card
    assert "2" in card.footer.split("·")[0]


async def test_by_the_panel_for_this_turn_and_the_next(club):
    await battle(club)
    plan = await club.bob.open("Plan")
    plan = await club.bob.press(await club.bob.press(plan, "Hold the rest"), "Plan turn 2")
    page = await club.bob.pick(await club.bob.pick(await club.bob.press(plan, "Fire"), "Unit", "Foe"), "Target", "Van")
    assert "to wound" in page
    plan = await club.bob.press(page, "Add to plan")
    assert "Turn 1\n1 Hold the rest\nTurn 2\n2 Foe: fire at Van" in plan
    await club.ann.slash("activate", unit="Van")
    card = await club.ann.slash("activate", unit="Rear", faces=[MISS])
    assert "Foe fired at Van" in card


async def test_an_order_by_hand_overtakes_the_plan_and_an_undo_holds_it(club):
    await battle(club)
    for unit in ("Van", "Rear"):
        plan = await club.ann.slash("fire", attacker=unit, target="Foe", later=True)
    assert "the plan waits for you" in plan
    await club.ann.slash("fire", attacker="Van", target="Reserve", faces=[MISS])
    assert (await club.ann.slash("plan")).choices("Take") == ["1. Rear: fire at Foe"]
    await club.bob.slash("activate", unit="Foe", later=True)
    await club.bob.slash("activate", unit="Reserve", later=True)
    await club.ann.slash("plan", clear=True)
    await club.bob.press(await club.bob.slash("plan"), "Carry out")
    assert "a step was undone" in (await club.uma.slash("undo")).content
    assert (await club.bob.slash("plan")).choices("Take") == ["1. Reserve: take its turn"]


async def test_a_refused_shot_stops_the_plan(club):
    await battle(club, confirm=True)
    for unit in ("Foe", "Reserve"):
        await club.bob.slash("fire", attacker=unit, target="Van", later=True)
    asked = await club.ann.slash("activate", unit="Van")
    card = await club.ann.press(asked, "Refuse", faces=[])
    assert "was not agreed to" in card.content


async def test_a_refused_request_that_is_no_order_leaves_the_plan_alone(club):
    await battle(club)
    await club.ann.slash("activate", unit="Van")
    await club.bob.slash("fire", attacker="Foe", target="Van", later=True)
    asked = await club.bob.slash("unit damage", unit="Van", amount=1)
    assert "plan" not in (await club.ann.press(asked, "Refuse")).content
    assert "consent" not in await club.bob.slash("plan")


async def test_a_game_that_plans_end_has_every_step_in_its_export(club):
    await battle(club, turns=1)
    for player, unit, target in ((club.bob, "Foe", "Van"), (club.bob, "Reserve", "Rear")):
        await player.slash("fire", attacker=unit, target=target, later=True)
    await club.ann.slash("activate", unit="Rear", later=True)
    card = await club.ann.slash("activate", unit="Van")
    assert (pinged(card), "Rematch" in card.buttons) == (["Bob"], True)
    verdict = checked(card.files["game.json"])
    assert (verdict.problems, verdict.results_checked) == ([], len(card.json()["journal"]))
    assert len(card.json()["rolls"]) == 2


async def test_a_full_plan_takes_no_more_and_a_plan_goes_with_the_seat(club, monkeypatch):
    monkeypatch.setattr(limits, "PLANNED_ORDERS", 1)
    await battle(club)
    await club.bob.slash("activate", unit="Foe", later=True)
    await club.bob.slash("activate", unit="Reserve", later=True, refused="at most")
    await club.bob.slash("game leave")
    await club.uma.press(await club.bob.slash("game join", side="Blue"), "Agree")
    assert "Take an order out…" not in (await club.bob.slash("plan")).menus


async def test_planning_ends_a_silence_and_a_claim_waits_for_the_absent_side(club):
    await battle(club, deadline="1h", remind="off")
    await club.ann.slash("activate", unit="Van")
    await club.wait(1.5 * 3600)
    await club.uma.slash("game settings", deadline="off")
    await club.wait(49 * 3600)
    await club.ann.slash("activate", unit="Rear", later=True)
    await club.wait(25 * 3600)
    await club.ann.slash("game claim", refused="The game now waits for Red")
    await club.bob.slash("activate", unit="Foe", later=True)
    await club.ann.slash("game claim", refused="No side is absent")
