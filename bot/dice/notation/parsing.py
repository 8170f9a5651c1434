"""Text to an expression that is safe to roll, or a refusal."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.dice.notation import ambiguity, keyboard, limits
from bot.dice.notation.errors import Ambiguous, NotationError, OverLimit
from bot.dice.notation.expression import Expression
from bot.dice.notation.grammar import DIE, KEEP_IN_WORDS, LETTER, REROLL, ROUNDING
from bot.dice.notation.terms import Body, Chain, Pool, contenders, parts

# Notation that would go unrolled if it were taken for part of a label.
_STRANDED = re.compile(
    rf"\b(?:{REROLL}\b|d%|{KEEP_IN_WORDS}|{ROUNDING})|(?<= )(?:[-+*/]|vs\.?|versus|then|(?:[-+*/]|vs ) *{DIE}\W*) *$"
)
# A semicolon with no dice after it belongs to a label, or is a fault.
_NEXT_ROLL = re.compile(rf";(?=[^;]*?(?<!{LETTER})(?:x?{DIE}|wh\b|scatter\b|(?<=\d) *dic?e\b))")
_SUGGESTION = re.compile(r"(?P<typed>.+?) (?P<answer>(?:→|… ).*?)…?")
_STEP_NAME = re.compile(r"(?:then +)?(?:to +)?(?:hit|wound|save)s?\b")


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Raises a NotationError for anything that could not be rolled whole, whatever the dice show."""
    try:
        return _parse(text := _without_answer(text))
    except Ambiguous as error:
        raise _with_readings(error, text) from None


def parse_first_version(stored: str) -> Expression:
    """A roll as version 1 stored it, which is without a label. There every ! explodes, even after a space."""
    return parse(re.sub(" +!", "!", stored))


def _without_answer(text: str) -> str:
    """Autocomplete shows "2d6 → 2D6, added up", perhaps cut short, and some clients send that in place of "2d6"."""
    found = None if text.isascii() else _SUGGESTION.fullmatch(text[: limits.CHARACTERS].strip())
    if not found:
        return text
    try:
        answer = f"→ {_parse(found['typed']).reading}"
    except NotationError as error:
        answer = f"… {error.reason}"
    return found["typed"] if answer.startswith(found["answer"]) else text


def _parse(typed: str) -> Expression:
    if len(typed) > limits.CHARACTERS and len(typed.strip()) > limits.CHARACTERS:
        error = OverLimit(f"A roll can be up to {limits.CHARACTERS} characters long.", "10d6+3", limits.CHARACTERS)
        error.text = keyboard.printable(typed.strip()[: 2 * limits.CHARACTERS])
        raise error
    typed = typed.strip()
    text, places = keyboard.fold(typed)
    try:
        return _separate_rolls(typed, text, places) if ";" in text else _expression(typed, text, places)
    except NotationError as error:
        error.text, error.at = keyboard.printable(typed), places[error.at]
        raise


def _separate_rolls(typed: str, text: str, places: Sequence[int]) -> Expression:
    rolls: list[Expression] = []
    start = 0
    for piece in _NEXT_ROLL.split(text):
        end = start + len(piece)
        if len(rolls) == limits.ROLLS:
            raise OverLimit(f"Up to {limits.ROLLS} separate rolls can go together.", "2d6; 1d6", start)
        earlier = sum(each.most_dice for each in rolls)
        try:
            rolls.append(_expression(typed[: places[end]], piece.rstrip(), places[start:], earlier))
        except NotationError as error:
            error.at += start
            raise
        start = end + 1
    return replace(rolls[0], further=tuple(rolls[1:]))


def _expression(typed: str, text: str, places: Sequence[int], earlier_dice: int = 0) -> Expression:
    from bot.dice.notation.reading import read  # here, so that the bot starts without building a parser

    repeats, body, unit, label_at = read(text)
    label = ""
    if label_at is not None:
        label = " ".join(typed[places[label_at + text.startswith("!", label_at)] :].split())
        _check_label(label, text, label_at)
        _check_step_names(body, text, label_at)
    if "fail" in text or "miss" in text:
        _check_fails(body)
    most_dice = limits.most_dice(body, repeats, earlier_dice)
    limits.check(body)
    return Expression(body, repeats, unit, most_dice, label, text[:label_at])


def _check_label(label: str, text: str, at: int) -> None:
    if len(label) > limits.LABEL:
        raise OverLimit(f"A label can be up to {limits.LABEL} characters long.", "1d20+4 perception", at)
    if stranded := _STRANDED.search(text, at):
        reason = "That looks like part of the roll, but it is in the label. The label option takes any text."
        raise NotationError(reason, "10d6 3+ reroll fails bolters", stranded.start())


def _check_step_names(body: Body, text: str, label_at: int) -> None:
    """In "3+ to hit 4+ to wound 5+ save" each name would go to the next target, and the last would be a label."""
    last = contenders(body)[-1]
    named = isinstance(last, Chain) and any(step.target and step.target.step not in ("", "then") for step in last.steps)
    if named and _STEP_NAME.match(text, label_at):
        reason = "Each step needs a target number after its name."
        raise NotationError(reason, "12d6 hit 3+ wound 4+ save 5+", label_at)


def _check_fails(body: Body) -> None:
    for part in parts(body):
        if isinstance(part, Pool) and part.reroll and part.reroll.which == "fails":
            raise NotationError("Dice can only fail if they have a target.", "10d6 3+ reroll fails", part.at)


def _with_readings(error: Ambiguous, typed: str) -> NotationError:
    """`error` with the readings that work. If none does, the text has another fault, and that is the answer."""
    faults: list[NotationError] = []
    for reading in dict.fromkeys(ambiguity.readings(typed.strip(), *keyboard.fold(typed.strip()))):
        try:
            _parse(reading.expression)
            error.readings += (reading,)
        except NotationError as fault:
            faults.append(fault)
    if error.readings:
        error.example = error.readings[0].expression
        return error
    return _as_typed(faults[0], error)


def _as_typed(fault: NotationError, error: Ambiguous) -> NotationError:
    """A fault in a rewritten text, pointing into the text that was typed."""
    rest = fault.text[fault.at :]
    fault.at = len(error.text) - len(rest) if error.text.endswith(rest) else min(fault.at, error.at)
    fault.text = error.text
    return fault
