"""What a volley takes as true, and what came of it."""

from typing import ClassVar, Literal

from bot.game.events import Event, Modifier, Situation
from bot.records import Record
from bot.tabletop.lengths import Measure

Cover = Literal["none", "hedge", "rough", "wood", "building", "bunker"]
"""From worst to best. A wall counts as a hedge, and ruins as a wood."""
Hindrance = Literal["harmless", "overwatch", "far", "near", "arc", "sight", "hopeless"]
"""Why a weapon does not fire."""


class ToHit(Record):
    needs: int
    """After the modifiers."""
    base: int
    modifiers: tuple[Modifier, ...] = ()
    rerolls: bool = False
    """Misses are rolled again."""
    rapid: bool = False
    """The top face is two hits."""


class Save(Record):
    needs: int
    kind: Literal["armour", "cover", "invulnerable"] = "armour"
    ap: int = 0
    """What `needs` has been worsened by."""
    rerolls: Literal["failed", "passed"] | None = None


class Pool(Record):
    """The dice of all the models that fire one weapon on the same terms."""

    weapon: str
    models: int
    dice: int
    to_hit: ToHit
    doubled: int = 0
    """How many of the models have twice the dice."""
    behind: bool = False


class Aimed(Situation, tag="volley"):
    firer: str
    target: str
    pools: tuple[Pool, ...]
    measure: Measure
    gap: int | None = None
    cover: Cover = "none"
    shelter: str = ""
    """On a map, the name of the piece that gives the cover."""
    low: bool = False
    """Dice pass at or below their number."""
    overwatch: bool = False
    idle: tuple[tuple[str, Hindrance], ...] = ()
    unapplied: tuple[str, ...] = ()
    """Traits and special rules that had no effect here."""


class Hit(Record):
    stand: int
    """Counted from 1."""
    save: Save | None
    faces: tuple[int, ...] = ()
    """The save, and any re-roll."""
    wounds: int = 0
    killed: bool = False


class Burst(Record):
    """One pool, rolled."""

    pool: int
    faces: tuple[int, ...]
    rerolls: tuple[int, ...]
    scored: int
    hits: tuple[Hit, ...]
    """Fewer than were scored, if no stand was left to take them."""
    deflagrating: bool = False


class VolleyDeclared(Event, tag="volley-declared"):
    """Only ever the terms of a request."""

    holds_clocks: ClassVar[bool] = True
    at_deadline: ClassVar[str] = "agree"
    aimed: Aimed


class VolleyFired(Event, tag="volley-fired"):
    aimed: Aimed
    bursts: tuple[Burst, ...]
    destroyed: bool = False

    @property
    def hits(self) -> list[Hit]:
        return [hit for burst in self.bursts for hit in burst.hits]

    def swing(self) -> int:
        return sum(hit.wounds for hit in self.hits)
