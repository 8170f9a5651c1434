"""Feeds the grammar's parser with tokens.

lark's own lexer also tracks lines and columns, which takes longer than all the rest of a short roll.
"""

import re
from functools import partial
from typing import Any


class Token(str):
    __slots__ = ("at", "type")
    at: int
    type: str


class Unreadable(Exception):
    """The grammar stopped at index `at`."""

    def __init__(self, at: int) -> None:
        self.at = at


_END = Token()
_END.type = "$END"


class Reader:
    """Parses by a lark grammar, trying at each place only the terminals that could come next, by priority."""

    def __init__(self, grammar: str, builder: object) -> None:
        from lark import Lark, UnexpectedToken  # here, so that the bot starts without it

        lark = Lark(grammar, parser="lalr", lexer="basic", transformer=builder)
        start = lark.parse_interactive().parser_state
        self._new_state = partial(type(start), start.parse_conf, start.lexer)
        self._expected = start.parse_conf.states
        self._unexpected = UnexpectedToken
        self._terminals = sorted(lark.terminals, key=lambda terminal: (-terminal.priority, terminal.name))
        self._patterns: dict[int, re.Pattern[str]] = {}

    def read(self, text: str) -> Any:
        state, place, end = self._new_state(), 0, len(text.rstrip(" "))
        try:
            while place < end:
                pattern = self._patterns.get(state.position) or self._pattern(state.position)
                found = pattern.match(text, place)
                if found is None or (name := found.lastgroup) is None:
                    raise Unreadable(len(text) - len(text[place:].lstrip(" ")))
                token: Any = Token(found[name])
                token.type = name
                token.at, place = found.span(name)
                state.feed_token(token)
            token = None
            return state.feed_token(_END, True)  # type: ignore[arg-type]
        except self._unexpected:
            raise Unreadable(token.at if token else len(text)) from None

    def _pattern(self, state: int) -> re.Pattern[str]:
        expected = self._expected[state]
        groups = [f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in self._terminals if each.name in expected]
        self._patterns[state] = re.compile(f" *+(?:{'|'.join(groups)})")
        return self._patterns[state]
