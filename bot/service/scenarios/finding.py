"""Looking a scenario up, among a server's own and those that are shipped."""

import hashlib
from dataclasses import replace

from bot.cards.scenarios import OWN, Listed
from bot.errors import Refusal
from bot.game.catalogue import Scenario
from bot.rules import SCENARIOS, find_scenario
from bot.service.core.context import Context
from bot.text import names
from bot.workers import scenarios as jobs
from storage import queries, tables


def key_of(name: str) -> str:
    """Short enough for a button's id, however long the name."""
    return hashlib.sha256(names.loose(name).encode()).hexdigest()[:20]


def shipped(typed: str) -> Scenario | None:
    try:
        return find_scenario(typed)
    except Refusal:
        return None


async def saved(context: Context) -> list[Listed]:
    rows = await queries.scenarios(context.store, context.server)
    return sorted(map(Listed._make, rows), key=lambda each: names.fold(each.name))


async def key_named(context: Context, typed: str) -> str:
    way_out = "/scenario list shows this server's own."
    return names.find(typed, await saved(context), lambda each: each.name, "saved scenario", way_out).key


async def row(context: Context, key: str) -> tables.Scenario:
    found = await context.store.get(tables.Scenario, context.server, key)
    if found is None:
        raise Refusal("That scenario has been deleted. /scenario list shows those that there are.")
    return found


async def to_play(context: Context, typed: str) -> Scenario:
    """By its name or a button's key. A server's own comes first, in case a later version ships one of that name."""
    found = await context.store.get(tables.Scenario, context.server, key_of(typed))
    if found is None and (ours := shipped(typed)):
        return ours
    if found is None and typed.startswith(OWN):
        found = await row(context, typed.removeprefix(OWN))
    if found is None:
        known = [*(each.name for each in await saved(context)), *(each.name for each in SCENARIOS)]
        raise names.not_found(typed, known, "scenario")
    return replace(await context.work_out(jobs.opened, found.file, str(context.id)), key=OWN + found.key)
