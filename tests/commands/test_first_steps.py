"""A newcomer is led by buttons to a first fight."""

import pytest

from bot.cards.guides import HELP
from bot.rules import SCENARIOS, SYSTEMS


async def test_help_leads_to_dice_by_buttons_alone(club):
    examples = await club.ann.press(await club.ann.slash("help"), "Try the example")
    game = await club.ann.press(examples, "Combat HQ: the author's example")
    assert examples.private
    assert not game.private
    assert game.buttons[0] == "First fight"
    assert {"Join Red", "Join Blue"} <= set(game.buttons)
    assert "roll 1 " in (await club.ann.press(game, "First fight")).footer


async def test_a_game_of_ones_own_needs_no_typing(club):
    chooser = await club.ann.slash("game start", name="Friday", sides="Allies v Axis")
    game = await club.ann.press(chooser, "Combat HQ")
    assert game.title == "New game: Friday"
    assert (await club.ann.export())["seeds"][0]["commitment"] in game
    await club.ann.press(game, "Join Allies")
    page = await club.ann.pick(await club.ann.press(game, "Add units"), "Add a unit", "Sherman 75mm")
    page = await club.ann.press(await club.ann.press(page, "Add"), "Add units")
    assert page.title == "Add units · Axis"
    ready = await club.ann.press(await club.ann.pick(page, "Add a unit", "Regular infantry"), "Add")
    plan = await club.ann.press(ready, "Assault")
    assert "Sherman 75mm against Regular infantry" in plan
    assert "Cover: none" in plan.buttons
    assert "roll 1 " in (await club.ann.press(plan, "Assault")).footer


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.key)
async def test_each_scenario_reaches_dice(club, scenario):
    card = await club.ann.slash("game start", scenario=scenario.name)
    assert "example stats" in card
    presses = ["First fight"]
    if scenario.key == "combat-hq-take-and-hold":
        presses = ["Ready: British", "Ready", "6 dice: British", "6 dice"]
    elif scenario.key == "legions-no-mans-land":
        presses = ["Ready: Loyalists", "Ready", "Give orders: Loyalists", "Seal orders", "Give orders", "Seal orders"]
    elif scenario.key == "imperius-outpost":
        await club.ann.press(await club.ann.press(card, "Ready: Raiders"), "Ready")
        await club.ann.slash("move", unit="Land Raiders", to="Mast")
        card, presses = await club.ann.slash("fire", attacker="Land Raiders", target="Ironclads"), []
    for label in presses:
        card = await club.ann.press(card, label)
    if scenario.opening and scenario.system in ("imperius", "legions"):
        card = await club.ann.press(card, "Fight")
    assert "roll 1 " in card.footer


async def test_a_scenario_takes_the_players_own_side_names(club):
    await club.ann.slash("game start", scenario="combat-hq-example", sides="Axis, Allies")
    assert [unit["side"] for unit in (await club.ann.export())["units"]] == ["Axis", "Allies"]


async def test_a_scenario_of_another_system_is_refused(club):
    await club.ann.slash("game start", scenario="combat-hq-example", system="legions", refused="combat-hq")
    await club.ann.slash("game start", scenario="Kursk", refused="no scenario called")
    await club.ann.slash("board", refused="no game")


@pytest.mark.parametrize("command", ["board", "stay", "undo", "log", "game export", "turn next", "auto"])
async def test_no_game_here_offers_the_ways_in(club, command):
    card = await club.ann.slash(command, refused="no game in this channel")
    assert card.buttons == ["Try the example", "New game", "Play the computer", "Quick fight"]


async def test_every_page_of_help_and_rules_opens(club):
    card = await club.ann.slash("help")
    for topic in HELP:
        assert topic in (await club.ann.pick(card, "More help…", topic)).title
    for system in SYSTEMS.values():
        card = await club.ann.press(await club.ann.slash("rules"), system.title)
        for topic in system.catalogue.topics:
            card = await club.ann.pick(card, "More rules…", topic.title)
            assert ("Our assumptions" in card) == bool(topic.assumed)
            assert ("From the published rules" in card) == bool(topic.published)
            assert system.catalogue.credit in card.footer


async def test_a_topic_is_found_by_any_of_its_words(club):
    assert "Playing by post" in (await club.ann.slash("help", topic="standing orders")).title
    assert "Legions" in (await club.ann.slash("rules", topic="legions")).title
    await club.game("combat-hq", seated=False)
    assert "overrun" in (await club.ann.slash("rules", topic="OVERRUN")).text
    await club.ann.slash("rules", topic="wizards", refused="no topic called")
