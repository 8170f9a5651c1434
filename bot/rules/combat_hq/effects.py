"""What happens to one unit: Disruption Points, suppression, and the moves that dice decide."""

from dataclasses import replace
from typing import Literal

from bot.game.decisions import WINNING
from bot.game.events import Move
from bot.game.handlers import movement
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.events import Disrupted, Halted
from bot.rules.combat_hq.state import HqRuling, less, remember, without
from bot.rules.combat_hq.stats import HqUnit, disruption, stats_of
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Route
from bot.tabletop.moves import travel


def disrupt(ruling: HqRuling, unit_id: int, points: int, cause: Literal["assault", "support", "shot"]) -> bool:
    """Give a unit DP. Returns whether it is still on the table."""
    unit = ruling.game.units[unit_id].damaged(0, points)
    ruling.put(unit)
    ruling.emit(Disrupted(unit_id, unit.name, points, disruption(unit), stats_of(unit).cohesion, cause))
    if unit.destroyed:
        halt(ruling, unit_id)
    return not unit.destroyed


def suppress(ruling: HqRuling, unit_id: int) -> None:
    ruling.mark(unit_id, SUPPRESSED)
    halt(ruling, unit_id)


def forced_back(ruling: HqRuling, unit_id: int, dice: int, by: HqUnit) -> None:
    unit = ruling.game.units[unit_id]
    fixed, faces = stats_of(unit).pace.fixed, ruling.roll(f"forced-back/{unit_id}", unit.side, dice, 6)
    ruling.emit(Move(unit_id, unit.name, "forced-back", fixed + sum(faces), fixed=fixed, dice=faces))
    if ruling.game.map:
        way = movement.away_from(field := movement.field_of(ruling), unit, field.centre(by))
        movement.retreat(ruling, unit, "forced-back", way, (fixed + sum(faces)) * INCH)


def pull_up(ruling: HqRuling, unit: HqUnit, path: Route) -> None:
    """End a unit's move with `path`, the first part of its route, or sooner if a friend or an enemy is too near."""
    field = movement.field_of(ruling)
    site, (base,) = field.site(unit), field.discs(unit)
    trip = travel(site, base.at(path[0]), path, site.cost(path))
    end = base.at(trip.path[-1])
    if end == base or site.obstacle_at(end, charging=True):
        return
    movement.set_down(ruling, unit, {0: end}, movement.last_heading({0: trip.path}))
    for place, event in enumerate(ruling.events):
        if isinstance(event, movement.Shifted) and event.unit == unit.id:
            ruling.events[place] = replace(event, paths={0: trip.path}, spent=trip.cost, stop=None, short=0)
            return
    ruling.emit(Halted(unit.id, unit.name, end.centre))


def variable_move(ruling: HqRuling, unit: HqUnit, kind: str, *, moves: int = 1, fixed: bool = True) -> int:
    """A double or triple move takes both parts two or three times. Returns the inches."""
    pace = stats_of(unit).pace
    faces = ruling.roll(f"{kind}/{unit.id}", unit.side, moves * pace.dice, 6)
    inches, doubled = moves * pace.fixed if fixed else 0, moves if pace.fast and faces else 0
    distance = inches + sum(faces) + sum(faces[:doubled])
    ruling.emit(Move(unit.id, unit.name, kind, distance, inches, faces, optional=True, doubled=doubled))
    return distance


def halt(ruling: HqRuling, unit_id: int) -> None:
    """An unused advance or second assault lapses [A]."""
    ruling.close(lambda decision: decision.kind == WINNING and unit_id in decision.units)
    play = ruling.game.play
    remember(ruling, advanced=without(play.advanced, unit_id), leeway=less(play.leeway, unit_id))
