"""An army's cost against the game's limit, in plain text."""

from collections.abc import Iterable, Sequence

from bot.game.points import army, total_points
from bot.game.state import AnyGame, AnyUnit
from bot.text.words import count, figure


def cost_text(game: AnyGame, units: Sequence[AnyUnit]) -> str:
    """`285 / 300 points`. Under a limit, no unit is free unnoticed. Empty if there is no cost and no limit."""
    total, limit = total_points(units), game.settings.points_limit
    if limit is None:
        return f"{figure(total)} points" if total else ""
    unpriced = sum(unit.points is None for unit in units)
    return f"{figure(total)} / {limit} points" + (f" ({count(unpriced, 'unit')} with no cost)" if unpriced else "")


def limit_lines(game: AnyGame, sides: Iterable[int], more: Sequence[AnyUnit] = ()) -> list[str]:
    """None in a game with no limit. `more` are units that are about to be added."""
    if game.settings.points_limit is None:
        return []
    return [f"{game.side_name(side)}: {cost_text(game, [*army(game, side), *more])}" for side in sides]
