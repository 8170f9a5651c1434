"""Removing suppression and DP."""

from bot.errors import Refusal
from bot.game.actions import Rally
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.events import Rallied
from bot.rules.combat_hq.state import HqRuling, uses_command_dice
from bot.rules.combat_hq.stats import disruption


def rally(ruling: HqRuling, action: Rally) -> None:
    """We have no rally roll, so the player says how many DP come off. On a map each takes an order [A]."""
    unit = ruling.own(action.unit)
    held = disruption(unit)
    if action.amount is not None or not spending.is_assaulted(ruling.game, unit):
        spending.begin_order(ruling, unit.side)
    if action.amount is None:
        if not unit.has(SUPPRESSED):
            raise Refusal(f"There is no Suppressed marker on {unit.name}. To take off DP, give the amount option.")
        spending.pay_to_unsuppress(ruling, unit)
        if unit.origin and SUPPRESSED in dict(unit.origin.markers) and not ruling.game.under_way:
            ruling.need_consent_to_better(Rallied(unit.name, 0), unit)
        ruling.mark(unit.id, SUPPRESSED, 0)
        ruling.emit(Rallied(unit.name, 0))
    elif unit.has(SUPPRESSED):
        raise Refusal(f"{unit.name} can't rally off DP while suppressed. First use /rally with no amount.")
    elif not held:
        raise Refusal(f"There is nothing to rally, with no DP on {unit.name}.")
    elif not 1 <= action.amount <= held:
        raise Refusal(f"The amount must be from 1 to {held}, with {held} DP on {unit.name}.")
    else:
        spending.pay(ruling, unit.side, action.amount if ruling.game.map else 1)
        old_wounds = unit.origin and held - action.amount < unit.came_with
        if old_wounds or (ruling.game.map and not uses_command_dice(ruling.game)):  # With no orders, it is a restoring.
            ruling.need_consent_to_better(Rallied(unit.name, action.amount), unit)
        ruling.put(unit.damaged(0, -action.amount))
        ruling.emit(Rallied(unit.name, action.amount))
