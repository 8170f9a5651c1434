"""What Command Dice ask of each side and show on the board. All of it follows from the state, so none can be lost."""

from dataclasses import replace

from bot.game.actions import Done
from bot.game.decisions import Decision, Option, Question
from bot.game.handlers import declarations
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Bank, Lengthen, Pass, PlayChain, SetUp
from bot.rules.combat_hq.command import MOST_DICE, SIDES
from bot.rules.combat_hq.fire import why_not_fire
from bot.rules.combat_hq.hands import chain_name, dice_in_hand, wild_dice
from bot.rules.combat_hq.pulses import PULSE, longer_move, room_to_bank, worth
from bot.rules.combat_hq.state import WILD, Command, HqGame, HqRuling, Pulse, remember, uses_command_dice
from bot.text.words import count, series

SET_UP = "set-up"
_NUMBERS = (5, 6, 7, 8)
"""Our own examples: we have no published number of Command Dice for any army."""


def settle(ruling: HqRuling) -> None:
    """Leave open exactly the decisions that the state calls for. One that has not changed keeps its buttons."""
    if not uses_command_dice(ruling.game) and ruling.game.play.commands:
        remember(ruling, commands={}, pulse=None)
    wanted = _wanted(ruling.game)
    ruling.close(lambda decision: decision.kind in (SET_UP, PULSE) and _bare(decision) not in wanted)
    for decision in wanted:
        if decision not in map(_bare, ruling.game.decisions):
            ruling.ask(decision)


def status(game: HqGame) -> list[str]:
    pulse = game.play.pulse
    if pulse is None:
        return [spending.not_begun(game)] if uses_command_dice(game) else []
    stage = "picking a chain" if pulse.chain is None else f"{count(pulse.orders, 'order')} left in its chain"
    return [f"Pulse: {game.side_name(pulse.side)}, {stage}.", *(_side_line(game, side) for side in SIDES)]


def _side_line(game: HqGame, side: int) -> str:
    command = game.play.commands[side]
    banked = f" · {count(command.banked, 'Staff Order')} banked for next turn" * bool(command.banked)
    return f"{game.side_name(side)}: Morale {command.morale} · {dice_in_hand(command)}{banked}"


def _wanted(game: HqGame) -> list[Decision]:
    pulse = game.play.pulse
    if not uses_command_dice(game) or declarations.waiting(game):
        return []
    if pulse is None:
        return [_set_up(game, side) for side in SIDES if side not in game.play.commands and game.living(side)]
    command = game.play.commands[pulse.side]
    return [_pick(pulse.side, command) if pulse.chain is None else _give_orders(game, pulse, command)]


def _set_up(game: HqGame, side: int) -> Decision:
    form = (Question("dice", "Command Dice", "number", hint=f"1 to {MOST_DICE}"),)
    name = game.side_name(side)
    options = (
        *(Option(f"dice-{dice}", f"{name}: {dice} dice", SetUp(dice, side)) for dice in _NUMBERS),
        Option("dice", f"{name}: other…", SetUp(side=side), form=form),
    )
    prompt = "Once all your units are in, say how many Command Dice your army has."
    return Decision(SET_UP, side, prompt, options, default="dice-6")


def _pick(side: int, command: Command) -> Decision:
    chains = {str(face): (face, length) for face, length in command.chains.items()}
    chains |= {"wild": (WILD, 1)} if command.wild else {}
    options = [Option(f"play-{key}", f"Play {chain_name(*chain)}", PlayChain(key)) for key, chain in chains.items()]
    if command.staff and not command.wild:
        options.append(Option("play-wild", "Play a Staff Order", PlayChain("wild")))
    for key, chain in chains.items():
        if earned := min(worth(*chain), room_to_bank(command)):
            options.append(Option(f"bank-{key}", f"Bank {chain_name(*chain)} (+{earned})", Bank(key)))
    options.append(Option("pass", "Pass" if command.hand else "Keep Staff Orders", Pass()))
    prompt = f"Your pulse, with {dice_in_hand(command)}. Play a chain: each die is one order."
    prompt += " Wild dice lengthen it as you go." * bool(command.hand and wild_dice(command))
    return Decision(PULSE, side, prompt, tuple(options), default="pass")


def _give_orders(game: HqGame, pulse: Pulse, command: Command) -> Decision:
    wild, places = wild_dice(command), spending.GROUP - len(pulse.group)
    left = [count(pulse.orders, "order")] * bool(pulse.orders) + [series(wild)] * bool(wild)
    parts = [f"Your pulse. Left to spend: {', then '.join(left) or 'nothing'}."]
    if armed := [unit for unit in pulse.moves if not why_not_fire(game, game.units[unit], opportunity=False)]:
        parts.append(f"{series(game.names(sorted(armed)), most=4)} may still /fire.")
    if pulse.group and places:
        parts.append(f"{count(places, 'more unit')} can join the group free, by /activate or /fire.")
    elif pulse.orders or wild:
        parts.append("Give orders with /activate, /fire, /assault or /rally.")
    if not any(each.has_pulse for each in game.play.commands.values()):
        parts.append("Done ends the turn.")
    options = [Option("done", "Done", Done())]
    if (move := longer_move(pulse)) and not spending.why_not_order(game, pulse.side):
        options.append(Option("lengthen", f"{move.capitalize()} move (1 order)", Lengthen()))
    return Decision(PULSE, pulse.side, " ".join(parts), tuple(options), default="done")


def _bare(decision: Decision) -> Decision:
    return replace(decision, id="", opened=0, due=None, nonce="", restored=False)
