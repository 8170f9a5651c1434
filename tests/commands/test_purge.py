import io

from PIL import Image

from bot.simulated.server import Server
from tests.support.club import Club
from tests.support.rows import contents

STATS = "stands 20 caf +2 morale 1+"


async def fill(club, word):
    """Something in every table, with `word` in its names."""
    photo = io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "PNG")
    await club.uma.slash("campaign start", name=word)
    await club.game("imperius", (word, "Red", STATS), ("Orks", "Blue", STATS), campaign=word)
    await club.ann.slash("army save", name=word)
    await club.ann.slash("scenario save", name=word)
    await club.ann.slash("campaign join")
    await club.ann.slash("campaign roster", add=word)
    await club.ann.slash("auto", when_beaten="stay")
    await club.ann.slash("done", photo=("table.png", photo.getvalue()))
    await club.uma.slash("map new", terrain="none")
    await club.ann.slash("map background", photo=("table.png", photo.getvalue()))
    await club.ann.slash("roll", dice="2d6", label=word)
    await club.ann.slash("dice reveal")
    file = ("game.json", (await club.ann.slash("game export")).files["game.json"])
    await club.ann.at(club.new_channel("copy")).slash("game import", file=file)
    await club.olly.at(club.new_channel("other")).slash("game start", name=word)


async def test_a_purge_leaves_nothing_of_the_server_and_all_of_another(club):
    other = Club(Server(club.env, club.server.bot, None), club.dice, club.database)
    await fill(other, "Kept")
    before = await contents(club.database)
    assert [name for name, rows in before.items() if not rows] == []
    await fill(club, "Zanzibar")

    assert "deleted" in await club.max.press(await club.max.slash("game purge"), "Delete everything")
    assert await contents(club.database) == before
    on_disk = b"".join(path.read_bytes() for path in club.database.parent.glob("umpire.db*"))
    assert (b"Kept" in on_disk, b"Zanzibar" in on_disk) == (True, False)
    await club.ann.slash("board", refused="no game")
    assert (await club.ann.slash("roll", dice="d6")).footer.startswith("roll 1 ")
    assert "Kept" in await other.ann.slash("board")


async def test_only_a_manager_purges_and_only_soon_after_asking(club):
    await club.game("imperius")
    await club.uma.slash("game purge", refused="Manage Server")
    question = await club.max.slash("game purge")
    await club.wait(901)
    await club.max.press(question, "Delete everything", refused="too old")
    assert (await contents(club.database))["game"]
