"""Recorded battles replay to the same rulings. After a deliberate change of rules, run record.py again."""

import json
from pathlib import Path

import pytest

from bot.rules import SYSTEMS
from tests.support.post import checked


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_whole_battle_verifies_strictly(system):
    data = Path(__file__).with_name(f"{system}.json").read_bytes()
    file, verdict = json.loads(data), checked(data)
    assert (verdict.problems, verdict.complete) == ([], True)
    assert (verdict.rolls_checked, verdict.results_checked) == (len(file["rolls"]), len(file["journal"]))
    assert file["system"] == system
    assert any(unit["destroyed"] for unit in file["units"])
    assert any(event.get("title", "").startswith("Game over: a win for") for event in file["journal"][-1]["events"])
