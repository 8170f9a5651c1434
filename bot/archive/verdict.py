"""What checking a file found."""

from dataclasses import dataclass, field


@dataclass
class Verdict:
    problems: list[str] = field(default_factory=list)
    rolls_checked: int = 0
    rolls_unchecked: int = 0
    """Their seed is not revealed yet."""
    results_checked: int = 0
    results_unchecked: int = 0
    """They come at or after a step that could not be played again."""

    @property
    def complete(self) -> bool:
        return not self.rolls_unchecked and not self.results_unchecked

    def summary(self) -> str:
        secret = " (their seed is not revealed yet)" if self.rolls_unchecked else ""
        return (
            f"Rolls: {self.rolls_checked:,} checked, {self.rolls_unchecked:,} unchecked{secret}.\n"
            f"Results: {self.results_checked:,} checked, {self.results_unchecked:,} unchecked."
        )
