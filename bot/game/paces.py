"""Ready-made settings for how fast a game is played."""

from bot.game.actions import Configure

_MINUTE, _DAY = 60, 86400

PACES = {
    "tonight": Configure(confirm=False, remind=10 * _MINUTE, deadline=0),
    "by-post": Configure(confirm=True, remind=_DAY, deadline=2 * _DAY),
}
"""Buttons name these keys, so none is ever removed."""
