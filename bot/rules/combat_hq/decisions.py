"""What Command Dice ask of each side. All of it follows from the state."""

from bot.game.actions import Done
from bot.game.decisions import Decision, Option, Question
from bot.game.handlers import declarations
from bot.game.versions import sample
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Bank, Lengthen, Pass, PlayChain, SetUp
from bot.rules.combat_hq.command import SIDES
from bot.rules.combat_hq.fire import still_to_fire
from bot.rules.combat_hq.pulses import PULSE, longer_move, room_to_bank, worth
from bot.rules.combat_hq.state import WILD, Command, HqGame, Pulse, has_room, uses_command_dice

SET_UP = "set-up"
_NUMBERS = (5, 6, 7, 8)
"""Our own examples: we have no published number of Command Dice for any army."""


def wanted(game: HqGame) -> list[Decision]:
    pulse = game.play.pulse
    if not uses_command_dice(game) or declarations.waiting(game):
        return []
    if pulse is None and game.map and not game.map.begun:
        return []
    if pulse is None:
        return [_set_up(side) for side in SIDES if side not in game.play.commands and game.living(side)]
    return [_pick(pulse.side, game.play.commands[pulse.side]) if pulse.chain is None else _give_orders(game, pulse)]


def progress(game: HqGame) -> object:
    """What the side has to work with, so that each order that it gives starts its clock again."""
    if (pulse := game.play.pulse) is None:
        return None
    command = game.play.commands[pulse.side]
    if pulse.chain is None:
        return command.hand, command.staff, bankable(command)
    return (
        pulse.orders,
        command.wild,
        command.staff,
        sample([unit.name for unit in still_to_fire(game)], 4),
        len(pulse.group) if has_room(pulse) else 0,
        any(each.has_pulse for each in game.play.commands.values()),
        affordable_move(game, pulse),
    )


def chains(command: Command) -> dict[str, tuple[int, int]]:
    """The face and length of each chain in hand, by the name that an action gives it."""
    found = {str(face): (face, length) for face, length in command.chains.items()}
    return found | {"wild": (WILD, 1)} if command.wild else found


def bankable(command: Command) -> dict[str, int]:
    """The Staff Orders that each chain would earn as it is."""
    return {key: min(worth(*chain), room_to_bank(command)) for key, chain in chains(command).items()}


def affordable_move(game: HqGame, pulse: Pulse) -> str | None:
    return None if spending.why_not_order(game, pulse.side) else longer_move(pulse)


def _set_up(side: int) -> Decision:
    options = (
        *(Option(f"dice-{dice}", SetUp(dice, side)) for dice in _NUMBERS),
        Option("dice", SetUp(side=side), form=(Question("dice", "number"),)),
    )
    return Decision(SET_UP, side, options, default="dice-6")


def _pick(side: int, command: Command) -> Decision:
    options = [Option(f"play-{key}", PlayChain(key)) for key in chains(command)]
    if command.staff and not command.wild:
        options.append(Option("play-wild", PlayChain("wild")))
    options += [Option(f"bank-{key}", Bank(key)) for key, earned in bankable(command).items() if earned]
    return Decision(PULSE, side, (*options, Option("pass", Pass())), default="pass")


def _give_orders(game: HqGame, pulse: Pulse) -> Decision:
    options = [Option("done", Done())]
    if affordable_move(game, pulse):
        options.append(Option("lengthen", Lengthen()))
    return Decision(PULSE, pulse.side, tuple(options), default="done")
