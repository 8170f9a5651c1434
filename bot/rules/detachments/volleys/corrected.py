"""What /correct can change in a volley. Which weapons and how many models fire were choices, and stay."""

from dataclasses import replace
from typing import Any

from bot.game.clashes import Clash, Facts
from bot.game.decisions import Question, write_answer
from bot.game.handlers import second_rulings
from bot.rules.detachments.combats import BattleRuling
from bot.rules.detachments.modifiers import SHOT, read_own
from bot.rules.detachments.volleys.aiming import Volley, aim
from bot.rules.detachments.volleys.claims import FULL, HALF, read_claims
from bot.rules.detachments.volleys.gunnery import gunnery_of
from bot.rules.detachments.volleys.salvos import Salvo, numbered_weapons
from bot.rules.detachments.volleys.views import GRADES
from bot.tabletop.lengths import stated

_FIELDS = {"flank": "behind", "attacker_mod": "modifier"}
_FLAGS = ("flank", "unseen")


def as_corrected(ruling: BattleRuling, volley: Volley) -> Volley:
    """Called while the game is still as it was when the volley was aimed."""
    key = f"shot/{volley.firer.id}/{volley.target.id}"
    if changes := second_rulings.corrections(ruling, key):
        again = aim(ruling.system, ruling.game, replace(volley.action, **_read(changes)))
        volley = replace(again, salvos=tuple(_with_its_dice(salvo, volley) for salvo in again.salvos))
    clash = Clash(key, "shot", (volley.firer.name,), (volley.target.name,), _facts(ruling, volley))
    second_rulings.note(ruling, clash)
    return volley


def _read(facts: Facts) -> dict[str, Any]:
    return {
        _FIELDS.get(key, key): Question(key, "flag").read(typed) if key in _FLAGS else typed
        for key, typed in facts.items()
    }


def _with_its_dice(salvo: Salvo, first: Volley) -> Salvo:
    """A weapon that now fires in another mode keeps the dice that it had."""
    weapons, fired = numbered_weapons(first.firer), [each.number for each in first.salvos]
    family = weapons[salvo.number - 1].family
    modes = [number for number, weapon in enumerate(weapons, 1) if weapon.family == family]
    if salvo.number in fired:
        return salvo
    return replace(salvo, number=next((number for number in modes if number in fired), modes[0]))


def _facts(ruling: BattleRuling, volley: Volley) -> Facts:
    """On a map, sight and facing are the table's, model by model."""
    action, gunnery, claims = volley.action, gunnery_of(ruling.system), read_claims(ruling.system, volley.action)
    distance = HALF if claims.half else FULL
    if volley.gap is not None and not claims.half:
        distance = stated(volley.gap, volley.aimed.measure)
    facts = {"range": distance, "cover": GRADES[volley.aimed.cover]}
    if not ruling.game.map and gunnery.knows_facing:
        facts["flank"] = write_answer(action.behind)
    if not ruling.game.map and any(gunnery.traits(weapon).barrage for weapon in numbered_weapons(volley.firer)):
        facts["unseen"] = write_answer(action.unseen)
    return facts | {"attacker_mod": str(read_own(SHOT, action.modifier, ruling.game.settings.modifiers))}
