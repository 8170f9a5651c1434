import asyncio

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from tests.support.club import Club, Loaded
from tests.support.post import HOUR, begin, finish, fixed_seeds


async def play(database):
    """Real dice from every source: /roll, /quick, a fight that is undone, a deadline and standing orders."""
    async with simulated_server(Options(str(database))) as server:
        club = Club(server, Loaded(), database)
        await begin(club, deadline="1h", remind="off")
        await club.olly.slash("roll", dice="d2")
        await club.ann.slash("assault", attacker="Scouts", target="Assault", target_stands=1)
        await club.uma.slash("undo")
        await club.olly.slash("quick", system="combat-hq", attacker="Regular infantry", target="Regular infantry")
        await club.uma.slash("game settings", confirm=True)
        await club.ann.slash("auto", withdraw_below=3, when_winning="consolidate")
        await club.bob.slash("auto", withdraw_below=3, when_winning="consolidate")
        await club.ann.slash("assault", attacker="Tactical", target="Assault", attacker_stands=2, target_stands=2)
        (card,) = await club.wait(HOUR + 1)
        assert "The deadline passed" in card
        assert "had a standing order" in card
        await club.bob.slash("roll", dice="4d6kh3")
        files = {"secret": (await club.ann.slash("game export")).files["game.json"]}
        files["reveal"] = (await club.ann.slash("dice reveal")).files["dice.json"]
        for dice in ("3d6 4+", "scatter", "d66"):
            await club.bob.slash("roll", dice=dice)
        return files | {"export": (await finish(club.uma, winner="Draw")).files["game.json"]}


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """Of one game: an export whose seed is still `secret`, a `reveal`, and the final `export`."""
    with fixed_seeds():
        return asyncio.run(play(tmp_path_factory.mktemp("archive") / "umpire.db"))


@pytest.fixture
def umpire_verify(tmp_path):
    def run(data, *options):
        (path := tmp_path / "game.json").write_bytes(data)
        result = CliRunner().invoke(app, ["verify", str(path), *options])
        return result.exit_code, result.output

    return run
