"""Formations that break, and the flight of detachments on Fall Back."""

from collections import Counter
from dataclasses import replace

from bot.game.events import Event
from bot.game.handlers.movement import field_of
from bot.game.state import Stand
from bot.rules.detachments.combats import combat_of, note_round
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions import morale
from bot.rules.legions.rounds import head_home, keep_engaged
from bot.rules.legions.stats import BROKEN, Detachment, LegionsRuling
from bot.tabletop import geometry
from bot.tabletop.lengths import MM
from bot.text import names


class Broke(Event, tag="formation-broke"):
    side: int
    formation: str
    """Empty for the detachments that name none."""
    lost: int
    models: int


class Fled(Event, tag="fled"):
    unit: int
    name: str
    distance: int


class FledTheTable(Event, tag="fled-the-table"):
    name: str
    wounds: int

    def swing(self) -> int:
        return self.wounds


class FlightEnded(Event, tag="flight-ended"):
    name: str
    rallied: bool


def break_point(models: int) -> int:
    return (models + 1) // 2


def break_formations(ruling: LegionsRuling) -> None:
    """A detachment is in the formation of its first model."""
    models, lost, members = Counter[tuple[int, str]](), Counter[tuple[int, str]](), dict[tuple[int, str], list[int]]()
    for unit in ruling.game.units.values():
        key = (unit.side, names.fold(_formation(unit)))
        models[key] += len(unit.stands)
        lost[key] += len(unit.stands) - len(unit.living)
        members.setdefault(key, []).append(unit.id)
    for key, count in models.items():
        units = [ruling.game.units[unit] for unit in members[key]]
        if key in ruling.game.play.round.broken or not break_point(count) <= lost[key] < count:
            continue
        note_round(ruling, broken=(*ruling.game.play.round.broken, key))
        ruling.emit(Broke(key[0], _formation(units[0]), lost[key], count))
        for unit in (unit for unit in units if not unit.destroyed):
            ruling.mark(unit.id, BROKEN)


def flee(ruling: LegionsRuling, unit: Detachment) -> None:
    """It leaves any combat, pinned or not [A]."""
    game, combat = ruling.game, combat_of(ruling.game, unit)
    distance = 2 * ruling.system.move_reach(game, unit).most
    ruling.emit(Fled(unit.id, unit.name, distance))
    on_the_table = bool(game.map and unit.id in game.map.placed)
    if on_the_table:
        head_home(ruling, unit, "flight", distance)
    if combat:
        keep_engaged(ruling, combat.without(unit.id))
    if on_the_table and _is_at_the_edge(ruling, unit):
        ruling.emit(FledTheTable(unit.name, sum(stand.stats.wounds - stand.damage for stand in unit.stands)))
        ruling.put(replace(unit, stands=tuple(Stand(stand.stats, stand.stats.wounds) for stand in unit.stands)))
        return
    rallied = morale.roll_morale(ruling, unit)
    ruling.mark(unit.id, FALL_BACK, int(not rallied))
    ruling.emit(FlightEnded(unit.name, rallied))


def _formation(unit: Detachment) -> str:
    return unit.stands[0].stats.formation or ""


def _is_at_the_edge(ruling: LegionsRuling, unit: Detachment) -> bool:
    """Any one of its models [A]."""
    field = field_of(ruling)
    way = geometry.heading(field.home(unit.side))
    further = (disc.at(geometry.rounded(geometry.step(disc.centre, way, MM))) for disc in field.discs(unit))
    return not all(map(field.layout.table.holds, further))
