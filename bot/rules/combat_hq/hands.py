"""A side's unspent Command Dice, as players read them and name them."""

import re

from bot.errors import Refusal
from bot.rules.combat_hq.state import WILD, Command
from bot.text.values import normalise
from bot.text.words import count, quoted, series

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def alike(face: int, number: int) -> str:
    """`three 5s`: the number is a word, so that nobody takes it for the face."""
    return (
        f"{_NUMBERS[number - 1]} {face}{'s' if number > 1 else ''}" if number <= len(_NUMBERS) else f"{number} × {face}"
    )


def chain_name(face: int, length: int) -> str:
    if face != WILD:
        return alike(face, length)
    return f"{_NUMBERS[length - 1] if length <= len(_NUMBERS) else length} Wild {'die' if length == 1 else 'dice'}"


def dice_in_hand(command: Command) -> str:
    chains = [chain_name(face, length) for face, length in command.chains.items()]
    return series([*chains, *wild_dice(command)]) or "no dice left"


def wild_dice(command: Command) -> list[str]:
    """Whatever can lengthen a chain."""
    wild = [chain_name(WILD, command.wild)] if command.wild else []
    return [*wild, count(command.staff, "Staff Order")] if command.staff else wild


def spare_die(command: Command) -> int:
    """The face that the side would miss least: one of its shortest chain, and a Wild die last."""
    return next(reversed(command.chains), WILD)


def read_face(command: Command, typed: str) -> int:
    """The face of a chain that the side holds, from `5`, `5s`, `three 5s` or `wild`."""
    text = normalise(typed)
    found = re.fullmatch(
        rf"(?:(?:{'|'.join(_NUMBERS)}) |[0-9]+ ?[x×] ?|[0-9]+ (?=wild))?(?:([1-6])(?:'?s)?|(?:wild|staff)[a-z ]*)", text
    )
    face = found and int(found[1] or WILD)
    if not face or not (face in command.hand or (face == WILD and command.staff)):
        raise Refusal(f"You have no chain {quoted(typed)}. You have {dice_in_hand(command)}: give a face, or wild.")
    return face
