"""Measurements in words: the card of /measure, and what the panel says of a move before it is made."""

from collections.abc import Sequence

from bot.cards.base.card import Card
from bot.cards.base.layout import title
from bot.cards.base.markdown import bold, escape, small_print
from bot.game.events import Event
from bot.game.field import Field
from bot.game.handlers.deployment import Placed
from bot.game.handlers.movement import Intended, Shifted
from bot.game.rulebook import Reach
from bot.game.state import AnyUnit
from bot.game.survey import Measurement, if_all_arrive, setting_out, threats
from bot.tabletop import geometry
from bot.tabletop.sight import Sight
from bot.text.words import series

_NAMED = 4


def measure_card(field: Field, found: Measurement) -> Card:
    unit, target, line = found.unit, found.target, found.line
    gap = max(0, field.gap(unit, target)) if target else _gap_to_the_spot(field, found)
    lines = [_sight(field, found, gap), _cover(field, line)]
    if target and target.side != unit.side:
        lines += [*_shot(field, unit, target, line), _charge(field, found)]
    elif not target:
        lines.append(_move(field, found))
    how = "Between the nearest bases, rounded up." if target else "From the nearest base to that point, rounded up."
    body = "\n".join([*lines, small_print(f"{how} Sight is our simplification.")])
    return Card(title(f"{field.shown(gap)} from {unit.name} to {found.place}"), body, private=True)


def move_lines(field: Field, unit: AnyUnit, events: Sequence[Event]) -> list[str]:
    """What a move costs, and who could then shoot at the unit."""
    if not (event := setting_out(events, unit.id)):
        return []
    after = if_all_arrive(field, events)
    shelters = after.ground.areas_at(after.centre(unit))
    cover = field.system.cover(shelters)[0]
    where = escape(after.where(after.centre(unit)) + ("" if cover == "none" else f" ({cover} cover)"))
    if isinstance(event, Placed):
        return _exposure(after, unit)
    return [f"**{field.shown(event.spent)}** to {where}. {_prospect(field, event)}", *_exposure(after, unit)]


def reach_line(field: Field, unit: AnyUnit, reach: Reach) -> str:
    return f"{bold(unit.name)}, at {escape(field.where(field.centre(unit)))}, can go {_span(field, reach)}."


def _prospect(field: Field, event: Intended | Shifted) -> str:
    if isinstance(event, Shifted):
        return f"That is {field.shown(event.short)} short of the place." if event.short else "It gets there."
    if event.spent <= event.sure:
        return "It gets there on any roll."
    if event.spent <= event.most:
        return "It gets there only if it rolls well enough."
    return f"It will stop short, with {field.stated(event.most)} at best."


def _exposure(field: Field, unit: AnyUnit) -> list[str]:
    found = threats(field, unit)
    shooting = [f"{each.enemy.name} ({field.shown(each.line.gap)})" for each in found if each.shoots]
    watching = [each.enemy.name for each in found if not each.shoots]
    lines = [f"There, {series(shooting, most=_NAMED)} could shoot at it."] if shooting else []
    if watching:
        lines.append(f"{series(watching, most=_NAMED)} would {'also ' if shooting else ''}see it.")
    return [*map(escape, lines)] or (["No enemy would see it there."] if field.placed(1 - unit.side) else [])


def _gap_to_the_spot(field: Field, found: Measurement) -> int:
    return max(0, min(geometry.gap(disc, found.line.target) for disc in field.discs(found.unit)))


def _sight(field: Field, found: Measurement, gap: int) -> str:
    line = found.line
    if not line.clear:
        return f"**No sight**: {escape(field.in_the_way(line))} is in the way."
    if line.gap > gap:
        return f"**In sight**, but the nearest clear line is {field.shown(line.gap)} long."
    return "**In sight**: nothing is in the way."


def _cover(field: Field, line: Sight) -> str:
    cover, piece = field.system.cover(line.shelters)
    height = " It is uphill." if line.uphill else ""
    if piece is None:
        return f"No cover.{height}"
    return f"{'In' if piece.is_area else 'Behind'} {escape(piece.name)}: {cover} cover.{height}"


def _shot(field: Field, unit: AnyUnit, target: AnyUnit, line: Sight) -> list[str]:
    reach = field.system.weapon_range(unit, target)
    if reach is None or not line.clear:
        return []
    if line.gap > reach:
        return [f"{field.shown(line.gap - reach)} out of range, which is {field.stated(reach)}."]
    faces = field.system.symbol(target) == "vehicle"
    flank = faces and geometry.is_behind(line.firer.centre, line.target, field.facing(target))
    return [f"In range of a shot{', at the flank or rear' if flank else ''}."]


def _charge(field: Field, found: Measurement) -> str:
    reach, cost = field.system.charge_reach(field.game, found.unit), found.route
    if reach is None:
        return f"{escape(found.unit.name)} can't charge."
    if cost is None:
        return "A charge could not reach: there is no way into contact."
    way = f"The way in is {field.shown(cost)}"
    if cost > reach.most:
        return f"A charge could not reach. {way}, which is {field.shown(cost - reach.most)} too far."
    if reach.sure == reach.most:
        return f"A charge could reach. {way}, of {field.stated(reach.most)}."
    single = field.system.move_reach(field.game, found.unit)
    need = (
        "on any roll" if cost <= single.sure else "on a good enough roll" if cost <= single.most else "by a longer move"
    )
    return f"A charge could reach, {need}. {way}."


def _move(field: Field, found: Measurement) -> str:
    if found.route is None:
        return f"There is no way there for {escape(found.unit.name)}."
    reach = field.system.move_reach(field.game, found.unit)
    return f"The way there costs {field.shown(found.route)}, and one move is {_span(field, reach)}."


def _span(field: Field, reach: Reach) -> str:
    return " to ".join(dict.fromkeys(map(field.stated, reach)))
