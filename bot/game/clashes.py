"""What a step that fought or fired leaves behind, so that it can be ruled on again with the same dice."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from bot.game.actions import AnyAction
from bot.game.people import Actor
from bot.records import Record

Faces = Mapping[str, tuple[int, ...]]
"""By the purpose of their pool."""
Facts = Mapping[str, str]
"""By the name of an option of /correct, as they could be typed."""


class Clash(Record):
    """One fight, with all the rounds that the step rolled, or one shot."""

    key: str
    """The same however the step is corrected."""
    kind: Literal["fight", "shot"]
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    facts: Facts
    """Those that can be corrected, as they were ruled on."""


class Fought(Record):
    seq: int
    """The step that first ruled on it."""
    by: Actor
    action: AnyAction
    clashes: tuple[Clash, ...]
    faces: Faces
    """Every face that any version has drawn, so that a die which one drops comes back in the next as it was."""
    answers: Mapping[str, str | None] = field(default_factory=dict)
    """What standing orders said. They say it again, whatever they have been changed to since the dice were seen."""
    corrected: Mapping[str, Facts] = field(default_factory=dict)
    """All the corrections so far, by the key of a clash."""


class Postponed(Record):
    """Fights and shots that were rolled, and that a correction of an earlier one then put off. They keep their dice."""

    turn: int
    keys: tuple[str, ...]
    faces: Faces
