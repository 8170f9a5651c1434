"""The forms that popular tools read in different ways, and each way to read them."""

import itertools
import re
from collections.abc import Iterator, Sequence

from bot.dice.notation.errors import Reading

_FORM = re.compile(r"(?<!= )(?<!=)(?P<sign>[<>]|(?<![a-z]{2})r) *(?P<number>\d{1,18})(?!\d)")
_TARGET = "Some dice tools count the number itself after > or <, and others don't."
_REROLL = (
    "Dice tools disagree about r: once or for ever, and that face alone or everything up to it. "
    "Here a die is re-rolled once at most."
)


def reason_at(text: str, at: int) -> str | None:
    """Why the folded text is ambiguous where the grammar stopped, if it is."""
    form = _FORM.match(text, at + len(text[at:]) - len(text[at:].removeprefix("cs").lstrip()))
    return form and (_REROLL if form["sign"] == "r" else _TARGET)


def readings(typed: str, text: str, places: Sequence[int]) -> Iterator[Reading]:
    """`typed` with its ambiguous forms rewritten. Forms of a kind are read alike, so there are four ways at most."""
    forms = list(_FORM.finditer(text))
    for strict, and_under in itertools.product((False, True), repeat=2):
        labels, rewritten, done = [], "", 0
        for form in forms:
            label, notation = _meaning(form["sign"], int(form["number"]), strict, and_under)
            labels.append(label)
            rewritten += typed[done : places[form.start()]] + notation
            done = places[form.end()]
        label = ", ".join(list(dict.fromkeys(labels))[:2])
        yield Reading(label[:1].upper() + label[1:], (rewritten + typed[done:]).strip())


def _meaning(sign: str, number: int, strict: bool, and_under: bool) -> tuple[str, str]:
    if sign == ">":
        lowest = number + 1 if strict else number
        return f"{lowest} or more", f">={lowest}"
    if sign == "<":
        highest = number - 1 if strict else number
        return f"{highest} or less", f"<={highest}"
    if and_under and number > 1:
        return f"re-roll {number} and under once", f"ro<={number}"
    return f"re-roll {number}s once", f"ro{number}"
