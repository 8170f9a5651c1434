"""/game import."""

import gzip
import json
from pathlib import Path

from bot.game.actions import HandOver
from bot.game.people import Player
from tests.support.post import begin, charge, checked, finish, pinged
from tests.support.roles import MAX
from tests.support.served import Served


async def exported(player):
    return (await player.slash("game export")).files["game.json"]


async def agreed(club, card, channel):
    await club.ann.at(channel).press(card, "Agree")
    return await club.bob.at(channel).press(card, "Agree")


async def mid_combat(club):
    await begin(club)
    await club.olly.slash("roll", dice="3d6")
    await charge(club.ann)
    return await exported(club.ann)


async def test_a_game_goes_on_mid_combat_under_a_new_seed(club):
    data, there = await mid_combat(club), club.new_channel("there")
    await club.uma.slash("game import", file=("game.json", data), refused="already has a game")
    card = await club.uma.at(there).slash("game import", file=("game.json", data))
    assert pinged(card) == ["Ann", "Bob"]
    assert json.loads(data)["seeds"][0]["commitment"] not in card
    await club.server.restart()
    card = await agreed(club, card, there)
    assert pinged(card) == ["Ann"]
    await club.uma.at(there).slash("undo", refused="nothing to undo")
    card = await club.bob.at(there).press(await club.ann.at(there).press(card, "Stay"), "Consolidate")
    assert "roll 1 " in card.footer
    assert "imported" in (await club.olly.at(there).slash("board")).footer
    assert "Assault held off Tactical" in await club.olly.at(there).slash("log")
    assert await exported(club.ann) == data
    report = await finish(club.uma.at(there))
    verdict = checked(report.files["game.json"])
    assert (verdict.problems, verdict.rolls_checked, verdict.rolls_unchecked) == ([], 1, 2)
    assert "The game was imported." in report.files["report.md"].decode()


async def test_an_ended_game_is_imported_again_and_again(club):
    await begin(club)
    await club.ann.slash("assault", attacker="Tactical", target="Assault")
    for channel in (club.channel, club.new_channel("there"), club.channel):
        data = (await finish(club.uma, winner="Red")).files["game.json"]
        club.uma = club.uma.at(channel)
        card = await club.uma.slash("game import", file=("game.json", data))
        assert "The game had ended" in card
        await agreed(club, card, channel)
        await club.uma.slash("roll", dice="d6")
    verdict = checked((await finish(club.uma)).files["game.json"])
    assert (verdict.problems, verdict.complete, verdict.rolls_checked) == ([], True, 4)


async def test_the_channels_earlier_rolls_are_revealed_with_their_seed(club):
    data, uma = await mid_combat(club), club.uma.at(club.new_channel("there"))
    await uma.slash("roll", dice="2d6")
    card = await uma.slash("game import", file=("game.json", data))
    verdict = checked(card.files["dice.json"])
    assert (verdict.problems, verdict.rolls_checked) == ([], 1)
    assert card.json("dice")["seeds"][0]["seed"] in card


async def test_a_file_that_was_packed_or_saved_again_gives_the_same_game(club):
    data = await mid_combat(club)
    text = data.decode()
    as_doubles = json.loads(text, parse_int=lambda digits: int(float(digits)))
    copies = [
        gzip.compress(data),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        json.dumps(as_doubles, indent=4, sort_keys=True).encode(),
    ]
    for number, copy in enumerate(copies):
        uma = club.uma.at(club.new_channel(f"copy-{number}"))
        assert pinged(await uma.slash("game import", file=("game (1).txt", copy))) == ["Ann", "Bob"]
        assert (await uma.export())["units"] == json.loads(data)["units"]


async def test_a_bad_file_is_refused_by_name_and_nothing_comes_in(club):
    data, uma = await mid_combat(club), club.uma.at(club.new_channel("there"))
    game = json.loads(data)

    def but(**changes):
        return json.dumps(game | changes).encode()

    for copy, cause in [
        (b"", "not a file from Umpire"),
        (b"\x89PNG\r\n\x1a\n\x81", "not a file from Umpire"),
        (b'{"roster": {}}', "not a file from Umpire"),
        (data[:-200], "cut short"),
        (data.decode().encode("cp1252"), "not Unicode text"),
        (data.replace(b'"Olly"', rb'"\ud800"'), "damaged"),
        (gzip.compress(data)[:-20], "can't be unpacked"),
        (but(format=2), "newer Umpire"),
        (but(system="chess"), "does not know"),
        (data.replace(b'"rules": "2"', b'"rules": "99"'), "rules that this Umpire does not have"),
        (but(rolls=game["rolls"][1:]), "Roll 1 is missing"),
        (but(state=game["state"] | {"turn": 9}), "edited"),
        (but(journal=game["journal"][:-1]), "edited"),
        ((await club.ann.slash("dice reveal")).files["dice.json"], "no whole game"),
        (b" " * (10 * 2**20 + 1), "10 MiB"),
    ]:
        assert "mine.json" in await uma.slash("game import", file=("mine.json", copy), refused=cause)
    await uma.slash("board", refused="no game")
    assert club.public(uma.channel) == []


async def test_a_game_of_older_rules_goes_on_and_all_its_steps_are_checked(club):
    data = (Path(__file__).parents[1] / "released" / "format-1" / "imperius-example.json").read_bytes()
    older = len(json.loads(data)["journal"])
    await club.uma.slash("game import", file=("game.json", data))
    await club.uma.slash("marker add", unit="Scouts", marker="smoke", refused="waits for")
    for seat, new in zip(json.loads(data)["state"]["seats"]["sides"], (club.ann, club.bob), strict=True):
        (old,) = seat["players"]
        handing = HandOver(Player(int(old["id"]), old["name"]), Player(new.id, new.member.name))
        now = club.env.now().timestamp()
        await Served(club.server.bot.umpire, club.channel.id, first=new.id % 1000, since=now).act(MAX, handing)
    await agreed(club, await club.uma.slash("board"), club.channel)
    await club.uma.slash("marker add", unit="Scouts", marker="smoke")
    report = await finish(club.uma)
    verdict = checked(report.files["game.json"])
    assert (verdict.problems, verdict.results_unchecked) == ([], 0)
    assert verdict.results_checked == checked(data).results_checked + 7
    assert [entry["rules"] for entry in report.json()["journal"]] == ["1.1"] * older + ["2"] * 7
