"""Folded text to terms, by lark."""

import re
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from bot.dice.notation import ambiguity, limits
from bot.dice.notation.building import Builder, Parsed
from bot.dice.notation.diagnosis import diagnose
from bot.dice.notation.errors import Ambiguous, OverLimit
from bot.dice.notation.grammar import GRAMMAR
from bot.dice.notation.terms import Arithmetic, Number, Pool, Term

# The contextual lexer tries only the terminals that could come next: a 4 may be a count, a face or a target.
_PARSER = Lark(GRAMMAR, parser="lalr", lexer="contextual", transformer=Builder())
_PLAIN = re.compile(r"(?P<count>[1-9]\d{0,3})?d(?P<sides>[1-9]\d{0,5})(?: *(?P<sign>[-+]) *(?P<number>\d{1,6}))?")


def read(text: str) -> Parsed:
    """Dice plus or minus a number need no parser, and nothing in them can be refused at this stage."""
    plain = _PLAIN.fullmatch(text)
    if not plain:
        return by_grammar(text)
    term: Term = Pool(int(plain["count"] or 1), int(plain["sides"]))
    if plain["sign"]:
        term = Arithmetic(plain["sign"], term, Number(int(plain["number"])), plain.start("sign"))
    return Parsed(1, term, "", None)


def by_grammar(text: str) -> Parsed:
    if (at := limits.too_deep(text)) is not None:
        raise OverLimit(f"Brackets can go {limits.BRACKETS} deep.", "(2d6+1)*2", at)
    try:
        return cast(Parsed, _PARSER.parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as stop:
        ended = isinstance(stop, UnexpectedToken) and stop.token.type == "$END"
        at = len(text) if ended else stop.pos_in_stream or 0
    reason = ambiguity.reason_at(text, at)
    raise Ambiguous(reason, "10d6>=4", at) if reason else diagnose(text, at)
