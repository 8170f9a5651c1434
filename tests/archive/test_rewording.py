"""Rewording any card, prompt, note or refusal changes no verdict of `umpire verify`, and lapses no request."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cards.wording.accounts import request
from bot.game import actions as a
from bot.game.handlers import requests
from bot.game.handlers.absences import Away
from bot.game.handlers.computers import SeatComputer
from bot.game.handlers.deployment import Deploy, PlaceUnit, Ready
from bot.game.handlers.maps import AddTerrain, NewMap, RemoveTerrain
from bot.game.handlers.named_modifiers import SetModifier
from bot.game.handlers.objectives import AddObjective, RemoveObjective, SetLadder
from bot.game.handlers.scores import Award, Claim
from bot.game.handlers.second_rulings import Correct
from bot.game.people import Actor
from bot.rules import SYSTEMS
from bot.rules.combat_hq.actions import Fire, SetUp
from bot.rules.detachments.volleys.actions import Shoot
from tests.archive import reworded
from tests.support.match import ANN, BOB, UMPIRE
from tests.support.post import fixed_seeds
from tests.support.served import Served, service

TESTS = Path(__file__).parents[1]
DAN = Actor(5, "Dan")
HQ, TOUGH = "kind infantry fp 6 cohesion 20", "stands 3 caf +2 wounds 9 morale 1+"
PROFILE = SYSTEMS["combat-hq"].catalogue.profiles[0]
FOUGHT = [(UMPIRE, a.Assault("Ours", "Theirs"))]
COMMAND_DICE = [(UMPIRE, a.Configure(house={"command_dice": "on"}))]
CHARGES = [(UMPIRE, a.Assault("Ours", "Theirs")), (UMPIRE, a.Assault("Ours too", "Theirs too"))]
ON_A_MAP = [(UMPIRE, action) for action in (NewMap(terrain="none"), AddTerrain("hill", "A8"), Ready(0), Ready(1))]
ARM = a.Edit("Ours", stats="weapon Gun: range 12 dice 1 hit 4+")
ASKING = [
    ("combat-hq", [], ANN, a.AddUnit("Reserve", 1, PROFILE)),
    ("combat-hq", [], ANN, a.Muster((PROFILE, PROFILE), 1)),
    ("combat-hq", [], ANN, a.Edit("Theirs", stats="fp 2")),
    ("combat-hq", [], ANN, a.Remove("Theirs")),
    ("combat-hq", [], ANN, a.Damage("Theirs", 1)),
    ("combat-hq", [], ANN, a.AddMarker("Theirs", "Suppressed")),
    ("combat-hq", [], DAN, a.Join(1)),
    ("combat-hq", [], ANN, a.HandOver(BOB.player, DAN.player)),
    ("combat-hq", [], ANN, SeatComputer(1)),
    ("combat-hq", [*FOUGHT, (UMPIRE, SeatComputer(2))], ANN, SeatComputer(2, "off")),
    ("combat-hq", [], ANN, a.End("Draw")),
    ("combat-hq", [], ANN, a.NextTurn()),
    ("combat-hq", [], ANN, Away(2**32)),
    ("combat-hq", FOUGHT, ANN, a.Configure(confirm=True)),
    ("combat-hq", FOUGHT, ANN, a.Undo()),
    ("combat-hq", FOUGHT, ANN, Correct({"target_mod": "+2D"})),
    ("combat-hq", FOUGHT, ANN, SetModifier("in a wood", "+1 TN")),
    ("combat-hq", COMMAND_DICE, ANN, SetUp(6, 1)),
    ("combat-hq", [(UMPIRE, a.Configure(confirm=True))], ANN, Fire("Ours", "Theirs")),
    ("legions", [(UMPIRE, ARM), (UMPIRE, a.Configure(confirm=True))], ANN, Shoot("Ours", "Theirs")),
    ("legions", [], ANN, a.Arm("Theirs", "Gun", "range 6-12 dice 1 hit 4+ light at")),
    ("imperius", CHARGES, ANN, a.Fight("Ours")),
    ("legions", [*CHARGES, (UMPIRE, a.Fight("Ours too"))], ANN, a.Withdraw("Ours")),
    ("combat-hq", FOUGHT, ANN, AddObjective("Bridge")),
    ("combat-hq", FOUGHT, ANN, SetLadder((3, 7))),
    ("combat-hq", [(UMPIRE, AddObjective("Bridge")), *FOUGHT], ANN, RemoveObjective("Bridge")),
    ("combat-hq", [(UMPIRE, AddObjective("Bridge"))], ANN, Claim({"Bridge": None})),
    ("combat-hq", [], ANN, Award(0, 2, "Valour")),
    ("imperius-example", [], ANN, a.Restage()),
    ("combat-hq", ON_A_MAP, ANN, NewMap()),
    ("combat-hq", [*ON_A_MAP, (UMPIRE, a.Damage("Ours", 1))], ANN, a.Rally("Ours", 1)),
    ("combat-hq", ON_A_MAP, ANN, AddTerrain("wood", "F7")),
    ("combat-hq", ON_A_MAP, ANN, RemoveTerrain("Hill")),
    ("combat-hq", ON_A_MAP, ANN, PlaceUnit("Ours", "F7")),
    ("combat-hq", [*ON_A_MAP, (UMPIRE, a.AddUnit("Reserve", 0, PROFILE))], ANN, Deploy()),
    (
        "combat-hq",
        [*ON_A_MAP, (UMPIRE, a.Edit("Ours", stats="range 20/40/90"))],
        ANN,
        Fire("Ours", "Theirs", cover="heavy"),
    ),
]
"""A system or a scenario, the steps that lead up to a request, who makes it, and for what."""


async def ask_for_everything(folder):
    """A channel for each request. Returns what they ask for."""
    asked = []
    async with service(folder / "umpire.db") as umpire:
        for channel, (key, steps, asker, action) in enumerate(ASKING, 1):
            table = Served(umpire, channel)
            sides = "Red, Blue, Green" if action == SeatComputer(2, "off") else None
            await (table.start(key, sides=sides) if key in SYSTEMS else table.start(scenario=key))
            for place, name in enumerate(("Ours", "Theirs", "Ours too", "Theirs too") if key in SYSTEMS else ()):
                await table.act(UMPIRE, a.AddUnit(name, place % 2, stats=HQ if key == "combat-hq" else TOUGH))
            for step in [(ANN, a.Join(0)), (BOB, a.Join(1)), *steps, (asker, action)]:
                await table.act(*step)
            asked += [proposal.terms for proposal in requests.proposals(await table.game())]
            (folder / f"before-{channel}.game").write_bytes(await table.export())
    (folder / "channels.json").write_text(json.dumps(list(range(1, len(ASKING) + 1))))
    return asked


@pytest.fixture(scope="module")
def asked_and_folders(tmp_path_factory):
    usual, other = tmp_path_factory.mktemp("usual"), tmp_path_factory.mktemp("reworded")
    with fixed_seeds():
        asked = asyncio.run(ask_for_everything(usual))
    shutil.copytree(usual, other, dirs_exist_ok=True)
    for file in (*TESTS.glob("released/rules-1/*.gz"), *TESTS.glob("battles/*.json")):
        shutil.copy(file, other / f"{file.name}.game")
    return asked, usual, other


def test_the_requests_are_of_every_kind(asked_and_folders):
    assert {type(terms) for terms in asked_and_folders[0]} == request.registry.keys() - {object}


def test_another_wording_gives_the_same_verdicts_and_agrees_the_same_requests(asked_and_folders):
    _, usual, other = asked_and_folders
    reworded.write_copy(other)
    command = [sys.executable, "-m", "tests.archive.reworded", other]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (other, TESTS.parent)))}
    ran = subprocess.run(command, cwd=other, env=env, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr

    verdicts = json.loads(ran.stdout)
    assert reworded.verdicts(other) == verdicts
    assert reworded.run(usual).items() <= verdicts.items()
    assert all(not verdict["problems"] and verdict["results_checked"] for verdict in verdicts.values())
    start = json.loads((other / "imperius-example.game").read_bytes())["journal"][0]["action"]
    assert reworded.MARK in start["intro"]
    assert reworded.MARK in start["recruits"][0]["note"]
    for channel in range(1, len(ASKING) + 1):
        files = (folder / f"after-{channel}.game" for folder in (usual, other))
        ours, theirs = (json.loads(file.read_bytes())["journal"][-1] for file in files)
        assert theirs["events"] == ours["events"]
        assert "agreed" in [event["type"] for event in theirs["events"]]
        assert reworded.MARK in theirs["summary"]
        assert reworded.MARK not in ours["summary"]
