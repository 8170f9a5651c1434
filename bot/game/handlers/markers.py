"""Placing and removing markers by hand: the system's own, or any label."""

from bot import limits
from bot.errors import Refusal
from bot.game.actions import AddMarker, RemoveMarker
from bot.game.events import Event
from bot.game.handlers.corrections import between_fights, changed
from bot.game.rulebook import Marker
from bot.game.ruling import AnyRuling
from bot.game.state import AnyUnit
from bot.text import names
from bot.text.words import series

_LOOKALIKE = 85


class Marked(Event, tag="marked"):
    name: str
    marker: str
    before: int
    after: int

    def outline(self) -> object:
        return self.name, self.marker, self.after - self.before


def add_marker(ruling: AnyRuling, action: AddMarker) -> None:
    unit, marker = _look_up(ruling, action)
    held = unit.has(marker.key)
    if not marker.stacks and (held or action.count > 1):
        problem = f"There is one on {unit.name} already" if held else "Add just one"
        raise Refusal(f"{marker.label} does not stack. {problem}.")
    if held + action.count > limits.MARKER_COUNT:
        raise Refusal(f"A unit can have {limits.MARKER_COUNT} of one marker at most.")
    if not held and len(unit.markers) >= limits.MARKERS_ON_UNIT:
        raise Refusal(f"A unit can have {limits.MARKERS_ON_UNIT} kinds of marker. Take one off with /marker remove.")
    _set(ruling, unit, marker, held + action.count)


def remove_marker(ruling: AnyRuling, action: RemoveMarker) -> None:
    unit, marker = _look_up(ruling, action)
    if not unit.has(marker.key):
        held = series(map(ruling.system.marker_label, unit.markers))
        raise Refusal(
            f"There is no {marker.label} marker on {unit.name}, only {held}."
            if held
            else f"There is no marker on {unit.name}."
        )
    _set(ruling, unit, marker, max(0, unit.has(marker.key) - action.count))


def _look_up(ruling: AnyRuling, action: AddMarker | RemoveMarker) -> tuple[AnyUnit, Marker]:
    ruling.require_part()
    unit = ruling.living(ruling.game.unit(action.unit))
    if not 1 <= action.count <= limits.MARKER_COUNT:
        raise Refusal(f"The count must be from 1 to {limits.MARKER_COUNT}.")
    label = names.clean(action.marker, "label", limits.LABEL)
    for marker in ruling.system.markers_in(ruling.game):
        if names.loose(label) == names.loose(marker.key):
            return between_fights(ruling, unit.id), marker
    if isinstance(action, AddMarker):
        _require_no_lookalike(ruling, label)
    label = next((held for held in unit.markers if names.loose(held) == names.loose(label)), label)
    return unit, Marker(label, label, stacks=True)


def _require_no_lookalike(ruling: AnyRuling, label: str) -> None:
    """A label has no effect on the rules, so it must not pass for something that has."""
    if names.loose(label) in map(names.loose, ruling.system.damage_word):
        raise Refusal(f"A marker would not count as {ruling.system.damage_word[1]}. Use /unit damage.")
    if ruling.game.settings.whole_battle and names.nearest(label, ruling.system.sealed_orders, _LOOKALIKE):
        raise Refusal("That would look like an order, and those are given in secret with /orders. Use another label.")
    if meant := names.nearest(label, (marker.label for marker in ruling.system.markers_in(ruling.game)), _LOOKALIKE):
        raise Refusal(f"Did you mean {meant[0]}? Pick it from the list, or choose a label that is less like it.")


def _set(ruling: AnyRuling, unit: AnyUnit, marker: Marker, count: int) -> None:
    marked = Marked(unit.name, marker.key, unit.has(marker.key), count)
    guarded = marker in ruling.system.markers and ruling.system.guards_units(ruling.game)
    carried_in = dict(unit.origin.markers).get(marker.key, 0) if unit.origin else 0
    if marker in ruling.system.markers and count < min(carried_in, marked.before):
        ruling.need_consent_to_better(marked, unit)
    else:
        ruling.need_consent(marked, None if guarded else [unit.side])
    ruling.put(unit.marked(marker.key, count))
    ruling.emit(marked)
    changed(ruling, unit, ruling.game.units[unit.id])
