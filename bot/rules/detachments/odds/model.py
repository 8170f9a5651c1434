"""A round, reduced to what its odds depend on."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from bot.game.records import Frozen
from bot.game.state import AnyUnit
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Battle, Combat, Place


class Matchup(NamedTuple):
    """One planned duel. Of `ways` equally likely ones, `wounded` are those in which each stand loses a wound."""

    places: tuple[Place, Place]
    wounded: tuple[int, int]
    ways: int


class RoundRules(Frozen):
    matchups: Sequence[Matchup]
    """In the order fought."""
    level_loses: int | None
    """The line that is beaten when casualties are level, or None for a draw."""
    fails_morale: Callable[[AnyUnit, Any], Fraction]
    """The chance that a detachment fails when it checks on a stand with these stats. It uses its best living one."""
    flight: str
    """What a detachment that fails does."""
    facts: tuple[str, ...]


class Gang(NamedTuple):
    """A stand of the shorter line and its opponents. They fight once each, so no gang affects another."""

    place: int
    wounds: int
    duels: list[tuple[int, int, int, int]]
    """The opponent, the ways in which the lone stand is wounded, those in which the opponent is, and all ways."""


class Round(Frozen):
    """Stands go by number here, counting the living ones of both lines, in contact or not."""

    wounds: list[int]
    """What each stand has left."""
    lines: tuple[frozenset[int], ...]
    outnumbered: int
    gangs: list[Gang]
    level_loses: int | None
    nerve: tuple[Mapping[int, list[tuple[Fraction, frozenset[int]]]], ...]
    """For each line and detachment: its stands, grouped by their chance to fail Morale, best first."""

    @staticmethod
    def of(game: Battle, combat: Combat, rules: RoundRules) -> "Round":
        units = [game.units[unit] for unit in combat.units]
        stands = {(unit.id, index): unit.stands[index] for unit in units for index in unit.living}
        number = {place: n for n, place in enumerate(stands)}
        wounds = [stand.stats.endurance - stand.damage for stand in stands.values()]
        pairs = [[number[place.unit, place.stand] for place in matchup.places] for matchup in rules.matchups]
        attackers, defenders = (len(set(line)) for line in zip(*pairs, strict=True))
        lone = DEFENDER if defenders <= attackers else ATTACKER
        gangs: dict[int, Gang] = {}
        for pair, (_, wounded, ways) in zip(pairs, rules.matchups, strict=True):
            gang = gangs.setdefault(pair[lone], Gang(pair[lone], wounds[pair[lone]], []))
            gang.duels.append((pair[1 - lone], wounded[lone], wounded[1 - lone], ways))
        nerve = tuple({u: _nerve(game.units[u], number, rules) for u in line.units} for line in combat.lines)
        lines = tuple(frozenset(n for tiers in line.values() for _, tier in tiers for n in tier) for line in nerve)
        return Round(wounds, lines, lone, list(gangs.values()), rules.level_loses, nerve)

    @property
    def duels(self) -> int:
        return sum(len(gang.duels) for gang in self.gangs)


class Outlook(Frozen):
    """Each of the first three has an item for each line."""

    beaten: list[Fraction]
    wiped_out: list[Fraction]
    casualties: list[list[Fraction]]
    flees: dict[int, Fraction]
    trials: int = 0


def ways_to_lose(attack: int, defence: int, sides: int, loser: Callable[[int], int | None]) -> tuple[int, int]:
    """For each stand, when they roll this many dice. `loser` judges the attacker's dice less the defender's."""
    lost = [0, 0]
    for margin, ways in enumerate(_sums(attack + defence, sides), attack - defence * sides):
        if (role := loser(margin)) is not None:
            lost[role] += ways
    return lost[ATTACKER], lost[DEFENDER]


@cache
def _sums(dice: int, sides: int) -> list[int]:
    """The ways to each total, lowest first. Subtracting a die has the same shape as adding it."""
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, total - sides + 1) : total + 1]) for total in range(len(ways) + sides - 1)]
    return ways


def _nerve(
    unit: AnyUnit, number: Mapping[tuple[int, int], int], rules: RoundRules
) -> list[tuple[Fraction, frozenset[int]]]:
    tiers: dict[Fraction, list[int]] = {}
    for stats, run in itertools.groupby(unit.living, key=lambda index: unit.stands[index].stats):
        tiers.setdefault(rules.fails_morale(unit, stats), []).extend(number[unit.id, index] for index in run)
    return [(fails, frozenset(stands)) for fails, stands in sorted(tiers.items())]
