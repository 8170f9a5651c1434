"""What armies cost, and the limit on that. A unit that was given no points costs nothing."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.game.state import AnyGame, AnyUnit
from bot.text.words import figure


def total_points(units: Iterable[AnyUnit]) -> float:
    return sum(unit.points or 0 for unit in units)


def points_left(units: Iterable[AnyUnit]) -> float:
    """Each stand has an equal share of its unit's cost."""
    return sum((unit.points or 0) * len(unit.living) / len(unit.stands) for unit in units)


def army(game: AnyGame, side: int) -> list[AnyUnit]:
    """With the units that it has lost, which still count towards a limit."""
    return [unit for unit in game.units.values() if unit.side == side]


def require_within_limit(game: AnyGame, side: int, more: float) -> None:
    """Before the side's army comes to cost so much more."""
    limit, total = game.settings.points_limit, round(total_points(army(game, side)) + more, 2)
    if limit and more > 0 and total > limit:
        raise Refusal(
            f"That would bring {game.side_name(side)} to {figure(total)} / {limit} points, {figure(total - limit)} "
            "over the limit. Leave something out, remove a unit, or raise points_limit in /game settings."
        )


def require_armies_fit(game: AnyGame, limit: int) -> None:
    for side in range(len(game.seats.sides)):
        if (total := round(total_points(army(game, side)), 2)) > limit:
            raise Refusal(
                f"The army of {game.side_name(side)} is already at {figure(total)} / {limit} points. "
                "Remove some units first, or give a higher limit."
            )
