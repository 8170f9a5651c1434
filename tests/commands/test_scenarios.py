"""A server's own scenarios."""

import json

from bot import limits
from bot.scenarios.reading import read
from bot.simulated.server import Server
from tests.support.club import Club
from tests.support.post import checked
from tests.support.scenarios import FORD

FILE = ("ford.toml", FORD.encode())
UNITS = ("Mob", "Red", "stands 5 caf 0"), ("Line", "Blue", "stands 4 caf 0")


async def test_a_game_from_a_saved_scenario_needs_nothing_of_the_server(club):
    await club.uma.slash("game start", scenario="legions-no-mans-land")
    await club.uma.slash("game settings", deadline="48h")
    form = await club.uma.press(await club.uma.open("Save as a scenario"), "Save this game")
    saved = await club.uma.submit(form, name="Friday", briefing="Hold *on*.\n\n@everyone")
    assert (saved.title, "3 objectives" in saved, "Hold *on*." in saved) == ("Saved Friday", True, True)
    await club.server.restart()

    await club.ann.slash("campaign start", name="Winter")
    ann = club.ann.at(club.new_channel("second"))
    assert (await ann.suggestions("game start", "scenario"))[0] == "Friday"
    assert "Friday" not in await ann.suggestions("game start", "scenario", system="combat-hq")
    opening = await ann.slash("game start", scenario="friday", sides="Us, Them", campaign="Winter")
    assert (opening.title, "Hold *on*." in opening, "@everyone" in opening.markdown) == (
        "New game: Friday",
        True,
        False,
    )
    assert all(words in opening for words in ("Us Spearmen", "counts in Winter", "Without an answer"))
    assert "3, 7 or 11 points" in await ann.slash("board")
    assert "Hold *on*." in await ann.slash("scenario save", name="Saturday")

    await club.uma.slash("scenario delete", name="Friday")
    data = (await ann.slash("game export")).files["game.json"]
    verdict = checked(data)
    assert (verdict.problems, verdict.results_unchecked) == ([], 0)
    other = Club(Server(club.env, club.server.bot, None), club.dice, club.database)
    assert "None yet" in await other.ann.slash("scenario list")
    await other.ann.slash("game import", file=("game.json", data))
    assert "3, 7 or 11 points" in await other.ann.slash("board")


async def test_import_start_export_and_delete_by_button(club):
    assert "Raiders: 1 unit" in await club.ann.slash("scenario import", file=FILE)
    chooser = await club.bob.slash("game start", name="Table 1")
    card = await club.bob.pick(chooser, "This server's", "The Ford")
    assert (await club.bob.press(card, "Start")).title == "New game: Table 1"
    taken = await club.bob.press(card, "Start", refused="already has a game")
    await club.bob.press(taken, "Start in a thread")
    assert "Hold the ford" in club.public(*club.channel.threads)[0]
    assert (await club.bob.press(card, "Export")).files == {"the-ford.toml": FORD.encode()}
    await club.bob.press(card, "Delete", refused="Someone else saved")

    own = await club.ann.pick(await club.ann.slash("scenario list"), "This server's", "The Ford")
    deleted = await club.ann.press(await club.ann.press(own, "Delete"), "Delete it")
    assert deleted.files == {"the-ford.toml": FORD.encode()}
    await club.bob.press(card, "Start in a thread", refused="has been deleted")


async def test_who_may_replace_one_and_what_is_refused(club):
    await club.ann.slash("scenario save", name="Ford", refused="no game")
    await club.ann.slash("scenario import", file=FILE)
    await club.bob.slash("scenario import", file=FILE, refused="Give another name")
    await club.bob.slash("scenario import", file=FILE, name="Bridge")
    await club.ann.slash("scenario import", file=("f.toml", FORD.replace("wood", "wod").encode()), refused="Line 18")
    await club.ann.slash("game start", scenario="The Fort", refused="Did you mean The Ford")
    await club.ann.slash("game start", scenario="Bridge", system="legions", refused="Bridge is played with")

    await club.game("imperius-alternating", *UNITS)
    await club.ann.slash("assault", attacker="Mob", target="Line")
    await club.ann.slash("scenario save", name="imperius example", refused="another name")
    await club.ann.slash("scenario save", name="Long", briefing="x" * 1201, refused="1,200")
    replaced = await club.max.slash("scenario save", name="the ford")
    assert replaced.files == {"the-ford.toml": FORD.encode()}
    assert ("Hold the ford" in replaced, "full strength" in replaced) == (True, True)
    assert b"stands 5" in (await club.olly.slash("scenario export", name="The Ford")).files["the-ford.toml"]
    await club.bob.slash("scenario delete", name="The Ford", refused="Someone else")
    await club.ann.slash("scenario delete", name="The Ford")
    assert await club.ann.suggestions("scenario export", "name") == ["Bridge"]


async def test_many_scenarios_with_long_names(club, monkeypatch):
    monkeypatch.setattr(limits, "SCENARIOS", 26)
    await club.game("imperius", seated=False)
    for number in range(25):
        await club.ann.slash("scenario save", name=f"{number:02}{'😀' * 58}")
    await club.ann.slash("scenario save", name="Zulu", refused="A member can save 25")
    await club.bob.slash("scenario save", name="Zulu", briefing="*" * 1200)
    await club.max.slash("scenario save", name="More", refused="A server can have 26")
    page = await club.olly.pick(await club.olly.slash("scenario list"), "This server's", "More…")
    card = await club.olly.pick(page, "This server's", "Zulu")
    await club.olly.press(card, "Start in a thread")
    assert "*" * 1200 in club.public(*club.channel.threads)[0]


async def test_units_are_placed_on_the_random_terrain_that_the_game_gets(club):
    file = FORD.replace("[map]", '[map]\nlandscape = "random"')
    await club.ann.slash("scenario import", file=("ford.toml", file.encode()))
    await club.ann.slash("game start", scenario="The Ford")
    data = (await club.ann.slash("game export")).files["game.json"]
    (step,) = json.loads(data)["journal"]
    planned = read(file, step["nonce"]).game
    assert (await club.server.bot.umpire.channels.get(club.channel.id, club.server.guild.id)).game.map == planned.map
    assert checked(data).problems == []


async def test_a_scenario_outlives_its_authors_data(club):
    await club.ann.slash("scenario import", file=FILE)
    await club.ann.press(await club.ann.press(await club.ann.slash("privacy"), "Delete my data"), "Delete for good")
    await club.ann.slash("scenario delete", name="The Ford", refused="Someone else")
    await club.max.slash("scenario delete", name="The Ford")
