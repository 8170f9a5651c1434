"""What the planner proposed in one step. The journal keeps it, and a replay takes it from there."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from bot.errors import Refusal
from bot.records import adapter

T = TypeVar("T")


class OutOfPlans(Exception):
    """A plan was asked for where no planner may run."""


class Plans:
    """The referee checks each plan that it takes, because a file may hold any."""

    def __init__(self, given: Iterable[Any] = (), *, planner: bool = True) -> None:
        self._given, self._planner = list(given), planner
        self.agreed: list[Any] = []
        """Those that a request was shown with. They come first, and are in the game's state already."""
        self.taken: list[Any] = []
        """For the journal, as JSON. A refusal is its null."""

    def take(self, kind: Any, propose: Callable[[], T]) -> T:
        """`kind` is the type of what `propose` returns, which may instead refuse."""
        if self.agreed:
            return cast(T, self._read(kind, self.agreed.pop(0)))
        if self._given:
            self.taken.append(self._given.pop(0))
            return cast(T, self._read(kind, self.taken[-1]))
        if not self._planner:
            raise OutOfPlans
        self.taken.append(None)
        plan = propose()
        self.taken[-1] = [adapter(kind).dump_python(plan, mode="json")]
        return plan

    @staticmethod
    def _read(kind: Any, stored: Any) -> Any:
        if stored is None:
            raise Refusal("The table leaves no way to do that.")
        return adapter(tuple[kind]).validate_python(stored)[0]
