"""Orders on a map, in the real process: `python -m benchmarks.tabletop [PART...]`. See docs/performance.md."""

import asyncio
import itertools
import math
import random
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.loads import watch_memory
from benchmarks.rig import FLOOR, Field, judge, medians, run_parts, table_for

UNITS_A_SIDE, SAMPLES, CHANNELS = 15, 60, 20
KINDS = ("wood", "hill", "ruins", "rough", "building", "wood", "hedge", "wall")
HQ = "kind afv fp 6 at 6 range 8/16/32 cohesion 20"


class Battle(Field):
    """Two lines of 15 units face each other across the middle of a table with 25 pieces of terrain."""

    def __init__(self, table: Any, name: str, system: str, stands: int = 6) -> None:
        super().__init__(table, table.channel(name), system)
        self.stands, self.chance = stands, random.Random(name)
        # In the game's own measure. Large units get a table to match.
        self.scale = 1 if system == "combat-hq" else 2.5 if stands <= 6 else 6

    async def begin(self) -> None:
        await self.send("game start", system=self.system)
        await self.send("map new", size=f"{72 * self.scale:g}x{48 * self.scale:g}", terrain="none")
        for place, (column, row) in enumerate(itertools.product(range(5), repeat=2)):
            kind, x, y = KINDS[place % len(KINDS)], 7 + 14 * column + 2 * (row % 2), 6 + 9 * row
            turns = range(0, 360, 45) if kind not in ("hedge", "wall") else (0, 60, 150)
            radius = 1.5 if kind == "building" else 3
            corners = ((x + radius * math.cos(t), y + radius * math.sin(t)) for t in map(math.radians, turns))
            await self.send("map add", kind=kind, at=" ".join(self.point(*corner) for corner in corners))
        stats = (
            HQ if self.system == "combat-hq" else f"stands {self.stands} caf +2 save 7+ morale 4+ move 20 type cavalry"
        )
        for side, y in (("Red", 19.5), ("Blue", 28.5 if self.stands <= 6 else 25)):
            await self.send("unit add", name=side, side=side, stats=stats, copies=UNITS_A_SIDE)
            for number in range(1, UNITS_A_SIDE + 1):
                await self.attempt("map place", unit=f"{side} {number}", at=self.point(4.5 * number, y))

    def point(self, x: float, y: float) -> str:
        return f"{x * self.scale:.2f},{y * self.scale:.2f}"

    async def attempt(self, command: str, **options: Any) -> Any:
        """None if the table does not allow it. A defer is no ruling, so it stops the run."""
        reply = await self.table.quick.slash(self.user, self.channel, command, **options)
        if reply.ack_type != 4 or reply.message.text.startswith("Something went wrong"):
            raise RuntimeError(f"/{command} was not ruled on in time")
        return None if reply.message.text.startswith("Not done") else reply

    async def pictured(self, reply: Any) -> None:
        """So that no sample, the floor's included, shares the machine with the last one's picture."""
        for _ in range(25):  # An undo that moves nothing has none, and under load one may be dropped.
            if reply.message.files:
                return
            await asyncio.sleep(0.02)

    async def order(self, command: str) -> float:
        """The seconds to the ruling of a random order, which is then undone."""
        for _ in range(100):
            number = self.chance.randint(1, UNITS_A_SIDE)
            options = {"attacker": f"Red {number}", "target": f"Blue {number + self.chance.randint(-1, 1)}"}
            if command == "move":
                goal = self.point(4.5 * number + self.chance.uniform(-9, 9), self.chance.uniform(10, 27))
                options = {"unit": f"Red {number}", "to": goal}
            if reply := await self.attempt(command, **options):
                await self.pictured(reply)
                await self.pictured(await self.send("undo"))
                return float(reply.ack_seconds)
        raise RuntimeError(f"no /{command} is legal")


ORDERS = {"combat-hq": ("move", "fire", "assault"), "imperius-alternating": ("move", "assault")}


async def latency(folder: Path) -> list[bool]:
    async with table_for(folder / "floor.db", FLOOR) as bare, table_for(folder / "umpire.db") as table:
        samples = {"floor": Field(bare, bare.channel("floor")).assault}
        for system, commands in ORDERS.items():
            battle = Battle(table, system, system)
            await battle.begin()
            samples |= {f"/{command}, {system}": partial(battle.order, command) for command in commands}
        found = await medians(samples, SAMPLES)
    base = found.pop("floor")
    return [
        judge(name, taken / base, 8, f"{taken * 1000:.1f} ms against {base * 1000:.2f}")
        for name, taken in found.items()
    ]


async def large(folder: Path) -> list[bool]:
    async with table_for(folder / "umpire.db") as table:
        battle, results = Battle(table, "large", "imperius-alternating", 60), []
        await battle.begin()
        for command in ORDERS[battle.system]:
            times = [await battle.order(command) for _ in range(15)]
            detail = f"median {statistics.median(times):.2f} s"
            results.append(judge(f"slowest /{command}, 30 units of 60 stands", max(times), 2, detail, unit=" s"))
    return results


async def crowd(folder: Path) -> list[bool]:
    """All the channels move in the same instant, every five seconds."""
    async with table_for(folder / "umpire.db") as table:
        calm, memory = Field(table, table.channel("calm")), [0]
        watching = asyncio.create_task(watch_memory(psutil.Process(table.pid), memory))
        battles = [Battle(table, f"battle {number}", "imperius-alternating") for number in range(CHANNELS)]
        for battle in battles:
            await battle.begin()

        async def roll() -> float:
            await asyncio.sleep(0.01)
            return float((await calm.send("roll", dice="2d10+3")).ack_seconds)

        await table.settle(3)
        idle, beside = [await roll() for _ in range(300)], []
        for _ in range(8):
            began, moving = time.monotonic(), asyncio.gather(*(battle.order("move") for battle in battles))
            while time.monotonic() < began + 5:
                beside.append(await roll())
            await moving
        watching.cancel()
    usual, busy = statistics.median(idle), statistics.median(beside)
    detail = f"{busy * 1000:.2f} ms against {usual * 1000:.2f}; slowest {max(beside) * 1000:.0f} ms"
    return [
        judge(f"/roll while {CHANNELS} channels move", busy / usual, 1.5, detail),
        judge("all processes", max(memory) / 1e6, 400, "", unit=" MB"),
    ]


PARTS = {"latency": latency, "large": large, "crowd": crowd}

if __name__ == "__main__":
    run_parts(PARTS, sys.argv[1:])
