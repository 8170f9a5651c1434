"""Whatever can be played can be exported, verified and imported, in parts if need be."""

import json
from contextlib import contextmanager
from unittest import mock

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.workers import exports as jobs
from tests.support.club import Seen

TROOPS = (("Tactical", "Red", "stands 6 caf +2 wounds 3"), ("Assault", "Blue", "stands 6 caf +3 wounds 3"))


@contextmanager
def small_parts():
    with mock.patch.object(jobs, "SMALL", jobs.Size(500, 500)), mock.patch.object(jobs, "PART", jobs.Size(5000, 5000)):
        yield


def cards(seen):
    return [Seen(seen.club, each.message) for each in (seen.result.response, *seen.result.followups)]


def attached(seen, kind="game"):
    return [(name, data) for card in cards(seen) for name, data in card.files.items() if name.startswith(kind)]


def umpire_verify(folder, files, *options):
    for name, data in files:
        (folder / name).write_bytes(data)
    result = CliRunner().invoke(app, ["verify", *(str(folder / name) for name, _ in files), *options])
    return result.exit_code, result.output


async def long_game(club):
    """A fight is undone only after an onlooker's rolls have pushed the undo into another part."""
    await club.olly.slash("roll", dice="d6")
    await club.game("imperius-alternating", *TROOPS)
    await club.ann.slash("assault", attacker="Tactical", target="Assault")
    for _ in range(4):
        await club.olly.slash("roll", dice="200d1000000")
    await club.uma.slash("undo")
    await club.ann.slash("assault", attacker="Tactical", target="Assault")


async def test_a_long_game_ends_at_once_and_its_files_follow_in_parts(club, tmp_path):
    await long_game(club)
    with small_parts():
        ended = await club.uma.press(await club.uma.slash("game end"), "End game")
    report = next(card for card in cards(ended) if "Losses" in card)
    assert not report.files
    assert "The files follow" in report
    parts, dice = attached(ended), attached(ended, "dice")
    assert len(parts) > 3
    assert ["Luck" in card for card in cards(ended) if "report.md" in card.files] == [True]
    code, said = umpire_verify(tmp_path, parts, "--strict")
    assert (code, said.splitlines()[:2]) == (0, ["Rolls: 6 checked, 0 unchecked.", "Results: 13 checked, 0 unchecked."])
    assert "Rolls: 7 checked" in umpire_verify(tmp_path, dice, "--strict")[1]

    await club.uma.press(report, "Rematch")
    ((_, whole),), ((_, reveal),) = (
        attached(await club.bob.press(report, "Export")),
        attached(await club.bob.press(report, "Dice"), "dice"),
    )
    for key in ("rolls", "journal"):
        assert [row for _, data in parts for row in json.loads(data).get(key, ())] == json.loads(whole)[key]
    assert [roll for _, data in dice for roll in json.loads(data)["rolls"]] == json.loads(reveal)["rolls"]
    assert [roll["number"] for roll in json.loads(reveal)["rolls"] if roll.get("undone")] == [2]


async def test_parts_are_checked_as_one(club, tmp_path):
    await long_game(club)
    with small_parts():
        parts, others = attached(await club.ann.slash("game export")), attached(await club.ann.slash("game export"))
    place = next(place for place, (_, data) in enumerate(parts) if place and b"200d1000000" in data)
    cut = json.loads(parts[place][1])
    cut["rolls"], cut["seeds"] = cut["rolls"][1:], [cut["seeds"][0] | {"first": cut["seeds"][0]["first"] + 1}]
    for files, problem in [
        (parts[:-1], f"Part {len(parts)} is missing"),
        (parts[1:], "part 1 must come first"),
        ([parts[0], *parts[2:]], "part 2 must come first"),
        ([parts[0], *others[1:]], "not a part of the same export"),
        ([*parts[:place], ("cut.json", json.dumps(cut).encode()), *parts[place + 1 :]], "of the part before"),
    ]:
        code, said = umpire_verify(tmp_path, files)
        assert (code, problem in said) == (1, True), said


async def test_parts_are_imported_in_order_and_the_game_goes_on(club, tmp_path):
    await long_game(club)
    await club.ann.slash("dice reveal")
    before = await club.ann.export()
    with small_parts():
        first, second, *rest = attached(await club.ann.slash("game export"))
    uma, ann, bob = (
        person.at(there) for there in [club.new_channel("there")] for person in (club.uma, club.ann, club.bob)
    )
    await uma.slash("game import", file=second, refused="part 1 must come first")
    assert "Give part 2" in await uma.slash("game import", file=first)
    await uma.slash("board", refused="no game")
    await uma.slash("game import", file=rest[0], refused="part 2 must come first")
    await uma.slash("game import", file=(second[0], second[1][:-50]), refused="cut short")
    for part in (second, *rest):
        card = await uma.slash("game import", file=part)
    await bob.press(await ann.press(card, "Agree"), "Agree")
    after = await ann.export()
    assert (after["units"], after["rolls"]) == (before["units"], before["rolls"])
    assert after["journal"][:-3] == before["journal"]
    assert "Imperius" in (await ann.slash("waiting")).text + (await bob.slash("waiting")).text
    with small_parts():
        assert umpire_verify(tmp_path, attached(await ann.slash("game export")), "--strict")[0] == 0


@pytest.mark.parametrize("system", ["imperius", "legions"])
async def test_a_fight_of_all_the_stands_that_a_game_may_have_is_exported_and_imported(club, system):
    await club.uma.slash("game start", system=system)
    for side in ("Red", "Blue"):
        await club.uma.slash("unit add", name=side, side=side, stats="stands 100 caf +10 wounds 20", copies=10)
    for number in range(1, 11):
        await club.uma.slash("assault", attacker=f"Red {number}", target="Blue 1")
    for number in range(2, 11):
        await club.uma.slash("assault", attacker=f"Blue {number}", target="Red 1")
    await club.uma.slash("fight")
    (file,) = attached(await club.uma.slash("game export"))
    assert "Imported" in await club.uma.at(club.new_channel("there")).slash("game import", file=file)
