"""What /correct can change in a round of combat: the players' modifier of either line.

Who is in contact stays, because other duels would have other dice.
"""

from dataclasses import replace

from bot.game.clashes import Clash
from bot.game.handlers import second_rulings
from bot.rules.detachments.combats import BattleRuling, Combat, Line, combatants
from bot.rules.detachments.modifiers import FIGHT, Own, read_own

_OPTIONS = ("attacker_mod", "target_mod")
_MIXED = "mixed"


def as_corrected(ruling: BattleRuling, combat: Combat) -> Combat:
    """Called just before the dice. A corrected modifier lasts for the rest of the combat."""
    key = "fight/{}/{}".format(*(line.fighters[0].unit for line in combat.lines))
    changes = second_rulings.corrections(ruling, key)
    for role, option in enumerate(_OPTIONS):
        if option in changes:
            own = read_own(FIGHT, changes[option], ruling.game.settings.modifiers)
            combat = combat.with_line(role, _with_modifier(combat.lines[role], own))
    facts = {option: _modifier_of(line) for option, line in zip(_OPTIONS, combat.lines, strict=True)}
    between = combatants(ruling.game, combat)
    second_rulings.note(ruling, Clash(key, "fight", between.attackers, between.defenders, facts))
    return combat


def _with_modifier(line: Line, own: Own) -> Line:
    fighters = (
        replace(each, modifier=own.total, named=own.named, imposed=0, accepted=0, imposed_named=())
        for each in line.fighters
    )
    return Line(line.side, tuple(fighters))


def _modifier_of(line: Line) -> str:
    first, *others = {
        str(Own(line.modifier + each.modifier + each.imposed, (*each.named, *each.imposed_named)))
        for each in line.fighters
        if each.present
    }
    return _MIXED if others else first
