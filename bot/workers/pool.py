"""Two worker processes, and a queue in which each user has one place at a time."""

import asyncio
import ctypes
import multiprocessing
import os
import platform
import signal
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

PROCESSES = 2
SHARE = 4
"""How many jobs one user may have running or waiting."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


class Busy(Refusal):
    """The user's share of the queue is full."""


class Workers:
    """Never wait for one while holding a channel's lock. Work, arguments and results must be picklable."""

    def __init__(self) -> None:
        self._turns = WeakValueDictionary[int, asyncio.Lock]()
        self._queued = Counter[int]()
        self.writing, self.reading = asyncio.Lock(), asyncio.Lock()
        """Held for a large file, which bounds the memory that those take."""

    async def run(self, user: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.turn(user):
            return await in_a_worker(work, *args, **kwargs)

    @asynccontextmanager
    async def turn(self, user: int, *, begun: bool = False) -> AsyncIterator[None]:
        """A user's jobs run one after another, so each waits behind at most one of anyone else's.

        `begun` is for a later piece of a job that was let in, which is never refused.
        """
        if self._queued[user] >= SHARE and not begun:
            raise Busy(f"I am still working on your last {SHARE} requests. Ask again when those have come.")
        self._queued[user] += 1
        try:
            async with self._turns.setdefault(user, asyncio.Lock()):
                yield
        finally:
            self._queued -= Counter([user])


async def in_a_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For whoever has a `turn`."""
    pool = _pool()
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, partial(work, *args, **kwargs))
    except BrokenExecutor:
        if pool is _pool():  # A worker was killed, perhaps for memory. The next job gets new ones.
            _pool.cache_clear()
        raise


def stop() -> None:
    """A job stores nothing, so cutting one short loses nothing."""
    for worker in multiprocessing.active_children():
        worker.kill()


def give_back_large_blocks() -> None:
    """Once glibc has freed a large block, it keeps later ones for every thread, unless it is given fixed limits."""
    if platform.libc_ver()[0] == "glibc":
        for option, size in ((_M_MMAP_THRESHOLD, 2**20), (_M_TRIM_THRESHOLD, 4 * 2**20)):
            ctypes.CDLL(None).mallopt(option, size)


@cache
def _pool() -> ProcessPoolExecutor:
    """A worker starts when it is first needed. It is spawned, because a fork would inherit the database's locks."""
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and the bot stops its workers.
    if os.name == "posix":
        os.nice(5)  # Any lower, and a busy host would starve the workers.
    give_back_large_blocks()
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()


def _leave_with_the_bot() -> None:
    """Even after kill -9."""
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(0)
