"""Duels, saves and Morale: the numbers that both a fight and its odds are made from."""

from collections.abc import Callable
from functools import lru_cache

from bot.game.events import Modifier
from bot.game.plans import Plans
from bot.rules.detachments.blows import Blow, both_alive, purpose_of, with_caf
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Combat, Place
from bot.rules.detachments.contact import meetings
from bot.rules.imperius.events import Check, Duel
from bot.rules.imperius.stats import CLOSE_COMBAT, PASSES, TIES, Detachment, ImperiusGame, ImperiusRuling

GANG_UP = 5
PER_MARKER = 5

Bout = tuple[tuple[Place, Place], tuple[tuple[Modifier, ...], tuple[Modifier, ...]]]
"""The two stands of a duel, and what each adds to its dice."""


def bouts(game: ImperiusGame, combat: Combat, plans: Plans, *, markers_count: bool) -> list[Bout]:
    own = {unit: line.bonuses(unit) for line in combat.lines for unit in line.units}
    planned: list[Bout] = []
    for attacker, defender, earlier, ganging in meetings(game, combat, plans):
        charger, target = game.units[attacker.unit], game.units[defender.unit]
        markers = target.has(CLOSE_COMBAT) if markers_count else 0
        attack = _adds(
            charger.stands[attacker.stand].stats.caf, earlier if ganging == ATTACKER else 0, markers, own[attacker.unit]
        )
        defence = _adds(
            target.stands[defender.stand].stats.caf, earlier if ganging == DEFENDER else 0, 0, own[defender.unit]
        )
        planned.append(((attacker, defender), (attack, defence)))
    return planned


def duel_loser(game: ImperiusGame, attack: int, defence: int) -> int | None:
    if attack == defence:
        return ATTACKER if TIES.value(game) == "defender" else None
    return DEFENDER if attack > defence else ATTACKER


def passing_faces(game: ImperiusGame) -> Callable[[int], range]:
    """The faces of a D10 that pass a given Save or Morale."""
    return (lambda needs: range(1, needs + 1)) if PASSES.value(game) == "low" else lambda needs: range(needs, 11)


def best_morale(game: ImperiusGame, morales: list[int | None]) -> int | None:
    """Of mixed stands, the best [A]. Never checking is the best of all."""
    numbers = [morale for morale in morales if morale is not None]
    if len(numbers) < len(morales):
        return None
    return max(numbers) if PASSES.value(game) == "low" else min(numbers)


def fight_duel(ruling: ImperiusRuling, bout: Bout) -> Duel | None:
    places, modifiers = bout
    if not both_alive(ruling.game, places):
        return None
    units = [ruling.game.units[place.unit] for place in places]
    attack, defence = (
        Blow(unit.name, own.stand + 1, ruling.roll(purpose_of("duel", own, enemy), unit.side, 2, 10), adds)
        for unit, own, enemy, adds in zip(units, places, places[::-1], modifiers, strict=True)
    )
    saves = units[0].stands[places[0].stand].stats.save, units[1].stands[places[1].stand].stats.save
    loser = duel_loser(ruling.game, attack.total, defence.total)
    if loser is None:
        return Duel((attack, defence), saves)
    unit, index = units[loser], places[loser].stand
    stand = unit.stands[index]
    save = check(ruling, purpose_of("save", places[loser], places[1 - loser]), unit, stand.stats.save)
    if save and save.passed:
        return Duel((attack, defence), saves, loser, save)
    ruling.put(unit.damaged(index, 1))
    return Duel((attack, defence), saves, loser, save, stand.stats.wounds - stand.damage - 1)


def check(ruling: ImperiusRuling, purpose: str, unit: Detachment, needs: int | None) -> Check | None:
    if needs is None:
        return None
    (face,) = ruling.roll(purpose, unit.side, 1, 10)
    return Check(needs, face, face in passing_faces(ruling.game)(needs), low=PASSES.value(ruling.game) == "low")


@lru_cache(maxsize=256)  # a line is mostly like stands
def _adds(caf: int, earlier_allies: int, markers: int, own: tuple[tuple[str, int], ...]) -> tuple[Modifier, ...]:
    return with_caf(
        caf,
        ("ganging", GANG_UP * earlier_allies),
        ("markers", PER_MARKER * markers),
        *own,
    )
