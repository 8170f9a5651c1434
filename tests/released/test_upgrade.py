"""A game that was stored under rules 1 goes on under the latest, and its export then holds from end to end."""

import json
import random
import shutil
from pathlib import Path

import pytest

from bot.game import actions as a
from bot.game.decisions import REQUEST
from bot.game.people import Actor
from bot.rules import SCENARIOS
from tests.battles.tactics import next_move
from tests.support.post import checked
from tests.support.served import Served, service

FOLDER = Path(__file__).with_name("format-1")
POSTED = json.loads((FOLDER / "posted.json").read_bytes())
ANN, BOB = (Actor(int(POSTED["users"][name]), name) for name in ("ann", "bob"))


async def agree(table, kind):
    requests = (d for d in (await table.game()).decisions if d.kind == REQUEST and isinstance(d.proposal.action, kind))
    if request := next(requests, None):
        await table.act((ANN, BOB)[request.side], a.Press(request.id, "agree"))


@pytest.mark.parametrize("scenario", [each.key for each in SCENARIOS if each.key in POSTED["channels"]])
async def test_a_request_and_an_undo_reach_back_across_the_upgrade(scenario, tmp_path):
    async with service(shutil.copy(FOLDER / "umpire.db", tmp_path)) as umpire:
        table = Served(umpire, int(POSTED["channels"][scenario]), int(POSTED["server"]))
        stored = await table.game()
        await agree(table, a.Damage)
        assert (await table.game()).unit("Réserve") != stored.unit("Réserve")
        for _ in range(2):
            await table.act(BOB, a.Undo())
            await agree(table, a.Undo)
        chance = random.Random(scenario)
        while (game := await table.game()).seq < stored.seq + 12 and not game.ending:
            await table.act(*next_move(game, chance))
        verdict = checked(data := await table.export())
    journal = json.loads(data)["journal"]
    assert (verdict.problems, verdict.results_checked) == ([], len(journal))
    undone = [event["seq"] for entry in journal[stored.seq :] for event in entry["events"] if event["type"] == "undone"]
    assert undone == [stored.seq + 1, stored.last.seq]
