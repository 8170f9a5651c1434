"""The message counts of docs/playing-by-post.md."""

import re
import tomllib
from pathlib import Path

TESTS = Path(__file__).parents[1]
EXAMPLE = tomllib.loads((TESTS / "cases" / "imperius.toml").read_text("utf-8"))["case"][0]
STEPS = [step for step in EXAMPLE["step"] if "refused" not in step and step["do"] != "turn next"]


async def play(club, steps):
    """The bot's messages, how many of them Blue asked for, and the units at the end."""
    before, blues = len(club.public()), 0
    for step in steps:
        red = step["do"] == "assault" or "Next\nRed" in club.public()[-1]
        blues += not red
        await (club.ann if red else club.bob).slash(step["do"], faces=step.get("dice", []), **step.get("with", {}))
    return [str(len(club.public()) - before), str(blues)], (await club.ann.export())["units"]


async def test_standing_orders_save_as_many_messages_as_the_guide_says(club):
    await club.game(EXAMPLE["system"], *EXAMPLE["units"])
    asked, units = await play(club, STEPS)

    await club.uma.press(await club.uma.slash("game end"), "End game")
    await club.game(EXAMPLE["system"], *EXAMPLE["units"])
    for player in (club.ann, club.bob):
        await player.slash("auto", withdraw_below=3, when_winning="consolidate")
    assaults = []
    for step in STEPS:
        if step["do"] == "assault":
            assaults.append(step | {"dice": []})
        assaults[-1]["dice"] += step.get("dice", [])
    ordered, same_units = await play(club, assaults)

    assert same_units == units
    guide = (TESTS.parent / "docs" / "playing-by-post.md").read_text("utf-8")
    assert re.findall(r"\| (\d+) \| (\d+) \|", guide) == [tuple(asked), tuple(ordered)]
