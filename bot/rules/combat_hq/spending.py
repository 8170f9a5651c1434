"""What orders cost under Command Dice. With the setting off, everything here is free.

Each `pay` function refuses if the side can't pay.
"""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Value
from bot.game.handlers import declarations
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq.engagement import APPROACHES
from bot.rules.combat_hq.events import Paid, PaidOutOfPulse
from bot.rules.combat_hq.hands import dice_in_hand, spare_die
from bot.rules.combat_hq.state import (
    WILD,
    HqGame,
    HqRuling,
    Pulse,
    base_of,
    may_join,
    remember,
    set_command,
    uses_command_dice,
    without,
)
from bot.rules.combat_hq.stats import HqUnit
from bot.text.words import count, series


def assault_cost(approach: Value | None, *, supported: bool) -> int:
    """An order for each unit, and one for each step from a single move to a triple [A]."""
    return 1 + supported + APPROACHES.index(str(approach or "single"))


def promised(game: HqGame) -> int:
    """The orders that declared assaults will take when they are rolled."""
    return sum(
        assault_cost(each.options.get("approach"), supported=each.support is not None)
        for each in declarations.waiting(game)
    )


def why_not_order(game: HqGame, side: int, orders: int = 1) -> str | None:
    if not uses_command_dice(game):
        return None
    pulse, name = game.play.pulse, game.side_name(side)
    if pulse is None:
        return not_begun(game)
    if pulse.side != side:
        return f"It is the pulse of {game.side_name(pulse.side)}. Until it ends, {name} may take opportunity fire."
    command = game.play.commands[side]
    if pulse.chain is None:
        return f"{name} must first pick a chain, by button or with /hq pulse, from {dice_in_hand(command)}."
    left = pulse.orders + command.wild + command.staff - promised(game)
    if orders > left:
        short = f"That takes {count(orders, 'order')}, with {left or 'none'} left for {name}"
        if promised(game):
            return f"{short} beyond those for a declared assault. Calling that off frees them."
        way_out = "Give a cheaper order, or end the pulse with /done." if left else "/done ends the pulse."
        return f"{short}. {way_out}"
    return None


def why_not_activate(game: HqGame, unit: HqUnit) -> str | None:
    if unit.has(SUPPRESSED):
        return f"{unit.name} can't be activated while suppressed. Rally removes that, for one order."
    return why_not_order(game, unit.side, 0 if may_join(game, unit) else 1)


def why_held_up(game: HqGame) -> str | None:
    """On a map one order is finished before the next is given, because each may change what the next can do."""
    if underway := game.play.underway:
        return f"The move of {series(game.names(underway.paths))} waits for the enemy to fire or hold. See /board."
    if game.map and declarations.waiting(game):
        return "An assault waits for its answer, and on a map no other order comes before that. See /board."
    return None


def begin_order(ruling: HqRuling, side: int) -> None:
    """A side's order ends the enemy's chance to react to its last."""
    if reason := why_held_up(ruling.game):
        raise Refusal(reason)
    close_openings(ruling, side)


def close_openings(ruling: HqRuling, side: int) -> None:
    if openings := ruling.game.play.openings:
        enemies = {unit.id for unit in ruling.game.living() if unit.side != side}
        remember(ruling, openings=tuple(each for each in openings if each.target in enemies))


def not_begun(game: HqGame) -> str:
    if game.map and not game.map.begun:
        return "Command Dice are on, and the battle waits for both sides to deploy and press Ready."
    waiting = series(side.name for number, side in enumerate(game.seats.sides) if number not in game.play.commands)
    return f"Command Dice are on, and the battle waits for {waiting} to set a number, by button or with /hq setup."


def pay(ruling: HqRuling, side: int, orders: int, *, wasted: bool = False) -> None:
    """From the chain, then Wild dice, then Staff Orders. Any order ends the group before it."""
    if reason := why_not_order(ruling.game, side, orders):
        raise Refusal(reason)
    if (pulse := ruling.game.play.pulse) is None:
        return
    command = ruling.game.play.commands[side]
    chain = min(orders, pulse.orders)
    wild = min(orders - chain, command.wild)
    staff = orders - chain - wild
    set_command(ruling, side, replace(command.less(WILD, wild), staff=command.staff - staff))
    remember(ruling, pulse=replace(pulse, orders=pulse.orders - chain, group=()))
    ruling.emit(Paid(orders, wild, staff, wasted))


def pay_for_activation(ruling: HqRuling, unit: HqUnit) -> None:
    """One order activates up to four units, named one after another."""
    if reason := why_not_activate(ruling.game, unit):
        raise Refusal(reason)
    if not may_join(ruling.game, unit):
        pay(ruling, unit.side, 1)
        if base := base_of(ruling.game, unit):
            remember(ruling, pulse=replace(_pulse(ruling), leader_at=base.centre))
    pulse = _pulse(ruling)
    group, lengthened = (*pulse.group, unit.id), pulse.moves[pulse.group[0]] if pulse.group else 0
    remember(ruling, pulse=replace(pulse, group=group, moves={**pulse.moves, unit.id: lengthened}))
    ruling.mark(unit.id, ACTIVATED)


def pay_for_shot(ruling: HqRuling, unit: HqUnit, lengthened: int) -> None:
    if ruling.game.play.pulse is None:
        return
    if unit.id not in _pulse(ruling).moves:
        pay_for_activation(ruling, unit)
    pay_for_move(ruling, unit.id, lengthened)
    remember(ruling, pulse=replace(_pulse(ruling), fired=(*_pulse(ruling).fired, unit.id)))


def pay_for_move(ruling: HqRuling, unit_id: int, lengthened: int) -> None:
    """A longer move is paid for once, for the unit's whole group [A]."""
    before = _pulse(ruling)
    if (steps := lengthened - before.moves[unit_id]) <= 0:
        return
    pay(ruling, before.side, steps)
    group = before.group if unit_id in before.group else ()
    moves = {**before.moves, **dict.fromkeys((unit_id, *group), lengthened)}
    remember(ruling, pulse=replace(_pulse(ruling), group=group, moves=moves))


def pay_to_unsuppress(ruling: HqRuling, unit: HqUnit) -> None:
    """The target of a declared assault may do this in the enemy's pulse, with any die that its side has left [A]."""
    game = ruling.game
    if game.play.pulse is None or not is_assaulted(game, unit):
        pay(ruling, unit.side, 1)
        return
    command = game.play.commands[unit.side]
    if command.hand:
        face = spare_die(command)
        set_command(ruling, unit.side, command.less(face))
        ruling.emit(PaidOutOfPulse(face))
        return
    if not command.staff:
        raise Refusal(f"With no die or Staff Order left, {unit.name} must fight suppressed.")
    set_command(ruling, unit.side, replace(command, staff=command.staff - 1))
    ruling.emit(PaidOutOfPulse(None))


def is_assaulted(game: HqGame, unit: HqUnit) -> bool:
    """Whether it is the target of an assault whose dice wait for its side."""
    underway = game.play.underway
    assaults = (*declarations.waiting(game), underway.assault if underway else None)
    return any(assault and assault.target == unit.id for assault in assaults)


def leave_group(ruling: HqRuling, unit_id: int) -> None:
    """For a unit that is gone, or whose activation was taken back."""
    if pulse := ruling.game.play.pulse:
        moves = {unit: lengthened for unit, lengthened in pulse.moves.items() if unit != unit_id}
        group, fired = without(pulse.group, unit_id), without(pulse.fired, unit_id)
        remember(ruling, pulse=replace(pulse, group=group, moves=moves, fired=fired))


def _pulse(ruling: HqRuling) -> Pulse:
    assert ruling.game.play.pulse
    return ruling.game.play.pulse
