"""Bringing units into a game: one at a time, from a file or pasted text, or from a saved army."""

from collections.abc import Sequence
from dataclasses import replace

from bot import rosters
from bot.cards.armies import preview_card
from bot.cards.card import Button, Card, Form
from bot.cards.ids import route
from bot.cards.lobby import army_form, recruiting_card
from bot.cards.notices import Redirect
from bot.errors import Refusal
from bot.game import names
from bot.game.actions import AddUnit, Attach, Muster, Recruit, Ref
from bot.game.records import Record
from bot.game.referee import require_legal
from bot.service import drafts, journal, play, profiles
from bot.service.background import off_loop
from bot.service.outlet import Showing
from bot.service.sitting import Sitting, sit
from bot.service.visit import Playing, Upload, Visit
from storage import tables


class Preview(Record):
    game: int
    as_read: Muster
    converted: Muster | None


class Typed(Record):
    """A list that was refused, kept so that nobody types it twice."""

    game: int
    side: int | None
    text: str


async def with_profile(visit: Visit, action: AddUnit | Attach, profile: str | None) -> Showing:
    if isinstance(action, AddUnit) and profile is None and not action.stats:
        for known in await profiles.known(visit, (await visit.playing()).system):
            if names.loose(known.name) == names.loose(action.name):
                raise Refusal(
                    f"{known.name} is a profile. To use it, add profile:{known.name}. Or give stats of your own."
                )
    return await play.act(visit, replace(action, profile=await profiles.named(visit, profile)))


async def offer_profiles(visit: Visit, game_id: int) -> Card:
    _, system, game = await visit.playing(game_id)
    sides = [side for side in range(len(game.seats.sides)) if game.seats.may_act(visit.actor, side)]
    if not sides:
        raise Refusal("You have no side to add units to. Press a Join button, or use /game join.")
    return recruiting_card(game_id, game, sides, await profiles.known(visit, system))


async def enlist(visit: Visit, game_id: int, side: int, profile: str) -> Showing:
    known = await profiles.known(visit, (await visit.playing(game_id)).system)
    return await play.act(visit, Muster((profiles.find(known, profile),), side), game_id)


async def ask_for_text(visit: Visit, side: Ref | None, game_id: int | None = None) -> Form:
    found, system, game = await visit.playing(game_id)
    return army_form(system, found, None if side is None else game.side(side))


async def preview_text(visit: Visit, game_id: int, side: int | None, text: str) -> Card:
    playing = await visit.playing(game_id)
    try:
        roster = await off_loop(rosters.read_text, playing.system, text)
        return await _preview(visit, playing, side, roster, "Your list")
    except Refusal as reason:
        draft = await drafts.keep(visit, Typed(game_id, side, text))
        raise Redirect(str(reason), Button("Edit the list", route("retype-army", draft), "primary")) from None


async def ask_again(visit: Visit, draft: int) -> Form:
    typed = await drafts.fetch(visit, draft, Typed)
    return army_form((await visit.playing(typed.game)).system, typed.game, typed.side, typed.text)


async def preview_file(visit: Visit, side: str | None, upload: Upload) -> Card:
    playing = await visit.playing()
    roster = await off_loop(rosters.read_file, playing.system, upload.name, await upload.read())
    return await _preview(visit, playing, side, roster, upload.name)


async def accept(visit: Visit, draft: int, converted: bool) -> Showing:
    async def work(sitting: Sitting) -> Showing:
        preview = await drafts.fetch(visit, draft, Preview)
        action = preview.converted if converted and preview.converted else preview.as_read
        card = await journal.apply(sitting, action, game_id=preview.game)
        sitting.change.delete(tables.Draft, id=draft)
        return await sitting.publish(card)

    return await sit(visit, work)


def muster(recruits: Sequence[Recruit], side: Ref | None) -> Muster:
    """A list for one side goes to the side that the player names. A list for several keeps its own."""
    if side is not None and len({recruit.side for recruit in recruits}) == 1:
        recruits = [replace(recruit, side="") for recruit in recruits]
    return Muster(tuple(recruits), side)


async def _preview(visit: Visit, playing: Playing, side: Ref | None, roster: rosters.Roster, source: str) -> Card:
    game_id, system, game = playing
    preview = Preview(
        game_id, muster(roster.recruits, side), muster(roster.converted, side) if roster.converted else None
    )
    await off_loop(require_legal, system, game, visit.actor, preview.as_read)
    card = await off_loop(preview_card, system, replace(roster, recruits=preview.as_read.recruits), source)
    draft = await drafts.keep(visit, preview)
    buttons = [Button("Import", route("import", draft, 0), "success")]
    buttons += [Button("Convert and import", route("import", draft, 1), "primary")] * bool(preview.converted)
    return replace(card, buttons=tuple(buttons))
