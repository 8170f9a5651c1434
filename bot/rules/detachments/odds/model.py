"""A round, reduced to what its odds depend on."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from bot.dice.polynomials import unpack
from bot.game.state import AnyUnit
from bot.records import Frozen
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
    """A lone stand and its opponents. They fight once each, so no gang affects another."""

    place: Place
    role: int
    """The line that it is in."""
    wounds: int
    duels: list[tuple[Place, int, int, int]]
    """The opponent, the ways in which the lone stand is wounded, those in which the opponent is, and all ways."""


Stands = frozenset[tuple[int, int]]
Tiers = list[tuple[Fraction, Stands]]
"""A detachment's living stands, grouped by their chance to fail Morale, best first."""


class Round(NamedTuple):
    duels: int
    gangs: list[Gang]
    frail: Stands
    """The opponents that die if they lose their duel."""
    lines: list[Stands]
    """Every living stand, in contact or not."""
    nerve: list[dict[int, Tiers]]
    """By line, then by detachment."""
    level_loses: int | None

    @staticmethod
    def of(game: Battle, combat: Combat, rules: RoundRules) -> "Round":
        fights = Counter([matchup.places[ATTACKER] for matchup in rules.matchups])
        gangs: dict[Place, Gang] = {}
        for places, wounded, ways in rules.matchups:
            lone = ATTACKER if fights[places[ATTACKER]] > 1 else DEFENDER
            if (place := places[lone]) not in gangs:
                gangs[place] = Gang(place, lone, _wounds_left(game, place), [])
            gangs[place].duels.append((places[1 - lone], wounded[lone], wounded[1 - lone], ways))
        frail = frozenset([d[0] for gang in gangs.values() for d in gang.duels if _wounds_left(game, d[0]) == 1])
        nerve = [{unit: _tiers(game.units[unit], rules) for unit in line.units} for line in combat.lines]
        lines = [frozenset().union(*[stands for tiers in line.values() for _, stands in tiers]) for line in nerve]
        return Round(len(rules.matchups), list(gangs.values()), frail, lines, nerve, rules.level_loses)


class Outlook(Frozen):
    """Each of the first three has an item for each line."""

    beaten: list[Fraction]
    wiped_out: list[Fraction]
    casualties: list[list[Fraction]]
    flees: dict[int, Fraction]
    trials: int = 0


def ways_to_lose(attack: int, defence: int, sides: int, lead: int, tie_loses: int | None) -> tuple[int, int]:
    """For each stand, when they roll this many dice and the attacker adds `lead` more than the defender does."""
    by_margin, tie = _sums(attack + defence, sides), defence * sides - attack - lead
    lost = [sum(by_margin[: max(0, tie)]), sum(by_margin[max(0, tie + 1) :])]
    if tie_loses is not None:
        lost[tie_loses] = sides ** (attack + defence) - lost[1 - tie_loses]
    return lost[ATTACKER], lost[DEFENDER]


@cache
def _sums(dice: int, sides: int) -> list[int]:
    """The ways to each total, lowest first. Subtracting a die has the same shape as adding it."""
    width = (sides**dice).bit_length() // 8 + 1
    die = sum(1 << 8 * width * face for face in range(sides))
    return unpack(die**dice, width, dice * (sides - 1) + 1)


def _wounds_left(game: Battle, place: Place) -> int:
    stand = game.units[place.unit].stands[place.stand]
    return int(stand.stats.endurance - stand.damage)


def _tiers(unit: AnyUnit, rules: RoundRules) -> Tiers:
    runs = itertools.groupby(unit.living, key=lambda index: unit.stands[index].stats)
    rated = sorted([(rules.fails_morale(unit, stats), list(run)) for stats, run in runs])
    return [
        (fails, frozenset([(unit.id, index) for _, run in tier for index in run]))
        for fails, tier in itertools.groupby(rated, key=itemgetter(0))
    ]
