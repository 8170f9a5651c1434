"""What losing does to a unit: Disruption Points, suppression, and being Forced Back."""

from bot.game.decisions import WINNING
from bot.game.events import Move
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.events import Disrupted
from bot.rules.combat_hq.state import HqTable, remember, without
from bot.rules.combat_hq.stats import disruption, stats_of


def disrupt(table: HqTable, unit_id: int, points: int, reason: str = "") -> bool:
    """Give a unit DP. Returns whether it is still on the table."""
    unit = table.game.units[unit_id].damaged(0, points)
    table.put(unit)
    table.emit(Disrupted(unit_id, unit.name, points, disruption(unit), stats_of(unit).cohesion, reason))
    if unit.destroyed:
        halt(table, unit_id)
    return not unit.destroyed


def suppress(table: HqTable, unit_id: int) -> None:
    table.mark(unit_id, SUPPRESSED)
    halt(table, unit_id)


def forced_back(table: HqTable, unit_id: int, dice: int) -> None:
    unit = table.game.units[unit_id]
    fixed, faces = stats_of(unit).pace.fixed, table.roll(unit.side, dice, 6)
    table.emit(Move(unit_id, unit.name, "forced back", fixed + sum(faces), fixed=fixed, dice=faces))


def halt(table: HqTable, unit_id: int) -> None:
    """An unused advance or second assault lapses [A]."""
    table.close(lambda decision: decision.kind == WINNING and unit_id in decision.units)
    remember(table, advanced=without(table.game.play.advanced, unit_id))
