"""The notation of /roll: parse text, then roll it or work out its odds. docs/roll.md is the players' guide."""

from bot.dice.notation.errors import Ambiguous, NotationError, OverLimit, Reading
from bot.dice.notation.expression import Expression
from bot.dice.notation.forecast import Contest, Odds, odds
from bot.dice.notation.parsing import parse, parse_first_version
from bot.dice.notation.rolling import Rolled, roll

__all__ = [
    "Ambiguous",
    "Contest",
    "Expression",
    "NotationError",
    "Odds",
    "OverLimit",
    "Reading",
    "Rolled",
    "odds",
    "parse",
    "parse_first_version",
    "roll",
]
