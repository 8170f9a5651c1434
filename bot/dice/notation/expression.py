"""A whole roll, as it was read."""

from dataclasses import dataclass, field, replace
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
    """The worst case, apart from endless explosions and `further` rolls."""
    label: str = field(compare=False)
    typed: str = field(compare=False, repr=False)
    """The folded text, without the label."""
    further: tuple["Expression", ...] = ()
    """The separate rolls that follow, each after a semicolon."""

    @property
    def rolls(self) -> tuple["Expression", ...]:
        """Each separate roll on its own."""
        return (replace(self, further=()), *self.further) if self.further else (self,)

    @cached_property
    def text(self) -> str:
        """The standard spelling, without labels. Where that would be over a limit, the spelling that was typed."""
        text = "; ".join(wording.notation(each.body, each.repeats, each.unit) for each in self.rolls)
        if len(text) > limits.CHARACTERS or limits.too_deep(text) is not None:
            return ";".join(" ".join(each.typed.split()) for each in self.rolls)
        return text

    @cached_property
    def reading(self) -> str:
        """How the text was read, in plain words, without labels."""
        return "; and separately ".join(wording.reading(each.body, each.repeats, each.unit) for each in self.rolls)
