"""Discord's gateway: one connection for each shard."""

import asyncio
import itertools
import json
import zlib
from contextlib import suppress

from aiohttp import web

from tests.standin.payloads import server_json, user_json

_HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, world):
        self.reachable = True
        self.logins = 0
        self.faults = []  # for the next connections: an HTTP status, or a code to close with before HELLO
        self.attempts = 0
        self.online = {}  # shard: (its socket, its outbox)
        self._world, self._sequence = world, itertools.count(1)
        self._missed = {}  # shard: the events that a resumed session is owed

    def dispatch(self, shard, event, data):
        frame = {"op": 0, "t": event, "s": next(self._sequence), "d": data}
        if shard in self.online:
            self.online[shard][1].put_nowait(frame)
        elif shard in self._missed:
            self._missed[shard].append(frame)

    async def drop(self, shard=0, code=4000):
        """Close the connection, keeping the session for the bot to resume."""
        socket, _ = self.online.pop(shard)
        self._missed[shard] = []
        await socket.close(code=code)

    def end_session(self, shard=0):
        """The bot must log in anew."""
        self.online[shard][1].put_nowait({"op": _INVALID_SESSION, "d": False})

    async def serve(self, request):
        self.attempts += 1
        fault = self.faults.pop(0) if self.faults else None
        if not self.reachable or (fault and fault < 1000):
            return web.Response(status=fault or 503)
        socket, outbox = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        if fault:
            await socket.close(code=fault)
            return socket
        sender = asyncio.create_task(_pump(socket, outbox, request.query.get("compress") == "zlib-stream"))
        outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    self._receive(frame.json(), socket, outbox)
        finally:
            sender.cancel()
            self.online = {shard: link for shard, link in self.online.items() if link[0] is not socket}
            self._world.changed()
        return socket

    def _receive(self, frame, socket, outbox):
        if frame["op"] == _HEARTBEAT:
            outbox.put_nowait({"op": _HEARTBEAT_ACK})
        elif frame["op"] == _RESUME:
            shard = int(frame["d"]["session_id"])
            self.online[shard] = socket, outbox
            for missed in self._missed.pop(shard, ()):
                outbox.put_nowait(missed)
            self.dispatch(shard, "RESUMED", {})
        elif frame["op"] == _IDENTIFY:
            shard = frame["d"].get("shard", [0])[0]
            self.online[shard] = socket, outbox
            self._missed.pop(shard, None)
            self._greet(shard)
        self._world.changed()

    def _greet(self, shard):
        world = self._world
        self.logins += 1
        servers = [server for server in world.servers.values() if server.shard == shard and server.has_bot]
        ready = {"v": 10, "user": user_json(world, world.bot), "shard": [shard, world.shard_count]}
        ready |= {"session_id": str(shard), "resume_gateway_url": f"ws://{world.host}/gateway"}
        self.dispatch(shard, "READY", ready | {"guilds": [{"id": each.id, "unavailable": True} for each in servers]})
        for server in servers:
            self.dispatch(shard, "GUILD_CREATE", server_json(world, server))


async def _pump(socket, outbox, compressed):
    """A bot that asks for zstd gets text frames, which discord.py also accepts."""
    deflate = zlib.compressobj()
    with suppress(ConnectionError):
        while text := json.dumps(await outbox.get()):
            if compressed:
                await socket.send_bytes(deflate.compress(text.encode()) + deflate.flush(zlib.Z_SYNC_FLUSH))
            else:
                await socket.send_str(text)
