"""Who is in contact and who fights whom: from the table if the game has a map, and else from the two lines."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.plans import Plans
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Battle, Combat, Place, in_contact, pairings
from bot.tabletop.contact import matching, touching
from bot.tabletop.model import Disc
from bot.tabletop.planner.charges import pair_off

Duels = Sequence[tuple[Place, Place]]
"""The attacker's stand and the defender's, in the order fought."""


class Meeting(NamedTuple):
    attacker: Place
    defender: Place
    earlier: int
    """How many opponents the outnumbered stand has had before this one."""
    ganging: int
    """The line that outnumbers it."""


def discs_of(game: Battle, units: Iterable[int]) -> dict[Place, Disc]:
    """Their living stands that are on the table."""
    placed = game.map.placed if game.map else {}
    return {
        Place(unit, index): disc
        for unit in units
        if unit in placed
        for index, disc in enumerate(placed[unit].stands[: len(game.units[unit].stands)])
        if disc and game.units[unit].stands[index].alive
    }


def touches(game: Battle, own: Iterable[int], enemies: Iterable[int]) -> dict[Place, list[Place]]:
    return touching(discs_of(game, own), discs_of(game, enemies))


def as_on_the_table(game: Battle, combat: Combat) -> Combat:
    """On a map, a stand is in contact for just as long as it touches a living enemy."""
    if not game.map:
        return combat
    found = touches(game, combat.lines[ATTACKER].units, combat.lines[DEFENDER].units)
    stands = sorted({*found, *itertools.chain(*found.values())})
    by_unit = {unit: tuple(p.stand for p in run) for unit, run in itertools.groupby(stands, lambda p: p.unit)}
    for role, line in enumerate(combat.lines):
        fighters = tuple(replace(f, contact=by_unit.get(f.unit, ())) if f.present else f for f in line.fighters)
        combat = combat.with_line(role, replace(line, fighters=fighters))
    return combat


def meetings(game: Battle, combat: Combat, plans: Plans) -> list[Meeting]:
    """Every duel that the next round may hold, in order. One is skipped if either stand has died by then."""
    if not game.map:
        first, second = (in_contact(game, line) for line in combat.lines)
        return [Meeting(first[a], second[d], *rest) for a, d, *rest in pairings(len(first), len(second))]
    found = touches(game, combat.lines[ATTACKER].units, combat.lines[DEFENDER].units)
    duels = plans.take(tuple[tuple[Place, Place], ...], lambda: tuple(pair_off(found)))
    if not _is_a_pairing(duels, found):
        raise Refusal("Those duels don't follow from who touches whom.")
    met, planned = Counter[Place](), []
    for attacker, defender in duels:
        ganging = DEFENDER if met[attacker] else ATTACKER
        planned.append(Meeting(attacker, defender, met[attacker] + met[defender], ganging))
        met.update((attacker, defender))
    return planned


def _is_a_pairing(duels: Duels, found: dict[Place, list[Place]]) -> bool:
    """All who touch an enemy fight one that they touch, with as many one to one as can be, and a gang at a time."""
    fights = Counter(itertools.chain(*duels))
    lone = [attacker if fights[attacker] > 1 else defender for attacker, defender in duels]
    return (
        all(defender in found.get(attacker, ()) for attacker, defender in duels)
        and fights.keys() == {*found, *itertools.chain(*found.values())}
        and all(1 in (fights[attacker], fights[defender]) for attacker, defender in duels)
        and len(set(lone)) == len(list(itertools.groupby(lone))) == len(matching(found))
    )
