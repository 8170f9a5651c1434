"""Removing suppression and DP."""

from bot.errors import Refusal
from bot.game.actions import Rally
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.state import HqRuling
from bot.rules.combat_hq.stats import disruption


def rally(ruling: HqRuling, action: Rally) -> None:
    """We have no rally roll, so the player says how many DP come off."""
    unit = ruling.own(action.unit)
    by, held = f"Entered by {ruling.actor.name}.", disruption(unit)
    if action.amount is None:
        if not unit.has(SUPPRESSED):
            raise Refusal(f"{unit.name} is not suppressed. To take off DP, give the amount option.")
        cost = spending.pay_to_unsuppress(ruling, unit)
        ruling.mark(unit.id, SUPPRESSED, 0)
        ruling.note(f"{unit.name} is no longer suppressed", by, cost)
    elif unit.has(SUPPRESSED):
        raise Refusal(f"{unit.name} is suppressed and can't rally off DP. First use /rally with no amount.")
    elif not 1 <= action.amount <= held:
        way_out = f"The amount must be from 1 to {held}." if held else "There is nothing to rally."
        raise Refusal(f"{unit.name} has {held} DP. {way_out}")
    else:
        cost = spending.pay(ruling, unit.side, 1, "That")
        ruling.put(unit.damaged(0, -action.amount))
        ruling.note(f"{unit.name} rallies", f"DP: {held} → {held - action.amount}", by, cost)
