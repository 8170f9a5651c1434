"""/army import for the library: a list is read and saved with no game."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import partial
from pathlib import PurePosixPath

from bot import limits
from bot.cards.armies.library import list_form, rules_question
from bot.cards.armies.preview import preview_card
from bot.cards.base.card import Button, Card, Form
from bot.cards.base.ids import route
from bot.cards.base.notices import Redirect
from bot.errors import Refusal
from bot.records import Record
from bot.rosters import Roster
from bot.rules import SYSTEMS
from bot.service.armies import library, recruiting
from bot.service.core import drafts
from bot.service.core.context import Context, Upload
from bot.service.games import profiles
from bot.text import names
from bot.workers import lists as jobs

_ONE_FOR_EACH_SHEET = [*{id(system.sheet): system for system in reversed(SYSTEMS.values())}.values()][::-1]
_UNNAMED = "My army"


class Listing(Record):
    """A list on its way to the library."""

    name: str = ""
    text: str = ""
    """One that was refused, kept so that nobody types it twice."""
    source: str = "Your list"
    readings: Mapping[str, Roster] = field(default_factory=dict)
    """By system."""


async def begin(
    context: Context, upload: Upload | None, side: str | None, key: str | None, name: str | None
) -> Card | Form:
    """A list goes into the channel's game, unless there is none, or the list is given a name or other rules."""
    here = await context.here()
    in_play = SYSTEMS[here.game.system] if here.game and here.in_play else None
    if in_play and name is None and SYSTEMS[key or in_play.key].sheet is in_play.sheet:
        return await (
            recruiting.preview_file(context, side, upload) if upload else recruiting.ask_for_text(context, side)
        )
    key = key or (in_play.key if in_play else None)
    listing = Listing("" if name is None else names.clean(name))
    if upload is None:
        return list_form(SYSTEMS[key], listing.name) if key else await ask_for_rules(context, listing.name)
    saved = {
        each.key: await recruiting.saved(context, each) for each in ([SYSTEMS[key]] if key else _ONE_FOR_EACH_SHEET)
    }
    readings = await context.work_on(upload, partial(jobs.readings, saved, upload.locale))
    listing = Listing(listing.name or _name_of(upload.name), source=upload.name, readings=readings)
    draft = await drafts.keep(context, listing)
    if len(readings) > 1:
        return rules_question([SYSTEMS[each] for each in readings], "preview-list", draft)
    return await preview(context, draft, next(iter(readings)))


async def ask_for_rules(context: Context, name: str = "") -> Card:
    return rules_question(_ONE_FOR_EACH_SHEET, "type-list", await drafts.keep(context, Listing(name)) if name else 0)


async def ask_for_text(context: Context, draft: int, key: str) -> Form:
    listing = await drafts.fetch(context, draft, Listing) if draft else Listing()
    return list_form(SYSTEMS[key], listing.name, listing.text)


async def preview_text(context: Context, key: str, name: str, text: str) -> Card:
    try:
        name = names.clean(name.strip() or _UNNAMED)
        roster = await context.work_out(jobs.typed, key, text, await recruiting.saved(context, SYSTEMS[key]))
    except Refusal as reason:
        draft = await drafts.keep(context, Listing(name, text))
        raise Redirect(str(reason), Button("Edit the list", route("type-list", draft, key), "primary")) from None
    return await preview(context, await drafts.keep(context, Listing(name, readings={key: roster})), key)


async def preview(context: Context, draft: int, key: str) -> Card:
    listing = await drafts.fetch(context, draft, Listing)
    roster = listing.readings[key]
    if await library.own_named(context, listing.name):
        warning = f"This replaces your saved army {listing.name}. To keep both, give /army import another name."
        roster = replace(roster, warnings=(warning, *roster.warnings))
    card = await context.work_out(preview_card, SYSTEMS[key], roster, listing.source, saved_as=listing.name)
    buttons = [Button("Save", route("save-list", draft, 0, key), "success")]
    if roster.converted:
        buttons.append(Button("Convert and save", route("save-list", draft, 1, key), "primary"))
    return replace(card, buttons=tuple(buttons))


async def save(context: Context, draft: int, converted: bool, key: str) -> Card:
    listing = await drafts.fetch(context, draft, Listing)
    roster = listing.readings[key]
    units = roster.converted if converted and roster.converted else roster.recruits
    army = profiles.SavedArmy(listing.name, key, context.actor.name, recruiting.for_any_side(units))
    return await library.keep(context, replace(army, losses=any(any(each.damage) for each in units)), None)


def _name_of(filename: str) -> str:
    """Discord puts underscores for the spaces in a file's name."""
    name = names.tidy(PurePosixPath(filename).stem.replace("_", " "))[: limits.NAME].strip()
    return name if names.fold(name) else _UNNAMED
