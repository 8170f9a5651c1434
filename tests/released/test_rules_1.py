"""Exports that the code of rules 1 wrote, of every action that it had. Never edit those files."""

import gzip
import json
import random
from pathlib import Path

import pytest

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.game.actions import Action, Press
from bot.game.handlers.stand_ins import RoundsCapped
from bot.game.versions import RULES
from tests.battles.tactics import next_move
from tests.support.post import checked, fixed_seeds
from tests.support.served import Served, service

FOLDER = Path(__file__).with_name("rules-1")
RESULTS = json.loads((FOLDER / "counts.json").read_bytes())
GAMES = [name for name in RESULTS if name != "quick-fights-and-rolls.json.gz"]
MOVES = 3


def exported(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def replayed(name):
    """Each step's action, with what came of it."""
    archive, outcomes = read_archive(name, exported(name)), []
    verify(archive, outcomes.append)
    return zip((Action.load(entry.action) for entry in archive.journal), outcomes, strict=True)


def test_every_file_has_its_count():
    assert {file.name for file in FOLDER.glob("*.gz")} == RESULTS.keys()
    assert (len(RESULTS), sum(RESULTS.values())) == (27, 1663)


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_is_checked(name):
    file, verdict = json.loads(exported(name)), checked(exported(name))
    results = [*file.get("journal", ()), *(roll for roll in file["rolls"] if "result" in roll)]
    assert (verdict.problems, verdict.results_checked, verdict.results_unchecked) == ([], RESULTS[name], 0)
    assert RESULTS[name] == len(results)
    assert {each["rules"] for each in results} <= {"1.1", "notation 1"}


def test_they_hold_every_action_of_rules_1():
    taken = set()
    for name in GAMES:
        for action, outcome in replayed(name):
            taken.add(action.tag)
            if isinstance(action, Press):
                taken.add(outcome.before.decision(action.decision).option(action.option).action.tag)
    assert taken == {tag for tag, action in Action.family.items() if action.since == 1}


def test_one_reaches_the_cap_on_rounds_by_standing_order():
    assert any(RoundsCapped(10) in outcome.events for _, outcome in replayed("ten-rounds.json.gz"))


async def test_each_is_imported_and_played_on_under_the_latest_rules(tmp_path):
    with fixed_seeds():
        async with service(tmp_path / "umpire.db") as umpire:
            for channel, name in enumerate(GAMES, 1):
                table, chance, before = Served(umpire, channel), random.Random(name), json.loads(exported(name))
                await table.import_game(exported(name))
                steps = 1 + await table.agree_to_the_import()
                while steps <= MOVES and not (game := await table.game()).ending:
                    await table.act(*next_move(game, chance))
                    steps += 1
                verdict = checked(data := await table.export())
                assert (verdict.problems, verdict.results_checked) == ([], RESULTS[name] + steps), name
                versions = [entry["rules"] for entry in json.loads(data)["journal"]]
                assert versions == ["1.1"] * len(before["journal"]) + [str(RULES)] * steps, name
