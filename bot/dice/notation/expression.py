"""A whole roll, as it was read."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.dice.notation import limits, wording
from bot.dice.notation.terms import Body


@dataclass(frozen=True)
class Expression:
    """Two expressions are equal when they roll the same dice in the same way, whatever their labels."""

    body: Body
    repeats: int
    unit: str
    most_dice: int = field(compare=False)
    """The worst case, explosions apart."""
    label: str = field(compare=False)
    typed: str = field(compare=False, repr=False)
    """The folded text, without the label."""

    @cached_property
    def text(self) -> str:
        """The standard spelling, without the label. Where that would be over a limit, the spelling that was typed."""
        text = wording.notation(self.body) + self.unit
        if self.repeats > 1:
            text = f"{self.repeats}x {text}"
        if len(text) > limits.CHARACTERS or limits.too_deep(text) is not None:
            return " ".join(self.typed.split())
        return text

    @cached_property
    def reading(self) -> str:
        """How the text was read, in plain words, without the label."""
        return wording.reading(self.body, self.repeats, self.unit)
