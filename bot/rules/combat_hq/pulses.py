"""Pulses: the sides take it in turns to play a chain, bank it or pass, until the dice are gone."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Done
from bot.game.decisions import GO, WINNING
from bot.game.events import Event
from bot.game.handlers import declarations, go, turns
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Bank, Lengthen, Pass, PlayChain
from bot.rules.combat_hq.engagement import APPROACHES
from bot.rules.combat_hq.events import AdvancesLapsed, Banked, ChainPlayed, Lengthened, Passed, PulseEnded
from bot.rules.combat_hq.fire import still_to_fire
from bot.rules.combat_hq.groups import why_not_join
from bot.rules.combat_hq.hands import dice_in_hand, read_face, spare_die
from bot.rules.combat_hq.shots import has_a_target
from bot.rules.combat_hq.state import (
    WILD,
    Command,
    HqGame,
    HqRuling,
    Pulse,
    enemy_of,
    may_join,
    remember,
    set_command,
    uses_command_dice,
)
from bot.rules.combat_hq.stats import HqUnit, disruption
from bot.text.words import count

PULSE = "pulse"


def begin_pulse(ruling: HqRuling, side: int) -> None:
    """A side with nothing but single dice has nothing to choose, and is not asked."""
    ruling.close(lambda decision: decision.kind == PULSE)
    ruling.update(go=side)
    remember(ruling, pulse=Pulse(side))
    command = ruling.game.play.commands[side]
    if len(command.chains) == len(command.hand) and not command.staff:
        _take_chain(ruling, side, spare_die(command), chosen=False)


def play_chain(ruling: HqRuling, action: PlayChain) -> None:
    side, command = _choosing(ruling)
    _take_chain(ruling, side, read_face(command, action.chain), chosen=True)


def bank(ruling: HqRuling, action: Bank) -> None:
    side, command = _choosing(ruling)
    face = read_face(command, action.chain)
    if face not in command.hand:
        raise Refusal(f"Staff Orders are banked already. You have {dice_in_hand(command)}.")
    length, spare = (1, command.wild - 1) if face == WILD else (command.chains[face], command.wild)
    if not 0 <= action.wild <= spare:
        raise Refusal(f"You have {count(spare, 'Wild die', 'Wild dice')} to lengthen that chain with.")
    earned, room = worth(face, length + action.wild), room_to_bank(command)
    if not room:
        raise Refusal("You hold as many Staff Orders as you have Command Dice. Play the chain, or /hq pass.")
    if not earned:
        raise Refusal(
            f"A single {face} banks nothing: a chain gives one Staff Order fewer than its dice. Use /hq pass."
        )
    kept = min(earned, room)
    set_command(ruling, side, replace(command.less(face, length).less(WILD, action.wild), banked=command.banked + kept))
    _end_pulse(ruling, Banked(side, face, length, action.wild, kept, earned - kept))


def worth(face: int, length: int) -> int:
    """A chain of n dice banks as n-1 Staff Orders, and a lone Wild die as 1."""
    return 1 if (face, length) == (WILD, 1) else length - 1


def room_to_bank(command: Command) -> int:
    return max(0, command.dice - command.staff - command.banked)


def pass_pulse(ruling: HqRuling, action: Pass, note: str | None = None) -> None:
    """Passing costs a die [A]. A side with only Staff Orders keeps them, and takes no more pulses this turn [A]."""
    if _own_pulse(ruling).chain is not None:
        done(ruling, Done())
        return
    side, command = _choosing(ruling)
    go.remark(ruling, note)
    if not command.hand:
        set_command(ruling, side, replace(command, resting=True))
        _end_pulse(ruling, Passed(side, None))
        return
    face = spare_die(command) if action.die is None else read_face(replace(command, staff=0), action.die)
    set_command(ruling, side, command.less(face))
    _end_pulse(ruling, Passed(side, face))


def done(ruling: HqRuling, action: Done) -> None:
    if not uses_command_dice(ruling.game) or any(decision.kind == GO for decision in ruling.game.decisions):
        go.done(ruling, action)
        return
    pulse = _own_pulse(ruling)
    if declarations.waiting(ruling.game):
        raise Refusal("The pulse can't end while its assault waits for an answer. /board has the buttons.")
    if pulse.chain is None:
        pass_pulse(ruling, Pass(), action.note)
        return
    go.remark(ruling, action.note)
    _end_pulse(ruling, PulseEnded(pulse.side, pulse.orders, by_itself=False))


def end_spent_pulses(ruling: HqRuling) -> None:
    while not ruling.game.ending and (pulse := ruling.game.play.pulse) and _is_spent(ruling.game, pulse):
        _end_pulse(ruling, PulseEnded(pulse.side, pulse.orders, by_itself=True))


def _is_spent(game: HqGame, pulse: Pulse) -> bool:
    """Whether the side has nothing left to decide."""
    if declarations.waiting(game) or game.play.underway:
        return False
    if game.wiped_out(pulse.side):
        return True
    if pulse.chain is None or any(d.kind == WINNING and d.side == pulse.side for d in game.decisions):
        return False
    if with_a_move(game) or with_a_shot(game):
        return False
    if spending.why_not_order(game, pulse.side):
        return not can_grow(game, pulse)
    units = game.living(pulse.side)
    fresh = any(not why_not_join(game, unit) for unit in units)
    needy = any(unit.has(SUPPRESSED) or disruption(unit) or unit.id in game.play.advanced for unit in units)
    return not (fresh or needy or longer_move(pulse))


def with_a_shot(game: HqGame) -> list[HqUnit]:
    """The units of this pulse that have yet to fire, and have something to fire at."""
    return [unit for unit in still_to_fire(game) if has_a_target(game, unit)]


def with_a_move(game: HqGame) -> list[HqUnit]:
    """On a map, the units of this pulse that fired before moving, or have an advance to finish."""
    play = game.play
    if not game.map or not play.pulse:
        return []
    unmoved = {unit for unit in play.pulse.moves if unit not in play.moved}
    unmoved |= {unit for unit, left in play.leeway.items() if not left.only_to_assault}
    return [unit for unit in game.living(play.pulse.side) if unit.id in unmoved and not unit.has(SUPPRESSED)]


def can_grow(game: HqGame, pulse: Pulse) -> bool:
    """Whether a unit could join the open group."""
    return any(may_join(game, unit) and not why_not_join(game, unit) for unit in game.living(pulse.side))


def may_assault_again(game: HqGame, unit: HqUnit) -> bool:
    """Whether a unit that advances would have an enemy to charge, and an order for it this turn."""
    if all(other.side == unit.side for other in game.living()):
        return False
    pulse = game.play.pulse
    return pulse is None or has_pulse(game, unit.side) or not spending.why_not_order(game, unit.side)


def is_last_pulse(game: HqGame) -> bool:
    return not any(has_pulse(game, side) for side in game.play.commands)


def has_pulse(game: HqGame, side: int) -> bool:
    return game.play.commands[side].has_pulse and not (game.rules >= 2 and game.wiped_out(side))


def lengthen(ruling: HqRuling, action: Lengthen) -> None:
    pulse = _own_pulse(ruling)
    if ruling.game.map:
        raise Refusal("On a map a longer move is paid for before it is rolled. Give /move its approach.")
    if not (move := longer_move(pulse)):
        raise Refusal("Only the group just activated can move further, before it fires. A triple move is the longest.")
    spending.pay_for_move(ruling, pulse.group[0], APPROACHES.index(move))
    ruling.emit(Lengthened(tuple(ruling.game.names(pulse.group)), move))


def longer_move(pulse: Pulse) -> str | None:
    """What one more order would make of the open group's move. Moving comes before firing [A]."""
    if not pulse.group or pulse.leader_at or any(unit in pulse.fired for unit in pulse.group):
        return None
    return next(iter(APPROACHES[pulse.moves[pulse.group[0]] + 1 :]), None)


def require_command_dice(game: HqGame) -> None:
    if not uses_command_dice(game):
        raise Refusal("Command Dice are off in this game. /game settings command_dice:true turns them on.")


def _own_pulse(ruling: HqRuling) -> Pulse:
    require_command_dice(ruling.game)
    if (pulse := ruling.game.play.pulse) is None:
        raise Refusal(spending.not_begun(ruling.game))
    ruling.require_side([pulse.side], "this pulse")
    if ruling.game.play.underway:
        raise Refusal(str(spending.why_held_up(ruling.game)))
    return pulse


def _choosing(ruling: HqRuling) -> tuple[int, Command]:
    pulse = _own_pulse(ruling)
    if pulse.chain is not None:
        left = count(pulse.orders, "order")
        raise Refusal(f"It is one chain a pulse, and this one has {left} left. /done ends the pulse.")
    return pulse.side, ruling.game.play.commands[pulse.side]


def _take_chain(ruling: HqRuling, side: int, face: int, *, chosen: bool) -> None:
    """A Wild chain starts as one die. Like any other, it grows as further orders are given [A]."""
    command = ruling.game.play.commands[side]
    length, held = command.chains.get(face, 1), face in command.hand
    set_command(ruling, side, command.less(face, length) if held else replace(command, staff=command.staff - 1))
    remember(ruling, pulse=Pulse(side, face, length))
    ruling.emit(ChainPlayed(side, face if held else None, length, chosen))


def _end_pulse(ruling: HqRuling, how: Event) -> None:
    game = ruling.game
    assert game.play.pulse
    ruling.emit(how)
    if waiting := [side for side in (enemy_of(game.play.pulse.side), game.play.pulse.side) if has_pulse(game, side)]:
        begin_pulse(ruling, waiting[0])
        return
    if unused := game.names(decision.units[0] for decision in game.decisions if decision.kind == WINNING):
        ruling.emit(AdvancesLapsed(tuple(unused)))
    turns.end_turn(ruling)
