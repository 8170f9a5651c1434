"""Games played through the service, with a database but no Discord."""

import gzip
import itertools
from contextlib import asynccontextmanager
from unittest import mock

from bot.game.actions import Press
from bot.game.handlers.sequels import awaited_import
from bot.game.people import Actor
from bot.service.core.context import Context, Upload
from bot.service.core.umpire import Options, open_umpire
from bot.service.files import exports
from bot.service.games import imports, log, play, starts
from tests.support.match import UMPIRE


class Served:
    """One channel. Its interactions come a minute apart, and their ids follow from the channel's."""

    def __init__(self, umpire, channel, server=1, first=1, since=0):
        self.umpire, self.channel, self.server, self._numbers = umpire, channel, server, itertools.count(first)
        self._since = since

    def context(self, actor=UMPIRE):
        number = next(self._numbers)
        return Context(
            self.umpire,
            self.channel % 10**12 * 10**6 + number,
            actor,
            self.channel,
            self.server,
            self._since + 60 * number,
        )

    async def game(self):
        return (await self.umpire.channels.get(self.channel, self.server)).game

    async def start(self, system=None, scenario=None, sides=None):
        await starts.start(self.context(), system, scenario, starts.Wishes(sides=sides))

    async def act(self, actor, action):
        return (await play.act(self.context(actor), action)).card

    async def export(self):
        (file,) = (await exports.export(self.context())).card.files
        return gzip.decompress(file.data) if file.name.endswith(".gz") else file.data

    async def import_game(self, data):
        await imports.import_game(self.context(), Upload("game.json", len(data), mock.AsyncMock(return_value=data)))

    async def agree_to_the_import(self):
        """Returns the number of steps that it took."""
        game = await self.game()
        people = game.answering(waiting) if (waiting := awaited_import(game)) else ()
        for player in people:
            await self.act(Actor(player.id, player.name), Press(waiting.id, "agree"))
        return len(people)

    async def log(self):
        return (await log.log(self.context())).body


@asynccontextmanager
async def service(database):
    """Its clock stands still, so no reminder or deadline falls due."""
    async with open_umpire(
        mock.AsyncMock(**{"post.return_value": 1}), Options(str(database), clock=lambda: 0)
    ) as umpire:
        yield umpire
