"""Recorded battles replay to the same rulings. They guard the common orders of a battle, and no other action.

A failure means that the rules have changed: put the change behind a new rules version, so that these files still hold.
"""

import json
from pathlib import Path

import pytest

from bot.rules import SYSTEMS
from tests.support.post import checked


def recorded(system):
    return Path(__file__).with_name(f"{system}.json").read_bytes()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_whole_battle_verifies_strictly(system):
    file, verdict = json.loads(recorded(system)), checked(recorded(system))
    assert (verdict.problems, verdict.complete) == ([], True)
    assert (verdict.rolls_checked, verdict.results_checked) == (len(file["rolls"]), len(file["journal"]))
    assert file["system"] == system
    assert any(unit["destroyed"] for unit in file["units"])
    (over,) = [event for event in file["journal"][-1]["events"] if event["type"] == "game-over"]
    assert over["ending"]["winner"] in (0, 1)


def test_the_combat_hq_battle_has_command_groups_that_fire():
    actions = [entry["action"] for entry in json.loads(recorded("combat-hq"))["journal"]]
    groups = [action["members"] for action in actions if action["type"] == "hq-group"]
    assert any(sum("shot" in member for member in members) > 1 for members in groups)


@pytest.mark.parametrize(
    ("scenario", "own"),
    [
        ("imperius-outpost", {"imperius-round"}),
        ("legions-no-mans-land", {"legions-round", "orders-revealed", "initiative-rolled", "stage-began"}),
    ],
)
def test_a_battle_with_shooting_and_objectives_replays_to_its_score(scenario, own):
    file, verdict = json.loads(recorded(scenario)), checked(recorded(scenario))
    assert (verdict.problems, verdict.complete, verdict.results_checked) == ([], True, len(file["journal"]))
    events = [event for entry in file["journal"] for event in entry["events"]]
    assert {"shifted", "volley-fired", "disembarked", "scored", *own} <= {event["type"] for event in events}
    assert events[-1]["ending"]["on_points"]
