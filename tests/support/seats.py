"""Short ways to play under the stand-in."""

import json
import re

STUBBORN = "stands 20 caf +2 morale 1+"
"""Twenty stands that never fail Morale: a round of three against three always leaves a choice."""


class Seat:
    """One user in one channel. Verbs return the reply's first message."""

    def __init__(self, table, channel="general", user="ann", server=None):
        self.table, self.channel, self.user = table, table.channel(channel, server), table.user(user)

    def send(self, command, /, **options):
        """Returns the Reply, at its acknowledgement."""
        return self.table.quick.slash(self.user, self.channel, command, **options)

    async def slash(self, command, /, **options):
        return (await self.table.slash(self.user, self.channel, command, **options)).messages[-1]

    async def press(self, message, label):
        return (await self.table.click(self.user, message, label)).messages[-1]

    async def roll(self):
        return await self.slash("roll", dice="2d6")

    async def charge(self, **settings):
        """Start a game, as its umpire, and declare an assault. The card has a Fight button."""
        await self.send("game start", system="imperius")
        await self.send("unit add", name="Tactical", side="Red", stats=STUBBORN)
        await self.send("unit add", name="Orks", side="Blue", stats=STUBBORN)
        if settings:
            await self.send("game settings", **settings)
        reply = await self.send("assault", attacker="Tactical", target="Orks", attacker_stands=3, target_stands=3)
        return await self.table.until(lambda: reply.message.buttons and reply.message)

    async def export(self):
        return json.loads(await self.file(await self.slash("game export"), "game.json"))

    def file(self, message, name):
        """Files follow their card."""
        return self.table.until(lambda: message.files.get(name))

    def public(self):
        return [message for message in self.channel.messages if not message.only_for]

    def rolls(self):
        """The roll numbers that the channel shows, in order."""
        return [number for message in self.public() if (number := roll_number(message))]

    def reposts(self):
        return [message for message in self.public() if message.content.startswith("Re-post")]


def roll_number(message):
    found = re.search(r"roll (\d+) · [0-9a-f]{8}\b", message.text)
    return int(found[1]) if found else None


def logged(process, event=None):
    """The log's lines, each of which must be JSON."""
    lines = [json.loads(line) for line in process.log.split("\n")[:-1]]
    return [line for line in lines if event in (None, line["event"])]


async def refusal_at_start(table, **env):
    """The one line with which a bot exits, having never reached the gateway."""
    process, logins = table.another_process(**env), table.gateway.logins
    await process.start()
    assert await process.exit_code() == 1, process.log
    assert table.gateway.logins == logins
    assert len(process.log.splitlines()) == 1, process.log
    return process.log
