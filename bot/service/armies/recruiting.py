"""Bringing units into a game: one at a time, from a file or pasted text, or from a saved army."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot import rosters
from bot.cards.armies.preview import preview_card
from bot.cards.base.card import Button, Card, Form
from bot.cards.base.ids import route
from bot.cards.base.notices import Redirect
from bot.cards.games.lobby import army_form
from bot.errors import Refusal
from bot.game.actions import AddUnit, Attach, Muster, Recruit, Ref
from bot.game.referee import require_legal
from bot.game.system import AnySystem
from bot.records import Record
from bot.service.channels.playing import Playing
from bot.service.core import drafts
from bot.service.core.context import Context, Upload
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import journal, play, profiles
from bot.text import names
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


async def with_profile(context: Context, action: AddUnit | Attach, profile: str | None) -> Showing:
    if isinstance(action, AddUnit) and profile is None and not action.stats:
        for known in await profiles.known(context, (await context.playing()).system):
            if names.loose(known.name) == names.loose(action.name):
                raise Refusal(
                    f"{known.name} is a profile. To use it, add profile:{known.name}. Or give stats of your own."
                )
    return await play.act(context, replace(action, profile=await profiles.named(context, profile)))


async def ask_for_text(context: Context, side: Ref | None, game_id: int | None = None) -> Form:
    found, system, game = await context.playing(game_id)
    return army_form(system, found, None if side is None else game.side(side))


async def preview_text(context: Context, game_id: int, side: int | None, text: str) -> Card:
    playing = await context.playing(game_id)
    try:
        roster = await context.work_out(rosters.read_text, playing.system, text, await saved(context, playing.system))
        return await _preview(context, playing, side, roster, "Your list")
    except Refusal as reason:
        draft = await drafts.keep(context, Typed(game_id, side, text))
        raise Redirect(str(reason), Button("Edit the list", route("retype-army", draft), "primary")) from None


async def ask_again(context: Context, draft: int) -> Form:
    typed = await drafts.fetch(context, draft, Typed)
    return army_form((await context.playing(typed.game)).system, typed.game, typed.side, typed.text)


async def preview_file(context: Context, side: str | None, upload: Upload) -> Card:
    playing = await context.playing()
    known = await saved(context, playing.system)
    roster = await context.work_on(
        upload, partial(rosters.read_file, playing.system, locale=upload.locale, saved=known)
    )
    return await _preview(context, playing, side, roster, upload.name)


async def accept(context: Context, draft: int, converted: bool) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        preview = await drafts.fetch(context, draft, Preview)
        action = preview.converted if converted and preview.converted else preview.as_read
        card = await journal.apply(transaction, action, game_id=preview.game)
        transaction.change.delete(tables.Draft, id=draft)
        return await transaction.publish(card)

    return await transact(context, work)


def muster(recruits: Sequence[Recruit], side: Ref | None) -> Muster:
    """A list for one side goes to the side that the player names. A list for several keeps its own."""
    return Muster(tuple(recruits) if side is None else for_any_side(recruits), side)


def for_any_side(recruits: Sequence[Recruit]) -> tuple[Recruit, ...]:
    one_side = len({recruit.side for recruit in recruits}) == 1
    return tuple(replace(recruit, side="") if one_side else recruit for recruit in recruits)


async def saved(context: Context, system: AnySystem) -> list[Recruit]:
    shipped = system.catalogue.profiles
    return [each for each in await profiles.known(context, system) if all(each is not s for s in shipped)]


async def _preview(context: Context, playing: Playing, side: Ref | None, roster: rosters.Roster, source: str) -> Card:
    game_id, system, game = playing
    preview = Preview(
        game_id, muster(roster.recruits, side), muster(roster.converted, side) if roster.converted else None
    )
    await context.work_out(require_legal, system, game, context.actor, preview.as_read)
    in_game = [unit.name for unit in game.units.values()]
    roster = replace(roster, recruits=preview.as_read.recruits)
    card = await context.work_out(preview_card, system, roster, source, in_game, game.settings.whole_battle)
    draft = await drafts.keep(context, preview)
    buttons = [Button("Import", route("import", draft, 0), "success")]
    if preview.converted:
        buttons.append(Button("Convert and import", route("import", draft, 1), "primary"))
    return replace(card, buttons=tuple(buttons))
