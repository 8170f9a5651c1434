"""What a map says of two units: sight, range, cover and flank. A unit here is a single stand."""

from collections.abc import Iterable, Iterator

from bot.errors import Refusal
from bot.records import Frozen
from bot.rules.combat_hq import ground
from bot.rules.combat_hq.state import HqGame, Opening, base_of
from bot.rules.combat_hq.stats import HqUnit, stats_of
from bot.tabletop import geometry, lengths, sight
from bot.tabletop.ground import ground_of
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Disc
from bot.tabletop.sight import Sight


class View(Frozen):
    """What a firer has of a target that it can see."""

    line: Sight
    band: str | None
    """None beyond long range."""
    cover: str
    shelter: str
    flank: bool
    opening: Opening | None


class Lookout:
    """Looks from where one unit stands."""

    def __init__(self, game: HqGame, unit: HqUnit) -> None:
        assert game.map
        self.base, self._ground = placed(game, unit), ground_of(game.map.layout)
        self._friends = [base for u in game.living(unit.side) if u.id != unit.id and (base := base_of(game, u))]

    def at(self, target: Disc) -> Sight:
        return sight.look(self._ground, ground.TABLE, self.base, target, self._friends)


def placed(game: HqGame, unit: HqUnit) -> Disc:
    if (base := base_of(game, unit)) is None:
        raise Refusal(f"{unit.name} must be put on the table first. Use /map place, or press Play.")
    return base


def shown(length: int) -> str:
    return lengths.shown(length, ground.TABLE.measure)


def stated(length: int) -> str:
    return lengths.stated(length, ground.TABLE.measure)


def view(game: HqGame, firer: HqUnit, target: HqUnit, *, opportunity: bool) -> View:
    """Opportunity fire at a mover is at a point of its route. Only armour has a flank [A]."""
    assert game.map
    if stats_of(firer).range is None:
        raise Refusal(
            f"There is no range stat for {firer.name}, and a shot on a map needs one. "
            "Add it with /unit edit, such as stats:range 8/16/32."
        )
    base, facing = placed(game, target), game.map.placed[target.id].facing
    if opening := opening_for(game, firer, target) if opportunity else None:
        base, facing = base.at(opening.path[-1]), opening.facing
    line = Lookout(game, firer).at(base)
    if line.blocker:
        names = (unit.name for unit in game.living() if base_of(game, unit) == line.blocker)
        blocker = next(names) if isinstance(line.blocker, Disc) else line.blocker.name
        raise Refusal(f"{firer.name} can't see {target.name}, with {blocker} in the way. Move, or pick another target.")
    # The nearest point of a route is exactly abeam, which a facing in whole degrees must not turn into a flank.
    flank = stats_of(target).armoured and geometry.is_behind(line.firer.centre, base, facing, 1 if opening else 0)
    return View(line, band(firer, line.gap), *cover_along(line), flank, opening)


def cover_along(line: Sight) -> tuple[str, str]:
    """The target's cover, and how it comes by it: `in Black Wood`."""
    cover, piece = ground.cover(line.shelters)
    return cover, f"{'in' if piece.is_area else 'behind'} {piece.name}" if piece else ""


def band(firer: HqUnit, gap: int) -> str | None:
    """Each figure includes its limit."""
    ranges = stats_of(firer).range
    limits = {"close": ranges.close, "effective": ranges.effective, "long": ranges.long} if ranges else {}
    return next((name for name, inches in limits.items() if gap <= inches * INCH), None)


def out_of_range(firer: HqUnit, target: HqUnit, gap: int) -> str:
    longest = longest_shot(firer)
    return (
        f"{shown(gap - longest)} out of range: it is {shown(gap)} to {target.name}, "
        f"and {firer.name} can reach {stated(longest)}. Move closer, or pick another target."
    )


def longest_shot(firer: HqUnit) -> int:
    ranges = stats_of(firer).range
    return ranges.long * INCH if ranges else 0


def is_armed_for(firer: HqUnit, target: HqUnit) -> bool:
    return bool(stats_of(firer).at if stats_of(target).armoured else stats_of(firer).fp)


def borne_on(game: HqGame, firer: HqUnit, targets: Iterable[HqUnit]) -> Iterator[HqUnit]:
    """Those that are in range and in sight."""
    own, lookout = base_of(game, firer), None
    for target in targets:
        if own and (theirs := base_of(game, target)) and band(firer, geometry.gap(own, theirs)):
            lookout = lookout or Lookout(game, firer)
            if lookout.at(theirs).clear:
                yield target


def openings(game: HqGame) -> list[Opening]:
    return [each for each in game.play.openings if _still_stands(game, each)]


def opening_for(game: HqGame, firer: HqUnit, target: HqUnit) -> Opening | None:
    found = (each for each in game.play.openings if (each.firer, each.target) == (firer.id, target.id))
    return next((each for each in found if _still_stands(game, each)), None)


def _still_stands(game: HqGame, opening: Opening) -> bool:
    bases = (base_of(game, game.units[unit]) for unit in (opening.firer, opening.target) if unit in game.units)
    return tuple(base.centre for base in bases if base) == opening.places
