"""A detachment that touches an enemy of its own Scale or more is pinned."""

from bot.rules.detachments.combats import Place, combat_of, foes_of, in_contact
from bot.rules.detachments.contact import touches
from bot.rules.detachments.stats import scale
from bot.rules.legions.stats import Detachment, LegionsGame


def pinned_by(game: LegionsGame, unit: Detachment) -> Detachment | None:
    """Of mixed models, each is compared with the enemies that it touches: with no map, all in contact [A]."""
    if not (combat := combat_of(game, unit)):
        return None
    touching: dict[Place, list[Place]]
    if game.map:
        touching = touches(game, [unit.id], foes_of(game, unit))
    else:
        own, enemy = (in_contact(game, line) for line in sorted(combat.lines, key=lambda line: line.side != unit.side))
        touching = {place: enemy for place in own if place.unit == unit.id}
    for place, enemies in touching.items():
        for foe in enemies:
            if scale(game.units[foe.unit].stands[foe.stand].stats) >= scale(unit.stands[place.stand].stats):
                return game.units[foe.unit]
    return None
