"""kill -9 at random moments of play in several channels: python -m benchmarks.crashes [--kills 200] [--seed 1]

The real bot plays under the stand-in for Discord, on one SQLite file. After the last kill it is started once more,
and what the channels show is compared with what the database holds. Exits 1 if any check fails.
"""

import argparse
import asyncio
import itertools
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from benchmarks import crash_checks
from tests.standin.forks import FORKED
from tests.standin.table import Table
from tests.standin.world import Channel, World

CHANNELS = 6
LONGEST_LIFE = 0.5
"""Seconds from the bot's first answer to its death."""
_UNITS = {
    "combat-hq": "kind infantry fp 6 at 2",
    "imperius": "stands 8 caf +2 save 6+ morale 4+",
}
_NOT_PRESSED = ("Join", "Add", "Board", "Assault", "Start in", "Log", "Odds", "Play", "Back", "Refresh")


class Player:
    """Plays both sides in one channel, from what its cards show, as fast as the bot answers."""

    def __init__(self, table: Table, channel: Channel, system: str, chance: random.Random) -> None:
        self._table, self._channel, self._system, self._chance = table, channel, system, chance
        self._user, self._pairs = table.user(f"umpire of {channel.name}"), itertools.count(1)
        self.answered = asyncio.Event()

    async def play(self) -> None:
        """Until it is cancelled. A command that a death cut short makes later ones illegal: those are refused."""
        moves = {self._roll: 3, self._press: 8, self._fight: 2, self._anything_else: 1}
        while True:
            await self._chance.choices(list(moves), list(moves.values()))[0]()

    async def _slash(self, command: str, /, **options: object) -> None:
        await self._table.quick.slash(self._user, self._channel, command, **options)
        self.answered.set()

    async def _roll(self) -> None:
        await self._slash("roll", dice="4d6")

    async def _fight(self) -> None:
        attacker, target = (f"{side} {next(self._pairs)}" for side in ("Red", "Blue"))
        await self._slash("game start", system=self._system)
        for name in (attacker, target):
            await self._slash("unit add", name=name, side=name.split()[0], stats=_UNITS[self._system])
        await self._slash("assault", attacker=attacker, target=target)

    async def _anything_else(self) -> None:
        await self._slash(self._chance.choice(("undo", "board", "turn next", "dice reveal", "game end")))

    async def _press(self) -> None:
        latest = itertools.islice(reversed(self._channel.by_id.values()), 4)
        offers = ([(m, label) for label in m.buttons if not label.startswith(_NOT_PRESSED)] for m in latest)
        if offered := next(filter(None, offers), None):
            await self._table.quick.click(self._user, *self._chance.choice(offered))
        else:
            await self._fight()


async def crash(database: Path, kills: int, seed: int) -> World:
    """Returns the stand-in's world, as it is once the bot has had a last start to catch up."""
    chance = random.Random(seed)
    async with Table(FORKED, {"UMPIRE_DATABASE": str(database), "UMPIRE_RATE_LIMIT": "0"}, start=False) as table:
        channels = [table.channel(f"table-{number}") for number in range(CHANNELS)]
        seats = zip(channels, itertools.cycle(_UNITS))
        players = [Player(table, channel, system, random.Random(chance.random())) for channel, system in seats]
        for _ in range(kills):
            await table.restart(settle=False)
            await _play_and_kill(table, players, chance.uniform(0, LONGEST_LIFE))
        await table.restart()
        with suppress(AssertionError):  # The checks say which cards are missing.
            await table.until(lambda: not _owed(database), seconds=30)
        if faults := [line for line in table.log.splitlines() if '"level": "ERROR"' in line and "health" not in line]:
            raise SystemExit(f"The bot logged {len(faults)} errors. The first:\n{faults[0]}")
    return table.world


async def _play_and_kill(table: Table, players: list[Player], life: float) -> None:
    players[0].answered.clear()
    playing = [asyncio.create_task(player.play()) for player in players]
    await asyncio.wait_for(players[0].answered.wait(), 60)
    await asyncio.sleep(life)
    assert not table.process.died, table.log[-3000:]
    await table.kill9()
    for task in playing:
        task.cancel()
    for task in playing:
        with suppress(asyncio.CancelledError):
            await task


def _owed(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("SELECT count(*) FROM card WHERE payload IS NOT NULL").fetchone()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "umpire.db")
        evidence = crash_checks.gather(database, asyncio.run(crash(database, options.kills, options.seed)))
    print(f"{options.kills} kills in {CHANNELS} channels, in {time.monotonic() - began:.0f} s: {evidence.summary()}")
    found = {name: check(evidence) for name, check in crash_checks.CHECKS.items()}
    for name, problems in found.items():
        print(f"{'FAILED' if problems else 'ok':7}{name}", *problems[:10], sep="\n         ")
    sys.exit(any(found.values()))


if __name__ == "__main__":
    main()
