"""The order to fire."""

from typing import ClassVar

from bot.game.actions import Action, Ref


class Shoot(Action, tag="shoot"):
    """On a map the table gives `range`, `cover`, `behind` and `unseen`, and saying otherwise needs consent."""

    since: ClassVar[int] = 2
    firer: Ref
    target: Ref
    weapons: str | None = None
    """Names or modes, as they were typed. None is every weapon, each in its best mode."""
    range: str | None = None
    """A distance, or `half` for within half range."""
    cover: str | None = None
    behind: bool = False
    unseen: bool = False
    models: int | None = None
    """How many fire."""
    modifier: str | None = None
    """The players' own, to hit."""
    overwatch: bool = False
