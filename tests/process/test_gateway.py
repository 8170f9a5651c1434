"""The bot stays on Discord's gateway, and spends few of the day's logins on that."""

import itertools

import pytest

from bot.gateway import LONGEST_PAUSE, pause_after
from tests.support.seats import Seat, logged, roll_number


async def test_a_drop_a_503_and_a_close_before_hello_cost_no_login(table):
    ann = Seat(table)
    table.gateway.faults += [503, 4000]
    await table.gateway.drop()
    await table.until(lambda: table.gateway.online)
    assert roll_number(await ann.roll()) == 1
    assert (table.gateway.attempts, table.gateway.logins) == (4, 1)
    pauses = [line["retry_in"] for line in logged(table, "disconnected from discord")]
    assert pauses[0] == 0 < pauses[1] < pauses[2]
    assert "Traceback" not in table.log


async def test_a_start_while_the_gateway_is_down(idle_table):
    idle_table.fail(503, match="gateway/bot")
    idle_table.gateway.faults += [4000]
    await idle_table.restart()
    assert roll_number(await Seat(idle_table).roll()) == 1


async def test_the_last_logins_of_the_day_are_not_spent(table):
    table.world.logins_left, table.world.logins_reset_ms = 3, 500
    table.gateway.end_session()
    await table.until(lambda: len(logged(table, "the day's logins are nearly spent")) > 1)
    assert table.gateway.logins == 1
    table.world.logins_left = 1000
    await table.until(lambda: table.gateway.logins == 2)
    assert roll_number(await Seat(table).roll()) == 1


@pytest.mark.parametrize(("code", "advice"), [(4004, "DISCORD_TOKEN"), (4011, "UMPIRE_SHARD_COUNT"), (None, "TOKEN")])
async def test_what_trying_again_cannot_mend_ends_in_one_plain_line(table, code, advice):
    if code:
        await table.gateway.drop(code=code)
    else:
        table.fail(401, match="gateway/bot")
        table.gateway.end_session()
    assert await table.process.exit_code() == 1
    assert advice in table.log.splitlines()[-1]
    assert "Traceback" not in table.log
    assert table.gateway.attempts == 1


def test_a_day_of_failures_is_under_a_thousand_tries():
    times = list(itertools.accumulate(map(pause_after, range(5000))))
    assert times[999] > 86_400
    assert pause_after(10**6) <= LONGEST_PAUSE
