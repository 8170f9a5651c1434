"""The dice, fights and standing orders of one step, noted as it is ruled on, and given back when it is corrected."""

from collections import Counter
from collections.abc import Callable

from bot.dice.stream import Dice
from bot.game.clashes import Clash, Facts, Fought
from bot.game.decisions import Decision


class Memory:
    def __init__(self, earlier: Fought | None = None) -> None:
        self.earlier = earlier
        """What is being ruled on again."""
        self.faces = dict(earlier.faces) if earlier else {}
        self.answers = dict(earlier.answers) if earlier else {}
        self.clashes: dict[str, Clash] = {}
        self.used: dict[str, int] = {}
        """How many dice each pool of this ruling has."""
        self._times = Counter[str]()

    @property
    def rolled(self) -> bool:
        """Whether the ruling rests on any die, new or kept."""
        return any(self.used.values())

    def pool(self, dice: Dice, purpose: str, count: int, sides: int) -> tuple[int, ...]:
        """It takes the faces that this purpose already has, in their order, and draws only what it lacks."""
        purpose = self._numbered(purpose)
        self.used[purpose] = count
        kept = self.faces.get(purpose, ())
        if not kept or count > len(kept):
            kept = self.faces[purpose] = kept + dice.pool(purpose, count - len(kept), sides)
        return kept[:count]

    def corrected(self, key: str) -> Facts:
        return self.earlier.corrected.get(key, {}) if self.earlier else {}

    def recall(self, question: Decision, ask: Callable[[], str | None]) -> str | None:
        """What standing orders say to a question: the same as before, if this step has put it before."""
        key = _about(question)
        key = f"{key}/{self._times[key] + 1}" if self._times[key] else key
        return self.answers[key] if key in self.answers else ask()

    def note_answer(self, question: Decision, answer: str | None) -> None:
        self.answers[self._numbered(_about(question))] = answer

    def _numbered(self, key: str) -> str:
        self._times[key] += 1
        return f"{key}/{times}" if (times := self._times[key]) > 1 else key


def _about(question: Decision) -> str:
    return f"{question.kind}:{'+'.join(map(str, question.units))}"
