"""Shots on a map, and a side's answer to a move that waits for it."""

from bot.errors import Refusal
from bot.game.decisions import OVERWATCH, STALE
from bot.rules.combat_hq import fire as firing
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Fire, HoldFire, OpenFire, Volley
from bot.rules.combat_hq.events import FireHeld
from bot.rules.combat_hq.on_map import overwatch, sequels
from bot.rules.combat_hq.state import HqRuling, enemy_of, remember


def fire(ruling: HqRuling, action: Fire) -> None:
    volley(ruling, Volley((action,)))


def volley(ruling: HqRuling, action: Volley) -> None:
    earlier = len(ruling.game.play.shot)
    firing.volley(ruling, action)
    sequels.draw_fire(ruling, ruling.game.play.shot[earlier:])
    sequels.carry_on_if_answered(ruling)


def open_fire(ruling: HqRuling, action: OpenFire) -> None:
    _answering(ruling)
    firers = overwatch.asked(ruling.game) if action.unit is None else [action.unit]
    chances = overwatch.at_the_move(ruling.game)
    overwatch.fire_with(ruling, firers, chances)
    _let_go(ruling, firers)
    sequels.carry_on_if_answered(ruling)


def hold_fire(ruling: HqRuling, action: HoldFire) -> None:
    """The side has had its chance at this move."""
    side = _answering(ruling)
    ruling.emit(FireHeld(side))
    spending.close_openings(ruling, enemy_of(side))
    sequels.carry_on(ruling)


def _answering(ruling: HqRuling) -> int:
    if not ruling.game.play.underway:
        raise Refusal(STALE)
    side = overwatch.decision(ruling.game).side
    ruling.require_side([side], "that choice")
    ruling.close(lambda decision: decision.kind == OVERWATCH)
    return side


def _let_go(ruling: HqRuling, firers: list[int]) -> None:
    """Even a unit that turned out to have no shot is not asked again."""
    remember(ruling, openings=tuple(each for each in ruling.game.play.openings if each.firer not in firers))
