"""What a map is made of. These records are stored."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from bot.records import Frozen, Record
from bot.tabletop.lengths import INCH, MM, Measure

Point = tuple[int, int]
Route = tuple[Point, ...]
"""The path of a stand's centre, from where it stands. One that stays put has just that point."""
Kind = Literal["wood", "ruins", "building", "bunker", "rough", "hill", "water", "hedge", "wall", "road"]
Formation = Literal["ranks", "line", "column"]

KINDS: tuple[Kind, ...] = get_args(Kind)
FORMATIONS: tuple[Formation, ...] = get_args(Formation)
LINES = ("hedge", "wall", "road")
ROAD_WIDTH = INCH * 3 // 2

SHORTEST_SIDE, LONGEST_SIDE = 12 * INCH, 240 * INCH
PIECES, CORNERS, WAYPOINTS = 200, 60, 20
SMALLEST_BASE, LARGEST_BASE = 5 * MM, 200 * MM


class Disc(NamedTuple):
    """A stand's base."""

    x: int
    y: int
    size: int
    """Its diameter."""

    @property
    def centre(self) -> Point:
        return self.x, self.y

    def at(self, point: Point) -> "Disc":
        return Disc(*point, self.size)


class Box(NamedTuple):
    west: int
    north: int
    east: int
    south: int

    def holds(self, disc: Disc) -> bool:
        """The whole base."""
        reach = disc.size // 2
        return self.west + reach <= disc.x <= self.east - reach and self.north + reach <= disc.y <= self.south - reach

    def nearest(self, disc: Disc) -> Point:
        """The nearest place at which it holds the base."""
        reach = disc.size // 2
        x = min(max(disc.x, self.west + reach), self.east - reach)
        return x, min(max(disc.y, self.north + reach), self.south - reach)


class Piece(Record):
    """Terrain: an area by its corners, or a line by its points."""

    name: str
    kind: Kind
    points: tuple[Point, ...]

    @property
    def is_area(self) -> bool:
        return self.kind not in LINES


class Layout(Record):
    """The table and what never moves on it."""

    width: int
    height: int
    measure: Measure
    zones: tuple[Box, Box]
    """Where each side deploys. Its own edge is the table's edge that is nearest to that."""
    terrain: tuple[Piece, ...] = ()

    def __hash__(self) -> int:
        """Every look at the table finds its shapes by this, so it reads little."""
        return hash((self.width, self.height, len(self.terrain), self.terrain[-1:]))

    @cached_property
    def table(self) -> Box:
        return Box(0, 0, self.width, self.height)


class Placement(Record):
    stands: tuple[Disc | None, ...]
    """By the number of the stand. A dead one has no place."""
    facing: int = 0
    """In degrees, clockwise from north."""


class Objective(Record):
    name: str
    at: Point
    holder: int | None = None
    """A side."""


class Tabletop(Record):
    layout: Layout
    placed: Mapping[int, Placement] = field(default_factory=dict)
    """By unit. One that is lacking is not on the table."""
    objectives: tuple[Objective, ...] = ()
    ready: tuple[int, ...] = ()
    """The sides that have finished deploying."""
    begun: bool = False


class Going(Frozen):
    """What the ground does to one kind of unit. Water is closed to all."""

    slow: frozenset[Kind] = frozenset()
    closed: frozenset[Kind] = frozenset()


class TableRules(Frozen):
    """How one rule system uses a map."""

    measure: Measure
    width: int
    height: int
    zone: int
    stand_off: int
    chain: int | None = None
    """The widest gap between neighbours in a unit of several stands."""
    screens: bool = False
    """Whether hedges, walls and the firer's friends block sight."""
    sees_through_own_wood: bool = False
    """Whether two stands in one wood or ruin see each other at any distance."""
