"""Placing and removing markers by hand: the system's own, or any label."""

from bot.errors import Refusal
from bot.game import limits, names
from bot.game.actions import AddMarker, RemoveMarker
from bot.game.play.corrections import between_fights, changed
from bot.game.state import AnyUnit
from bot.game.system import Marker
from bot.game.table import AnyTable
from bot.game.words import series

_LOOKALIKE = 85


def add_marker(table: AnyTable, action: AddMarker) -> None:
    unit, marker = _look_up(table, action)
    held = unit.has(marker.key)
    if not marker.stacks and (held or action.count > 1):
        problem = f"{unit.name} already has it" if held else "Add just one"
        raise Refusal(f"{marker.label} does not stack. {problem}.")
    if held + action.count > limits.MARKER_COUNT:
        raise Refusal(f"A unit can have {limits.MARKER_COUNT} of one marker at most.")
    if not held and len(unit.markers) >= limits.MARKERS_ON_UNIT:
        raise Refusal(f"A unit can have {limits.MARKERS_ON_UNIT} kinds of marker. Take one off with /marker remove.")
    _set(table, unit, marker, held + action.count)


def remove_marker(table: AnyTable, action: RemoveMarker) -> None:
    unit, marker = _look_up(table, action)
    if not unit.has(marker.key):
        held = series(map(table.system.marker_label, unit.markers)) or "no markers"
        raise Refusal(f"{unit.name} has no {marker.label} marker. It has {held}.")
    _set(table, unit, marker, max(0, unit.has(marker.key) - action.count))


def _look_up(table: AnyTable, action: AddMarker | RemoveMarker) -> tuple[AnyUnit, Marker]:
    table.require_part()
    unit = table.living(table.game.unit(action.unit))
    if not 1 <= action.count <= limits.MARKER_COUNT:
        raise Refusal(f"The count must be from 1 to {limits.MARKER_COUNT}.")
    label = names.clean(action.marker, "label", limits.LABEL)
    for marker in table.system.markers:
        if names.loose(label) == names.loose(marker.key):
            return between_fights(table, unit.id), marker
    if isinstance(action, AddMarker):
        _require_no_lookalike(table, label)
    label = next((held for held in unit.markers if names.loose(held) == names.loose(label)), label)
    return unit, Marker(label, label, stacks=True)


def _require_no_lookalike(table: AnyTable, label: str) -> None:
    """A label has no effect on the rules, so it must not pass for something that has."""
    if names.loose(label) in map(names.loose, table.system.damage_word):
        raise Refusal(f"A marker would not count as {table.system.damage_word[1]}. Use /unit damage.")
    if meant := names.nearest(label, (marker.label for marker in table.system.markers), _LOOKALIKE):
        raise Refusal(f"Did you mean {meant[0]}? Pick it from the list, or choose a label that is less like it.")


def _set(table: AnyTable, unit: AnyUnit, marker: Marker, count: int) -> None:
    held = unit.has(marker.key)
    what = marker.label if abs(count - held) == 1 else f"{abs(count - held)} × {marker.label}"
    verb, where = ("add", "to") if count > held else ("remove", "from")
    table.need_consent(f"{verb} {what} {where} {unit.name}", [unit.side])
    table.put(unit.marked(marker.key, count))
    table.note(f"{table.actor.name} {verb}s {what} {where} {unit.name}", f"{marker.label}: {held} → {count}")
    changed(table, unit, table.game.units[unit.id])
