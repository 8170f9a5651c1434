"""Where `hard` sets up in Combat HQ: close enough together to share an order, and in cover if there is any."""

import math

from bot.computer.advice import Advice
from bot.computer.aims import goals
from bot.computer.desk import Desk
from bot.rules.combat_hq.stats import stats_of
from bot.tabletop import geometry, terrain
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Disc

_BY_HAND = 8
"""A larger army is spread over its zone in one step."""
_APART, _BACK = 5 * INCH // 2, 2 * INCH


def place_the_next(desk: Desk) -> Advice | None:
    field, zone = desk.field, desk.field.layout.zones[desk.side]
    waiting = [unit for unit in desk.own if field.awaits_place(unit)]
    if not waiting or len(desk.own) > _BY_HAND:
        return None
    unit, middle = waiting[0], geometry.middle([zone[:2], zone[2:]])
    centre = next((goal.at for goal in goals(field) if zone.holds(Disc(*goal.at, 0))), middle)
    shelters = [
        (math.dist(at, centre), name)
        for (at, name, piece, *_), _ in terrain.landmarks(field.layout)
        if piece and zone.holds(Disc(*at, 0)) and desk.system.cover([piece])[1]
        if piece.kind not in desk.system.going(unit).closed and not stats_of(unit).armoured
    ]
    for _, name in sorted(shelters)[:1]:
        if advice := desk.take("place", f"It starts in the cover of {name}.", {"unit": str(unit.id), "at": name}):
            return advice
    home, number = geometry.heading(field.home(desk.side)), desk.own.index(unit)
    depth = min(zone.east - zone.west, zone.south - zone.north) / 2 - _BACK
    along = _APART * ((number + 1) // 2) * (-1) ** number
    at = geometry.rounded(geometry.step(geometry.step(middle, home, depth), (home[1], -home[0]), along))
    why = "At the back of the zone, and near enough to the others to share an order."
    return desk.take("place", why, {"unit": str(unit.id), "at": desk.place(at)})
