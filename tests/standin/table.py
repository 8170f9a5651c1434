"""A loopback stand-in for Discord: runs an unmodified discord.py bot as a subprocess and plays its users.

    async with Table(SERVE, {"UMPIRE_DATABASE": path}) as table:
        reply = await table.slash(table.user("ann"), table.channel("general"), "roll", dice="2d6")

`slash`, `click` and the like return once the bot has gone quiet. The verbs of `table.quick` return at the
acknowledgement, and are cheap enough for load. A route that is not modelled fails the `async with` block.
"""

import asyncio
import socket
import sys
import time

from aiohttp import web

from tests.standin.gateway import Gateway
from tests.standin.payloads import channel_json, server_json
from tests.standin.process import Process
from tests.standin.rest import Fault, Rest
from tests.standin.verbs import Verbs
from tests.standin.world import BASIC, LOADING, Channel, User, World

SERVE = (sys.executable, "-m", "bot", "serve")
_GLANCE = 0.1
"""How often `until` looks at a condition that nothing announces, such as a file's."""


class Table(Verbs):
    def __init__(self, cmd=SERVE, env=None, *, shard_count=1, ports=(), start=True):
        """`ports`: the test's other servers on loopback that the bot may reach."""
        world = World(shard_count)
        super().__init__(world, Gateway(world))
        self.quick = Verbs(world, self.gateway)
        self.quiet = 0.05  # a verb returns once the bot has made no request for this long
        self.rest = Rest(world)
        self.requests, self.errors, self.owner = self.rest.requests, self.rest.errors, world.users["owner"]
        self._cmd, self._env, self._ports, self._start = cmd, dict(env or {}), list(ports), start
        self._processes, self._named = [], {}
        self.server("club")

    async def __aenter__(self):
        app = web.Application(client_max_size=128 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), web.get("/cdn/{id}", self.rest.download)])
        app.router.add_route("*", "/api/v10{path:.*}", self.rest.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        await web.SockSite(self._runner, listener, backlog=1024).start()
        self._ports.insert(0, listener.getsockname()[1])
        self.world.host = f"127.0.0.1:{self._ports[0]}"
        self.process = self.another_process()
        try:
            if self._start:
                await self.restart()
        except BaseException as error:
            await self.__aexit__(type(error))
            raise
        return self

    async def __aexit__(self, error_type, *_):
        for process in self._processes:
            await process.stop()
        await self._runner.cleanup()
        missing = [request for request in self.requests if request[2] == 501]
        assert error_type or not missing, f"routes the stand-in does not model: {missing}"

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return self.process.log

    def another_process(self, **env):
        """A bot that is not yet started, with the table's settings and these."""
        self._processes.append(Process(self.world, self._cmd, self._env | env, self._ports))
        return self._processes[-1]

    async def restart(self, process=None, *, settle=True):
        """Kill the bot if it runs, start it, and wait until it is connected with commands synced."""
        process = process or self.process
        await process.stop()
        logins = self.gateway.logins
        await process.start()
        await self.until(lambda: self.gateway.logins > logins and self.world.commands, seconds=60)
        if settle:
            await self.settle(0.15)  # room for on_ready

    async def kill9(self):
        await self.process.stop()

    async def until(self, condition, seconds=15):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            dead = next((process for process in self._processes if process.died), None)
            if dead or time.monotonic() > deadline:
                log = (dead or self.process).log[-3000:]
                raise AssertionError(f"{'bot exited' if dead else 'timed out'}; {self.errors[-10:]}\n{log}")
            await asyncio.wait([self.world.next_change()], timeout=_GLANCE)
        return found

    async def settle(self, quiet=None):
        start, gap = time.monotonic(), self.quiet if quiet is None else quiet
        while (left := max(start, self.rest.busy_until) + gap - time.monotonic()) > 0:
            assert time.monotonic() < start + 30, "the bot never went quiet"
            await asyncio.sleep(left)

    async def answered(self, reply):
        await super().answered(reply)
        await self.until(lambda: not self.gateway.online or not any(m.flags & LOADING for m in reply.messages))
        await self.settle()
        return reply

    def user(self, name, permissions=BASIC):
        return self.world.users.setdefault(name, User(name, permissions))

    def server(self, name, shard=0, *, has_bot=True):
        if name not in self.world.servers:
            self.world.add_server(name, shard, has_bot)
            if has_bot:
                self.gateway.dispatch(shard, "GUILD_CREATE", server_json(self.world, self.world.servers[name]))
        return self.world.servers[name]

    def channel(self, name, server=None):
        if name not in self._named:
            channel = self._named[name] = Channel(name, server or self.server("club"))
            self.world.channels[channel.id] = channel
            if channel.server.has_bot:
                self.gateway.dispatch(channel.server.shard, "CHANNEL_CREATE", channel_json(channel))
        return self._named[name]

    def private_thread(self, name):
        """The gateway tells the bot nothing of it."""
        thread = self._named[name] = Channel(name, self.server("club"), private_thread=True)
        self.world.channels[thread.id] = thread
        return thread

    def fail(self, status, times=1, *, match="", code=0, **how):
        """Refuse the next requests whose "METHOD /path" matches the regex. A 404 defaults to code 10062."""
        self.rest.faults += [Fault(match, status, code or (10062 if status == 404 else 0), **how)] * times

    def delay(self, seconds, *, match):
        """Hold up the next request that matches."""
        self.fail(None, match=match, delay=seconds)
