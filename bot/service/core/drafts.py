"""What a private card's buttons need and their ids can't hold. It is stored, so the buttons outlive the process."""

from typing import TypeVar

from bot.archive.format import to_json
from bot.errors import Refusal
from bot.records import Record, adapter
from bot.service.core.context import Context
from storage import queries, tables
from storage.changes import Change

R = TypeVar("R", bound=Record)
_KEPT_SECONDS = 7 * 86400


async def keep(context: Context, record: Record) -> int:
    change = Change()
    for old in await queries.drafts_before(context.store, context.at - _KEPT_SECONDS):
        change.delete(tables.Draft, id=old)
    whose = {"server": context.server, "member": context.actor.id}
    change.replace(tables.Draft, {"id": context.id}, at=context.at, payload=to_json(record), **whose)
    await context.store.commit(change)
    return context.id


async def fetch(context: Context, draft: int, kind: type[R]) -> R:
    row = await context.store.get(tables.Draft, draft)
    if row is None:
        raise Refusal("That card has been used already, or is over a week old. Run its command again, or /play.")
    record: R = adapter(kind).validate_json(row.payload)
    return record
