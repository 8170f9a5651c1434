"""A D6 game's saves and Morale in a game that rolls larger dice."""

from dataclasses import replace
from typing import Any

from bot.game.actions import Recruit
from bot.game.system import AnySystem
from bot.rosters.roster import Roster
from bot.text import values

D6 = 6


def offer(system: AnySystem, roster: Roster, game: str) -> Roster:
    """The roster with a warning and converted recruits, if its numbers mean other odds in `system`."""
    dice = {stat.key: stat.read.sides for stat in system.sheet.stats if isinstance(stat.read, values.Target)}
    sides = max(dice.values(), default=D6)
    converted = tuple(_converted(system, recruit, dice) for recruit in roster.recruits)
    if converted == roster.recruits:
        return roster
    table = ", ".join(f"{number}+ to {nearest_odds(number, sides)}+" for number in range(2, D6 + 1))
    warning = (
        f"{game} rolls saves and Morale on a D6, and this game on a D{sides}, where 5+ passes "
        f"{_chance(5, sides):.0%} of the time and not {_chance(5, D6):.0%}. Converting gives the nearest odds: {table}."
    )
    if any("weapons" in system.sheet.mentioned(group) for recruit in roster.recruits for group in recruit.groups):
        warning += " Numbers to hit change in the same way, and AP in proportion."
    return replace(roster, warnings=(warning, *roster.warnings), converted=converted)


def nearest_odds(number: int, sides: int) -> int:
    return min(range(1, sides + 1), key=lambda target: abs(_chance(target, sides) - _chance(number, D6)))


def _chance(target: int, sides: int) -> float:
    return (sides + 1 - target) / sides


def _converted(system: AnySystem, recruit: Recruit, dice: dict[str, int]) -> Recruit:
    groups: list[dict[str, Any]] = [
        group | {key: nearest_odds(group[key], sides) for key, sides in dice.items() if group.get(key)}
        for group in map(system.sheet.read, recruit.groups)
    ]
    sides = max(dice.values(), default=D6)
    for group in groups:
        group["weapons"] = tuple(
            replace(weapon, hit=nearest_odds(weapon.hit, sides), ap=max(-sides, round(weapon.ap * sides / D6)))
            for weapon in group.get("weapons", ())
        )
    return replace(recruit, groups=tuple(map(system.sheet.write, groups)))
