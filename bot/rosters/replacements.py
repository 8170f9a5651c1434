"""What a roster gets back after each battle. The rule is a campaign's own, and no published one."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import replace

from bot.game.state import AnyUnit
from bot.records import Record
from bot.rosters.veterans import CampaignRoster, Veteran
from bot.rules import SYSTEMS


class Replacements(Record):
    recover: int = 0
    """The percentage of its missing DP or wounds that each unit gets back, rounded up."""
    points: int = 0
    """To spend on what is still missing."""
    rebuild: bool = False
    """Whether destroyed units share in those two."""
    rally: bool = False
    """Whether the rules' own markers come off. A player's labels always stay."""


PRESETS = {
    "none": Replacements(),
    "rally": Replacements(rally=True),
    "quarter": Replacements(25, rally=True),
    "half": Replacements(50, rally=True),
    "survivors": Replacements(100, rally=True),
    "all": Replacements(100, rebuild=True, rally=True),
}
"""Their keys stand in posted menus."""


def replenished(roster: CampaignRoster, rule: Replacements) -> CampaignRoster:
    units = [veteran.unit for veteran in roster.units]
    missing = [unit.damage if rule.rebuild or not unit.destroyed else 0 for unit in units]
    recovered = [math.ceil(each * rule.recover / 100) for each in missing]
    still_missing = [each - back for each, back in zip(missing, recovered, strict=True)]
    bought, unspent = _spend(roster.points + rule.points, units, still_missing)
    restored = zip(roster.units, recovered, bought, strict=True)
    return replace(roster, units=tuple(_restored(v, free + paid, rule) for v, free, paid in restored), points=unspent)


def _spend(points: float, units: Sequence[AnyUnit], missing: Sequence[int]) -> tuple[list[int], float]:
    """A DP or wound at a time, at its share of the unit's cost, for the worst hit unit that can be paid for."""
    bought, strengths = [0] * len(units), [sum(stand.stats.endurance for stand in unit.stands) for unit in units]
    queue = sorted((-missing[n] / strengths[n], n) for n, unit in enumerate(units) if missing[n] and unit.points)
    while queue:
        _, n = heapq.heappop(queue)
        price = (units[n].points or 0) / strengths[n]
        if round(points - price, 6) >= 0:
            points, bought[n] = points - price, bought[n] + 1
            if left := missing[n] - bought[n]:
                heapq.heappush(queue, (-left / strengths[n], n))
    return bought, round(max(0.0, points), 6)


def _restored(veteran: Veteran, amount: int, rule: Replacements) -> Veteran:
    """Wounded stands are healed before lost ones come back."""
    unit, left = veteran.unit, amount
    for place in sorted(range(len(unit.stands)), key=lambda place: not unit.stands[place].alive):
        if healed := min(left, unit.stands[place].damage):
            unit, left = unit.damaged(place, -healed), left - healed
    for marker in SYSTEMS[veteran.system].markers if rule.rally else ():
        unit = unit.marked(marker.key, 0)
    return replace(veteran.becoming(unit), restored=amount)
