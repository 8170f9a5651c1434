"""A choice that is open to a side. Buttons, pings, reminders, deadlines and standing orders all work from this."""

from typing import Any, Literal

from bot.errors import Refusal
from bot.game.actions import AnyAction, Value
from bot.game.events import AnyEvent
from bot.game.people import Actor
from bot.records import Record
from bot.text import values
from bot.text.words import quoted

# The kinds that code outside a rule system looks for. A system may add its own.
GO = "go"
REQUEST = "request"
DECLARED = "declared"
OPENING = "opening"
BEATEN = "beaten"
WINNING = "winning"
IMPORT = "import"
OVERWATCH = "overwatch"
DEPLOYING = "deploying"
ORDERS = "orders"

STALE = "That choice is no longer open: it was made already, or the game has moved on. /play shows what is open now."


class Question(Record):
    """One input of a form, and one option of a command."""

    key: str
    kind: Literal["choice", "flag", "number", "text"]
    choices: tuple[str, ...] = ()

    def read(self, typed: str) -> Value:
        text = values.normalise(typed)
        try:
            match self.kind:
                case "choice":
                    return values.one_of({choice: choice for choice in self.choices})(text)
                case "flag":
                    return values.yes_or_no(text) == "yes"
                case "number":
                    return values.whole(0, 9999)(text)
        except ValueError as expected:
            raise Refusal(f"{self.key} can't be {quoted(typed)}. It takes {expected}.") from None
        return typed


def write_answer(value: Value | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


class Option(Record):
    key: str
    action: AnyAction
    sides: tuple[int, ...] = ()
    """Who may take it, when that is not just the decision's side."""
    form: tuple[Question, ...] = ()
    asks_first: bool = False
    """Its button shows what it would do, because a slip of the thumb would cost much."""


class Proposal(Record):
    """An action that waits for another side's answer."""

    action: AnyAction
    by: Actor
    terms: AnyEvent | None = None
    """What a request would do. A declared assault has none."""
    granted: tuple[int, ...] = ()
    plans: tuple[Any, ...] = ()
    """What the planner proposed for it, so that a side agrees to just what it was shown."""


class Decision(Record):
    kind: str
    side: int
    options: tuple[Option, ...]
    default: str | None = None
    """The option that a deadline takes. A decision without one is an offer: nobody waits for it."""
    units: tuple[int, ...] = ()
    subject: int = 0
    """The rule system's own reference, such as a combat's number."""
    proposal: Proposal | None = None
    id: str = ""
    """The journal position that opened it, then its number there. An undo reopens a decision under a new id."""
    opened: float = 0
    due: float | None = None
    nonce: str = ""
    """The nonce of the action that set the deadline, for any dice that its expiry rolls."""
    restored: bool = False
    left: float | None = None
    """The seconds that it has left, while a request holds its clock."""
    reprieved: bool = False
    """Its own side has held its clock since the last dice, and can't do so again."""
    people: tuple[int, ...] = ()
    """If it is put to persons and not to its side: those who have yet to answer."""

    @property
    def waits(self) -> bool:
        return self.default is not None

    @property
    def seq(self) -> int:
        return int(self.id.partition(".")[0])

    @property
    def holds_up_play(self) -> bool:
        return self.waits and self.kind not in (GO, REQUEST)

    def option(self, key: str) -> Option | None:
        return next((option for option in self.options if option.key == key), None)

    def sides_for(self, option: Option) -> tuple[int, ...]:
        return option.sides or (self.side,)
