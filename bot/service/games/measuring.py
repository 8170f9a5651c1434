"""Measuring, by command or from the panel. Anyone may, and only they see it."""

from dataclasses import replace

from bot.cards.base import ids
from bot.cards.base.card import Button, Card, Item
from bot.cards.base.notices import notice
from bot.cards.panel.menus import MORE, paged_menu
from bot.game.actions import Ref
from bot.game.field import Field
from bot.service.core.context import Context
from bot.service.delivery.outlet import Picture, Showing
from bot.workers import measuring as jobs


async def measure(context: Context, unit: Ref, to: str) -> Showing:
    game_id, system, game = await context.playing()
    card, line = await context.work_out(jobs.measure, system, game, unit, to)
    return Showing(card, picture=Picture(game_id, line))


async def by_menus(context: Context, game_id: int, unit: str = "", to: str = "") -> Card | Showing:
    """Each is a menu's value: a unit's number, a name, or a turn of the page."""
    _, system, game = await context.playing(game_id)
    field = Field(system, game)
    own = game.seats.side_of(context.actor.id)
    placed = sorted(field.placed(), key=lambda each: each.side != own)
    chosen = game.unit(int(unit)) if unit.isdecimal() else None
    units = [Item(each.name, str(each.id), field.where(field.centre(each))) for each in placed]
    back = Button("Back", ids.route("play", game_id))
    if not units:
        return notice("Measure", "No unit is on the table yet.", buttons=(back,))
    menus = [
        paged_menu(f"From: {chosen.name}" if chosen else "From…", ids.route("measure", game_id), units, _start(unit))
    ]
    card = notice("Measure", "How far one unit is from another or from terrain, and whether it can see or charge it.")
    if chosen:
        others = sorted((each for each in placed if each is not chosen), key=lambda each: each.side == chosen.side)
        goals = [Item(each.name, f"={each.name}", game.side_name(each.side)) for each in others]
        goals += [Item(piece.name, f"=at {piece.name}", piece.kind) for piece in field.layout.terrain]
        menus += [paged_menu("To…", ids.route("measure", game_id, chosen.id), goals, _start(to))] if goals else []
        if to.startswith("="):
            measured = await measure(context, chosen.id, to.removeprefix("="))
            return replace(measured, card=replace(measured.card, menus=tuple(menus), buttons=(back,)))
    return replace(card, menus=tuple(menus), buttons=(back,))


def _start(value: str) -> int:
    return int(value.removeprefix(MORE)) if value.startswith(MORE) else 0
