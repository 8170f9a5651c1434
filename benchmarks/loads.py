"""One user's heaviest demands, and what they cost everyone else: `python -m benchmarks.loads [LOAD...]`.

docs/performance.md has the method.
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.rig import STATS, Field, judge, table_for
from tests.standin.world import LOADING

RATE = 59 / 10
"""Commands a second: just inside the default rate limit."""
DEADLINE = 5
PATIENCE = 900
LEAST_SECONDS = 8
"""A short load is repeated for this long, so that a deadline falls inside it."""


class Heavy:
    """The user who makes the load. Their set-up is not measured, but for the memory that it takes."""

    def __init__(self, table: Any) -> None:
        self.table, self.user, self.channel = table, table.user("heavy"), table.channel("heavy")
        self._channels = itertools.count()
        self.ended_in = 0.0

    async def send(self, command: str, /, channel: Any = None, **options: Any) -> Any:
        return await self.filled(await self.table.quick.slash(self.user, channel or self.channel, command, **options))

    async def filled(self, reply: Any) -> Any:
        await self.table.until(lambda: reply.messages and not reply.messages[-1].flags & LOADING, PATIENCE)
        if reply.messages[-1].text.startswith(("Not done", "Something went wrong")):
            raise RuntimeError(reply.messages[-1].text)
        return reply

    async def armies(self, system: str, stats: str, copies: int) -> None:
        await self.send("game start", system=system)
        for side in ("Red", "Blue"):
            await self.send("unit add", name=side, side=side, stats=stats, copies=copies)

    async def paced(self, command: Callable[[], Awaitable[Any]], times: int) -> None:
        sent = []
        for _ in range(times):
            sent.append(asyncio.ensure_future(command()))
            await asyncio.sleep(1 / RATE)
        await asyncio.gather(*sent)

    async def end_and_carry_on(self) -> None:
        """End the game, take its files, and import them in another channel, which then becomes the user's."""
        asked, began = await self.send("game end"), time.perf_counter()
        reply = await self.table.quick.click(self.user, asked.message, "End game")
        await self.table.until(lambda: any("Losses" in each.text for each in reply.messages), PATIENCE)
        self.ended_in = max(self.ended_in, time.perf_counter() - began)
        await self.table.until(lambda: any("report.md" in each.files for each in reply.messages), PATIENCE)
        self.channel = self.table.channel(f"copy {next(self._channels)}")
        for file in [each for message in reply.messages for each in message.files.items() if "game" in each[0]]:
            imported = await self.send("game import", file=file)
        if "Imported" not in imported.messages[-1].text:
            raise RuntimeError(imported.messages[-1].text)
        await asyncio.sleep(1)


Work = Callable[[], Awaitable[None]]


async def odds(heavy: Heavy, stands: int) -> Work:
    half = f"stands {stands // 2} caf +1"
    fight = {"system": "legions", "attacker": half, "support": half, "target": "stands 7 caf +3 wounds 2"}
    return lambda: heavy.paced(lambda: heavy.table.quick.slash(heavy.user, heavy.channel, "odds assault", **fight), 59)


async def rolls(heavy: Heavy, times: int, dice: str) -> Work:
    await heavy.armies("combat-hq", STATS["combat-hq"], 10)
    for _ in range(times):
        await heavy.table.quick.slash(heavy.table.user("onlooker"), heavy.channel, "roll", dice=dice)
    return heavy.end_and_carry_on


async def turns(heavy: Heavy, units: int, number: int) -> Work:
    await heavy.armies("combat-hq", STATS["combat-hq"], units // 2)
    for _ in range(number):
        await heavy.table.quick.slash(heavy.user, heavy.channel, "turn next")
    return heavy.end_and_carry_on


async def requests(heavy: Heavy, copies: int) -> Work:
    await heavy.armies("combat-hq", STATS["combat-hq"], 1)
    await heavy.send("game join", side="Red")
    await heavy.table.quick.slash(heavy.table.user("rival"), heavy.channel, "game join", side="Blue")
    for number in range(5):
        await heavy.send("unit add", name=f"Host {number}x", side="Blue", stats=STATS["combat-hq"], copies=copies)
    steps = itertools.cycle(("marker add", "marker remove"))
    return lambda: heavy.paced(lambda: heavy.send(next(steps), unit="Red", marker="dug in"), 20)


async def fight(heavy: Heavy, stands: int) -> Work:
    await heavy.armies("imperius", f"stands {stands // 10} caf +10 wounds 20 save 3+", 10)
    for number in range(1, 11):
        await heavy.send("assault", attacker=f"Red {number}", target="Blue 1")
    for number in range(2, 11):
        await heavy.send("assault", attacker=f"Blue {number}", target="Red 1")
    for side in ("Red", "Blue"):
        await heavy.send("auto", side=side, when_beaten="stay", when_winning="consolidate")
    await heavy.send("fight")
    return heavy.end_and_carry_on


LOADS: dict[str, tuple[Callable[..., Awaitable[Work]], list[tuple[Any, ...]]]] = {
    "odds": (odds, [(6,), (60,), (200,)]),
    "rolls": (rolls, [(150, "20d6"), (1500, "20d6"), (1500, "2000d1000000")]),
    "turns": (turns, [(20, 100), (200, 1000), (300, 10_000)]),
    "requests": (requests, [(3,), (30,), (290,)]),
    "fight": (fight, [(10,), (100,), (1000,)]),
}
"""Each at a usual size, at ten times that, and at the limits."""


async def measure(folder: Path, name: str, size: tuple[Any, ...]) -> list[bool]:
    async with table_for(folder / "umpire.db") as table:
        calm, heavy, memory = Field(table, table.channel("calm")), Heavy(table), [0]
        watching = asyncio.create_task(watch_memory(psutil.Process(table.pid), memory))
        work = await LOADS[name][0](heavy, *size)
        before = await _idle(calm)
        load = asyncio.create_task(_repeated(work))
        times, ends, lates = await asyncio.gather(
            *(_during(load, each) for each in (lambda: _roll(calm), lambda: _end(table), lambda: _lateness(table)))
        )
        await load
        await table.settle(3)
        idle, beside = (before + await _idle(calm)) / 2, statistics.median(times)
        watching.cancel()
        print(f"{name} {size}")
        return [
            judge("  another channel's /roll", beside / idle, 1.5, f"{beside * 1000:.2f} ms against {idle * 1000:.2f}"),
            judge("  slowest /game end", max(*ends, heavy.ended_in), 2, "", unit=" s"),
            judge("  latest deadline", max(lates), 2, "", unit=" s"),
            judge("  all processes", max(memory) / 1e6, 400, "", unit=" MB"),
            judge("  errors logged", table.log.count('"ERROR"'), 0, "", unit=""),
        ]


async def _repeated(work: Work) -> None:
    began = time.perf_counter()
    while time.perf_counter() - began < LEAST_SECONDS:
        await work()


async def _during(load: asyncio.Task[None], sample: Callable[[], Awaitable[float]]) -> list[float]:
    found = []
    while not load.done():
        found.append(await sample())
    return found


async def _idle(calm: Field) -> float:
    return statistics.median([await _roll(calm) for _ in range(150)])


async def _roll(calm: Field) -> float:
    await asyncio.sleep(0.01)
    return float((await calm.send("roll", dice="2d10+3")).ack_seconds)


async def _end(table: Any) -> float:
    field = Field(table, table.channel("ending"))
    await field.begin()
    await field.assault()
    reply = await table.quick.click(field.user, (await field.send("game end")).message, "End game")
    await table.until(lambda: any("Losses" in each.text for each in reply.messages), PATIENCE)
    taken = time.monotonic() - reply.sent_at
    await asyncio.sleep(2)
    return taken


async def _lateness(table: Any) -> float:
    field = Field(table, table.channel(f"deadline {time.monotonic()}"))
    await field.begin()
    for side in ("Red", "Blue"):
        await table.quick.slash(table.user(side), field.channel, "game join", side=side)
    await field.send("game settings", deadline=f"{DEADLINE}s", confirm=True)
    reply = await table.quick.slash(table.user("Red"), field.channel, "assault", attacker="Red 1", target="Blue 1")
    await table.until(lambda: any("deadline passed" in each.text for each in field.channel.messages), PATIENCE)
    late = time.monotonic() - reply.sent_at - DEADLINE
    await field.send("game settings", deadline="off")
    return late


async def watch_memory(bot: psutil.Process, memory: list[int]) -> None:
    """The sum of resident sizes, which counts shared libraries once for each process."""
    while True:
        with suppress(psutil.Error):
            processes = [bot, *await asyncio.to_thread(bot.children)]
            for _ in range(20):
                memory.append(sum(each.memory_info().rss for each in processes))
                await asyncio.sleep(0.025)


def main(names: list[str]) -> None:
    if unknown := set(names) - LOADS.keys():
        sys.exit(f"No load called {', '.join(unknown)}. The loads are {', '.join(LOADS)}.")
    results = []
    for name in names or LOADS:
        for size in LOADS[name][1]:
            with tempfile.TemporaryDirectory() as folder:
                results += asyncio.run(measure(Path(folder), name, size))
    sys.exit(not all(results))


if __name__ == "__main__":
    main(sys.argv[1:])
