"""What the ground means in Combat HQ. We found nothing published on the table's size or on the cost of terrain [A]."""

from collections.abc import Sequence

from bot.game.rulebook import Reach, Symbol
from bot.rules.combat_hq.stats import Stats
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.model import Going, Piece, TableRules

TABLE = TableRules("in", 72 * INCH, 48 * INCH, zone=10 * INCH, stand_off=INCH, screens=True)
_BASE_MM = 40
_COVERS = {"heavy": ("bunker",), "medium": ("building", "ruins", "wall"), "light": ("wood", "hedge")}
_GUNS = Going(frozenset({"wood", "ruins", "rough"}), frozenset({"building"}))
_VEHICLES = Going(_GUNS.slow, frozenset({"building", "bunker"}))


def base(stats: Stats) -> int:
    return round((stats.base or _BASE_MM) * MM)


def going(stats: Stats) -> Going:
    return _VEHICLES if stats.armoured else _GUNS if stats.kind == "gun" else Going()


def symbol(stats: Stats) -> Symbol:
    match stats.kind:
        case "infantry" | "heavy-weapon" | "gun":
            return stats.kind
    return "vehicle"


def cover(shelters: Sequence[Piece]) -> tuple[str, Piece | None]:
    found = ((name, piece) for name, kinds in _COVERS.items() for piece in shelters if piece.kind in kinds)
    return next(found, ("none", None))


def reach(stats: Stats, moves: int = 1, *, fixed: bool = True) -> Reach:
    """A fast vehicle's doubled die counts as two."""
    pace = stats.pace
    inches, dice = pace.fixed if fixed else 0, pace.dice + (pace.fast and pace.dice > 0)
    return Reach(moves * (inches + dice) * INCH, moves * (inches + 6 * dice) * INCH)
