"""Shooting in Legions Imperialis: the numbers to hit and to save, and what traits and terrain do to them."""

from fractions import Fraction
from typing import Literal

from bot.game.events import Modifier
from bot.rules.detachments.combats import combat_of
from bot.rules.detachments.stats import FALL_BACK, scale
from bot.rules.detachments.volleys.events import Save, ToHit
from bot.rules.detachments.volleys.gunnery import Die, Gunnery, Terms
from bot.rules.detachments.weapons import Weapon
from bot.rules.legions import morale
from bot.rules.legions.pinning import pinned_by
from bot.rules.legions.stats import Detachment, LegionsGame, LegionsRuling, Stats
from bot.rules.legions.traits import LegionsTraits, traits_of

_D6 = Die(6)
_TERRAIN_TO_HIT = {"none": 0, "hedge": -1, "rough": -1, "wood": -1, "building": -2, "bunker": -2}
_COVER_SAVES = {"rough": 6, "wood": 5, "building": 4, "bunker": 3}


class LegionsGunnery(Gunnery):
    wounded_first_on_a_map = True
    knows_facing = True

    def die(self, game: LegionsGame) -> Die:
        return _D6

    def traits(self, weapon: Weapon) -> LegionsTraits:
        return traits_of(weapon.traits)

    def to_hit(self, game: LegionsGame, weapon: Weapon, target: Detachment, terms: Terms) -> ToHit:
        """A natural 6 always hits, and a natural 1 never."""
        traits = self.traits(weapon)
        changes = (
            ("cover", 0 if traits.ignores_cover else _TERRAIN_TO_HIT[terms.cover]),
            ("engaged", -1 if combat_of(game, target) else 0),
            ("unseen", -1 if terms.unseen else 0),
            ("overwatch", -2 if terms.overwatch and not traits.point_defence else 0),
            *terms.modifier,
        )
        needs = max(2, min(6, weapon.hit - sum(amount for _, amount in changes)))
        modifiers = tuple(Modifier(reason, amount) for reason, amount in changes if amount)
        return ToHit(needs, weapon.hit, modifiers, traits.accurate, traits.rapid_fire)

    def save(self, game: LegionsGame, weapon: Weapon, stats: Stats, terms: Terms) -> Save | None:
        """The likeliest to pass, re-rolls included. Re-rolling both failures and passes is re-rolling neither [A]."""
        traits = self.traits(weapon)
        glances = traits.light and bool(stats.armoured)
        tears = traits.armourbane if _is_armour(stats) else traits.shred
        saves = []
        if stats.save is not None:
            ap = (0 if glances or _is_blunted(traits, stats) else weapon.ap) - (terms.behind and _is_armour(stats))
            saves.append(Save(stats.save - ap, "armour", ap, _rerolls(glances, tears)))
        if terms.cover in _COVER_SAVES and not traits.ignores_cover:
            saves.append(Save(_COVER_SAVES[terms.cover], "cover", rerolls=_rerolls(glances, False)))
        if stats.invulnerable is not None:
            saves.append(Save(stats.invulnerable, "invulnerable", rerolls=_rerolls(glances, False)))
        return max((save for save in saves if save.needs <= 6), key=_D6.save_ways, default=None)

    def wounds(self, weapon: Weapon, stats: Stats) -> int:
        if not _is_armour(stats):
            return 1
        return 0 if self.traits(weapon).light else 1 + self.traits(weapon).engine_killer

    def has_a_rear(self, stats: Stats) -> bool:
        return _is_armour(stats)

    def why_not_fire(self, game: LegionsGame, unit: Detachment) -> str | None:
        if game.play.withdrew.get(unit.id) == game.turn:
            return f"{unit.name} withdrew from a combat, and so may not fire until the next turn."
        if enemy := pinned_by(game, unit):
            return f"{unit.name} can't fire while pinned by {enemy.name}, of the same Scale or more."
        return None

    def why_not_target(self, game: LegionsGame, unit: Detachment) -> str | None:
        if enemy := pinned_by(game, unit):
            return f"{unit.name} can't be shot at while pinned by {enemy.name}. Choose another target."
        return None

    def check_morale(self, ruling: LegionsRuling, unit: Detachment, firer: Detachment) -> None:
        if not morale.holds(ruling, unit):
            ruling.mark(unit.id, FALL_BACK)

    def morale_failure(self, game: LegionsGame, unit: Detachment) -> Fraction:
        if (passed := game.play.round.morale.get(unit.id)) is not None:
            return Fraction(not passed)
        return morale.chance_to_fail(unit)

    def special_rules(self, unit: Detachment) -> list[str]:
        return [rule for index in unit.living for rule in unit.stands[index].stats.rules]


def _is_armour(stats: Stats) -> bool:
    return scale(stats) >= 2


def _is_blunted(traits: LegionsTraits, stats: Stats) -> bool:
    if _is_armour(stats):
        return traits.light_at
    return traits.anti_tank and stats.type != "walker"


def _rerolls(failed: bool, passed: bool) -> Literal["failed", "passed"] | None:
    if failed == passed:
        return None
    return "failed" if failed else "passed"
