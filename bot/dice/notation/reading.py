"""Folded text to terms, by lark."""

from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from bot.dice.notation import ambiguity, limits
from bot.dice.notation.building import Builder, Parsed
from bot.dice.notation.diagnosis import diagnose
from bot.dice.notation.errors import Ambiguous, OverLimit
from bot.dice.notation.grammar import GRAMMAR

# The contextual lexer tries only the terminals that could come next: a 4 may be a count, a face or a target.
_PARSER = Lark(GRAMMAR, parser="lalr", lexer="contextual", transformer=Builder())


def read(text: str) -> Parsed:
    if (at := limits.too_deep(text)) is not None:
        raise OverLimit(f"Brackets can go {limits.BRACKETS} deep.", "(2d6+1)*2", at)
    try:
        return cast(Parsed, _PARSER.parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as stop:
        ended = isinstance(stop, UnexpectedToken) and stop.token.type == "$END"
        at = len(text) if ended else stop.pos_in_stream or 0
    reason = ambiguity.reason_at(text, at)
    raise Ambiguous(reason, "10d6>=4", at) if reason else diagnose(text, at)
