"""Store what this version writes, for every later one to open: `python -m tests.released.record format-N`.

Run it once for each release. A folder that exists is never written again.
"""

import asyncio
import gzip
import json
import re
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import discord
from sqlmodel import SQLModel

from bot.cards.panel.questions import TYPE
from bot.errors import Refusal
from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from storage.copies import back_up
from tests.released import script
from tests.released.pressing import Presser, opened
from tests.released.stored import HERE, in_full, rows
from tests.released.surface import surface
from tests.support.club import Club, Loaded
from tests.support.post import checked, fixed_seeds

FIRST_RELEASE = {"ask", "assault", "charge", "detailed", "details", "enlist", "pick", "plan-odds", "recruit", "switch"}
"""No longer posted. tests/commands/test_first_release_buttons.py presses them."""
NOT_REACHED = {"waiting"}
"""The next page of /waiting, which is private. That file presses it too."""
ANSWERS = {
    "until": "2 days",
    "name": "Kept",
    "briefing": "As it stood.",
    "cover": "heavy",
    "attacker": "stands 3 caf +2",
    "target": "stands 4 caf +1",
    "answer": "4 S",
    "units": f"Pioneers: {script.GUNS}",
}
"""What is typed into forms, by the input's key."""


class Recording(Club):
    """Notes every button and menu as it is shown, since a private page is soon replaced by the next."""

    def __init__(self, server, dice, database):
        super().__init__(server, dice, database)
        self.people = {each.member.name: each for each in (self.ann, self.bob, self.uma, self.olly, self.max)}
        self.channels, self.files, self.controls = {"table": self.channel}, {}, []

    def table(self, name):
        """Uma, Ann and Bob in a new channel."""
        channel = self.channels[name] = self.new_channel(name)
        return [person.at(channel) for person in (self.uma, self.ann, self.bob)]

    def read(self, result):
        seen = super().read(result)
        if seen.panel:
            self.note(seen.panel)
        return seen

    def note(self, seen):
        (channel,) = [name for name, each in self.channels.items() if each.id == seen.message.channel.id]
        for control in seen.controls:
            press = {"channel": channel, "id": control.custom_id, "public": not seen.private}
            if isinstance(control, discord.SelectMenu):
                choices = [option for option in control.options if not option.default] or control.options
                choices = choices[:2] + [option for option in choices if option.value == TYPE]
                self.controls += [press | {"label": each.label, "values": [each.value]} for each in choices]
            elif control.custom_id:
                self.controls.append(press | {"label": control.label})


async def record(folder, database):
    dice = Loaded()
    with fixed_seeds():
        async with simulated_server(Options(database, dice=dice)) as server:
            club = Recording(server, dice, database)
            await script.play(club)
            for channel in club.channels.values():
                for seen in club.public(channel):
                    club.note(seen)
            back_up(database, folder / "umpire.db")
            posted = {
                "server": str(server.guild.id),
                "now": server.env.now().timestamp(),
                "users": {name: str(person.id) for name, person in club.people.items()},
                "channels": {name: str(channel.id) for name, channel in club.channels.items()},
            }
            states = await states_in(folder, posted)
            for name in states:
                club.files[f"{name}.json"] = (await club.uma.at(club.channels[name]).slash("game export")).files[
                    "game.json"
                ]
    for name, data in club.files.items():
        (folder / name).write_bytes(data)
    verdicts = {Path(name).stem: checked(data) for name, data in club.files.items() if name.endswith(".json")}
    assert not any(verdict.problems or verdict.results_unchecked for verdict in verdicts.values()), verdicts
    posted["verdicts"] = {name: asdict(verdict) for name, verdict in verdicts.items()}
    posted["surface"] = surface()
    async with Presser(folder, posted) as presser:
        posted["presses"] = await presses(presser, club.controls)
    require_every_verb(posted, club.controls)
    (folder / "posted.json").write_text(json.dumps(posted, ensure_ascii=False) + "\n", "utf-8")
    (folder / "states.json.gz").write_bytes(gzip.compress(json.dumps(states).encode(), mtime=0))


async def states_in(folder, posted):
    async with opened(folder, posted["now"]) as (umpire, database):
        stored = rows(database)
        assert not (empty := [table for table in SQLModel.metadata.tables if not stored[table]]), empty
        found = {
            name: await umpire.channels.get(int(channel), int(posted["server"]))
            for name, channel in posted["channels"].items()
        }
    assert found["resting"].game.resting
    assert found["computer"].orders, "the computer has sealed no orders"
    return {name: in_full(here.game) for name, here in found.items() if here.game}


async def presses(presser, controls):
    """One of each kind that somebody can still use, with what it does. The newest are the likeliest to be open."""
    found, tried, waiting = {}, set(), sorted(controls, key=lambda control: control["public"])
    while waiting:
        control = waiting.pop()
        once = (control["channel"], control["id"], *control.get("values", ()))
        if kind(control) in found or once in tried:
            continue
        tried.add(once)
        for user in ("Yan",) if control["id"].startswith("erase:") else ("Ann", "Bob", "Uma", "Olly", "Max"):
            press = control | {"user": user}
            try:
                effect = await presser.effect_of(press)
            except Refusal:
                continue
            found[kind(control)] = press | {"effect": effect}
            if "form" in effect:
                answers = {key: ANSWERS.get(key, "") for key in effect["inputs"]}
                waiting.append(
                    {"channel": control["channel"], "id": effect["form"], "public": False, "answers": answers}
                )
            break
    return sorted(found.values(), key=lambda press: press["id"])


def kind(control):
    """The shape of an id. Choices and offers also differ by their key, and by the mark of a restore."""
    verb, *arguments = control["id"].split(":")
    key = re.sub(r"[\d.]", "", ":".join(arguments)) if verb in ("do", "offer") else len(arguments)
    return verb, key, "values" in control, TYPE in control.get("values", ()), "answers" in control


def require_every_verb(posted, controls):
    """So a new verb must be given a place in the script."""
    used = {press["id"].partition(":")[0] for press in posted["presses"]}
    public = {control["id"].partition(":")[0] for control in controls if control["public"]}
    assert public <= used, f"nobody could use {sorted(public - used)}"
    missing = set(posted["surface"]["verbs"]) - used - FIRST_RELEASE - NOT_REACHED
    assert not missing, f"the script shows no {sorted(missing)}"


if __name__ == "__main__":
    target = HERE / sys.argv[1]
    if target.exists():
        sys.exit(f"{target} exists, and a release is never recorded again.")
    with tempfile.TemporaryDirectory() as scratch:
        (made := Path(scratch, "made")).mkdir()
        asyncio.run(record(made, str(Path(scratch, "umpire.db"))))
        shutil.copytree(made, target)
