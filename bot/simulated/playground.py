"""`umpire playground`: the real bot in a Discord-like page on loopback, with two players to switch between."""

import asyncio
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import simcord
from rich.console import Console
from simcord.preview import Preview

from bot.errors import Refusal
from bot.service.core.umpire import Options
from bot.settings import Misconfigured
from bot.simulated.demo_channel import DemoChannel
from bot.simulated.server import simulated_server
from bot.text.durations import read_duration, write_duration

_DAY = 86400
_WELCOME = """
Discord is simulated, and nothing is kept. Type / in the page for commands, and scroll down for the answer.
Press Play the computer and pick a battle, or Try the example. /game end frees the channel for another game.
"Viewing as", at the top of the page, switches between Ann and Bob.
The clock stands still. To see reminders, press Enter here to let a day pass, or type a time such as 10m.
Ctrl+C stops it."""


def open_playground(port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        try:
            asyncio.run(_serve(Path(folder, "playground.db"), port))
        except (OSError, simcord.SetupError) as error:
            raise Misconfigured(f"The playground can't start ({error}). Try another --port.") from None


async def _serve(database: Path, port: int) -> None:
    async with simulated_server(Options(str(database))) as server:
        ann, bob = server.member("Ann", manage_guild=True, manage_channels=True), server.member("Bob")
        table = DemoChannel(server, Console(quiet=True), "battlefield", {"Ann": ann, "Bob": bob})
        channel = table.channel
        async with server.env.preview(channel, viewers=[ann, bob], layout="channel", port=port or None) as preview:
            await table.slash("Ann", "help")
            await preview.refresh()
            print(f"Open {preview.url}{_WELCOME}", flush=True)
            clock = asyncio.create_task(_keep_time(server.env, preview))
            try:
                await preview.wait_closed()
            finally:
                clock.cancel()


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """Only on request: the simulation does one thing at a time, so a ticking clock would now and then lose a click."""
    lines, loop = asyncio.Queue[str](), asyncio.get_running_loop()
    _listen(lambda line: loop.call_soon_threadsafe(lines.put_nowait, line))
    while True:
        line = await lines.get()
        try:
            if seconds := read_duration(line) if line else _DAY:
                await env.advance_time(seconds)
                await preview.refresh()
                print(f"The clock has moved on by {write_duration(seconds)}.", flush=True)
        except Refusal as reason:
            print(reason, flush=True)
        except simcord.SetupError:
            print("The page is busy. Try again.", flush=True)


def _listen(on_line: Callable[[str], object]) -> None:
    """Reads the descriptor, since a thread that is blocked in sys.stdin would break the exit."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # Otherwise reading would suspend `umpire playground &`.

    def read() -> None:
        with suppress(OSError, RuntimeError):  # No input to read, or the loop has closed.
            while typed := os.read(0, 4096):
                for line in typed.decode(errors="replace").splitlines():
                    on_line(line.strip())

    threading.Thread(target=read, daemon=True).start()
