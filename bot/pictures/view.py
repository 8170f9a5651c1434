"""What a picture shows, as data. Places are those of the table."""

from typing import Literal

from bot.game.rulebook import Symbol
from bot.records import Frozen
from bot.tabletop.geometry import Vector
from bot.tabletop.model import Disc, Layout, Piece, Point, Route

Ring = tuple[Vector, ...]


class Counter(Frozen):
    """A unit on the table."""

    unit: int
    name: str
    tag: str
    side: int
    symbol: Symbol
    discs: tuple[Disc, ...]
    wounds: tuple[int, ...]
    """For each of `discs`."""
    facing: int | None
    damage: int
    """All that it has taken, with its dead stands."""
    loss: str
    """The same in words, or empty."""
    markers: tuple[str, ...]
    """Those that last come first, since a label has room for few."""


class Goal(Frozen):
    """An objective."""

    name: str
    at: Point
    holder: int | None
    contested: bool = False
    reach: int = 0
    """Within which stands count. 0 for one that is held by standing on it."""


class Trail(Frozen):
    """The routes of a unit's stands."""

    side: int
    paths: tuple[Route, ...]
    size: int
    """Of the bases at either end."""
    manner: Literal["move", "retreat", "plan"]
    caption: str = ""


class Ghost(Frozen):
    """Stands that are not there: they were, they would be, or they fell."""

    side: int
    discs: tuple[Disc, ...]
    state: Literal["was", "planned", "fallen"]
    caption: str = ""


class Line(Frozen):
    start: Point
    end: Point
    purpose: Literal["fire", "measure", "threat"]
    caption: str = ""


class Pin(Frozen):
    at: Point
    number: int


class Shade(Frozen):
    polygons: tuple[tuple[Ring, ...], ...]
    """Each is an outline, then its holes."""
    meaning: Literal["sure", "possible", "hidden"]


class Highlight(Frozen):
    """Terrain that comes or goes."""

    piece: Piece
    caption: str


Mark = Trail | Ghost | Line | Pin | Shade | Highlight


class View(Frozen):
    layout: Layout
    sides: tuple[str, ...]
    counters: tuple[Counter, ...]
    objectives: tuple[Goal, ...]
    deploying: bool
    marks: tuple[Mark, ...] = ()
    focus: tuple[Disc, ...] = ()
    """What a close-up must hold. With none, it is the whole table."""
    actors: tuple[int, ...] = ()
    """The units that the picture is about, whose labels come first."""
    threats: tuple[int, ...] = ()
    """The enemies that are ringed."""
    heading: str = ""
