"""A copy of the bot in other words, and what is asked of it: `python -m tests.archive.reworded FOLDER`."""

import ast
import asyncio
import json
import random
import re
import shutil
import sys
from pathlib import Path

import bot
from bot.game import actions as a
from bot.game.decisions import REQUEST
from bot.game.people import Actor
from bot.rules import SCENARIOS, SYSTEMS
from tests.battles.tactics import next_move
from tests.support.match import UMPIRE
from tests.support.post import checked, fixed_seeds
from tests.support.served import Served, service

MARK = "zz"
_CAT, _STEPS = Actor(4, "Cat"), 10
_WORD = re.compile(r"(?<![\\{\w])[A-Za-z]{2,}\b")
_PATTERN = re.compile(r"\\|\(\?|\[0-9")
"""Tells a regular expression from prose."""
_NAMES = {"Computer (", *(system.title for system in SYSTEMS.values())}
"""The computer's name is stored with its seat, and a game with no name takes its rule system's: both are data."""
_CATALOGUE_PROSE = re.compile(r'^((?:intro|text|title|credit) = )("""[\s\S]*?"""|".*")', re.MULTILINE)


def reword(text):
    return _WORD.sub(rf"\g<0>{MARK}", text)


def write_copy(folder):
    """Every phrase of the cards, the referee and the rule systems is changed, and so is the prose of the catalogues."""
    root = Path(shutil.copytree(Path(bot.__file__).parent, folder / "bot"))
    for package in ("cards", "game", "rules"):
        for file in (root / package).rglob("*.py"):
            tree = ast.parse(file.read_text("utf-8"))
            for node in _wording(tree, file.relative_to(root).parts):
                node.value = reword(node.value)
            file.write_text(ast.unparse(tree), "utf-8")
    for file in root.rglob("catalogue.toml"):
        text = _CATALOGUE_PROSE.sub(lambda found: found[1] + reword(found[2]), file.read_text("utf-8"))
        file.write_text(text, "utf-8")


def _wording(tree, path):
    """A key is one word in lower case. So is a verb that a condition picks, where events are put into words."""
    nodes = list(ast.walk(tree))
    picked = [branch for node in nodes if isinstance(node, ast.IfExp) for branch in (node.body, node.orelse)]
    picked += [each for branch in picked if isinstance(branch, ast.Tuple) for each in branch.elts]
    for node in nodes:
        text = node.value if isinstance(node, ast.Constant) else None
        if not isinstance(text, str) or _PATTERN.search(text) or text in _NAMES:
            continue
        if " " in text or (path[0] == "cards" and text.istitle()) or ("wording" in path and node in picked):
            yield node


async def answer_requests(folder):
    """In each channel: a step that has the open request looked at again, Agree, and an export."""
    async with service(folder / "umpire.db") as umpire:
        for channel in json.loads((folder / "channels.json").read_bytes()):
            table = Served(umpire, channel, first=1000)
            (request,) = [decision for decision in (await table.game()).decisions if decision.kind == REQUEST]
            asked = (await table.game()).seats.answering_for(request.side)[0]
            await table.act(UMPIRE, a.HandOver(UMPIRE.player, _CAT.player))
            await table.act(Actor(asked.id, asked.name), a.Press(request.id, "agree"))
            (folder / f"after-{channel}.game").write_bytes(await table.export())


async def play_examples(folder):
    """Their notes and introductions go into the journal in this copy's words."""
    async with service(folder / "umpire.db") as umpire:
        for channel, scenario in enumerate(SCENARIOS, 100):
            table, chance = Served(umpire, channel), random.Random(channel)
            await table.start(scenario=scenario.key)
            while (game := await table.game()).seq < _STEPS and not game.ending:
                await table.act(*next_move(game, chance))
            (folder / f"{scenario.key}.game").write_bytes(await table.export())


def run(folder):
    """Returns the verdict on every export in the folder."""
    with fixed_seeds(1000):
        asyncio.run(answer_requests(folder))
        asyncio.run(play_examples(folder))
    return verdicts(folder)


def verdicts(folder):
    return {file.name: vars(checked(file.read_bytes())) for file in sorted(folder.glob("*.game"))}


if __name__ == "__main__":
    print(json.dumps(run(Path(sys.argv[1]))))
