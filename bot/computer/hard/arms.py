"""What one unit can expect to do to another, quickly enough to ask of every place on the table."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from bot.errors import Refusal
from bot.game.events import Modifier
from bot.game.rulebook import AnyRulebook, Charge
from bot.game.state import SUPPRESSED, AnyGame, AnyUnit
from bot.rules.combat_hq import ground, table
from bot.rules.combat_hq.engagement import COVERS, AssaultOptions, engagement
from bot.rules.combat_hq.odds import opposed
from bot.rules.combat_hq.pools import Pool
from bot.rules.combat_hq.shots import BANDS
from bot.rules.combat_hq.state import SUSTAINED_FIRE
from bot.rules.combat_hq.stats import stats_of
from bot.rules.detachments.volleys.events import Cover
from bot.rules.detachments.volleys.gunnery import Terms, gunnery_of
from bot.rules.detachments.volleys.views import best_cover
from bot.rules.imperius.duels import GANG_UP, passing_faces
from bot.rules.imperius.stats import Stats as ImperiusStats
from bot.tabletop.model import Piece

_SUPPRESSION = 0.15
"""As a share of the unit."""


def health(unit: AnyUnit) -> int:
    return sum(stand.stats.endurance - stand.damage for stand in unit.stands)


class Arms(ABC):
    """Each estimate is the share of what is left of a unit that it can expect to lose."""

    def __init__(self, system: AnyRulebook, game: AnyGame) -> None:
        self.system, self.game = system, game

    @abstractmethod
    def shot(
        self,
        firer: AnyUnit,
        target: AnyUnit,
        gap: float,
        depth: float,
        shelters: Sequence[Piece],
        moves: int,
        *,
        flank: bool = False,
    ) -> float:
        """After so many `moves`. `gap` is from the firer's nearest stand, and its furthest is `depth` more."""

    @abstractmethod
    def melee(self, attacker: AnyUnit, target: AnyUnit) -> tuple[float, float]:
        """The target's loss, and then the attacker's."""

    def has_a_flank(self, unit: AnyUnit) -> bool:
        return False


class HqArms(Arms):
    def has_a_flank(self, unit: AnyUnit) -> bool:
        return stats_of(unit).armoured

    def shot(
        self,
        firer: AnyUnit,
        target: AnyUnit,
        gap: float,
        depth: float,
        shelters: Sequence[Piece],
        moves: int,
        *,
        flank: bool = False,
    ) -> float:
        own, theirs = stats_of(firer), stats_of(target)
        dice = own.at if theirs.armoured else own.fp
        if not dice or own.range is None or (band := table.band(firer, round(gap))) is None:
            return 0
        if own.kind == "heavy-weapon" and not moves and band == "close" and not theirs.armoured:
            dice += int(SUSTAINED_FIRE.value(self.game))
        reaction = theirs.reaction + COVERS.index(ground.cover(shelters)[0])
        return _hq_shot(dice - max(0, moves - 1), BANDS[band] - flank, reaction, target.has(SUPPRESSED), health(target))

    def melee(self, attacker: AnyUnit, target: AnyUnit) -> tuple[float, float]:
        if self.system.charge_reach(self.game, attacker) is None:
            return 0, 0
        return _hq_melee(attacker, target)


def _pool(dice: int, tn: int) -> Pool:
    return Pool((Modifier("", dice),), (Modifier("", tn),))


@lru_cache(maxsize=4096)
def _hq_shot(dice: int, tn: int, reaction: int, suppressed: int, left: int) -> float:
    fire, answer, loss = _pool(dice, tn), _pool(reaction, suppressed), 0.0
    for margin, fewer, level, more in opposed(fire, answer) if fire.dice else ():
        share = loss_of(margin, left)
        loss += (fewer + level) * share + more * min(1, share + _SUPPRESSION * (not suppressed))
    return float(loss / 6 ** (fire.dice + answer.dice))


def loss_of(points: int, left: int) -> float:
    """DP short of Dispersal can be rallied off, so they count for less."""
    return 1 if points >= left else 0.7 * max(0, points) / left


def _hq_melee(attacker: AnyUnit, target: AnyUnit) -> tuple[float, float]:
    try:
        fight = engagement(Charge(attacker, target, None, AssaultOptions(overrun=False)))
    except Refusal:
        return 0, 0
    attack, defence = (
        fight.attacker_pool(charging=True, suppressed=False),
        fight.defender_pool(suppressed=bool(target.has(SUPPRESSED))),
    )
    return _hq_round(attack.dice, attack.tn, defence.dice, defence.tn, health(attacker), health(target))


@lru_cache(maxsize=4096)
def _hq_round(dice: int, tn: int, their_dice: int, their_tn: int, left: int, their_left: int) -> tuple[float, float]:
    ways = [(margin, sum(sixes)) for margin, *sixes in opposed(_pool(dice, tn - 4), _pool(their_dice, their_tn - 4))]
    decided = sum(number for margin, number in ways if margin) or 1
    inflicted = sum(number * loss_of(margin, their_left) for margin, number in ways)
    return inflicted / decided, sum(number * loss_of(-margin, left) for margin, number in ways) / decided


class DetachmentArms(Arms):
    def __init__(self, system: AnyRulebook, game: AnyGame) -> None:
        super().__init__(system, game)
        self._guns = cache(self._weigh_the_guns)

    def shot(
        self,
        firer: AnyUnit,
        target: AnyUnit,
        gap: float,
        depth: float,
        shelters: Sequence[Piece],
        moves: int,
        *,
        flank: bool = False,
    ) -> float:
        best: dict[str, float] = {}
        for family, reach, doubles, wounds in self._guns(firer.id, target.id, best_cover(shelters)[0]):
            if gap < reach:
                in_range = min(1, 0.3 + (reach - gap) / (depth + 1))
                twice = min(1, 0.3 + (reach / 2 - gap) / (depth + 1)) if doubles and gap < reach / 2 else 0
                best[family] = max(best.get(family, 0), wounds * (in_range + twice))
        return 1 - math.exp(-1.15 * sum(best.values()) / health(target)) if best else 0

    def _weigh_the_guns(self, own: int, theirs: int, cover: Cover) -> list[tuple[str, int, bool, float]]:
        """Each weapon's family, its range, whether it has twice the dice at half that, and its expected wounds."""
        game, gunnery = self.game, gunnery_of(self.system)
        firer, target, die = game.units[own], game.units[theirs], gunnery.die(game)
        stats, terms, found = target.stands[target.living[-1]].stats, Terms(cover, False, False, False, ()), []
        for weapon, number in Counter(w for index in firer.living for w in firer.stands[index].stats.weapons).items():
            _, once, twice = die.hit_ways(gunnery.to_hit(game, weapon, target, terms))
            unsaved = 1 - die.save_ways(gunnery.save(game, weapon, stats, terms)) / die.sides**2
            wounds = number * weapon.dice * (once + 2 * twice) / die.sides**2 * unsaved * gunnery.wounds(weapon, stats)
            found.append((weapon.family, weapon.range, gunnery.traits(weapon).assault, wounds))
        return found

    def melee(self, attacker: AnyUnit, target: AnyUnit) -> tuple[float, float]:
        mine, yours = len(attacker.living), len(target.living)
        duels = min(max(mine, yours), 3 * min(mine, yours))
        kills, dies = self.duel(attacker, target, (duels / min(mine, yours) - 1) / 2 * (1 if mine > yours else -1), 1)
        return min(1, duels * kills / health(target)), min(1, duels * dies / health(attacker))

    def duel(self, unit: AnyUnit, enemy: AnyUnit, ganging: float, charge: int) -> tuple[float, float]:
        """The chances that a model of the enemy is wounded, and that its own is, by a logistic curve.

        `ganging` is how many friends fight that enemy first. It and `charge` are negative if they favour the enemy.
        """
        own, theirs = (each.stands[each.living[0]].stats for each in (unit, enemy))
        if isinstance(own, ImperiusStats):
            lead, passing = (own.caf - theirs.caf + GANG_UP * ganging) / 5.7, passing_faces(self.game)
            hurts, hurt = (1 - len(passing(each.save)) / 10 if each.save else 1 for each in (theirs, own))
        else:
            lead, hurts, hurt = (
                (own.caf + charge - theirs.caf + 3.5 * (ganging + own.rend - theirs.rend)) / 3.4,
                0.9,
                0.9,
            )
        wins = 1 / (1 + math.exp(max(-30, min(30, -1.7 * lead))))
        return wins * hurts, (1 - wins) * hurt
