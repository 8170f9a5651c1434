"""Whether /roll is slowed while the computer plays in other channels: python -m benchmarks.computer_load

The real process runs under the stand-in. Spells of quiet alternate with spells in which several battles of the computer
against itself are kept going. Exits 1 if a target is missed. docs/computer.md has the method.
"""

import asyncio
import statistics
import sys
from pathlib import Path
from typing import Any

from benchmarks.rig import accepted, judge, run_parts, table_for

GAMES, SPELLS, ROLLS = 4, 4, 100
_SCENARIOS = {
    "combat-hq-take-and-hold": ("British", "German"),
    "imperius-outpost": ("Raiders", "Garrison"),
    "legions-no-mans-land": ("Loyalists", "Rebels"),
}
_PAUSE, _PATIENCE, _SETTLING = 0.03, 600, 3


class Battle:
    """The computer on both sides, and someone who presses Continue, or starts another when it is over."""

    def __init__(self, table: Any, number: int) -> None:
        self.table, self.number, self.user = table, number, table.user(f"watcher {number}")
        self.scenario = list(_SCENARIOS)[number % len(_SCENARIOS)]
        self.turns, self._resting = 0, None

    async def keep_going(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            reply = await (self._continue() if self._resting else self._begin())
            await asyncio.wait_for(self._turn_after(reply.message), _PATIENCE)
            self.turns += 1

    async def _begin(self) -> Any:
        quick, self.channel = self.table.quick, self.table.channel(f"battle-{self.number}-{self.turns}")
        reply = accepted(await quick.slash(self.user, self.channel, "game start", scenario=self.scenario))
        for side in _SCENARIOS[self.scenario]:
            reply = accepted(await quick.slash(self.user, self.channel, "game computer", side=side))
        return reply

    async def _continue(self) -> Any:
        return accepted(await self.table.quick.click(self.user, self._resting, "Continue"))

    async def _turn_after(self, answer: Any) -> None:
        while True:
            for card in (each for each in self.channel.messages if int(each.id) > int(answer.id)):
                if (resting := "Continue" in card.buttons) or "Rematch" in card.buttons:
                    self._resting = card if resting else None
                    return
            await asyncio.sleep(_PAUSE)


async def rolls(folder: Path) -> list[bool]:
    async with table_for(folder / "umpire.db") as table:
        user, channel = table.user("roller"), table.channel("dice")
        battles = [Battle(table, number) for number in range(GAMES)]

        async def spell() -> list[float]:
            times = []
            for _ in range(ROLLS):
                await asyncio.sleep(_PAUSE)
                times.append(accepted(await table.quick.slash(user, channel, "roll", dice="2d10+3")).ack_seconds)
            return times

        await spell()
        quiet, busy = list[float](), list[float]()
        for _ in range(SPELLS):
            quiet += await spell()
            stop = asyncio.Event()
            playing = asyncio.gather(*(battle.keep_going(stop) for battle in battles))
            await asyncio.sleep(_SETTLING)
            busy += await spell()
            stop.set()
            await playing
            await asyncio.sleep(_SETTLING)
    (calm, calm_tail), (loaded, tail) = (
        (statistics.median(t), statistics.quantiles(t, n=100)[-1]) for t in (quiet, busy)
    )
    turns = sum(battle.turns for battle in battles)
    detail = f"{loaded * 1000:.1f} ms against {calm * 1000:.1f} ms, over {turns} turns of the computer"
    return [
        judge(f"median /roll beside {GAMES} computer games", loaded / calm, 1.5, detail),
        judge("its 99th percentile", tail * 1000, 250, f"{calm_tail * 1000:.1f} ms when quiet", unit="ms"),
    ]


if __name__ == "__main__":
    run_parts({"rolls": rolls}, sys.argv[1:])
