"""The Play panel, in every system."""

import pytest

from bot.rules import SCENARIOS, SYSTEMS
from tests.support.battle import UNITS, steps
from tests.support.post import begin, charge, pinged


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_command_and_the_buttons_open_one_private_panel(club, system):
    await club.game(system)
    for player in (club.ann, club.bob):
        card = await player.slash(
            "unit add", name=player.member.name, profile=SYSTEMS[system].catalogue.profiles[0].name
        )
    board = await club.ann.slash("board")
    before = len(club.public())
    panel = await club.ann.slash("play")
    assert (panel.private, panel.title) == (True, "Red · turn 1")
    assert "Assault" in panel.buttons
    assert {"Undo", "End game", "Concede", "Rename a unit"} <= set(panel.choices("Something else"))
    for source in (card, board):
        assert repr(await club.ann.press(source, "Play")) == repr(panel)
    page = await club.ann.press(panel, "Assault")
    assert page.message.id == panel.message.id
    assert len(club.public()) == before
    assert not (await club.ann.press(page, "Assault")).private


@pytest.mark.parametrize("scenario", [each.key for each in SCENARIOS if each.key != "imperius-example"])
async def test_every_menu_says_what_it_is_for_and_has_nothing_chosen(club, scenario):
    await club.ann.slash("game start", scenario=scenario)
    home = await club.ann.slash("play")
    offers = [label for label in (*home.buttons, *home.choices("Something else")) if not label.startswith("Join")]
    placeholders = set()
    for label in (label for label in offers if label not in ("Done", "Deploy", "Ready")):
        page = await club.ann.open(label)
        for _ in range(2):
            for placeholder, menu in page.menus.items():
                assert placeholder.endswith("…") or ": " in placeholder
                assert not any(option.default for option in menu.options)
                placeholders.add(placeholder)
            if unanswered := next((each for each in page.menus if each in ("Unit…", "Attacker…", "Add a unit…")), None):
                page = await club.ann.pick(page, unanswered, page.choices(unanswered)[0])
    assert {"Something else…", "Add a unit…", "Add another unit…", "Result…"} <= placeholders


async def test_one_profile_is_added_several_times_running_and_each_unit_is_named(club):
    await club.game("combat-hq")
    page = await club.ann.pick(await club.ann.open("Add units"), "Add a unit", "M10")
    page = await club.ann.pick(page, "Add another unit", "M10")
    page = await club.ann.pick(await club.ann.pick(page, "Add another unit", "M10"), "Name", "Able")
    page = await club.ann.type(await club.ann.pick(page, "Add another unit", "M10"), "Name", " Old: Faithful ")
    page = await club.ann.press(await club.ann.pick(page, "Add another unit", "Panther"), "Take out Panther")
    card = await club.ann.press(page, "Add")
    page = await club.ann.pick(await club.ann.press(card.panel, "Add units"), "Add a unit", "M10")
    await club.ann.press(page, "Add")
    page = await club.ann.pick(await club.ann.open("Rename a unit"), "Unit", "M10 2")
    await club.ann.press(await club.ann.pick(page, "Name", "Baker"), "Rename")
    names = [unit["name"] for unit in (await club.ann.export())["units"]]
    assert names == ["M10", "Baker", "Able", "Old: Faithful", "M10 3"]


async def test_settings_change_only_what_was_picked(club):
    await club.game("combat-hq", *UNITS)
    page = await club.ann.press(await club.ann.slash("game settings"), "Change")
    assert "Save" not in page.buttons
    page = await club.ann.answer(await club.ann.press(page, "Command Dice and Morale: off"), "Deadline", "2 days")
    card = await club.ann.press(page, "Save")
    assert "how many Command Dice" in card
    shown = await club.olly.slash("game settings")
    for setting in ("command_dice on", "deadline 2 days", "confirm off", "remind 24 hours"):
        assert setting in shown


async def test_what_needs_consent_says_so_first_and_can_be_taken_back(club):
    await club.game("combat-hq", *UNITS)
    page = await club.ann.pick(await club.ann.open("Damage or restore"), "Unit", "StuG")
    page = await club.ann.pick(page, "Amount", "deal 1 DP")
    assert "Blue must agree" in page
    asked = await club.ann.press(page, "Record")
    assert pinged(asked) == ["Bob"]
    await club.ann.press(asked.panel, "Take back")
    await club.bob.press(asked, "Agree", refused="no longer open")


async def test_a_long_menu_is_paged_and_comes_round_again(club):
    await club.game("combat-hq", UNITS[2])
    await club.ann.slash("unit add", name="Platoon", profile="Regular infantry", copies=50)
    page, found = await club.ann.open("Assault"), []
    for turn in ("More…", "More…", "Back to the first…"):
        *units, last = page.choices("Attacker")
        assert last == turn
        found += units
        page = await club.ann.pick(page, "Attacker", turn)
    assert found == [f"Platoon {number}" for number in range(1, 51)]
    assert page.choices("Attacker")[0] == "Platoon 1"


async def test_no_assault_is_offered_with_no_target_to_pick(club):
    await begin(club)
    await charge(club.ann)
    await club.ann.slash("unit add", name="Reserve", profile="Militia")
    panel = await club.ann.slash("play")
    assert "Assault" not in [*panel.buttons, *panel.choices("Something else")]
    assert await club.ann.suggestions("assault", "attacker") == []


async def test_an_onlooker_can_only_join(club):
    await club.game("combat-hq", *UNITS, seated=False)
    card = await club.ann.slash("game join", side="Red")
    before = await steps(club.olly)
    panel = await club.olly.press(card, "Play")
    assert "watching" in panel
    assert (panel.buttons, panel.menus) == (["Join Red", "Join Blue", "Refresh"], {})
    for label in ("Assault", "Add units", "Done"):
        assert (await club.olly.press(card, label, refused="watching")).buttons == ["Play"]
    assert await steps(club.olly) == before
    joined = await club.olly.press(panel, "Join Blue")
    assert (joined.private, joined.panel.title) == (False, "Blue · turn 1")


async def test_an_umpire_acts_for_either_side_and_a_player_for_one(club):
    await club.game("combat-hq", *UNITS)
    assert not [label for label in (await club.ann.slash("play")).buttons if label.startswith("Act for")]
    panel = await club.uma.press(await club.uma.slash("play"), "Act for Blue")
    assert (await club.uma.press(panel, "Assault")).choices("Attacker") == ["Grenadiers", "StuG"]


async def test_standing_orders_are_set_by_menu_and_stay_secret(club):
    await begin(club)
    before = len(club.public())
    page = await club.ann.pick(await club.ann.open("Standing orders"), "When beaten", "Withdraw below 4 stands")
    page = await club.ann.pick(page, "When winning", "Consolidate")
    assert page.private
    assert "withdraw below 4 stands, else stay; when winning, consolidate" in page
    assert len(club.public()) == before
    assert "You have none" in await club.bob.open("Standing orders")
    assert "Tactical withdrew" in await charge(club.ann)
    page = await club.ann.pick(page, "When beaten", "Ask me")
    assert "withdraw below" not in page
