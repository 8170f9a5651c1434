"""`umpire playground`: the real bot in a Discord-like page on loopback, with two players to switch between."""

import asyncio
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import simcord

from bot.service.umpire import Options
from bot.settings import Misconfigured
from bot.simulated.server import simulated_server


def open_playground(port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        try:
            asyncio.run(_serve(Path(folder, "playground.db"), port))
        except (OSError, simcord.SetupError) as error:
            raise Misconfigured(f"The playground can't start ({error}). Try another --port.") from None


async def _serve(database: Path, port: int) -> None:
    async with simulated_server(Options(str(database))) as server:
        channel = server.guild.create_text_channel("battlefield")
        ann, bob = server.member("Ann", manage_guild=True, manage_channels=True), server.member("Bob")
        await ann.slash(channel, "help")
        await bob.slash(channel, "help")
        async with server.env.preview(channel, viewers=[ann, bob], layout="channel", port=port or None) as preview:
            print(f"Open {preview.url}", flush=True)
            print("Discord is simulated, and nothing is kept. Type / for commands. Ctrl+C stops it.", flush=True)
            await preview.wait_closed()
