"""What Discord lets anyone send is not refused for its size."""

from pathlib import Path

TEN_MIB = 10 * 2**20
ARMY = Path(__file__).parents[1] / "rosters/samples/legions.json"


async def test_an_export(club):
    await club.game("imperius", seated=False)
    export = (await club.uma.slash("game export")).files["game.json"]
    elsewhere = club.uma.at(club.new_channel("elsewhere"))
    await elsewhere.slash("game import", file=("game.json", export.ljust(TEN_MIB)))
    assert (await elsewhere.export())["journal"][0]["action"]["type"] == "start"


async def test_an_army_list(club):
    await club.game("legions")
    small = ARMY.read_bytes()
    previews = [await club.ann.slash("army import", file=("army.json", data)) for data in (small, small.ljust(TEN_MIB))]
    assert "Import" in previews[0].buttons[0]
    assert previews[0].text == previews[1].text
