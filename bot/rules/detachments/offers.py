"""The questions about a charge that every game of detachments asks."""

from bot.game.actions import Value
from bot.game.offer import Interview
from bot.rules.detachments.charges import DetachmentCharge
from bot.rules.detachments.combats import Battle, combat_of

_MODIFIERS = ("", "+1", "+2", "+3", "+5", "-1", "-2", "-3", "-5")


def ask_options(ask: Interview, game: Battle, charge: DetachmentCharge) -> dict[str, Value]:
    given, options = charge.options, dict[str, Value]()
    roles = (
        ("attacker_stands", charge.attacker, given.attacker_stands),
        ("support_stands", charge.support, given.support_stands),
        ("target_stands", charge.target, given.target_stands),
    )
    for key, unit, stands in roles:
        if unit is None:
            continue
        counts = range(len(unit.living), 0, -1)
        if combat := combat_of(game, unit):
            # A target that is in a combat already gains only the stands that are named.
            touching = {i for line in combat.lines for f in line.fighters if f.unit == unit.id for i in f.contact}
            counts = range(len(set(unit.living) - touching) + 1)
        if len(counts) > 1:
            usual = counts[0] if stands is None else min(stands, max(counts))
            if (chosen := int(ask.pick(f"more_{key}" if combat else key, counts, usual))) != counts[0]:
                options[key] = chosen
    for key, typed in (("attacker_mod", given.attacker_mod), ("target_mod", given.target_mod)):
        if modifier := ask.text(key, _MODIFIERS, typed or ""):
            options[key] = modifier
    return options
