"""What happens to one unit: Disruption Points, suppression, and the moves that dice decide."""

from typing import Literal

from bot.game.decisions import WINNING
from bot.game.events import Move
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.events import Disrupted
from bot.rules.combat_hq.state import HqRuling, remember, without
from bot.rules.combat_hq.stats import HqUnit, disruption, stats_of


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


def forced_back(ruling: HqRuling, unit_id: int, dice: int) -> None:
    unit = ruling.game.units[unit_id]
    fixed, faces = stats_of(unit).pace.fixed, ruling.roll(f"forced-back/{unit_id}", unit.side, dice, 6)
    ruling.emit(Move(unit_id, unit.name, "forced-back", fixed + sum(faces), fixed=fixed, dice=faces))


def variable_move(ruling: HqRuling, unit: HqUnit, kind: str, *, moves: int = 1, fixed: bool = True) -> None:
    """A double or triple move takes both parts two or three times."""
    pace = stats_of(unit).pace
    faces = ruling.roll(f"{kind}/{unit.id}", unit.side, moves * pace.dice, 6)
    inches, doubled = moves * pace.fixed if fixed else 0, moves if pace.fast and faces else 0
    distance = inches + sum(faces) + sum(faces[:doubled])
    ruling.emit(Move(unit.id, unit.name, kind, distance, inches, faces, optional=True, doubled=doubled))


def halt(ruling: HqRuling, unit_id: int) -> None:
    """An unused advance or second assault lapses [A]."""
    ruling.close(lambda decision: decision.kind == WINNING and unit_id in decision.units)
    remember(ruling, advanced=without(ruling.game.play.advanced, unit_id))
