"""The real process against the floor: `python -m benchmarks.speed [PART...]`. docs/performance.md has the method."""

import asyncio
import itertools
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from benchmarks import growth
from benchmarks.rig import FLOOR, PAIRS, STATS, Field, Sample, accepted, judge, medians, run_parts, table_for

SAMPLES = 300
CHANNELS = 200
BURSTS = 5
LOAD_GUARD = 0.2
"""The share of the floor's rate below which something has become slower."""


async def latency(folder: Path) -> list[bool]:
    async with table_for(folder / "floor.db", FLOOR) as bare, table_for(folder / "umpire.db") as table:
        floor, still = Field(bare, bare.channel("floor")), Field(table, table.channel("still"))
        await still.begin()
        fields = {f"/assault, {system}": Field(table, table.channel(system), system) for system in STATS}
        fields["/assault, combat-hq with a pinned board"] = Field(table, table.channel("pinned"), board=True)
        quick = table.quick
        others: dict[str, Sample] = {
            "/roll 2d10+3": lambda: _timed(still.send("roll", dice="2d10+3")),
            "autocomplete of a unit": lambda: _timed(
                quick.autocomplete(still.user, still.channel, "assault", "attacker")
            ),
            "autocomplete of a target": lambda: _timed(
                quick.autocomplete(still.user, still.channel, "assault", "target", attacker="Red 1")
            ),
            "autocomplete of dice": lambda: _timed(
                quick.autocomplete(still.user, still.channel, "roll", "dice", dice="3d6")
            ),
        }
        assaults = {name: field.next_assault for name, field in fields.items()}
        found = await medians({"floor": floor.assault, **assaults, **others}, SAMPLES)
    base = found.pop("floor")
    return [
        judge(name, taken / base, 2.5 if name in fields else 1.5, f"{taken * 1000:.2f} ms against {base * 1000:.2f}")
        for name, taken in found.items()
    ]


async def load(folder: Path) -> list[bool]:
    """Each channel sends its next assault as soon as the last is answered."""
    results = []
    async with table_for(folder / "floor.db", FLOOR) as bare, table_for(folder / "umpire.db") as table:
        floors = [Field(bare, bare.channel(f"floor {number}")) for number in range(CHANNELS)]
        for system in STATS:
            fields = [Field(table, table.channel(f"{system} {number}"), system) for number in range(CHANNELS)]
            ours, theirs = [], []
            for _ in range(BURSTS):
                for field in fields:
                    await field.begin()
                ours.append(await _burst(table, fields))
                theirs.append(await _burst(bare, floors))
            rate, base = (statistics.median(each for each, _ in bursts) for bursts in (ours, theirs))
            detail = f"{rate:.0f} commands/s against {base:.0f}"
            results.append(judge(f"{CHANNELS} channels, {system}", rate / base, LOAD_GUARD, detail, at_least=True))
            results.append(judge("  slowest answer", max(slowest for _, slowest in ours), 3, "", unit=" s"))
        results.append(judge("errors logged", table.log.count('"ERROR"'), 0, "", unit=""))
    return results


async def flood(folder: Path) -> list[bool]:
    """Other people's /roll, while one user sends far more than the rate limit allows."""
    async with table_for(folder / "umpire.db", rate_limit=60) as table:
        calm, busy, users = table.channel("calm"), table.channel("busy"), itertools.count()

        def other() -> Awaitable[float]:
            return _timed(table.quick.slash(table.user(f"user {next(users)}"), calm, "roll", dice="2d10+3"))

        async def flooder() -> None:
            rolls = (table.quick.slash(table.user("flooder"), busy, "roll", dice="2000d6") for _ in range(5))
            await asyncio.gather(*rolls, asyncio.sleep(0.05))

        alone = (await medians({"roll": other}, SAMPLES))["roll"]
        flooding = asyncio.create_task(_forever(flooder))
        beside = (await medians({"roll": other}, SAMPLES))["roll"]
        if flooding.done():
            flooding.result()
        flooding.cancel()
        await table.settle(2)
    detail = f"{beside * 1000:.2f} ms against {alone * 1000:.2f}"
    return [judge("/roll beside a flood of 100 commands/s", beside / alone, 1.5, detail)]


async def _forever(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await work()


async def _timed(reply: Awaitable[Any]) -> float:
    return float(accepted(await reply).ack_seconds)


async def _burst(table: Any, fields: list[Field]) -> tuple[float, float]:
    """Commands a second, and the slowest answer."""

    async def play(field: Field) -> float:
        return max([await field.assault() for _ in range(PAIRS)])

    await table.settle(0.5)
    began = time.perf_counter()
    slowest = max(await asyncio.gather(*map(play, fields)))
    rate = len(fields) * PAIRS / (time.perf_counter() - began)
    await table.settle(0.5)
    return rate, slowest


PARTS = {
    "latency": latency,
    "load": load,
    "flood": flood,
    "long-game": growth.long_game,
    "many-games": growth.many_games,
}


if __name__ == "__main__":
    run_parts(PARTS, sys.argv[1:])
