"""A Command Group: up to four units that move and fire on one order."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.handlers import declarations, go
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member
from bot.rules.combat_hq.effects import variable_move
from bot.rules.combat_hq.engagement import APPROACH, APPROACHES
from bot.rules.combat_hq.events import GroupOrdered
from bot.rules.combat_hq.fire import put_to_the_targets, shoot, why_not_fire
from bot.rules.combat_hq.shots import aim
from bot.rules.combat_hq.state import GROUP, HqGame, HqRuling, remember
from bot.rules.combat_hq.stats import HqUnit


def order_group(ruling: HqRuling, action: GroupOrder) -> None:
    """All is checked and paid for before the first die. Every move is then rolled, and then every shot."""
    units = [ruling.own(member.unit) for member in action.members]
    if not 1 <= len({unit.id for unit in units}) == len(units) <= GROUP or len({unit.side for unit in units}) > 1:
        raise Refusal(f"A Command Group is 1 to {GROUP} different units of one side.")
    for unit in units:
        if reason := why_not_join(ruling.game, unit):
            raise Refusal(reason)
    approach = str(APPROACH.read(action.approach))
    lengthened = APPROACHES.index(approach)
    if lengthened and not any(member.moves for member in action.members):
        raise Refusal(f"No unit of the group moves, so there is no {approach} move to pay for.")
    spending.pay(ruling, units[0].side, 1 + lengthened)
    ruling.emit(GroupOrdered(tuple(unit.name for unit in units), approach))
    for unit, member in zip(units, action.members, strict=True):
        _activate(ruling, unit, member, lengthened)
    shots = shots_of(action)
    for shot in shots:
        if reason := why_not_fire(ruling.game, aim(ruling.game, shot).firer, opportunity=False):
            raise Refusal(reason)
    put_to_the_targets(ruling, shots)
    for unit, member in zip(units, action.members, strict=True):
        if member.moves:
            variable_move(ruling, unit, "move", moves=1 + lengthened)
    for shot in shots:
        shoot(ruling, shot)
    go.acted(ruling, units[0].side)


def shots_of(action: GroupOrder) -> list[Fire]:
    """A unit that stays put fires as after a single move."""
    return [
        replace(
            member.shot, attacker=member.unit, approach=action.approach if member.moves else "single", opportunity=False
        )
        for member in action.members
        if member.shot
    ]


def why_not_join(game: HqGame, unit: HqUnit) -> str | None:
    if unit.has(SUPPRESSED):
        return f"{unit.name} can't be activated while suppressed. Rally removes that."
    if unit.has(ACTIVATED):
        return f"{unit.name} had an activation earlier this turn."
    if any(unit.id in (declared.attacker, declared.support) for declared in declarations.waiting(game)):
        return f"{unit.name} declared an assault, which waits for an answer."
    return None


def _activate(ruling: HqRuling, unit: HqUnit, member: Member, lengthened: int) -> None:
    ruling.mark(unit.id, ACTIVATED)
    if (pulse := ruling.game.play.pulse) and (member.shot or member.fires_later):
        remember(ruling, pulse=replace(pulse, moves={**pulse.moves, unit.id: lengthened if member.moves else 0}))
