"""Whatever players do, their export verifies, and so does that of the game imported from it."""

import itertools
import json
from contextlib import suppress
from unittest import mock

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.people import Actor
from bot.rules import SYSTEMS
from bot.service.core.context import Context, Upload
from bot.service.core.umpire import Options, open_umpire
from bot.service.files import exports
from bot.service.games import deadlines, imports, play, standing_orders, starts
from tests.support.match import ANN, BOB, UMPIRE
from tests.support.post import checked, fixed_seeds
from tests.support.random_player import RandomPlayer
from tests.support.served import Served, service

MANAGER = Actor(9, "Max", manager=True)


class Orders(RandomPlayer):
    """Thinks of orders for the game that the service holds, and leaves giving them to the test."""

    game = None

    def attempt(self, action, side):
        player = self.pick(self.game.seats.answering_for(side))
        self.chosen = Actor(player.id, player.name), action


@pytest.mark.parametrize("system", SYSTEMS)
async def test_random_play_survives_export_and_import(tmp_path, system):
    orders, ids = Orders(system, 0), itertools.count(10**18)
    options = Options(str(tmp_path / "umpire.db"), clock=lambda: orders.match.now)
    with fixed_seeds():
        async with open_umpire(mock.AsyncMock(**{"post.return_value": 1}), options) as umpire:

            def context(actor, channel):
                return Context(umpire, next(ids), actor, channel, 1, orders.match.now)

            await starts.start(context(UMPIRE, 1), system, None, starts.Wishes())
            units = [a.AddUnit(f"Unit {number}", number % 2, orders.profile()) for number in range(8)]
            for action in (*units, a.Configure(deadline=3600)):
                await play.act(context(UMPIRE, 1), action)
            for side, player in enumerate((ANN, BOB)):
                await play.act(context(player, 1), a.Join(side))
                with suppress(Refusal):
                    await standing_orders.auto(context(player, 1), None, None, False, {"withdraw_below": 3})

            for channel in (1, 2):
                await play_on(orders, context, channel)
                with suppress(Refusal):
                    await play.act(context(MANAGER, channel), a.End())
                (file,) = (await exports.export(context(ANN, channel))).card.files
                verdict = checked(file.data)
                assert (verdict.problems, verdict.complete) == ([], True)
                upload = Upload(file.name, len(file.data), mock.AsyncMock(return_value=file.data))
                await imports.import_game(context(UMPIRE, channel + 1), upload)
    assert verdict.rolls_checked
    assert verdict.results_checked > 50


async def test_standing_orders_that_reach_the_cap_on_rounds(tmp_path):
    with fixed_seeds():
        async with service(tmp_path / "umpire.db") as umpire:
            table, wishes = Served(umpire, 1), {"when_beaten": "stay", "when_winning": "consolidate"}
            await table.start("imperius-alternating")
            for side, player in enumerate((ANN, BOB)):
                await table.act(player, a.Join(side))
                await table.act(player, a.AddUnit(f"Titan {side}", side, stats="stands 1 caf +10 wounds 12 save 3+"))
                await standing_orders.auto(table.context(player), None, None, False, wishes)
            await table.act(ANN, a.Assault("Titan 0", "Titan 1"))
            await table.act(UMPIRE, a.End())
            data = await table.export()
    verdict = checked(data)
    assert {"type": "rounds-capped", "rounds": 10} in json.loads(data)["journal"][-2]["events"]
    assert (verdict.problems, verdict.complete, verdict.results_checked) == ([], True, 7)


async def play_on(orders, context, channel):
    for _ in range(150):
        orders.game, orders.chosen = (await context(UMPIRE, channel).here()).game, None
        if orders.game.ending:
            return
        orders.step()
        if orders.chosen and isinstance(orders.chosen[1], a.Expire):
            await deadlines.attend(context(UMPIRE, channel).umpire, channel, 1)
        elif orders.chosen:
            with suppress(Refusal):
                await play.act(context(orders.chosen[0], channel), orders.chosen[1])
