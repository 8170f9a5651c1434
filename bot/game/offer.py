"""An offer: something that a side can do now, as an action with the questions that are still open in it.

The panel, the buttons on cards, autocomplete and random play all read offers, so what is legal is worked out once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import ClassVar, Literal, TypeVar

from bot.game.actions import Action
from bot.game.forecast import Forecaster
from bot.game.rulebook import Reach
from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.tabletop.planner.suggestions import Suggestion

U = TypeVar("U", bound=AnyUnit)
Answers = Mapping[str, str]
"""By the key of a question. A unit is its number, and what is left out is empty."""
Kind = Literal["unit", "pick", "switch", "flag", "text", "place"]
YES, NO = "yes", "no"


class Whereabouts(Frozen):
    """What a question about a place shows on the map."""

    unit: int
    reach: Reach | None
    """None for a unit that is being put down, and so may go anywhere."""
    suggestions: tuple[Suggestion, ...]
    """One for each of the question's choices."""


class Ask(Frozen):
    """One question. A `switch` has few choices, and `text` and `place` also take any other answer."""

    name: str
    row: int
    """Counts the units or shots of an offer that takes several. 0 is the offer as a whole."""
    kind: Kind
    choices: tuple[str, ...]
    default: str | None
    """None if it must be answered."""
    answer: str | None
    whereabouts: Whereabouts | None = None

    @property
    def key(self) -> str:
        return key_of(self.name, self.row)


def key_of(name: str, row: int) -> str:
    return f"{name}.{row}" if row else name


class _Unanswered(Exception):
    pass


class Interview:
    """Hands an offer its answers, and notes what it asked. An answer that is no longer on offer counts as none."""

    def __init__(self, answers: Answers, accepts: Callable[[Action], bool]) -> None:
        self._answers = answers
        self.accepts = accepts
        """Whether the referee would take an action from this player, at once or with consent."""
        self.asks: list[Ask] = []

    def pick(self, name: str, choices: Iterable[object], default: object = None, row: int = 0) -> str:
        return self._ask("pick", name, choices, default, row)

    def switch(self, name: str, choices: Iterable[object], default: object, row: int = 0) -> str:
        return self._ask("switch", name, choices, default, row)

    def flag(self, name: str, default: bool = False, row: int = 0) -> bool:
        return self._ask("flag", name, (NO, YES), YES if default else NO, row) == YES

    def text(self, name: str, suggestions: Iterable[object], default: object = "", row: int = 0) -> str:
        return self._ask("text", name, suggestions, default, row)

    def place(self, name: str, choices: Iterable[str], about: Whereabouts, default: str | None, row: int = 0) -> str:
        answer = self._answers.get(key_of(name, row), default)
        self.asks.append(Ask(name, row, "place", tuple(choices), default, answer, about))
        if answer is None:
            raise _Unanswered
        return answer

    def unit(self, name: str, units: Iterable[U], row: int = 0) -> U:
        by_number = {str(unit.id): unit for unit in units}
        return by_number[self._ask("unit", name, by_number, None, row)]

    def unit_if_any(self, name: str, units: Iterable[U], row: int = 0) -> U | None:
        by_number = {str(unit.id): unit for unit in units}
        return by_number.get(self._ask("unit", name, ["", *by_number], "", row)) if by_number else None

    def _ask(self, kind: Kind, name: str, choices: Iterable[object], default: object, row: int) -> str:
        offered, usual = tuple(dict.fromkeys(map(str, choices))), None if default is None else str(default)
        answer = self._answers.get(key_of(name, row))
        if answer is None or (kind != "text" and answer not in offered):
            answer = offered[0] if usual is None and len(offered) == 1 and kind != "text" else usual
        self.asks.append(Ask(name, row, kind, offered, usual, answer))
        if answer is None:
            raise _Unanswered
        return answer


class Filled(Frozen):
    asks: tuple[Ask, ...]
    action: Action | None
    """None while the last of `asks` is unanswered."""

    @property
    def answers(self) -> dict[str, str]:
        return {ask.key: ask.answer for ask in self.asks if ask.answer is not None}


class Offer(Frozen, ABC):
    name: ClassVar[str]

    @property
    def key(self) -> str:
        """What buttons know it by, so it never changes its meaning."""
        return self.name

    @abstractmethod
    def build(self, ask: Interview) -> Action:
        """Put its questions, in order, and make the action from the answers."""

    def is_main(self) -> bool:
        """Whether it is part of play at this point, as against upkeep and corrections."""
        return self.is_suggested()

    def is_suggested(self) -> bool:
        """Whether it is a next step that the channel's cards should show. Asked after every action, so it is quick."""
        return False

    def why_closed(self) -> str:
        """For a player who presses its button when it has nothing to give."""
        return "You can't do that now."

    def forecasts(self, action: Action) -> list[Forecaster]:
        """What may come of an action that it has built."""
        return []

    def fill(self, answers: Answers, accepts: Callable[[Action], bool]) -> Filled:
        interview, action = Interview(answers, accepts), None
        with suppress(_Unanswered):
            action = self.build(interview)
        return Filled(tuple(interview.asks), action)
