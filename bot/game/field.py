"""A game's units on its map: where they are, what they see, and what they move among."""

from collections.abc import Container
from functools import cached_property

from bot.errors import Refusal
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame, AnyUnit
from bot.tabletop import geometry, grid, lengths, places, sight, terrain
from bot.tabletop.ground import ground_of
from bot.tabletop.model import Disc, Point
from bot.tabletop.moves import Site
from bot.tabletop.places import Landmark, Place
from bot.tabletop.sight import Sight
from bot.tabletop.tags import tags
from bot.text import names

NO_MAP = "This game has no map. Make one with /map new."


class Field:
    """Of the game as it stood when this was made. Whatever needs a unit's place refuses one that has none."""

    def __init__(self, system: AnyRulebook, game: AnyGame) -> None:
        if game.map is None:
            raise Refusal(NO_MAP)
        self.system, self.game, self.map = system, game, game.map
        self.layout, self.rules = game.map.layout, system.table_rules
        self.ground = ground_of(self.layout)

    def is_placed(self, unit: AnyUnit) -> bool:
        return bool(self._stands(unit))

    def awaits_place(self, unit: AnyUnit) -> bool:
        return not self.is_placed(unit) and not self.system.carrier_of(self.game, unit)

    def require_not_aboard(self, unit: AnyUnit) -> None:
        if carrier := self.system.carrier_of(self.game, unit):
            way_out = f"Name {carrier.name} instead, or use /unit disembark."
            raise Refusal(f"There is no place on the table for {unit.name} while aboard {carrier.name}. {way_out}")

    def placed(self, side: int | None = None) -> list[AnyUnit]:
        return [unit for unit in self.game.living(side) if self.is_placed(unit)]

    def stands(self, unit: AnyUnit) -> dict[int, Disc]:
        """The living ones, by their number in the unit."""
        if not (found := self._stands(unit)):
            self.require_not_aboard(unit)
            raise Refusal(f"{unit.name} must be put on the table first. Use /map place, or press Play.")
        return found

    def discs(self, unit: AnyUnit) -> list[Disc]:
        return list(self.stands(unit).values())

    def centre(self, unit: AnyUnit) -> Point:
        return geometry.middle(self.discs(unit))

    def facing(self, unit: AnyUnit) -> int:
        return self.map.placed[unit.id].facing

    def gap(self, first: AnyUnit, second: AnyUnit) -> int:
        return geometry.gap(*geometry.nearest_pair(self.discs(first), self.discs(second)))

    def unit_at(self, disc: Disc) -> AnyUnit:
        return next(unit for unit in self.game.living() if disc in self._stands(unit).values())

    def site(self, unit: AnyUnit, leaving: Container[int] = ()) -> Site:
        """Without the unit's own stands, or those of the units that are `leaving` their places with it."""
        others = [other for other in self.game.living() if other.id != unit.id and other.id not in leaving]
        friends, enemies = (
            tuple(disc for other in others if (other.side == unit.side) is own for disc in self._stands(other).values())
            for own in (True, False)
        )
        return Site(self.ground, self.system.going(unit), friends, enemies, self.rules.stand_off)

    def sight(self, firer: AnyUnit, target: AnyUnit) -> Sight:
        friends = self.site(firer).friends if self.rules.screens else ()
        return sight.best_look(self.ground, self.rules, self.discs(firer), self.discs(target), friends)

    def in_the_way(self, line: Sight) -> str:
        """The name of what blocks it."""
        assert line.blocker
        return self.unit_at(line.blocker).name if isinstance(line.blocker, Disc) else line.blocker.name

    def home(self, side: int) -> int:
        """The bearing of the side's own edge."""
        zone, table = self.layout.zones[side], self.layout.table
        x, y = geometry.middle([zone[:2], zone[2:]])
        return min((y, 0), (table.south - y, 180), (x, 270), (table.east - x, 90))[1]

    def places(self, typed: str, unit: AnyUnit) -> list[Place]:
        """For the planner. A replay reads no place, so their forms may change."""
        for other in self.game.living():
            named = other.id not in self.map.placed and names.loose(other.name) == names.loose(typed)
            if named and not grid.square_named(self.layout, typed):
                self.require_not_aboard(other)
                raise Refusal(f"There is no going to {other.name}, which is not on the table. Give another place.")
        size = max(self.system.base(unit.stands[index].stats) for index in unit.living)
        start = self.centre(unit) if self.is_placed(unit) else None
        return places.read_places(typed, self.layout, self.landmarks(unit), size, start)

    def read_facing(self, typed: str, unit: AnyUnit, at: Point) -> int:
        return places.read_facing(typed, self.layout, self.landmarks(unit), at)

    def landmarks(self, mover: AnyUnit | None = None) -> list[Landmark]:
        """Terrain, objectives, and the units other than the mover."""
        units = ((unit, tuple(self.discs(unit))) for unit in self.placed() if unit is not mover)
        return [
            *terrain.landmarks(self.layout),
            *(Landmark(Place(each.at, each.name), ("objective",)) for each in self.game.objectives_on_map),
            *(Landmark(Place(geometry.middle(at), u.name, None, u.id, at), (self.tags[u.id],)) for u, at in units),
        ]

    @cached_property
    def tags(self) -> dict[int, str]:
        return tags({unit.id: unit.name for unit in self.game.units.values()})

    def shown(self, length: int) -> str:
        return lengths.shown(length, self.layout.measure)

    def stated(self, length: int) -> str:
        return lengths.stated(length, self.layout.measure)

    def where(self, point: Point) -> str:
        """`F7`, or `F7, in Black Wood`."""
        square, areas = grid.square_of(self.layout, point), self.ground.areas_at(point)
        if not areas:
            return square
        return f"{square}, {'on' if areas[-1].kind in ('hill', 'water') else 'in'} {areas[-1].name}"

    def _stands(self, unit: AnyUnit) -> dict[int, Disc]:
        discs = placement.stands if (placement := self.map.placed.get(unit.id)) else ()
        return {index: disc for index in unit.living if index < len(discs) and (disc := discs[index])}
