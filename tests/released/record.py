"""Store what this version writes, for every later one to open: `python -m tests.released.record format-N`.

Run it once for each new format version. A folder that exists is never written again.
"""

import asyncio
import io
import json
import sys
import tempfile
from pathlib import Path

from PIL import Image

from bot.rules import SCENARIOS, SYSTEMS
from storage.copies import back_up
from tests.standin.table import Table


async def record(folder, database):
    async with Table(env={"UMPIRE_DATABASE": database, "UMPIRE_RATE_LIMIT": "0"}) as table:
        ann, bob, dice = table.user("ann"), table.user("bob"), table.channel("dice")
        await table.slash(ann, dice, "campaign start", name="Winter")
        roll = await table.slash(ann, dice, "roll", dice="2d10+3", label="Charge")
        quick = await table.slash(bob, dice, "quick", system="imperius", attacker="Walker", target="Scouts")
        reveal = await table.slash(ann, dice, "dice reveal")
        (folder / "dice.json").write_bytes(reveal.message.files["dice.json"])
        posted = [("dice", "bob", roll.message, "Roll again"), ("dice", "ann", quick.message, "Again")]
        for scenario in SCENARIOS:
            posted += await play(table, folder, scenario)
        await table.kill9()
    back_up(database, folder / "umpire.db")
    world = {
        "server": dice.server.id,
        "users": {user.name: user.id for user in (ann, bob)},
        "channels": {channel.name: channel.id for channel in table.world.channels.values()},
        "buttons": [
            {"channel": channel, "user": user, "label": label, "components": message.components}
            for channel, user, message, label in posted
        ],
    }
    (folder / "posted.json").write_text(json.dumps(world, ensure_ascii=False) + "\n", "utf-8")


async def play(table, folder, scenario):
    """A fight, corrections, an undo and an open request. Returns a button that is still to be pressed."""
    ann, bob, channel = table.user("ann"), table.user("bob"), table.channel(scenario.key)
    card = (await table.slash(ann, channel, "game start", scenario=scenario.key, campaign="Winter")).message
    await table.slash(ann, channel, "board")
    card = (await table.click(ann, card, "First fight")).message
    if "Fight" in card.buttons:
        await table.click(ann, card, "Fight")
    if scenario.key == "combat-hq-battle":
        await table.slash(ann, channel, "fire", attacker="Sherman", target="StuG")
        await table.slash(ann, channel, "game settings", command_dice=True)
        for side in scenario.sides.split(", "):
            await table.slash(ann, channel, "hq setup", side=side, dice=6)
    first, second = scenario.sides.split(", ")
    await table.slash(ann, channel, "game join", side=first)
    await table.slash(bob, channel, "game join", side=second)
    await table.slash(bob, channel, "unit add", name="Réserve", profile=profile_of(scenario))
    await table.slash(bob, channel, "marker add", unit="Réserve", marker="In a wood")
    await table.slash(bob, channel, "undo")
    await table.slash(bob, channel, "army save", name=scenario.key, losses=True)
    if scenario.key == "imperius-example":
        await table.slash(bob, channel, "auto", withdraw_below=3, when_winning="consolidate")
        Image.new("RGB", (8, 8), "green").save(photo := io.BytesIO(), "PNG")
        await table.slash(bob, channel, "done", note="Holding", photo=("table.png", photo.getvalue()))
    asked = await table.slash(ann, channel, "unit damage", unit="Réserve", amount=1)
    exported = await table.slash(ann, channel, "game export")
    (folder / f"{scenario.key}.json").write_bytes(exported.message.files["game.json"])
    assert not any(message.text.startswith("Not done") for message in channel.messages), scenario.key
    return [(scenario.key, "bob", asked.message, "Agree")]


def profile_of(scenario):
    return SYSTEMS[scenario.system].catalogue.profiles[0].name


if __name__ == "__main__":
    target = Path(__file__).with_name(sys.argv[1])
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(target, str(Path(scratch, "umpire.db"))))
