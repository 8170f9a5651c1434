"""Morale checks, and taking Fall Back off."""

from fractions import Fraction

from bot.errors import Refusal
from bot.game.actions import Rally
from bot.rules.detachments import turns
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions.events import FallBackLifted, MoraleRolled
from bot.rules.legions.fights import is_natural, morale_score, passes_morale
from bot.rules.legions.stats import BROKEN, Detachment, LegionsRuling


def best_morale(unit: Detachment) -> int | None:
    """Of mixed models [A]. Never checking is the best of all."""
    return min((unit.stands[index].stats.morale for index in unit.living), key=lambda morale: morale or 0)


def roll_morale(ruling: LegionsRuling, unit: Detachment, dice: int = 1) -> bool:
    """Whether it passes on the lowest of these D6, less 1 if it is Broken. It rolls whatever has gone before."""
    if (needs := best_morale(unit)) is None:
        ruling.emit(MoraleRolled(unit.name, None))
        return True
    broken, faces = bool(unit.has(BROKEN)), ruling.roll(f"morale/{unit.id}", unit.side, dice, 6)
    passed = passes_morale(needs, faces, broken)
    ruling.emit(MoraleRolled(unit.name, needs, faces, broken, passed, morale_score(faces, broken), is_natural(faces)))
    return passed


def holds(ruling: LegionsRuling, unit: Detachment, dice: int = 1) -> bool:
    """As `roll_morale`, unless the turn's rules let an earlier result stand."""
    return turns.rules_for(ruling.system, ruling.game).holds(
        ruling, unit, lambda: roll_morale(ruling, ruling.game.units[unit.id], dice)
    )


def chance_to_fail(unit: Detachment) -> Fraction:
    """On one D6."""
    if (needs := best_morale(unit)) is None:
        return Fraction()
    return Fraction(sum(not passes_morale(needs, (face,), bool(unit.has(BROKEN))) for face in range(1, 7)), 6)


def rally(ruling: LegionsRuling, action: Rally) -> None:
    """Outside a whole battle the players run the End phase, and say who has rallied."""
    unit = ruling.game.unit(action.unit)
    turns.require(ruling, unit, "rally")
    if unit.has(FALL_BACK):
        ruling.own(unit.id)
        if action.amount is not None:
            raise Refusal("Legions Imperialis has no DP. Leave the amount out, or restore wounds with /unit damage.")
        ruling.mark(unit.id, FALL_BACK, 0)
        ruling.emit(FallBackLifted(unit.name))
    elif unit.has(BROKEN):
        raise Refusal(f"Here the players set Broken themselves. To take it off {unit.name}, use /marker remove.")
    else:
        raise Refusal(f"There is nothing to rally, with no Broken marker on {unit.name}. /unit damage restores wounds.")
