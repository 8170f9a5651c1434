"""Real processes under the stand-in, and games in which assaults are always there to be made."""

import asyncio
import statistics
import sys
import tempfile
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from pathlib import Path
from typing import Any

from tests.standin.table import SERVE, Table

FLOOR = (sys.executable, "-m", "benchmarks.floor")
PAIRS = 10
STATS = {"combat-hq": "kind infantry fp 6", "imperius-alternating": "stands 6 caf +2 save 7+ morale 4+"}
_PAUSE = 0.01
"""Between samples, so that what one bot does after its reply is not charged to the other."""

Sample = Callable[[], Awaitable[float]]


def table_for(database: Path, command: tuple[str, ...] = SERVE, rate_limit: int = 0) -> Any:
    return Table(command, {"UMPIRE_DATABASE": str(database), "UMPIRE_RATE_LIMIT": str(rate_limit)})


class Field:
    """A channel whose game has ten units a side. Each pair fights once, and then the game begins again."""

    def __init__(self, table: Any, channel: Any, system: str = "combat-hq", *, board: bool = False) -> None:
        self.table, self.channel, self.system, self.board = table, channel, system, board
        self.user = table.user(f"umpire of {channel.name}")
        self.fought, self._begun = 0, False

    async def send(self, command: str, /, **options: Any) -> Any:
        return accepted(await self.table.quick.slash(self.user, self.channel, command, **options))

    async def begin(self) -> None:
        if self._begun:
            accepted(await self.table.quick.click(self.user, (await self.send("game end")).message, "End game"))
        await self.send("game start", system=self.system)
        for side in ("Red", "Blue"):
            await self.send("unit add", name=side, side=side, stats=STATS[self.system], copies=PAIRS)
        if self.board:
            await self.send("board")
        self.fought, self._begun = 0, True

    async def assault(self) -> float:
        """Seconds from the interaction to its acknowledgement, which is the result itself."""
        self.fought += 1
        reply = await self.send("assault", attacker=f"Red {self.fought}", target=f"Blue {self.fought}")
        return float(reply.ack_seconds)

    async def next_assault(self) -> float:
        if not self._begun or self.fought == PAIRS:
            await self.begin()
            await asyncio.sleep(5 * _PAUSE)
        return await self.assault()


def accepted(reply: Any) -> Any:
    """A refusal, a defer or a missed deadline would be no measure of the command."""
    title = reply.message.embeds[0]["title"] if reply.ack_type == 4 else ""
    if reply.ack_type not in (4, 8) or title in ("Not done", "Something went wrong"):
        raise RuntimeError(f"not answered in full: {reply.ack_type}, {reply.messages and reply.message.text}")
    return reply


async def medians(samples: Mapping[str, Sample], rounds: int, warm_up: int = 10) -> dict[str, float]:
    """Interleaved, with the order turned by one each round."""
    times: dict[str, list[float]] = {name: [] for name in samples}
    order = list(samples)
    for _ in range(warm_up + rounds):
        for name in (order := [*order[1:], order[0]]):
            await asyncio.sleep(_PAUSE)
            times[name].append(await samples[name]())
    return {name: statistics.median(taken[warm_up:]) for name, taken in times.items()}


def judge(what: str, figure: float, target: float, detail: str, *, at_least: bool = False, unit: str = "x") -> bool:
    met = figure >= target if at_least else figure <= target
    bound = f"{'at least' if at_least else 'at most'} {target:g}{unit}"
    print(f"{what:<46} {figure:7.2f}{unit:<3} {bound:<16} {'ok' if met else 'MISSED':<7} {detail}", flush=True)
    return met


def run_parts(parts: Mapping[str, Callable[[Path], Coroutine[Any, Any, list[bool]]]], names: list[str]) -> None:
    """Those that are named, or all. Exits 1 if a target is missed."""
    if unknown := set(names) - parts.keys():
        sys.exit(f"No part called {', '.join(unknown)}. The parts are {', '.join(parts)}.")
    results = []
    for name in names or parts:
        with tempfile.TemporaryDirectory() as folder:
            results += asyncio.run(parts[name](Path(folder)))
    sys.exit(not all(results))
