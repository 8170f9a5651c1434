"""What /correct can change in an assault or a shot. Each is called just before the dice."""

from dataclasses import replace
from typing import Any

from bot.game.clashes import Clash, Facts
from bot.game.decisions import Question, write_answer
from bot.game.handlers import second_rulings
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.engagement import APPROACH, COVER, Engagement, HqCharge, engagement
from bot.rules.combat_hq.pools import read_modifier
from bot.rules.combat_hq.shots import Shot, aim
from bot.rules.combat_hq.state import SUSTAINED_FIRE, HqGame, HqRuling, uses_command_dice
from bot.rules.combat_hq.stats import stats_of

_FLAGS = ("flank", "ambush", "uphill", "fell_short", "sustained")
_QUESTIONS = {each.key: each for each in (COVER, APPROACH, *(Question(key, "flag") for key in (*_FLAGS, "overrun")))}


def fight_as_corrected(ruling: HqRuling, charge: HqCharge, fight: Engagement) -> Engagement:
    key, first = f"fight/{fight.main.id}/{fight.target.id}", fight.situation
    if changes := _read(second_rulings.corrections(ruling, key)):
        options = replace(charge.options, overrun=False if first.overrun is False else None)
        fight = engagement(replace(charge, options=replace(options, **changes)))
        if fight.situation.cover == first.cover:
            fight = replace(fight, situation=replace(fight.situation, shelter=first.shelter))
    taken = fight.situation
    facts = {"cover": taken.cover, **_approach(ruling.game, taken.approach)}
    if taken.overrun is not None:
        facts["overrun"] = write_answer(taken.overrun)
    facts |= {"attacker_mod": taken.attacker_mod.typed, "target_mod": taken.target_mod.typed}
    attackers = tuple(unit.name for unit in charge.attackers)
    second_rulings.note(ruling, Clash(key, "fight", attackers, (fight.target.name,), facts))
    return fight


def shot_as_corrected(ruling: HqRuling, action: Fire) -> Shot:
    game = ruling.game
    key = f"shot/{game.unit(action.attacker).id}/{game.unit(action.target).id}"
    action = replace(action, **_read(second_rulings.corrections(ruling, key)))
    shot = aim(game, action)
    facts = {"range": shot.situation.band, "cover": shot.situation.cover, **_approach(game, shot.situation.approach)}
    facts |= {flag: write_answer(getattr(action, flag)) for flag in _open_flags(game, action, shot)}
    for name, typed in (("attacker_mod", action.attacker_mod), ("target_mod", action.target_mod)):
        facts[name] = read_modifier(typed, game.settings.modifiers).typed
    second_rulings.note(ruling, Clash(key, "shot", (shot.firer.name,), (shot.target.name,), facts))
    return shot


def _read(facts: Facts) -> dict[str, Any]:
    """An overrun is left to the rules unless it is given up, so that it goes if the target had cover after all."""
    read = {key: _QUESTIONS[key].read(typed) if key in _QUESTIONS else typed for key, typed in facts.items()}
    return read | {"overrun": None} if read.get("overrun") else read


def _approach(game: HqGame, approach: str) -> Facts:
    """Only where it is a mere modifier, and neither a move on the map nor a cost in orders."""
    return {} if game.map or uses_command_dice(game) else {"approach": approach}


def _open_flags(game: HqGame, action: Fire, shot: Shot) -> list[str]:
    """Not one that the map itself has found to hold."""
    applied = {each.reason.replace("-", "_") for each in (*shot.fire.dice_from, *shot.fire.tn_changes)}
    sustains = SUSTAINED_FIRE.value(game) != "0" and not stats_of(shot.target).armoured
    flags = (flag for flag in _FLAGS if flag != "sustained" or sustains)
    return [flag for flag in flags if getattr(action, flag) or flag not in applied]
