"""The real process against the floor: `python -m benchmarks.speed [PART...]`. docs/performance.md has the method."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from benchmarks import growth
from benchmarks.rig import FLOOR, PAIRS, STATS, Field, Sample, accepted, judge, medians, table_for

SAMPLES = 300
CHANNELS = 200
BURSTS = 5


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
            results.append(judge(f"{CHANNELS} channels, {system}", rate / base, 0.5, detail, at_least=True))
            results.append(judge("  slowest answer", max(slowest for _, slowest in ours), 3, "", unit=" s"))
        results.append(judge("errors logged", table.log.count('"ERROR"'), 0, "", unit=""))
    return results


async def neighbours(folder: Path) -> list[bool]:
    """One channel's /roll, while another keeps the bot at its heaviest work."""
    async with table_for(folder / "umpire.db") as table:
        calm, busy = (Field(table, table.channel(name)) for name in ("calm", "busy"))
        roll: dict[str, Sample] = {"roll": lambda: _timed(calm.send("roll", dice="2d10+3"))}
        alone = (await medians(roll, SAMPLES // 3))["roll"]
        huge = "stands 100 caf 0 save 4+ morale 4+ wounds 2"
        working = asyncio.create_task(_repeat_odds(table, busy, huge))
        beside = (await medians(roll, SAMPLES // 3))["roll"]
        if working.done():
            working.result()
        working.cancel()
    detail = f"against {alone * 1000:.2f} ms alone"
    return [judge("/roll beside constant /odds of 200 v 100", beside * 1000, 50, detail, unit=" ms")]


async def _repeat_odds(table: Any, field: Field, stats: str) -> None:
    units = {"attacker": stats, "support": stats, "target": stats}
    while True:
        await field.send("odds assault", system="imperius", **units)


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
    "neighbours": neighbours,
    "long-game": growth.long_game,
    "many-games": growth.many_games,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - PARTS.keys():
        sys.exit(f"No part called {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    results = []
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            results += asyncio.run(PARTS[name](Path(folder)))
    sys.exit(not all(results))


if __name__ == "__main__":
    main(sys.argv[1:])
