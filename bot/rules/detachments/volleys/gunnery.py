"""What a rule system says about shooting. The rest of this package is the same for all of them."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, cast

from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.rules.detachments.combats import Battle, BattleRuling
from bot.rules.detachments.volleys.events import Cover, Save, ToHit
from bot.rules.detachments.weapons import Weapon


class Traits(Frozen):
    """Those of a weapon that bear on who fires it, and how often."""

    assault: bool = False
    barrage: bool = False
    deflagrate: bool = False
    front: bool = False
    rear: bool = False
    unapplied: tuple[str, ...] = ()


class Terms(NamedTuple):
    """On which a model fires."""

    cover: Cover
    unseen: bool
    behind: bool
    overwatch: bool
    modifier: tuple[tuple[str, int], ...]
    """The players' own, as reasons and amounts."""


class Die(NamedTuple):
    sides: int
    low: bool = False
    """It passes at or below the number."""

    def passes(self, face: int, needs: int) -> bool:
        return face <= needs if self.low else face >= needs

    def passing(self, needs: int) -> int:
        """How many faces do."""
        return max(0, min(self.sides, needs if self.low else self.sides + 1 - needs))

    def hits(self, face: int, to_hit: ToHit) -> int:
        if not self.passes(face, to_hit.needs):
            return 0
        return 2 if to_hit.rapid and face == self.sides else 1

    def hit_ways(self, to_hit: ToHit) -> tuple[int, int, int]:
        """Of no hit, one and two, out of `sides` squared."""
        good, twice = self.passing(to_hit.needs), int(to_hit.rapid)
        tries = 2 * self.sides - good if to_hit.rerolls else self.sides
        return self.sides**2 - good * tries, (good - twice) * tries, twice * tries

    def save_ways(self, save: Save | None) -> int:
        """Out of `sides` squared."""
        if save is None:
            return 0
        good = self.passing(save.needs)
        return good * {"failed": 2 * self.sides - good, "passed": good, None: self.sides}[save.rerolls]


class Gunnery(ABC):
    wounded_first_on_a_map: bool
    """With no map a wounded stand always takes the next hit."""
    knows_facing: bool
    """Whether a shot from behind differs from any other."""

    @abstractmethod
    def die(self, game: Battle) -> Die: ...

    @abstractmethod
    def traits(self, weapon: Weapon) -> Traits: ...

    @abstractmethod
    def to_hit(self, game: Battle, weapon: Weapon, target: AnyUnit, terms: Terms) -> ToHit: ...

    @abstractmethod
    def save(self, game: Battle, weapon: Weapon, stats: Any, terms: Terms) -> Save | None:
        """The one that a stand takes against a hit. None if it has none that could pass."""

    def wounds(self, weapon: Weapon, stats: Any) -> int:
        """What an unsaved hit costs a stand. 0 if the weapon does nothing to it."""
        return 1

    def has_a_rear(self, stats: Any) -> bool:
        """Whether this stand is weaker from behind."""
        return False

    @abstractmethod
    def why_not_fire(self, game: Battle, unit: AnyUnit) -> str | None: ...

    @abstractmethod
    def why_not_target(self, game: Battle, unit: AnyUnit) -> str | None: ...

    @abstractmethod
    def check_morale(self, ruling: BattleRuling, unit: AnyUnit, firer: AnyUnit) -> None:
        """With whatever follows a failure."""

    @abstractmethod
    def morale_failure(self, game: Battle, unit: AnyUnit) -> Fraction:
        """The chance that `check_morale` fails."""

    def special_rules(self, unit: AnyUnit) -> list[str]:
        """Those that we do not apply."""
        return []

    def note_assumptions(self, ruling: BattleRuling) -> None:  # noqa: B027 (most have none)
        """As a volley is fired."""


class _HasGunnery(Protocol):
    gunnery: Gunnery


def gunnery_of(system: AnyRulebook) -> Gunnery:
    return cast(_HasGunnery, system).gunnery
