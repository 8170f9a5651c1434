"""The life of `umpire serve`: start, report health, and stop when told to."""

import asyncio
import gc
import logging
import os
import signal
import threading
from contextlib import suppress
from pathlib import Path

import discord

from bot import health
from bot.client import Bot
from bot.commands.outlet import FAILURES
from bot.dice import notation
from bot.gateway import BAD_TOKEN, TurnedAway
from bot.logs import set_up_logging
from bot.service.core.umpire import Options
from bot.settings import WHERE_THE_TOKEN_IS, Misconfigured, Settings
from bot.workers import pool

log = logging.getLogger(__name__)

_STOP_SECONDS = 4.5
_AFTER_A_CLOSE = {
    BAD_TOKEN: f"It refused DISCORD_TOKEN. {WHERE_THE_TOKEN_IS} again.",
    4010: "It refused the shard. Check UMPIRE_SHARDS and UMPIRE_SHARD_COUNT.",
    4011: "The bot needs more shards. Raise UMPIRE_SHARD_COUNT, or leave it unset and start again.",
}


def serve(settings: Settings) -> None:
    """Raises Misconfigured or StorageError if the bot can't run."""
    token = settings.usable_token()
    set_up_logging(settings)
    pool.give_back_large_blocks()
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)  # Games are many small objects without cycles, which are not worth scanning often.
    try:
        asyncio.run(_run(settings, token))
    finally:
        pool.stop()


async def _run(settings: Settings, token: str) -> None:
    shards = list(settings.shards) if settings.shards else None
    bot = Bot(Options(settings.database, settings.rate_limit), shard_count=settings.shard_count, shard_ids=shards)
    told_to_stop, report = asyncio.Event(), health.report_path(settings)
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, _stop, told_to_stop)
    async with bot:
        await bot.open()
        tasks = [
            asyncio.create_task(work) for work in (_connect(bot, token), _report(bot, report), told_to_stop.wait())
        ]
        try:
            for finished in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                finished.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            health.report(report, "The bot has stopped.")


async def _connect(bot: Bot, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise Misconfigured(f"Discord refused DISCORD_TOKEN. {WHERE_THE_TOKEN_IS} again.") from None
    except FAILURES as error:
        raise Misconfigured(
            f"Discord can't be reached ({type(error).__name__}). Check the network, and try again."
        ) from None
    try:
        build_the_parser = asyncio.to_thread(notation.parse, "d6")
        await asyncio.gather(bot.connect(), build_the_parser)
    except TurnedAway as error:
        advice = _AFTER_A_CLOSE.get(error.code, "It does not accept this version's way of connecting. Upgrade Umpire.")
        raise Misconfigured(f"Discord closed the connection ({error.code}). {advice}") from None


async def _report(bot: Bot, path: Path) -> None:
    before = None
    while True:
        health.report(path, trouble := await bot.trouble(), bot.command_sync.remark)
        if trouble != before and bot.is_ready():
            log.log(logging.ERROR if trouble else logging.INFO, "health", extra={"trouble": trouble})
            before = trouble
        await asyncio.sleep(health.INTERVAL if bot.is_ready() else 0.5)


def _stop(told_to_stop: asyncio.Event) -> None:
    """Exit soon, whatever still hangs by then. Leaving at any moment loses nothing, as with kill -9."""
    log.info("stopping")
    told_to_stop.set()
    timer = threading.Timer(_STOP_SECONDS, os._exit, (0,))
    timer.daemon = True
    timer.start()
