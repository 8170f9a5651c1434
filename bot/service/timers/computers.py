"""When the computer has something to think about."""

import logging

from bot.computer import thinking
from bot.game.decisions import REQUEST, Decision
from bot.game.handlers.sequels import awaited_import
from bot.game.state import AnyGame
from bot.rules import SYSTEMS

log = logging.getLogger(__name__)


def sides_due(game: AnyGame) -> list[int]:
    """Whoever has the go comes last, or nobody could react to its steps. At rest, it only answers requests."""
    if game.ending or not game.seats.computers or awaited_import(game):
        return []
    sides = sorted(game.seats.computers, key=lambda side: side == game.go)
    return [side for side in sides if awaited(game, side) or (not game.resting and _has_business(game, side))]


def awaited(game: AnyGame, side: int) -> list[Decision]:
    """The decisions that wait for a side and that it may take now, with requests first."""
    own = (d for d in game.decisions if d.side == side and d.waits and (d.kind == REQUEST or not game.resting))
    return sorted(own, key=lambda decision: decision.kind != REQUEST)


def _has_business(game: AnyGame, side: int) -> bool:
    """Every commit asks this, and none may fail by it."""
    try:
        return thinking.has_business(SYSTEMS[game.system], game, side)
    except Exception:
        log.exception("the computer failed")
        return False
