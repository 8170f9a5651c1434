"""Work that nobody waits for, and work that must stay off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)
_PATIENCE = 3
_WORKERS = ThreadPoolExecutor(2, "umpire-worker")


async def off_loop(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For odds, pictures and files. Few threads, because each takes turns with the loop for the interpreter."""
    return await asyncio.get_running_loop().run_in_executor(_WORKERS, partial(work, *args, **kwargs))


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None] | None:
        if self._stopped:
            work.close()
            return None
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def wait_briefly(self, work: Coroutine[Any, Any, None]) -> None:
        """Wait for `work`, which keeps things in order, but not for so long that one slow channel holds up the rest."""
        if task := self.start(work):
            await asyncio.wait([task], timeout=_PATIENCE)

    async def stop(self) -> None:
        """Whatever is cut short was either not committed, or is still owed in the database."""
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("background work failed", exc_info=task.exception())
