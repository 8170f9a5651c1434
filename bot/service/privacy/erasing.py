"""Carrying out requests to delete. The work is listed in the database, so it outlives the process.

The process with the first shard finds the person's channels. Each is then done by the process that serves it.
"""

import asyncio
import logging
from dataclasses import replace

from bot.game.actions import Action, End, HandOver, Leave
from bot.game.people import Actor, Player
from bot.game.state import AnyGame
from bot.service.core.context import own_context
from bot.service.core.umpire import Umpire
from bot.service.games import play
from bot.service.privacy.disguise import Disguise
from bot.service.privacy.leagues import disguise_in_leagues
from bot.service.privacy.rewriting import rewrite
from storage import history, personal, tables
from storage.changes import Change
from storage.errors import Corrupt, StorageError
from storage.store import Store

log = logging.getLogger(__name__)
_AGAIN_SECONDS = 30


async def resume(umpire: Umpire) -> None:
    """What an earlier process left and then, if there are other processes, what they list for this one."""
    await work_off(umpire)
    while len(umpire.shards.own) < umpire.shards.total:
        await asyncio.sleep(_AGAIN_SECONDS)
        await work_off(umpire)


async def work_off(umpire: Umpire) -> None:
    while not await _try_each(umpire):  # noqa: ASYNC110 (nothing tells when a database is back)
        await asyncio.sleep(_AGAIN_SECONDS)


def listed(change: Change, request: int, channel: int, server: int, member: int, secret: bytes) -> None:
    key = {"request": request, "channel": channel}
    change.replace(tables.Erasure, key, server=server, member=member, secret=secret)


async def _try_each(umpire: Umpire) -> bool:
    """One at a time, which bounds the load. A channel that fails holds up no other."""
    store, failed = umpire.store, list[tuple[int, int]]()
    async with umpire.erasing:
        try:
            while job := await personal.next_erasure(store, umpire.shards, failed):
                try:
                    await _do(umpire, job)
                except Exception:
                    log.exception("a deletion is held up", extra={"channel": job.channel})
                    failed.append((job.request, job.channel))
        except StorageError as error:
            log.error("deletions can't be read", extra={"cause": str(error)})
            return False
    return not failed


async def _do(umpire: Umpire, job: tables.Erasure) -> None:
    await (_search(umpire.store, job) if job.channel == personal.SEARCH else _erase(umpire, job))
    umpire.recently_typed.pop(job.member, None)
    done = Change()
    done.delete(tables.Roster, member=job.member)  # After each job, since a game that ended meanwhile writes one.
    done.delete(tables.Erasure, request=job.request, channel=job.channel)
    await umpire.store.commit(done)
    if not await personal.being_erased(umpire.store, job.member):
        await umpire.background.wait_briefly(umpire.store.scrub())


async def _search(store: Store, job: tables.Erasure) -> None:
    """And delete what belongs to no channel."""
    change = Change()
    for server in await personal.army_servers(store, job.member):
        change.delete(tables.Army, server=server, member=job.member)
    for server in await personal.scenario_servers(store, job.member):
        alias = Disguise(job.member, job.secret, server).alias
        change.update(tables.Scenario, {"server": server, "member": job.member}, member=alias)
    for server in await personal.campaign_servers(store, job.member):
        alias = Disguise(job.member, job.secret, server).alias
        change.update(tables.Campaign, {"server": server, "member": job.member}, member=alias)
    await store.commit(change)
    await disguise_in_leagues(store, job)
    for unfinished in await personal.games_naming(store, 0, job.member):
        await store.commit(history.without_import(unfinished))
    async for drafts in personal.drafts_naming(store, job.member):
        change = Change()
        for draft, _ in drafts:
            change.delete(tables.Draft, id=draft)
        await store.commit(change)
    async for channels in personal.channels_naming(store, job.member):
        change = Change()
        for channel, server in channels:
            listed(change, job.request, channel, server, job.member, job.secret)
        if channels:
            await store.commit(change)


async def _erase(umpire: Umpire, job: tables.Erasure) -> None:
    disguise = Disguise(job.member, job.secret, job.server)
    async with umpire.channels.lock(job.channel):
        umpire.channels.forget(job.channel)  # So that readers wait for the lock too.
        await rewrite(umpire.store, job.channel, disguise)
    # A seat that nobody can fill, or name in /game replace, would stop the game for good.
    while (game := await _in_play(umpire, job)) and (step := _way_out(game, disguise.alias)):
        (person, action), context = step, own_context(umpire, job.channel, job.server)
        showing = await play.act(replace(context, actor=Actor(person.id, person.name, manager=True)), action)
        await umpire.courier.post(context.id, job.channel, showing.card)
        umpire.boards.touch(await context.here())
        umpire.background.start(umpire.courier.relay(job.channel, showing))


async def _in_play(umpire: Umpire, job: tables.Erasure) -> AnyGame | None:
    try:
        here = await umpire.channels.get(job.channel, job.server)
    except Corrupt:
        return None
    return here.game if here.in_play else None


def _way_out(game: AnyGame, user: int) -> tuple[Player, Action] | None:
    """The next step by which someone leaves a game. One that nobody else is in ends."""
    players = [player for side in game.seats.sides for player in side.people]
    others, umpire = [player for player in players if player.id != user], game.seats.umpire
    if umpire.id == user and not others:
        return umpire, End()
    if seated := next((player for player in players if player.id == user), None):
        return seated, Leave()
    return (umpire, HandOver(umpire, others[0])) if umpire.id == user else None
