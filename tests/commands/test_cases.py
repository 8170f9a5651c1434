"""The worked cases of both games, through the slash commands."""

import tomllib
from pathlib import Path

import pytest

CASES = [
    case
    for name in ("combat-hq", "imperius")
    for case in tomllib.loads((Path(__file__).parents[1] / "cases" / f"{name}.toml").read_text("utf-8"))["case"]
]
# A case gives the reason for a refusal in its own words. These are the bot's.
WORDS = {
    "AFVs may not assault heavy cover": "can't assault into heavy cover",
    "no AT dice, so no support against armour": "can't support against armour without AT dice",
    "heavy weapons do not assault": "can't assault: heavy weapons and guns do not",
    "activated, and has not advanced": "already activated this turn. Consolidate first",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
async def test_case(club, case):
    await club.game(case["system"], *case["units"], seated=False)
    for step in case["step"]:
        refused = WORDS.get(step.get("refused"), step.get("refused"))
        before = await club.uma.export() if refused else None
        card = await club.uma.slash(step["do"], faces=step.get("dice", []), refused=refused, **step.get("with", {}))
        exported = await club.uma.export()
        if refused:
            assert exported == before
            continue
        assert not card.private
        for inches in step.get("inches", []):
            assert f' {inches}"' in card
        if "dice" in step:
            assert [face for _, face in exported["rolls"][-1]["dice"]] == [f for group in step["dice"] for f in group]
        units = {unit["name"]: unit for unit in exported["units"]}
        for name, expected in step.get("after", {}).items():
            found = {key: units[name].get(key, units[name]["markers"].get(key, 0)) for key in expected}
            assert found == expected, name
