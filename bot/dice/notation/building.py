"""Builds terms as the parser reduces, refusing what the grammar allows but has no meaning."""

from typing import Any, NamedTuple

from lark import Token

from bot.dice.notation import limits
from bot.dice.notation.clauses import Clause, with_clauses, with_option
from bot.dice.notation.errors import NotationError, OverLimit
from bot.dice.notation.terms import (
    Arithmetic,
    Body,
    Chain,
    Keep,
    Number,
    Opposed,
    Pool,
    Reroll,
    Scatter,
    Target,
    contenders,
)

_INCHES = ("''", "in", "inch", "inches")


class Built(NamedTuple):
    """A term with its unit of length, which rises to the whole expression wherever it was typed."""

    term: Any
    unit: Token | None = None


class Parsed(NamedTuple):
    repeats: int
    body: Body
    unit: str
    label_at: int | None


class Builder:
    """One method for each rule of the grammar. It holds no state, so one parser serves every thread."""

    def start(self, children: list[Any]) -> Parsed:
        label_at = _at(children.pop()) if isinstance(children[-1], Token) else None
        body, unit = children.pop()
        repeats = _repeats(children[0]) if children else 1
        if unit and any(isinstance(side, Chain) for side in contenders(body)):
            raise NotationError("Successes are counted, so they take no unit of length.", "10d6 4+", _at(unit))
        return Parsed(repeats, body, _unit(unit), label_at)

    def opposed(self, children: list[Built]) -> Built:
        first, second = children
        return Built(Opposed(first.term, second.term), _shared_unit(first, second))

    def scatter(self, _: list[Any]) -> Built:
        return Built(Scatter())

    def arithmetic(self, children: list[Any]) -> Built:
        left, sign, right = children
        term = Arithmetic("*" if sign == "x" else str(sign), left.term, right.term, _at(sign))
        return Built(term, _shared_unit(left, right))

    def length(self, children: list[Any]) -> Built:
        built, unit = children
        return Built(built.term, _shared_unit(built, Built(None, unit)))

    def negative(self, children: list[Any]) -> Built:
        minus, (term, unit) = children
        term = Number(-term.value) if isinstance(term, Number) else Arithmetic("*", Number(-1), term, _at(minus))
        return Built(term, unit)

    def CONSTANT(self, token: Token) -> Built:  # noqa: N802 (lark finds it by the terminal's name)
        return Built(Number(limits.checked_number(int(token), _at(token))))

    def pool(self, children: list[Any]) -> Built:
        token, *options = children
        count, _, size = token.removesuffix("wh").partition("d")
        dice = limits.checked_number(int(count or 1), _at(token))
        sides = 100 if "%" in size else int(size or 6)
        if not dice:
            raise NotationError("A pool needs at least one die.", "1d6", _at(token))
        if not 1 <= sides <= limits.SIDES:
            raise OverLimit(f"A die can have 1 to {limits.SIDES:,} sides.", "1d100", _at(token) + len(count) + 1)
        pool = Pool(dice, sides, at=_at(token))
        for option in options:
            pool = with_option(pool, option)
        return Built(pool)

    def explode(self, children: list[Token]) -> Clause:
        return Clause("explodes", True, _at(children[0]))

    def keep(self, children: list[Token]) -> Clause:
        (token,) = children
        code = token.rstrip(" 0123456789")
        count = limits.checked_number(int(token[len(code) :] or 1), _at(token))
        return Clause("keep", Keep("kh" if code == "k" else code, count), _at(token))

    def reroll_face(self, children: list[Any]) -> Clause:
        word, up_to, face = children
        return Clause("reroll", Reroll("and under" if up_to else "face", _number(face)), _at(word))

    def reroll_ones(self, children: list[Token]) -> Clause:
        return Clause("reroll", Reroll("face", 1), _at(children[0]))

    def reroll_fails(self, children: list[Token]) -> Clause:
        return Clause("reroll", Reroll("fails"), _at(children[0]))

    def or_more(self, children: list[Any]) -> Clause:
        step, number = children
        return Clause("target", Target(_number(number), step=_step(step)), _at(step or number))

    def comparison(self, children: list[Any]) -> Clause:
        step, sign, number = children
        at_most = "<" in sign or "≤" in sign
        if at_most and number.endswith("+"):
            raise NotationError("A target is “or more” or “or less”, not both.", "10d6<=2", _at(number))
        return Clause("target", Target(_number(number), at_most, step=_step(step)), _at(step or sign))

    def clauses(self, children: list[Any]) -> Built:
        (term, unit), *clauses = children
        return Built(with_clauses(term, clauses), unit)


def _at(token: Token) -> int:
    return token.start_pos or 0


def _repeats(token: Token) -> int:
    repeats = int(token[:-1])
    if not 1 <= repeats <= limits.DICE:
        raise OverLimit(f"A roll can be repeated 1 to {limits.DICE:,} times.", "6x 2d10+3", _at(token))
    return repeats


def _number(token: Token) -> int:
    return limits.checked_number(int(token.rstrip("+")), _at(token))


def _step(token: Token | None) -> str:
    return next((word for word in ("hit", "wound", "save", "then") if word in token), "") if token else ""


def _unit(token: Token | None) -> str:
    return "" if token is None else '"' if token in _INCHES else str(token)


def _shared_unit(left: Built, right: Built) -> Token | None:
    if left.unit and right.unit and _unit(left.unit) != _unit(right.unit):
        raise NotationError("A roll takes one unit of length.", '3+2D"', _at(right.unit))
    return left.unit or right.unit
