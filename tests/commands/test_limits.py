"""The command tree and the largest cards, inside Discord's limits. simcord itself refuses an oversized message."""

import re

import pytest

from bot import limits
from bot.cards.guides import HELP

WORST = "*_~|`😀" * 10
"""Sixty characters, each of which takes two on a card."""


def characters(node):
    assert re.fullmatch(r"[a-z_-]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100
    assert node["description"] != "…", f"{node['name']} has no description"
    choices, options = node.get("choices", []), node.get("options", [])
    assert len(choices) <= 25
    assert len(options) <= 25
    own = len(node["name"]) + len(node["description"]) + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
    return own + sum(map(characters, options))


async def test_the_command_tree(club):
    tree = club.server.bot.tree
    commands = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    assert len(commands) <= 100
    assert max(map(characters, commands.values())) <= 8000
    assert commands["roll"]["integration_types"] == [0, 1]
    assert commands["roll"]["contexts"] == [0, 1, 2]
    assert commands["assault"]["contexts"] == [0]
    assert (
        not club.server.bot.intents.members
        | club.server.bot.intents.message_content
        | club.server.bot.intents.presences
    )


async def test_help_names_only_commands_that_exist(club):
    known = {command.qualified_name for command in club.server.bot.tree.walk_commands()}
    named = {name for page in HELP.values() for name in re.findall(r"`/([a-z ]+?)(?:`| \w+:)", page)}
    assert named <= known


@pytest.mark.parametrize("system", ["imperius-alternating", "legions"])
async def test_a_hundred_stands_against_a_hundred(club, system):
    names = [WORST[:-1] + letter for letter in "abc"]
    stats = "stands 100 caf +50 wounds 20 save 6+ morale 2+"
    await club.game(system, *zip(names, ("Red", "Red", "Blue"), [stats] * 3, strict=True), seated=False, name=WORST)
    assert "%" in (await club.uma.slash("odds assault", attacker=names[0], target=names[2])).title
    card = await club.uma.slash("assault", attacker=names[0], support=names[1], target=names[2], attacker_mod="-50")
    if system == "legions":
        card = await club.uma.slash("fight")
    assert "attached" in card
    blows = re.findall(r"(?:^|v )\d+ \(([\d+]+)", card.files["roll-1.txt"].decode(), re.MULTILINE)
    assert len(blows) == 400
    drawn = [face for _, face in (await club.uma.export())["rolls"][0]["dice"]]
    remaining = iter(drawn)
    assert all(int(face) in remaining for blow in blows for face in blow.split("+"))


async def test_ten_rounds_by_standing_orders(club):
    names = [WORST[:-1] + letter for letter in "ab"]
    await club.game(
        "imperius-alternating", *zip(names, ("Red", "Blue"), ["stands 100 caf 0 wounds 20"] * 2, strict=True)
    )
    for person in (club.ann, club.bob):
        await person.slash("auto", when_beaten="stay", when_winning="consolidate")
    card = await club.ann.slash("assault", attacker=names[0], target=names[1])
    assert "Round 10" in card
    assert "Stay" in card.buttons
    assert len(re.findall(r"\) v \d+ \(", card.files["roll-1.txt"].decode())) == 1000


async def test_the_fullest_game(club):
    sides = [WORST[:-1] + letter for letter in "abcdefgh"]
    await club.uma.slash("game start", system="imperius", name=WORST, sides=",".join(sides))
    for number, side in enumerate(sides[:6]):
        await club.uma.slash("unit add", name=f"{number}{WORST[:55]}", side=side, stats="stands 6 caf 0", copies=50)
    await club.uma.slash("unit add", name="One more", side=sides[0], profile="Scouts", refused="300 units")
    unit = f"0{WORST[:55]} 1"
    for number in range(limits.MARKERS_ON_UNIT):
        await club.uma.slash("marker add", unit=unit, marker=f"{number}{(WORST * 4)[:198]}", count=99)
    for number in range(2, 30):
        await club.uma.slash("assault", attacker=f"0{WORST[:55]} {number}", target=f"1{WORST[:55]} {number}")
    await club.uma.slash("fight", unit=f"0{WORST[:55]} 2")
    assert (await club.uma.slash("unit show", unit=unit)).files["unit.txt"].decode().count("×99") == 12
    page = await club.uma.slash("board")
    text = page.text
    while "Next page" in page.buttons:
        page = await club.uma.press(page, "Next page")
        text += page.text
    assert all(f"{side}{WORST[:55]} {copy} " in text for side in range(6) for copy in range(1, 51))
    for command in ("log", "waiting"):
        await club.uma.slash(command)
    await club.uma.slash("turn next", force=True)
    ended = await club.uma.press(await club.uma.slash("game end"), "End game")
    assert "Turn" in (await club.uma.press(ended, "Rematch")).footer
