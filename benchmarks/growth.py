"""What a long game and a full database cost. These are parts of `benchmarks.speed`."""

import asyncio
import re
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.rig import Field, Sample, judge, medians, table_for

LONG, SHORT = 10_000, 10
STORED, PLAYED = 100_000, 2000
_AT_ONCE = 50
_KEYS = {"channel": ("id", "game"), "game": ("id", "channel"), "step": ("game", "card"), "seat": ("game",)}
_KEYS |= {"card": ("id", "channel"), "roll": ("channel", "game", "card")}
"""The ids that a copy of a game must not share with the original."""
_STRIDE = 2**40


async def long_game(folder: Path) -> list[bool]:
    """Each assault is undone, so that both games keep the same units. The short one begins again every ten steps."""
    async with table_for(folder / "umpire.db") as table:
        long, short = (Field(table, table.channel(name)) for name in ("long", "short"))
        await long.begin()
        for step in range(LONG):
            await long.send(("marker add", "marker remove")[step % 2], unit="Red 1", marker="Smoke")
        await short.begin()
        samples: dict[str, Sample] = {}
        for name, field in (("long", long), ("short", short)):
            samples[f"/assault {name}"] = partial(_assault_and_undo, field, again=field is short)
            samples[f"/board {name}"] = partial(_timed, field, "board")
        found = await medians(samples, 300)
    return [
        judge(
            f"{command} after {LONG:,} steps, against {SHORT}",
            long / short,
            1.2,
            f"{long * 1000:.2f} ms against {short * 1000:.2f}",
        )
        for command in ("/assault", "/board")
        for long, short in [(found[f"{command} long"], found[f"{command} short"])]
    ]


async def many_games(folder: Path) -> list[bool]:
    async with table_for(folder / "empty.db") as empty, table_for(folder / "full.db") as full:
        original = Field(full, full.channel("original"), "imperius-alternating")
        await original.begin()
        await original.assault()
        await full.settle(0.5)
        await full.kill9()
        await asyncio.to_thread(_multiply, folder / "full.db")
        found = await medians({"empty": partial(_start_up, empty), "full": partial(_start_up, full)}, 9, warm_up=1)
        await full.restart()
        for first in range(0, PLAYED, _AT_ONCE):
            await asyncio.gather(*(_play_copy(original, number) for number in range(first, first + _AT_ONCE)))
        status = await asyncio.to_thread(Path(f"/proc/{full.pid}/status").read_text)
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 10**6
    detail = f"{found['full']:.2f} s against {found['empty']:.2f}"
    return [
        judge(f"start-up with {STORED:,} games", found["full"] / found["empty"], 1.2, detail),
        judge(f"peak memory with {PLAYED:,} of them played", peak, 150, "", unit=" MB"),
    ]


async def _assault_and_undo(field: Field, *, again: bool) -> float:
    field.fought = 0
    taken = await field.assault()
    steps = int(re.findall(r"step (\d+)", (await field.send("undo")).message.embeds[0]["footer"]["text"])[0])
    if again and steps > SHORT:
        await field.begin()
    return taken


async def _timed(field: Field, command: str) -> float:
    return float((await field.send(command)).ack_seconds)


async def _start_up(table: Any) -> float:
    """From starting the process to its first answer."""
    await table.kill9()
    began = time.perf_counter()
    await table.restart(settle=False)
    await Field(table, table.channel("first")).send("roll", dice="d6")
    taken = time.perf_counter() - began
    await table.kill9()
    return taken


async def _play_copy(original: Field, number: int) -> None:
    table = original.table
    channel = table.channel(f"copy {number}")
    channel.id = str(int(original.channel.id) + (1 + number * (STORED // PLAYED)) * _STRIDE)
    table.world.channels[channel.id] = channel
    field = Field(table, channel, original.system)
    field.user, field.fought = original.user, original.fought
    for _ in range(3):
        await field.assault()


def _multiply(database: Path) -> None:
    """Copy the one game, with its journal, rolls, cards and timer, until there are enough."""
    with closing(sqlite3.connect(database)) as connection, connection:
        copies = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {STORED - 1})"
        for name, keys in _KEYS.items():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
            values = ", ".join(f"{column} + n * {_STRIDE}" if column in keys else column for column in columns)
            connection.execute(f"{copies} INSERT INTO {name} SELECT {values} FROM copy CROSS JOIN {name}")
