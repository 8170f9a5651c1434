"""What format-2 was in the middle of goes on, and each of its buttons does what it did."""

import json

import pytest

from bot import rosters
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.computers import Continue
from bot.game.people import COMPUTERS, Actor
from bot.rules import SYSTEMS
from bot.scenarios.reading import read
from bot.service.games import deadlines, sealed_orders
from bot.service.privacy import erasing
from tests.released.pressing import Presser, opened
from tests.released.stored import FORMATS, HERE, in_full, lost, noted, plain, promised, rows
from tests.support.post import DAY, checked
from tests.support.served import Served

FOLDER = HERE / "format-2"
POSTED = noted(FOLDER)
ANN, BOB = (Actor(int(POSTED["users"][name]), name) for name in ("Ann", "Bob"))


@pytest.fixture
async def stored():
    async with opened(FOLDER, POSTED["now"]) as (umpire, database):
        yield umpire, database


def at(umpire, name):
    return Served(umpire, int(POSTED["channels"][name]), int(POSTED["server"]), since=POSTED["now"])


async def steps_since_the_release(table, name):
    data = await table.export()
    assert checked(data).problems == []
    return json.loads(data)["journal"][promised(FOLDER)["states"][name]["seq"] :]


@pytest.mark.parametrize("folder", FORMATS[1:], ids=lambda folder: folder.name)
async def test_each_button_menu_and_form_does_what_it_did(folder):
    posted, faults = noted(folder), []
    assert len(posted["presses"]) > 100
    async with Presser(folder, posted) as presser:
        for press in posted["presses"]:
            try:
                faults += lost(press["effect"], await presser.effect_of(press), press["id"])
            except Refusal as reason:
                faults.append(f"{press['id']} is refused: {reason}")
    assert not faults, "\n".join(faults)


async def test_a_plan_is_carried_out(stored):
    table = at(stored[0], "planned")
    await table.act(ANN, a.Activate("Van"))
    _, planned, *_ = await steps_since_the_release(table, "planned")
    assert planned["actor"] == {"id": str(BOB.id), "name": "Bob", "by_plan": True}
    assert planned["action"] == {"type": "shoot", "firer": 3, "target": 1}


async def revealed(table, name):
    events = (await steps_since_the_release(table, name))[0]["events"]
    (orders,) = [event["orders"] for event in events if event["type"] == "orders-revealed"]
    return {unit: order for _, unit, order in orders}


async def test_sealed_orders_are_revealed(stored):
    table = at(stored[0], "sealed")
    await sealed_orders.orders(table.context(BOB), None, None, True)
    assert await revealed(table, "sealed") == {
        "Van": "march",
        "Rear": "march",
        "Foe": "first-fire",
        "Réserve": "advance",
    }


async def test_a_deadline_passes_when_it_was_due(stored):
    umpire, table = stored[0], at(stored[0], "reminded")
    (due,) = {each["due"] for each in promised(FOLDER)["states"]["reminded"]["decisions"]} - {None}
    assert POSTED["now"] < due < POSTED["now"] + 2 * DAY
    for time, expired in ((due - 1, []), (due, ["expire"])):
        umpire.clock = lambda time=time: time
        await deadlines.attend(umpire, table.channel, table.server)
        taken = [step["action"]["type"] for step in await steps_since_the_release(table, "reminded")]
        assert [each for each in taken if each == "expire"] == expired


async def test_the_computer_rests_until_continue_and_then_plays(stored):
    umpire, table = stored[0], at(stored[0], "resting")
    await deadlines.attend(umpire, table.channel, table.server)
    assert await steps_since_the_release(table, "resting") == []
    await table.act(ANN, Continue())
    await deadlines.attend(umpire, table.channel, table.server)
    _, first, *_ = await steps_since_the_release(table, "resting")
    assert int(first["actor"]["id"]) in COMPUTERS


async def test_the_orders_that_the_computer_sealed_are_revealed(stored):
    table = at(stored[0], "computer")
    game, secrets = await table.game(), rows(stored[1])["standing_order"]
    its_own = [each for row in secrets if row["member"] in COMPUTERS for each in json.loads(row["orders"])]
    sealed = {game.unit(each["unit"]).name: each["order"] for each in its_own if "order" in each}
    await sealed_orders.orders(table.context(ANN), None, "march", True)
    assert await revealed(table, "computer") == {"Van": "march", "Rear": "march", **sealed}


async def test_a_late_card_is_posted_and_a_deletion_finished(stored):
    umpire, database = stored
    await umpire.courier.resume(umpire.shards)
    late = [card for channel, card in umpire.outlet.posted if channel == at(umpire, "late").channel]
    assert ["Late" in card.title + card.body for card in late] == [True]
    zoe = int(POSTED["users"]["Zoe"])
    assert zoe in [roll["member"] for roll in rows(database)["roll"]]
    await erasing.work_off(umpire)
    assert (zoe in [roll["member"] for roll in rows(database)["roll"]], rows(database)["erasure"]) == (False, [])


def test_its_scenarios_give_the_game_that_they_gave(stored):
    then = promised(FOLDER)["states"]["ford"]
    files = [row["file"] for row in rows(stored[1])["scenario"]] + [(FOLDER / "saved-ford.toml").read_text("utf-8")]
    assert len(files) == 3
    for file in files:
        now = in_full(read(file, "1").game)
        assert lost({key: then[key] for key in ("system", "units", "settings", "scoring")}, now) == []
        assert lost(then["map"]["layout"], now["map"]["layout"]) == []


def test_its_army_files_read_as_the_armies_that_they_came_from(stored):
    for army in (json.loads(row["army"]) for row in rows(stored[1])["army"]):
        name = f"{army['name']}.csv"
        roster = rosters.read_file(SYSTEMS[army["system"]], name, (FOLDER / name).read_bytes(), "", ())
        assert lost(army["recruits"], plain(roster.recruits)) == []
