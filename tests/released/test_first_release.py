"""What format-1 stored, and the buttons that it posted, still work in the real process. Never edit those files."""

import json
import shutil

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from tests.released.stored import FORMATS, HERE, exports_of
from tests.standin.table import Table
from tests.standin.world import Message, User

FOLDER = HERE / "format-1"
RESULTS = {
    "combat-hq-battle": 12,
    "combat-hq-example": 8,
    "dice": 2,
    "imperius-alternating-battle": 8,
    "imperius-battle": 9,
    "imperius-example": 9,
    "legions-example": 9,
}
"""How many results each file holds."""
LASTING = ("system", "name", "turn", "units", "seeds", "rolls")


async def attached(table, interaction, name):
    message = await accepted(interaction)
    return await table.until(lambda: message.files.get(name))


async def accepted(interaction):
    message = (await interaction).message
    assert not message.text.startswith(("Not done", "Something went wrong")), message.text
    return message


def test_it_is_the_first_of_the_releases():
    assert [folder.name for folder in FORMATS[:2]] == ["format-1", "format-2"]
    assert len(exports_of(FOLDER)) == 6


def test_its_files_verify_with_every_result_checked():
    assert verify(read_archive("dice.json", (FOLDER / "dice.json").read_bytes())).rolls_checked == 2
    files = exports_of(FOLDER) | {"dice": (FOLDER / "dice.json").read_bytes()}
    verdicts = {name: verify(read_archive(name, data)) for name, data in files.items()}
    found = {name: (each.problems, each.results_checked, each.results_unchecked) for name, each in verdicts.items()}
    assert found == {name: ([], results, 0) for name, results in RESULTS.items()}


async def test_its_games_armies_and_buttons_go_on(tmp_path):
    posted, database = json.loads((FOLDER / "posted.json").read_bytes()), shutil.copy(FOLDER / "umpire.db", tmp_path)
    async with Table(env={"UMPIRE_DATABASE": database, "UMPIRE_RATE_LIMIT": "0"}, start=False) as table:
        table.server("club").id = posted["server"]
        table.world.users |= {name: User(name, id=user) for name, user in posted["users"].items()}
        for name, channel in posted["channels"].items():
            table.channel(name).id = channel
            table.world.channels[channel] = table.channel(name)
        await table.restart()
        table.quiet = 0
        bob, ask = table.user("bob"), table.slash

        for name, data in exports_of(FOLDER).items():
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

        for name in exports_of(FOLDER):
            data = await attached(table, ask(bob, table.channel(name), "game export"), "game.json")
            verdict, last = verify(read_archive(name, data)), json.loads(data)["journal"][-1]
            assert (verdict.problems, verdict.results_checked) == ([], RESULTS[name] + 1)
            assert {"agreed", "damaged"} <= {event["type"] for event in last["events"]}

        example = table.channel("imperius-example")
        assert "withdraw below 3" in (await accepted(ask(bob, example, "auto"))).text
        assert await attached(table, ask(bob, example, "board"), "table.jpg")
        assert "Holding" in (await accepted(ask(bob, example, "log"))).text
        assert "The Bissler" in (await accepted(ask(bob, example, "campaign standings"))).text
        revealed = await attached(table, ask(bob, example, "dice reveal"), "dice.json")
        verdict = verify(read_archive("dice.json", revealed))
        assert (verdict.problems, verdict.rolls_checked) == ([], 1)
