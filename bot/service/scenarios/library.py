"""Saving, listing, exporting, importing and deleting a server's scenarios."""

import json
import re
from dataclasses import replace
from functools import partial

from bot import limits
from bot.cards.base.card import Button, Card, File, Form
from bot.cards.base.ids import route
from bot.cards.base.notices import notice, question
from bot.cards.panel.menus import MORE
from bot.cards.scenarios import Listed, list_card, save_form, scenario_card
from bot.errors import Refusal
from bot.scenarios import parsing, writing
from bot.service.core.context import Context, Upload
from bot.service.scenarios import finding
from bot.text import names
from bot.workers import scenarios as jobs
from storage import queries, tables
from storage.changes import Change


async def ask_to_save(context: Context, game_id: int) -> Form:
    _, _, game = await context.playing(game_id, or_over=True)
    name = "" if finding.shipped(game.name) else game.name
    return save_form(game_id, name, await _briefing(context, game_id, game.name))


async def save(context: Context, name: str, briefing: str | None, game_id: int | None = None) -> Card:
    """Anyone who can see a game may save it, as they may export it."""
    game_id, system, game = await context.playing(game_id, or_over=True)
    name = names.clean(name)
    if briefing is None:
        briefing = await _briefing(context, game_id, name)
    checked = await context.work_out(jobs.of_game, system, game, name, briefing)
    afresh = "" if writing.is_fresh(game) else "Play had begun, so the units are saved at full strength, undeployed."
    return await _keep(context, "Saved", checked, afresh)


async def import_file(context: Context, upload: Upload, name: str | None) -> Card:
    context.require_place_for_a_game()
    parsing.require_small(upload.size)
    checked = await context.work_on(upload, partial(jobs.of_upload, name and names.clean(name)))
    return await _keep(context, "Imported", checked)


async def listing(context: Context, draft: int = 0, picked: str = "") -> Card:
    """`draft` holds whatever else was typed with /game start."""
    context.require_place_for_a_game()
    if picked and not picked.startswith(MORE):
        row = await finding.row(context, picked)
        return scenario_card(row.name, Listed(row.key, row.name, row.system), row.briefing, row.contents, draft=draft)
    start = int(picked.removeprefix(MORE) or 0)
    return list_card(await finding.saved(context), draft, start, (await context.here()).game_id)


async def export_named(context: Context, name: str) -> Card:
    return await export(context, await finding.key_named(context, name))


async def export(context: Context, key: str) -> Card:
    row = await finding.row(context, key)
    card = notice(f"Scenario: {row.name}", "Edit it in any text editor. /scenario import takes it, in any server.")
    return replace(card, files=(_file(row),))


async def delete_named(context: Context, name: str) -> Card:
    return await delete(context, await finding.key_named(context, name))


async def ask_to_delete(context: Context, key: str) -> Card:
    row = await _to_delete(context, key)
    button = Button("Delete it", route("drop-scenario", key), "danger")
    return question(f"Delete {row.name}?", "It goes for the whole server. Games that began from it play on.", button)


async def delete(context: Context, key: str) -> Card:
    row, change = await _to_delete(context, key), Change()
    change.delete(tables.Scenario, server=context.server, key=key)
    await context.store.commit(change)
    card = notice(f"Deleted {row.name}", "If that was a mistake, /scenario import takes the attached copy.")
    return replace(card, files=(_file(row),))


async def _to_delete(context: Context, key: str) -> tables.Scenario:
    row = await finding.row(context, key)
    if not _may_change(context, row):
        raise Refusal(f"Someone else saved {row.name}. Only they, or a server manager, can delete it.")
    return row


def _may_change(context: Context, row: tables.Scenario) -> bool:
    return row.member == context.actor.id or context.manages_server


async def _keep(context: Context, verb: str, new: jobs.Checked, remark: str = "") -> Card:
    key = finding.key_of(new.name)
    old = await context.store.get(tables.Scenario, context.server, key)
    if old is None:
        await _require_room(context, new.name)
    elif not _may_change(context, old):
        raise Refusal(
            f"Someone else saved {old.name}, and only they or a server manager can replace it. Give another name."
        )
    change, owner = Change(), old.member if old else context.actor.id
    change.replace(tables.Scenario, {"server": context.server, "key": key}, member=owner, **new._asdict())
    await context.store.commit(change)
    use = "Anyone in this server can pick it in /game start."
    replaced = "It replaces the attached scenario of that name." if old else ""
    listed = Listed(key, new.name, new.system)
    card = scenario_card(f"{verb} {new.name}", listed, new.briefing, new.contents, remark, use, replaced)
    return replace(card, files=(_file(old),)) if old else card


async def _require_room(context: Context, name: str) -> None:
    if finding.shipped(name):
        raise Refusal(f"{name} is one of the scenarios that I come with. Give yours another name.")
    owners = await queries.scenario_owners(context.store, context.server)
    if len(owners) >= limits.SCENARIOS:
        raise Refusal(f"A server can have {limits.SCENARIOS} scenarios. Make room with /scenario delete.")
    if owners.count(context.actor.id) >= limits.SCENARIOS_EACH and not context.manages_server:
        raise Refusal(f"A member can save {limits.SCENARIOS_EACH} scenarios here. Make room with /scenario delete.")


async def _briefing(context: Context, game_id: int, name: str) -> str:
    """That of the scenario which is saved over, or else the one that the game began with."""
    if old := await context.store.get(tables.Scenario, context.server, finding.key_of(name)):
        return old.briefing
    first = await context.store.get(tables.Step, game_id, 1)
    return str(json.loads(first.entry)["action"].get("intro", ""))[: limits.BRIEFING] if first else ""


def _file(row: tables.Scenario) -> File:
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(names.fold, row.name.split()))))
    return File(f"{stem or 'scenario'}.toml", row.file.encode())
