"""Pulses: the sides take it in turns to play a chain, bank it or pass, until the dice are gone."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Done
from bot.game.decisions import GO, WINNING
from bot.game.handlers import declarations, go, turns
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Bank, Lengthen, Pass, PlayChain
from bot.rules.combat_hq.engagement import APPROACHES
from bot.rules.combat_hq.hands import chain_name, dice_in_hand, read_face, spare_die
from bot.rules.combat_hq.state import (
    WILD,
    Command,
    HqGame,
    HqRuling,
    Pulse,
    enemy_of,
    remember,
    set_command,
    uses_command_dice,
)
from bot.text.words import count, series

PULSE = "pulse"


def begin_pulse(ruling: HqRuling, side: int) -> None:
    """A side with nothing but single dice has nothing to choose, and is not asked."""
    ruling.close(lambda decision: decision.kind == PULSE)
    ruling.update(go=side)
    remember(ruling, pulse=Pulse(side))
    command = ruling.game.play.commands[side]
    if len(command.chains) == len(command.hand) and not command.staff:
        face = spare_die(command)
        _take_chain(ruling, side, face)
        ruling.say(f"{ruling.game.side_name(side)} has no chain longer than one die, and plays a {face}.")


def play_chain(ruling: HqRuling, action: PlayChain) -> None:
    side, command = _choosing(ruling)
    chain = _take_chain(ruling, side, read_face(command, action.chain))
    ruling.note(f"{ruling.game.side_name(side)} plays {chain}")


def bank(ruling: HqRuling, action: Bank) -> None:
    side, command = _choosing(ruling)
    face, name = read_face(command, action.chain), ruling.game.side_name(side)
    if face not in command.hand:
        raise Refusal(f"Staff Orders are banked already. {name} has {dice_in_hand(command)}.")
    length, spare = (1, command.wild - 1) if face == WILD else (command.chains[face], command.wild)
    if not 0 <= action.wild <= spare:
        raise Refusal(f"{name} has {count(spare, 'Wild die', 'Wild dice')} to lengthen that chain with.")
    earned, room = worth(face, length + action.wild), room_to_bank(command)
    if not room:
        raise Refusal(f"{name} holds as many Staff Orders as it has Command Dice. Play the chain, or /hq pass.")
    if not earned:
        raise Refusal(
            f"A single {face} banks nothing: a chain gives one Staff Order fewer than its dice. Use /hq pass."
        )
    kept = min(earned, room)
    set_command(ruling, side, replace(command.less(face, length).less(WILD, action.wild), banked=command.banked + kept))
    dice = [chain_name(face, length), *[chain_name(WILD, action.wild)] * bool(action.wild)]
    capped = f"It can hold {command.dice} at most, so the rest is lost." * (kept < earned)
    _end_pulse(ruling, f"{name} banks {series(dice)}", f"{count(kept, 'Staff Order')} for the next turn.", capped)


def worth(face: int, length: int) -> int:
    """A chain of n dice banks as n-1 Staff Orders, and a lone Wild die as 1."""
    return 1 if (face, length) == (WILD, 1) else length - 1


def room_to_bank(command: Command) -> int:
    return max(0, command.dice - command.staff - command.banked)


def pass_pulse(ruling: HqRuling, action: Pass, remark: str = "") -> None:
    """Passing costs a die [A]. A side with only Staff Orders keeps them, and takes no more pulses this turn [A]."""
    if _own_pulse(ruling).chain is not None:
        done(ruling, Done())
        return
    side, command = _choosing(ruling)
    name = ruling.game.side_name(side)
    if not command.hand:
        set_command(ruling, side, replace(command, resting=True))
        _end_pulse(ruling, f"{name} passes", "It keeps its Staff Orders, and takes no more pulses this turn.", remark)
        return
    face = spare_die(command) if action.die is None else read_face(replace(command, staff=0), action.die)
    set_command(ruling, side, command.less(face))
    _end_pulse(ruling, f"{name} passes", f"It discards {chain_name(face, 1)}.", remark)


def done(ruling: HqRuling, action: Done) -> None:
    if not uses_command_dice(ruling.game) or any(decision.kind == GO for decision in ruling.game.decisions):
        go.done(ruling, action)
        return
    pulse, remark = _own_pulse(ruling), go.remark(ruling, action.note)
    if declarations.waiting(ruling.game):
        raise Refusal("The pulse can't end while its assault waits for an answer. /board has the buttons.")
    if pulse.chain is None:
        pass_pulse(ruling, Pass(), remark)
        return
    unused = f"{count(pulse.orders, 'order')} went unused." * bool(pulse.orders)
    _end_pulse(ruling, f"{ruling.game.side_name(pulse.side)} ends its pulse", unused, remark)


def lengthen(ruling: HqRuling, action: Lengthen) -> None:
    pulse = _own_pulse(ruling)
    if not (move := longer_move(pulse)):
        raise Refusal("Only the group just activated can move further, before it fires. A triple move is the longest.")
    cost = spending.pay_for_move(ruling, pulse.group[0], APPROACHES.index(move))
    ruling.note(f"{series(ruling.game.names(pulse.group))}: {move} move", cost)


def longer_move(pulse: Pulse) -> str | None:
    """What one more order would make of the open group's move. Moving comes before firing [A]."""
    if not pulse.group or any(unit in pulse.fired for unit in pulse.group):
        return None
    return next(iter(APPROACHES[pulse.moves[pulse.group[0]] + 1 :]), None)


def require_command_dice(game: HqGame) -> None:
    if not uses_command_dice(game):
        raise Refusal("Command Dice are off in this game. /game settings command_dice:true turns them on.")


def _own_pulse(ruling: HqRuling) -> Pulse:
    require_command_dice(ruling.game)
    if (pulse := ruling.game.play.pulse) is None:
        raise Refusal(spending.not_begun(ruling.game))
    ruling.require_side([pulse.side], "This pulse")
    return pulse


def _choosing(ruling: HqRuling) -> tuple[int, Command]:
    pulse = _own_pulse(ruling)
    if pulse.chain is not None:
        left = count(pulse.orders, "order")
        raise Refusal(f"It is one chain a pulse, and this one has {left} left. /done ends the pulse.")
    return pulse.side, ruling.game.play.commands[pulse.side]


def _take_chain(ruling: HqRuling, side: int, face: int) -> str:
    """A Wild chain starts as one die. Like any other, it grows as further orders are given [A]."""
    command = ruling.game.play.commands[side]
    length, held = command.chains.get(face, 1), face in command.hand
    set_command(ruling, side, command.less(face, length) if held else replace(command, staff=command.staff - 1))
    remember(ruling, pulse=Pulse(side, face, length))
    return chain_name(face, length) if held else "a Staff Order"


def _end_pulse(ruling: HqRuling, title: str, *lines: str) -> None:
    play = ruling.game.play
    assert play.pulse
    waiting = [side for side in (enemy_of(play.pulse.side), play.pulse.side) if play.commands[side].has_pulse]
    if waiting:
        ruling.note(title, *lines)
        begin_pulse(ruling, waiting[0])
    else:
        # Left untitled, so that the new turn or the victory heads the card.
        unused = ruling.game.names(d.units[0] for d in ruling.game.decisions if d.kind == WINNING)
        lapsed = f"Not consolidated, so the advance lapses: {series(unused, most=4)}." * bool(unused)
        ruling.note("", f"{title}.", *lines, lapsed)
        turns.end_turn(ruling, "All the Command Dice are spent.")
