"""Discord's REST server, and the faults that a test can give it."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.standin.routes import route
from tests.standin.world import ApiError


@dataclass(eq=False)
class Fault:
    match: str  # a regex for "METHOD /path"
    status: int | None  # None: only the delay
    code: int = 0
    retry_after: float = 0.1
    lands: bool = False  # the request takes effect, though its answer is an error
    delay: float = 0  # before the request is looked at


class Rest:
    def __init__(self, world):
        self.requests = []  # method, path, status
        self.errors = []  # every refusal and injected fault, in words
        self.faults = []
        self.busy_until = 0.0
        self.upload_seconds = 0  # for every request with files
        self._world = world

    async def download(self, request):
        await self._take_fault(f"GET {request.path}")
        return web.Response(body=self._world.cdn[request.match_info["id"]])

    async def serve(self, request):
        method, path = request.method, request.match_info["path"]
        self.busy_until = max(self.busy_until, time.monotonic())
        try:
            body, files = await _read(request)
        except ConnectionError:  # The bot was killed while it sent this.
            raise web.HTTPBadRequest from None
        if files and self.upload_seconds:
            await asyncio.sleep(self.upload_seconds)
        fault = await self._take_fault(f"{method} {path}") if self.faults else None
        try:
            if not fault or fault.lands:
                result = route(self._world, method, path.strip("/").split("/"), body, files)
            if fault:
                raise ApiError(fault.status, fault.code, "Injected fault")
            status = 204 if result is None else 200
        except ApiError as error:
            status, code, text = error.args
            result = {"code": code, "message": text}
            result |= {"retry_after": fault.retry_after, "global": False} if status == 429 else {}
            self.errors.append(f"{method} {path}: {status} {code} {text}")
        self.requests.append((method, path, status))
        self._world.changed()
        # discord.py parses JSON only without a charset suffix, and retries a 429 only if it has a Via header.
        headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"} if result is not None else {}
        return web.Response(status=status, body=json.dumps(result).encode() if headers else None, headers=headers)

    async def _take_fault(self, line):
        fault = next((fault for fault in self.faults if re.search(fault.match, line)), None)
        if fault is None:
            return None
        self.faults.remove(fault)
        self._world.changed()
        await asyncio.sleep(fault.delay)
        failures = len(list(itertools.takewhile(lambda request: request[2] >= 500, reversed(self.requests))))
        retry = 1 + 2 * failures if (fault.status or 0) >= 500 else fault.retry_after
        self.busy_until = max(self.busy_until, time.monotonic() + retry)
        return fault if fault.status else None


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else {}, []
    form = await request.post()
    files = []
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file:
                files.append((part.filename, part.file.read()))
    return json.loads(str(form["payload_json"])), files
