"""How each stand of the firer lies to each stand of the target: as the players say, or as the map has it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import get_args

from bot.game.field import Field
from bot.game.state import AnyUnit
from bot.rules.detachments.volleys.claims import Claims
from bot.rules.detachments.volleys.events import Cover
from bot.rules.detachments.volleys.gunnery import Traits
from bot.rules.detachments.weapons import Weapon
from bot.tabletop import geometry, sight
from bot.tabletop.model import Piece
from bot.tabletop.sight import Sight

_COVERS: tuple[Cover, ...] = get_args(Cover)
_COVER_OF: dict[str, Cover] = {cover: cover for cover in _COVERS} | {"wall": "hedge", "ruins": "wood"}
GRADES = dict(zip(_COVERS, ("none", "light", "light", "medium", "heavy", "heavy"), strict=True))
"""What /fire calls each cover."""

_look = lru_cache(maxsize=4096)(sight.look)
"""After every action each unit is asked whether it has a target, and most stands have not moved."""


class View:
    """Beside a real table, where all stands lie alike. Stands are given by their place in the unit."""

    def __init__(self, firer: AnyUnit, target: AnyUnit, claims: Claims) -> None:
        self.firer, self.target, self.claims = firer, target, claims

    @property
    def gap(self) -> int | None:
        return self.claims.distance

    @cached_property
    def firers(self) -> list[int]:
        """In the order in which they are picked, when only some fire."""
        return self.firer.living

    @cached_property
    def order(self) -> list[int]:
        """In which unwounded stands take hits: the last first [A]."""
        return self.target.living[::-1]

    @cached_property
    def cover(self) -> tuple[Cover, str]:
        """With the name of the piece that gives it."""
        return self.claims.cover or "none", ""

    def nearest_to(self, own: int) -> list[int]:
        return self.order

    def distance(self, own: int, theirs: int) -> int | None:
        return self.claims.distance

    def in_range(self, own: int, theirs: int, weapon: Weapon) -> bool:
        distance = self.distance(own, theirs)
        return distance is None or weapon.least <= distance <= weapon.range

    def within_half(self, own: int, theirs: int, weapon: Weapon) -> bool:
        distance = self.distance(own, theirs)
        return self.claims.half or (distance is not None and 2 * distance <= weapon.range)

    def in_arc(self, own: int, theirs: int, traits: Traits) -> bool:
        return True

    def sees(self, own: int, theirs: int) -> bool:
        return not self.claims.unseen

    def is_behind(self, own: int, theirs: int) -> bool:
        return self.claims.behind


class TableView(View):
    """What the players claim takes the place of what is measured."""

    def __init__(self, field: Field, firer: AnyUnit, target: AnyUnit, claims: Claims) -> None:
        super().__init__(firer, target, claims)
        self.field, self._own, self._theirs = field, field.stands(firer), field.stands(target)
        self._gaps = {
            own: {theirs: max(0, geometry.gap(disc, other)) for theirs, other in self._theirs.items()}
            for own, disc in self._own.items()
        }
        self._measured = min(min(gaps.values()) for gaps in self._gaps.values())
        agrees = claims.distance is None or field.shown(claims.distance) == field.shown(self._measured)
        self._further = 0 if agrees else (claims.distance or 0) - self._measured

    @property
    def gap(self) -> int:
        return self._measured + self._further

    @cached_property
    def firers(self) -> list[int]:
        return sorted(self._own, key=lambda own: min(self._gaps[own].values()))

    @cached_property
    def order(self) -> list[int]:
        return sorted(self._theirs, key=lambda theirs: self._gaps[self._facing(theirs)][theirs])

    @cached_property
    def cover(self) -> tuple[Cover, str]:
        """The best that half its stands have, each as the nearest firer sees it [A]."""
        each = sorted(map(self._shelter, self._theirs), key=lambda found: _COVERS.index(found[0]))
        found, claimed = each[len(each) // 2], self.claims.cover
        return found if claimed is None or GRADES[claimed] == GRADES[found[0]] else (claimed, "")

    def nearest_to(self, own: int) -> list[int]:
        return sorted(self._theirs, key=self._gaps[own].__getitem__)

    def distance(self, own: int, theirs: int) -> int:
        return self._gaps[own][theirs] + self._further

    def in_arc(self, own: int, theirs: int, traits: Traits) -> bool:
        if traits.front == traits.rear:
            return True
        at = self._theirs[theirs].centre
        return geometry.is_behind(at, self._own[own], self.field.facing(self.firer)) == traits.rear

    def sees(self, own: int, theirs: int) -> bool:
        return not self.claims.unseen and self.line(own, theirs).clear

    def is_behind(self, own: int, theirs: int) -> bool:
        at = self._own[own].centre
        return self.claims.behind or geometry.is_behind(at, self._theirs[theirs], self.field.facing(self.target))

    def line(self, own: int, theirs: int) -> Sight:
        return _look(self.field.ground, self.field.rules, self._own[own], self._theirs[theirs])

    def _facing(self, theirs: int) -> int:
        return min(self._own, key=lambda own: self._gaps[own][theirs])

    def _shelter(self, theirs: int) -> tuple[Cover, str]:
        return best_cover(self.line(self._facing(theirs), theirs).shelters)


def best_cover(shelters: Sequence[Piece]) -> tuple[Cover, str]:
    """With the name of the piece that gives it."""
    found: list[tuple[Cover, str]] = [(_COVER_OF[p.kind], p.name) for p in shelters if p.kind in _COVER_OF]
    return max(found, key=lambda each: _COVERS.index(each[0]), default=("none", ""))
