"""Builds terms as the parser reduces, refusing what the grammar allows but has no meaning."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from lark import Token

from bot.dice.notation import limits
from bot.dice.notation.clauses import Clause, with_clauses, with_option, with_rolled_count
from bot.dice.notation.errors import NotationError, OverLimit
from bot.dice.notation.grammar import DROP, LOW, NUMBER_WORDS
from bot.dice.notation.rounding import rounded_up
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
    Total,
    contenders,
    divisions,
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
        words = {}
        while isinstance(children[-1], Token):
            token = children.pop()
            words[token.type] = token
        body, unit = children.pop()
        if "ROUNDING" in words:
            body = _rounded(body, words["ROUNDING"])
        repeats = _repeats(children[0]) if children else 1
        if unit and any(isinstance(side, Chain) for side in contenders(body)):
            raise NotationError("Successes are counted, so they take no unit of length.", "10d6 4+", _at(unit))
        return Parsed(repeats, body, _unit(unit), _at(words["LABEL"]) if "LABEL" in words else None)

    def opposed(self, children: list[Built]) -> Built:
        first, second = children
        return Built(Opposed(first.term, second.term), _shared_unit(first, second))

    def total(self, children: list[Any]) -> Built:
        (term, unit), _, target = children
        if unit:
            raise NotationError("A total passes or fails, so it takes no unit of length.", "2d6 total 7+", _at(unit))
        return Built(Total(term, target.value))

    def scatter(self, _: list[Any]) -> Built:
        return Built(Scatter())

    def arithmetic(self, children: list[Any]) -> Built:
        left, sign, right = children
        term = Arithmetic("*" if sign == "x" else str(sign), left.term, right.term, _at(sign))
        return Built(term, _shared_unit(left, right))

    def by_decimal(self, children: list[Any]) -> Built:
        (term, unit), sign, decimal = children
        factor, at = Fraction(str(decimal)), _at(sign)
        limits.checked_number(factor.numerator, at)
        times, over = (factor.denominator, factor.numerator) if sign == "/" else factor.as_integer_ratio()
        return Built(Arithmetic("/", Arithmetic("*", term, Number(times), at), Number(over), at), unit)

    def decimal_times(self, children: list[Any]) -> Built:
        if children[1] == "/":
            raise NotationError("Only multiply or divide by a decimal.", "2d6*1.5", _at(children[0]))
        return self.by_decimal(children[::-1])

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
        count, _, size = token.rstrip("whice").partition("d")  # 10wh and "10 dice" are 10d
        count = count.strip()
        dice = limits.checked_number(int(count or 1), _at(token))
        sides = 100 if "%" in size else int(size or 6)
        if not dice:
            raise NotationError("A pool needs at least one die.", "1d6", _at(token))
        if not 1 <= sides <= limits.SIDES:
            raise OverLimit(f"A die can have 1 to {limits.SIDES:,} sides.", "1d100", _at(token) + token.index("d") + 1)
        pool = Pool(dice, sides, at=_at(token))
        for option in options:
            pool = with_option(pool, option)
        return Built(pool)

    def rolled_pool(self, children: list[Any]) -> Built:
        (count, unit), token, *_ = children
        if unit or token[0].isdigit():
            raise NotationError("The bracket gives the number of dice, and only that.", "(d3)d6", _at(unit or token))
        return Built(with_rolled_count(self.pool(children[1:]).term, count))

    def explode(self, children: list[Token]) -> Clause:
        return Clause("explodes", "always", _at(children[0]))

    def explode_on(self, children: list[Token]) -> Clause:
        (token,) = children
        return Clause("explodes", "always" if token[0] == "i" else "once", _at(token), int(token.lstrip("ie")))

    def keep(self, children: list[Token]) -> Clause:
        (token,) = children
        code = token.rstrip(" 0123456789")
        count = limits.checked_number(int(token[len(code) :] or 1), _at(token))
        return Clause("keep", Keep("kh" if code == "k" else code, count), _at(token))

    def keep_in_words(self, children: list[Token]) -> Clause:
        (token,) = children
        counts = [int(digits) for digits in re.findall(r"\d+", token)]
        counts += [NUMBER_WORDS.index(word) + 1 for word in re.findall("[a-z]+", token) if word in NUMBER_WORDS]
        if len(counts) > 1:
            raise NotationError("Say once how many dice to keep or drop.", "4d6 keep highest 3", _at(token))
        code = ("d" if re.search(DROP, token) else "k") + ("l" if re.search(LOW, token) else "h")
        count = limits.checked_number(counts[0] if counts else 1, _at(token))
        return Clause("keep", Keep(code, count), _at(token))

    def reroll_face(self, children: list[Any]) -> Clause:
        word, up_to, face = children
        return Clause("reroll", Reroll("and under" if up_to else "face", _number(face)), _at(word))

    def reroll_ones(self, children: list[Token]) -> Clause:
        return Clause("reroll", Reroll("face", 1), _at(children[0]))

    def reroll_fails(self, children: list[Token]) -> Clause:
        return Clause("reroll", Reroll("fails"), _at(children[0]))

    def or_more(self, children: list[Any]) -> Clause:
        return Clause("target", Target(_number(children[0])), _at(children[0]))

    def comparison(self, children: list[Any]) -> Clause:
        sign, number = children
        target = Target(_number(number), _comparison(sign))
        if target.sign != ">=" and number.endswith("+"):
            raise NotationError("A target is “or more”, “or less” or exact, not two of them.", "10d6<=2", _at(number))
        return Clause("target", target, _at(sign))

    def step(self, children: list[Any]) -> Clause:
        words, target = children
        step = next(word for word in ("hit", "wound", "save", "then") if word in words)
        return Clause("target", replace(target.value, step=step), _at(words))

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


def _comparison(sign: Token) -> Literal[">=", "<=", "="]:
    if re.search("[<≤]|tl", sign):
        return "<="
    return ">=" if re.search("[>≥t]", sign) else "="


def _rounded(body: Body, words: Token) -> Any:
    if not divisions(body):
        raise NotationError("Nothing is divided, so there is nothing to round.", "d6/2 round up", _at(words))
    return rounded_up(body) if "up" in words else body


def _unit(token: Token | None) -> str:
    return "" if token is None else '"' if token in _INCHES else str(token)


def _shared_unit(left: Built, right: Built) -> Token | None:
    if left.unit and right.unit and _unit(left.unit) != _unit(right.unit):
        raise NotationError("A roll takes one unit of length.", '3+2D"', _at(right.unit))
    return left.unit or right.unit
