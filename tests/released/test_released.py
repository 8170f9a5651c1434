"""What each released format stored, and the buttons that it posted, still work. Never edit those files."""

import json
import shutil
from pathlib import Path

import pytest

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from tests.standin.table import Table
from tests.standin.world import Message, User

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
RESULTS = {
    "format-1": {
        "combat-hq-battle": 12,
        "combat-hq-example": 8,
        "dice": 2,
        "imperius-alternating-battle": 8,
        "imperius-battle": 9,
        "imperius-example": 9,
        "legions-example": 9,
    }
}
"""How many results each file holds."""
LASTING = ("system", "name", "turn", "units", "seeds", "rolls")


def exports_of(folder):
    return {file.stem: file.read_bytes() for file in folder.glob("*.json") if file.stem not in ("posted", "dice")}


async def attached(table, interaction, name):
    message = await accepted(interaction)
    return await table.until(lambda: message.files.get(name))


async def accepted(interaction):
    message = (await interaction).message
    assert not message.text.startswith(("Not done", "Something went wrong")), message.text
    return message


def test_there_is_a_first_format():
    assert FORMATS[0].name == "format-1"
    assert len(exports_of(FORMATS[0])) == 6


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_its_files_verify_with_every_result_checked(folder):
    assert verify(read_archive("dice.json", (folder / "dice.json").read_bytes())).rolls_checked == 2
    files = exports_of(folder) | {"dice": (folder / "dice.json").read_bytes()}
    verdicts = {name: verify(read_archive(name, data)) for name, data in files.items()}
    found = {name: (each.problems, each.results_checked, each.results_unchecked) for name, each in verdicts.items()}
    assert found == {name: ([], results, 0) for name, results in RESULTS[folder.name].items()}


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
async def test_its_games_armies_and_buttons_go_on(folder, tmp_path):
    posted, database = json.loads((folder / "posted.json").read_bytes()), shutil.copy(folder / "umpire.db", tmp_path)
    async with Table(env={"UMPIRE_DATABASE": database, "UMPIRE_RATE_LIMIT": "0"}, start=False) as table:
        table.server("club").id = posted["server"]
        table.world.users |= {name: User(name, id=user) for name, user in posted["users"].items()}
        for name, channel in posted["channels"].items():
            table.channel(name).id = channel
            table.world.channels[channel] = table.channel(name)
        await table.restart()
        table.quiet = 0
        bob, ask = table.user("bob"), table.slash

        for name, data in exports_of(folder).items():
            then = json.loads(data)
            now = json.loads(await attached(table, ask(bob, table.channel(name), "game export"), "game.json"))
            assert [now[key] for key in LASTING] == [then[key] for key in LASTING]
            assert [step["events"] for step in now["journal"]] == [step["events"] for step in then["journal"]]
            copy = table.channel(f"copy of {name}")
            imported = await accepted(ask(bob, copy, "game import", file=("game.json", data)))
            await accepted(table.quick.click(table.user("ann"), imported, "Agree"))
            assert "added" in (await accepted(ask(bob, copy, "army load", name=name))).text

        for button in posted["buttons"]:
            channel = table.channel(button["channel"])
            card = channel.by_id["1"] = Message(channel, id="1", components=button["components"])
            await accepted(table.quick.click(table.user(button["user"]), card, button["label"]))

        for name in exports_of(folder):
            data = await attached(table, ask(bob, table.channel(name), "game export"), "game.json")
            verdict, last = verify(read_archive(name, data)), json.loads(data)["journal"][-1]
            assert (verdict.problems, verdict.results_checked) == ([], RESULTS[folder.name][name] + 1)
            assert {"agreed", "damaged"} <= {event["type"] for event in last["events"]}

        example = table.channel("imperius-example")
        assert "withdraw below 3" in (await accepted(ask(bob, example, "auto"))).text
        assert await attached(table, ask(bob, example, "board"), "table.jpg")
        assert "Holding" in (await accepted(ask(bob, example, "log"))).text
        assert "The Bissler" in (await accepted(ask(bob, example, "campaign standings"))).text
        revealed = await attached(table, ask(bob, example, "dice reveal"), "dice.json")
        verdict = verify(read_archive("dice.json", revealed))
        assert (verdict.problems, verdict.rolls_checked) == ([], 1)
