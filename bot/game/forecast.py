"""What may come of a fight or a shot, whatever the rule system. Chances are fractions, so that "certain" is certain."""

import math
from collections.abc import Callable
from fractions import Fraction

from bot.dice.stream import Dice
from bot.game.events import Situation
from bot.records import Frozen

_Z95 = 1.96


class Chance(Frozen):
    label: str
    """What happens, in plain words: "Germans win"."""
    value: Fraction


class Spread(Frozen):
    """The chances of a count, such as one side's casualties."""

    label: str
    chances: tuple[Fraction, ...]
    """Of 0, of 1, and so on."""
    last: str = ""
    """What the last count amounts to, if it is a limit: "Dispersed"."""

    @property
    def mean(self) -> float:
        return sum(count * float(chance) for count, chance in enumerate(self.chances))


class Forecast(Frozen):
    subject: str
    """What is forecast: "Germans against British"."""
    given: tuple[Situation | str, ...]
    """What it takes as true: the situation, and any remark on how the odds are reckoned."""
    results: tuple[Chance, ...]
    """The ways in which it can end. The first is the attacker's success."""
    effects: tuple[Chance, ...] = ()
    """What else may happen, such as a unit being suppressed. These overlap."""
    spreads: tuple[Spread, ...] = ()
    goal: str = "win"
    """The first result as a verb, completing "62.5% to ..."."""
    trials: int = 0
    """How many simulated fights an estimate rests on. Exact odds have none."""

    @property
    def exact(self) -> bool:
        return not self.trials

    @property
    def error(self) -> float:
        """How far out any one chance may be, 19 times in 20."""
        return 0.0 if self.exact else _Z95 / (2 * math.sqrt(self.trials))


def possible(*chances: Chance) -> tuple[Chance, ...]:
    return tuple(chance for chance in chances if chance.value)


Forecaster = Callable[[Dice], Forecast]
"""Works a forecast out, which may take a second, or refuse. Only an estimate draws from the dice."""
