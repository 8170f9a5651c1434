"""A host is told when Discord does not have the commands, and why."""

import asyncio

from tests.support.databases import umpire
from tests.support.seats import Seat, logged, roll_number


async def health(table, database):
    """The first report of a bot that is connected."""
    async with asyncio.timeout(15):
        while True:
            result = await umpire(database, "health")
            if not any(words in result.output for words in ("gateway", "not running")):
                return result.exit_code, result.output
            await table.settle(0.1)


async def test_the_bot_carries_on_without_user_installs_until_they_are_turned_on(idle_table, database):
    table = idle_table
    table.world.user_install = False
    await table.restart()
    assert {(*c["integration_types"],) for c in table.world.commands.values()} == {(0,)}
    assert table.world.commands["roll"]["contexts"] == [0, 1]
    assert roll_number(await Seat(table).roll()) == 1
    assert "Odds of" in (await Seat(table).slash("odds roll", dice="d6")).text
    assert "integration type" in logged(table, "user installs are off")[0]["cause"]
    code, output = await health(table, database)
    assert code == 0
    assert "turn on User Install" in output
    table.world.user_install = True
    await table.restart()
    assert table.world.commands["roll"]["integration_types"] == [0, 1]


async def test_any_other_refusal_is_unhealthy_and_named(idle_table, database):
    table = idle_table
    table.fail(400, 2, code=30034, match="PUT .*/commands")
    await table.process.start()
    await table.until(lambda: table.gateway.online)
    code, output = await health(table, database)
    assert code == 1
    for said in (output, logged(table, "the commands could not be synced")[0]["cause"]):
        assert "refused the slash commands" in said
        assert "30034" in said
    assert not logged(table, "user installs are off")
