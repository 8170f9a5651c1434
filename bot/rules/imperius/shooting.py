"""Shooting in Imperius Dominatus. All of it is a house procedure [A]."""

from fractions import Fraction

from bot.game.events import Modifier, Move
from bot.game.handlers.movement import field_of
from bot.rules.detachments import moves
from bot.rules.detachments.combats import combat_of
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.detachments.volleys.events import Save, ToHit
from bot.rules.detachments.volleys.gunnery import Die, Gunnery, Terms, Traits
from bot.rules.detachments.weapons import Weapon
from bot.rules.imperius.duels import best_morale, check
from bot.rules.imperius.events import MoraleChecked
from bot.rules.imperius.stats import COVER, PASSES, Detachment, ImperiusGame, ImperiusRuling, Stats

HOUSE_SHOOTING = "house-shooting"


class ImperiusGunnery(Gunnery):
    wounded_first_on_a_map = False
    knows_facing = False

    def die(self, game: ImperiusGame) -> Die:
        return Die(10, low=PASSES.value(game) == "low")

    def traits(self, weapon: Weapon) -> Traits:
        return Traits(unapplied=weapon.traits)

    def to_hit(self, game: ImperiusGame, weapon: Weapon, target: Detachment, terms: Terms) -> ToHit:
        changes = (("cover", 0 if terms.cover == "none" else -int(COVER.value(game))), *terms.modifier)
        modifiers = tuple(Modifier(reason, amount) for reason, amount in changes if amount)
        return ToHit(self._eased(game, weapon.hit, sum(amount for _, amount in changes)), weapon.hit, modifiers)

    def save(self, game: ImperiusGame, weapon: Weapon, stats: Stats, terms: Terms) -> Save | None:
        if stats.save is None:
            return None
        needs = self._eased(game, stats.save, weapon.ap)
        return Save(needs, ap=weapon.ap) if self.die(game).passing(needs) else None

    def why_not_fire(self, game: ImperiusGame, unit: Detachment) -> str | None:
        return f"{unit.name} can't fire while in a combat. Finish that first." if combat_of(game, unit) else None

    def why_not_target(self, game: ImperiusGame, unit: Detachment) -> str | None:
        if combat_of(game, unit):
            return f"{unit.name} can't be shot at while in a combat. Choose another target."
        return None

    def check_morale(self, ruling: ImperiusRuling, unit: Detachment, firer: Detachment) -> None:
        morale = check(ruling, f"morale/{unit.id}", unit, _morale(ruling.game, unit))
        ruling.emit(MoraleChecked(unit.name, morale))
        if morale and not morale.passed:
            ruling.mark(unit.id, FALL_BACK)
            ruling.emit(Move(unit.id, unit.name, "fall-back"))
            if ruling.game.map:
                field = field_of(ruling)
                way = moves.away_from(field, unit, [firer.id])
                moves.retreat(ruling, unit, "fall-back", way, 2 * moves.move_of(field, unit), ())

    def morale_failure(self, game: ImperiusGame, unit: Detachment) -> Fraction:
        needs = _morale(game, unit)
        return Fraction() if needs is None else 1 - Fraction(self.die(game).passing(needs), 10)

    def note_assumptions(self, ruling: ImperiusRuling) -> None:
        ruling.assume(HOUSE_SHOOTING)

    def _eased(self, game: ImperiusGame, needs: int, by: int) -> int:
        return min(10, needs + by) if self.die(game).low else max(1, needs - by)


def _morale(game: ImperiusGame, unit: Detachment) -> int | None:
    return best_morale(game, [unit.stands[index].stats.morale for index in unit.living])
