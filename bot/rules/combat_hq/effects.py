"""What losing does to a unit: Disruption Points, suppression, and being Forced Back."""

from bot.game.decisions import WINNING
from bot.game.events import Move
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.events import Disrupted
from bot.rules.combat_hq.state import HqRuling, remember, without
from bot.rules.combat_hq.stats import disruption, stats_of


def disrupt(ruling: HqRuling, unit_id: int, points: int, reason: str = "") -> bool:
    """Give a unit DP. Returns whether it is still on the table."""
    unit = ruling.game.units[unit_id].damaged(0, points)
    ruling.put(unit)
    ruling.emit(Disrupted(unit_id, unit.name, points, disruption(unit), stats_of(unit).cohesion, reason))
    if unit.destroyed:
        halt(ruling, unit_id)
    return not unit.destroyed


def suppress(ruling: HqRuling, unit_id: int) -> None:
    ruling.mark(unit_id, SUPPRESSED)
    halt(ruling, unit_id)


def forced_back(ruling: HqRuling, unit_id: int, dice: int) -> None:
    unit = ruling.game.units[unit_id]
    fixed, faces = stats_of(unit).pace.fixed, ruling.roll(unit.side, dice, 6)
    ruling.emit(Move(unit_id, unit.name, "forced back", fixed + sum(faces), fixed=fixed, dice=faces))


def halt(ruling: HqRuling, unit_id: int) -> None:
    """An unused advance or second assault lapses [A]."""
    ruling.close(lambda decision: decision.kind == WINNING and unit_id in decision.units)
    remember(ruling, advanced=without(ruling.game.play.advanced, unit_id))
