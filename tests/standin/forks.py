"""`umpire serve` in a process forked from one that has done the imports, which are most of a start's seconds."""

import asyncio
import multiprocessing
import os

FORK = "a forked umpire"
FORKED = (FORK, "serve")
"""Give this to a Table as its command."""

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", __name__, "tests.standin.warm"])


class Fork:
    """As much of asyncio's Process as the stand-in uses."""

    def __init__(self, child, stdout):
        self._child, self.stdout, self.pid = child, stdout, child.pid
        self.kill, self.returncode = child.kill, None

    async def wait(self):
        await asyncio.to_thread(self._child.join)
        self.returncode = self._child.exitcode
        return self.returncode


async def fork(arguments, shim, env, folder):
    reading, writing = _CONTEXT.Pipe(duplex=False)
    with writing:
        child = _CONTEXT.Process(target=_serve, args=(arguments, shim, env, folder, writing))
        child.start()
    stdout = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdout), reading)
    return Fork(child, stdout)


def _serve(arguments, shim, env, folder, output):
    from bot.cli import app

    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    os.chdir(folder)  # Away from any .env file.
    os.environ.clear()
    os.environ.update(env)
    exec(shim, {})
    app(list(arguments))
