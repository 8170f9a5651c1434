"""The words "round up", which turn every division of a roll."""

from dataclasses import replace
from typing import Any

from bot.dice.notation.clauses import with_rolled_count
from bot.dice.notation.terms import DIVIDE_UP, Arithmetic, Chain, Opposed, Pool, Total


def rounded_up(part: Any) -> Any:
    match part:
        case Arithmetic(sign, left, right, at):
            return Arithmetic(DIVIDE_UP if sign == "/" else sign, rounded_up(left), rounded_up(right), at)
        case Opposed(first, second):
            return Opposed(rounded_up(first), rounded_up(second))
        case Total(term):
            return replace(part, term=rounded_up(term))
        case Chain((first, *later)):
            first = rounded_up(first)
            return Chain((first, *(replace(step, count=first.count) for step in later)))
        case Pool(rolled_count=count) if count:
            return with_rolled_count(part, rounded_up(count))
    return part
