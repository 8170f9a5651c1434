"""Every release's names are still offered, its database opens whole, and its files verify and import."""

import json
import random
import shutil
from dataclasses import asdict

import pytest

from bot.game import recruits
from bot.game.handlers.sequels import awaited_import
from bot.game.people import Actor
from bot.rules import SYSTEMS
from bot.service.armies import library
from bot.service.channels import snapshots
from bot.service.games import starts
from tests.battles.tactics import next_move
from tests.released.pressing import opened
from tests.released.stored import FORMATS, exports_of, in_full, lost, noted, plain, promised, rows
from tests.released.surface import surface
from tests.support.post import checked
from tests.support.served import Served

every_release = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
LASTING = ("system", "name", "turn", "units", "seeds", "rolls", "map", "score")
MOVES = 2


def broken(then, now):
    """Where something that could be typed then would now be refused."""
    for command, options in then.items():
        if command not in now:
            yield f"{command} is gone"
            continue
        yield from (f"{command} has lost {name}" for name in options if name not in now[command])
        for name, option in now[command].items():
            before = options.get(name)
            if option["required"] and not (before and before["required"]):
                yield f"{command} now needs {name}"
            if before and not takes_as_much(before, option):
                yield f"{command} takes less for {name}"


def takes_as_much(then, now):
    least = (key in then and now[key] <= then[key] for key in now if key.startswith("min_"))
    most = (key in then and now[key] >= then[key] for key in now if key.startswith("max_"))
    choices = not now.get("choices") or set() < set(then["choices"]) <= set(now["choices"])
    return then.get("type") == now.get("type") and choices and all(least) and all(most)


@every_release
def test_its_commands_options_flags_variables_and_verbs_are_still_there(folder):
    then, now = promised(folder)["surface"], surface()
    assert [*broken(then["slash"], now["slash"]), *broken(then["cli"], now["cli"])] == []
    assert lost(then["environment"], now["environment"]) == []
    assert set(then["verbs"]) <= set(now["verbs"])


@every_release
async def test_its_database_keeps_every_row_and_every_game_its_state_and_settings(folder, tmp_path):
    posted, before = noted(folder), rows(shutil.copy(folder / "umpire.db", tmp_path))
    async with opened(folder, 0) as (umpire, database):
        assert lost(before, rows(database)) == []
        states = {}
        for name in exports_of(folder):
            here = await umpire.channels.get(int(posted["channels"][name]), int(posted["server"]))
            states[name] = in_full(here.game)
        systems = {game["id"]: game["system"] for game in before["game"]}
        earlier = [step for step in rows(database)["step"] if step["state"]]
    assert states.keys() == promised(folder)["states"].keys()
    assert lost(promised(folder)["states"], states) == []
    for step in earlier:  # An undo may go back to any of them.
        assert snapshots.unpack(systems[step["game"]], step["state"]).seq == step["seq"]


@every_release
async def test_its_games_export_as_they_did_and_play_on_under_their_settings(folder):
    posted, played = noted(folder), set()
    async with opened(folder, posted.get("now", 0)) as (umpire, _):
        for name, data in exports_of(folder).items():
            table = Served(umpire, int(posted["channels"][name]), int(posted["server"]), since=umpire.clock())
            then, now, stored = json.loads(data), json.loads(await table.export()), await table.game()
            assert lost({key: then[key] for key in LASTING if key in then}, now) == [], name
            assert [step["events"] for step in now["journal"]] == [step["events"] for step in then["journal"]], name
            if stored.ending or not stored.armies_are_in or not all(side.people for side in stored.seats.sides):
                continue  # test_second_release.py has the computer's games, and the buttons of the others.
            played.add(stored.system)
            steps, chance = await table.agree_to_the_import(), random.Random(name)
            while steps < MOVES and not (game := await table.game()).ending:
                await table.act(*next_move(game, chance))
                steps += 1
            verdict, game = checked(await table.export()), await table.game()
            assert (verdict.problems, verdict.results_unchecked) == ([], 0), name
            assert game.seq >= stored.seq + steps > stored.seq, name
            assert lost(promised(folder)["states"][name]["settings"], plain(game.settings)) == [], name
    assert played == {"combat-hq", "imperius", "imperius-alternating", "legions"}


@every_release
async def test_its_exports_import_with_their_units_and_settings(folder):
    async with opened(folder, 0) as (umpire, _):
        for channel, (name, data) in enumerate(exports_of(folder).items(), 1):
            table, then = Served(umpire, channel, int(noted(folder)["server"])), json.loads(data)
            await table.import_game(data)
            await table.agree_to_the_import()
            game, now = await table.game(), json.loads(await table.export())
            assert not awaited_import(game)
            assert lost({key: then[key] for key in ("system", "turn", "units", "map") if key in then}, now) == [], name
            steps = [{key: step[key] for key in ("actor", "action", "events")} for step in then["journal"]]
            assert lost(steps, now["journal"][: len(steps)]) == [], name
            settings = promised(folder)["states"][name]["settings"]
            assert lost(settings | {"campaign": ""}, plain(game.settings)) == [], name


@every_release
async def test_its_saved_armies_load_as_they_were_saved(folder):
    async with opened(folder, 0) as (umpire, database):
        saved = rows(database)["army"]
        assert saved
        for channel, row in enumerate(saved, 1):
            army, table = json.loads(row["army"]), Served(umpire, channel, row["server"])
            owner = Actor(row["member"], army["by"])
            await starts.start(table.context(owner), army["system"], None, starts.Wishes())
            await library.load(table.context(owner), army["name"], "Red")
            units = (await table.game()).units.values()
            loaded = [plain(recruits.discharge(SYSTEMS[army["system"]], unit, losses=True)) for unit in units]
            assert lost(army["recruits"], loaded) == [], army["name"]


@pytest.mark.parametrize("folder", FORMATS[1:], ids=lambda folder: folder.name)
def test_its_files_verify_as_far_as_they_did(folder):
    """test_first_release.py has the first release's."""
    files = exports_of(folder) | {"dice": (folder / "dice.json").read_bytes()}
    verdicts = noted(folder)["verdicts"]
    assert lost(verdicts, {name: asdict(checked(data)) for name, data in files.items()}) == []
    assert any(each["rolls_checked"] for name, each in verdicts.items() if name != "dice"), "none has a revealed seed"
    assert any(each["rolls_unchecked"] for each in verdicts.values()), "none has a sealed seed"
