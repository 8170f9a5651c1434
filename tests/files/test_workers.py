"""Heavy work is done elsewhere, and one user's share of it is bounded."""

import asyncio
import os
import sys
from concurrent.futures import BrokenExecutor

import pytest

from bot.service.background import Background
from bot.service.timers.alarm import Alarm
from bot.workers.pool import SHARE, Busy, Workers
from storage import queries


async def test_a_user_waits_only_for_their_own_work_and_is_refused_past_their_share():
    workers = Workers()
    async with workers.turn(1):
        queued = [asyncio.create_task(workers.run(1, abs, -number)) for number in range(SHARE - 1)]
        await asyncio.sleep(0)
        with pytest.raises(Busy, match="still working on your last 4"):
            await workers.run(1, abs, 0)
        assert await workers.run(2, os.getpid) != os.getpid()
        assert not any(job.done() for job in queued)
    assert await asyncio.gather(*queued) == [0, 1, 2]
    assert await workers.run(1, abs, -7) == 7


async def test_a_worker_that_dies_fails_its_job_and_no_later_one():
    workers = Workers()
    with pytest.raises(BrokenExecutor):
        await workers.run(1, os._exit, 1)
    assert await workers.run(1, abs, -1) == 1


async def test_the_jobs_need_neither_discord_nor_the_database():
    code = (
        "import sys, bot.workers.dice, bot.workers.exports, bot.workers.games, bot.workers.imports; print(*sys.modules)"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", code, stdout=asyncio.subprocess.PIPE)
    loaded = set((await process.communicate())[0].decode().split())
    assert "bot.rules" in loaded
    assert not loaded & {"discord", "sqlalchemy"}


async def test_a_timer_that_hangs_holds_up_no_other_and_is_not_fired_twice(monkeypatch):
    due, fired, both = {1, 2}, [], asyncio.Event()

    async def waking(*_):
        return [(channel, 0, 0.0) for channel in sorted(due)]

    async def fire(channel, _):
        fired.append(channel)
        if channel == 1:
            await asyncio.Future()
        if fired.count(2) == 2:
            due.discard(2)
            both.set()

    monkeypatch.setattr(queries, "waking", waking)
    alarm = Alarm(None, background := Background(), asyncio.get_running_loop().time)
    alarm.start(queries.Shards(), fire)
    await asyncio.wait_for(both.wait(), 30)
    await background.stop()
    alarm.stop()
    assert fired == [1, 2, 2]
