"""Using a posted button, menu or form on a fresh copy of a release's database, and noting what that did."""

import json
import shutil
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from bot.cards.base.card import Form
from bot.commands import buttons
from bot.game.people import Actor
from bot.service.core.context import Context
from bot.service.core.umpire import Options, open_umpire
from bot.service.delivery.outlet import Showing
from tests.released.stored import rows

INTERACTION, THREAD = 2**62, 2**62 + 1
"""Later than any id that was recorded. With the stored seed, the first fixes the dice."""
RECORDS = {"army": "army", "roster": "roster", "league": "league", "standing_order": "orders"}
"""Tables whose rows are noted, with the column that holds JSON."""
BOOKKEEPING = ("channel", "card", "draft", "fact")
OPEN_TO_CHANGE = ("start", "versus", "hint")
"""What these give comes from a shipped scenario or from the computer, and either may be tuned."""


class Outlet:
    """Keeps what the bot posts unasked, as pairs of a channel and a card."""

    def __init__(self):
        self.posted = []

    async def post(self, channel, card):
        self.posted.append((channel, card))
        return len(self.posted)

    async def edit(self, channel, message, card):
        return True

    async def pin(self, channel, message, pinned):
        pass

    async def open_thread(self, channel, name):
        return THREAD

    def public_threads(self, channel):
        return []


@asynccontextmanager
async def opened(folder, now):
    """The service on a copy of the database, and that copy. Its clock stands at `now`, and no timer runs."""
    with tempfile.TemporaryDirectory() as scratch:
        database = shutil.copy(folder / "umpire.db", Path(scratch))
        async with open_umpire(Outlet(), Options(str(database), clock=lambda: now)) as umpire:
            yield umpire, database


class Presser(AsyncExitStack):
    """Every press finds the database as it was released. A new copy is opened after one that changed it."""

    def __init__(self, folder, posted):
        super().__init__()
        self._folder, self._posted, self._umpire, self._before = folder, posted, None, None

    async def effect_of(self, press):
        """Raises the refusal, if there is one."""
        posted, user, manager = self._posted, press["user"], press["user"] == "Max"
        if not self._umpire:
            self._umpire, self._database = await self.enter_async_context(opened(self._folder, posted["now"]))
            self._before = self._before or rows(self._database)
        actor, channel = Actor(int(posted["users"][user]), user, manager), int(posted["channels"][press["channel"]])
        context = Context(self._umpire, INTERACTION, actor, channel, int(posted["server"]), posted["now"], manager)
        answer, in_place = await routed(context, press)
        after = rows(self._database)
        after["draft"] = [row for row in after["draft"] if row["id"] != INTERACTION]
        if after != self._before:
            await self.aclose()
            self._umpire = None
        loosely = press["id"].partition(":")[0] in OPEN_TO_CHANGE
        return {"in_place": in_place, **shown(answer, loosely), **written(self._before, after, loosely)}


async def routed(context, press):
    """Through the bot's own routing, from the data that Discord sends."""
    inputs = [{"component": {"custom_id": key, "value": text}} for key, text in press.get("answers", {}).items()]
    data = {"custom_id": press["id"], "values": press.get("values", []), "components": inputs}
    interaction = SimpleNamespace(data=data)

    async def respond(interaction, work, in_place):
        interaction.outcome = await work(context), in_place

    with mock.patch.object(buttons, "respond", respond):
        await buttons.on_press(interaction)
    return interaction.outcome


def shown(answer, loosely):
    card = answer.card if isinstance(answer, Showing) else answer
    if isinstance(card, Form):
        return {"form": card.id, "inputs": [each.key for each in card.inputs]}
    if loosely:
        return {"private": card.private}
    return {"private": card.private, "title": card.title, "files": [file.name for file in card.files]}


def written(before, after, loosely):
    changed = [table for table in after if after[table] != before[table]]
    new = defaultdict(list, {table: [row for row in after[table] if row not in before[table]] for table in changed})
    entries = [json.loads(step["entry"]) for step in new["step"]]
    if loosely:
        return {"steps": [entry["action"]["type"] for entry in entries]}
    return {
        "steps": [
            {"action": entry["action"], "events": {event["type"]: True for event in entry["events"]}}
            for entry in entries
        ],
        "dice": [json.loads(roll["record"])["dice"] for roll in new["roll"]],
        "records": {table: [json.loads(row[column]) for row in new[table]] for table, column in RECORDS.items()},
        "rows": {
            table: {"written": len(new[table]), "growth": len(after[table]) - len(before[table])}
            for table in changed
            if table not in BOOKKEEPING
        },
    }
