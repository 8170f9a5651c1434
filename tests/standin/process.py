"""The bot's process, which can reach the stand-in and no other address."""

import asyncio
import os
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.standin.forks import FORK, fork
from tests.standin.world import TOKEN

# Python ignores errors in sitecustomize, so this exits by itself. The token only exists once the redirect is in.
_SHIM = """
import os, sys
try:
    def guard(event, args):
        if event == "socket.connect" and args[1] not in [("127.0.0.1", port) for port in {ports}]:
            raise PermissionError(f"stand-in: refused connection to {{args[1]}}")
        if event == "socket.getaddrinfo" and args[0] != "127.0.0.1":
            raise PermissionError(f"stand-in: refused look-up of {{args[0]}}")
    sys.addaudithook(guard)
    if "multiprocessing" not in " ".join(sys.orig_argv[-2:]) or {forked}:  # A worker has no use for discord.py.
        import discord, yarl
        discord.http.Route.BASE = discord.webhook.async_.Route.BASE = "http://127.0.0.1:{ports[0]}/api/v10"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{ports[0]}/gateway")
        init = discord.state.ConnectionState.__init__  # on_ready otherwise waits 2 s for more guilds
        discord.state.ConnectionState.__init__ = lambda me, **kw: init(me, **{{"guild_ready_timeout": 0.02, **kw}})
        os.environ["DISCORD_TOKEN"] = {token!r}
except BaseException as error:
    print("stand-in: redirect failed:", repr(error), file=sys.stderr, flush=True)
    os._exit(70)
"""


class Process:
    """`ports` are the stand-in's, then those of any other server of the test's own on loopback."""

    def __init__(self, world, cmd, env, ports):
        self.env = dict(env)
        self._world, self._cmd, self._ports = world, cmd, ports
        self._output, self._running, self._watch = bytearray(), None, None

    @property
    def pid(self):
        return self._running.pid

    @property
    def log(self):
        """All that it has written, over every start."""
        return self._output.decode(errors="replace")

    @property
    def died(self):
        """Whether it ended without being told to."""
        return self._running is not None and self._watch.done()

    async def start(self):
        shim = tempfile.TemporaryDirectory(prefix="standin-")
        text = _SHIM.format(ports=self._ports, token=self.env.get("DISCORD_TOKEN", TOKEN), forked=self._cmd[0] == FORK)
        env = {**os.environ, **self.env, "DISCORD_TOKEN": "", "PYTHONUNBUFFERED": "1"}
        if self._cmd[0] == FORK:
            self._running = await fork(self._cmd[1:], text, env, shim.name)
        else:
            self._running = await _execute(self._cmd, Path(shim.name), text, env)
        self._watch = asyncio.create_task(self._read(self._running, shim))

    async def exit_code(self):
        """Wait for it to end, and kill it if it does not."""
        running, self._running = self._running, None
        try:
            return await asyncio.wait_for(asyncio.shield(self._watch), 60)
        except TimeoutError:
            running.kill()
            raise

    async def stop(self, number=signal.SIGKILL):
        """Signal it, and wait for the exit code. With SIGKILL no shutdown code runs."""
        if self._running is None:
            return None
        if self._running.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.exit_code()

    async def _read(self, running, shim):
        with shim:
            while chunk := await running.stdout.read(2**16):
                self._output += chunk
                self._world.changed()
            code = await running.wait()
        self._world.changed()
        return code


def _execute(cmd, folder, shim, env):
    (folder / "sitecustomize.py").write_text(shim)
    env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), env.get("PYTHONPATH")]))
    pipes = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
    return asyncio.create_subprocess_exec(*cmd, env=env, stderr=asyncio.subprocess.STDOUT, **pipes)
