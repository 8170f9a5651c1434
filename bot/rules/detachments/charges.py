"""Charging: making a combat or joining one, and the Close Combat phase in which declared combats are fought."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Fight
from bot.game.decisions import DECLARED, Decision, Option, Question
from bot.game.state import AnyUnit
from bot.game.system import Charge
from bot.rules.detachments.combats import (
    ATTACKER,
    DEFENDER,
    Battle,
    BattleRuling,
    Combat,
    Fighter,
    Line,
    bring_in,
    combat_name,
    combat_numbered,
    combat_of,
    discard,
    in_contact,
    store,
)
from bot.text import values
from bot.text.words import count, quoted, series

CHARGED = "charged"
OPTIONS = (
    Question("attacker_stands", "Attacker's stands in contact", "number", hint="all, if empty"),
    Question("support_stands", "Support's stands in contact", "number", hint="all, if empty"),
    Question("target_stands", "Defender's stands in contact", "number", hint="all, if empty"),
    Question("attacker_mod", "Attacker's modifier", "text", hint="+2"),
    Question("target_mod", "Defender's modifier", "text", hint="-1"),
)


def combat_after(game: Battle, charge: Charge[Any]) -> Combat:
    """The combat as it would stand after this charge: a new one, or the target's with the chargers in it."""
    side, options = charge.attacker.side, charge.options
    existing = combat_of(game, charge.target)
    combat = existing or Combat(game.seq, (Line(side), Line(charge.target.side, (Fighter(charge.target.id),))))
    sides = [line.side for line in combat.lines]
    if side not in sides:
        between = series(map(game.side_name, sides))
        raise Refusal(f"{charge.target.name} is in a combat between {between}. A third side can't join it.")
    if "support_stands" in options and charge.support is None:
        raise Refusal("support_stands needs a support. Name one, or leave the option out.")
    role = sides.index(side)
    own, enemy = combat.lines[role], combat.lines[1 - role]
    chargers = (Fighter(unit.id, charged=True) for unit in charge.attackers)
    own = Line(side, (*own.fighters, *chargers), _modifier(charge, "attacker_mod", own.modifier))
    for unit, key in zip(charge.attackers, ("attacker_stands", "support_stands"), strict=False):
        own = bring_in(game, own, _stands(charge, key), unit.id)
    touched = int(options.get("target_stands", 0)) if existing else _stands(charge, "target_stands")
    enemy = Line(enemy.side, enemy.fighters, _modifier(charge, "target_mod", enemy.modifier))
    enemy = bring_in(game, enemy, touched, charge.target.id)
    return replace(combat, lines=(own, enemy) if role == ATTACKER else (enemy, own))


def under_way(game: Battle, charge: Charge[Any]) -> Combat | None:
    """The combat in which a charge's units already face each other. Only odds are ever asked of such a charge."""
    combat = combat_of(game, charge.target)
    return combat if combat and all(unit.id in combat.units for unit in charge.attackers) else None


def contact_facts(game: Battle, combat: Combat) -> tuple[str, ...]:
    facts = []
    for line in combat.lines:
        for unit, contact in [(game.units[f.unit], f.contact) for f in line.fighters if f.present]:
            living = set(unit.living)
            facts.append(
                f"{unit.name}: {len(living.intersection(contact))} of {count(len(living), 'stand')} in contact."
            )
        if line.modifier:
            facts.append(f"{game.side_name(line.side)}'s own modifier: {line.modifier:+}, for the whole combat.")
    return tuple(facts)


def why_not_charge(game: Battle, unit: AnyUnit) -> str | None:
    if game.play.phase_open:
        return "The Close Combat phase has begun, so nobody charges until /turn next."
    if combat_of(game, unit):
        return f"{unit.name} is already in a combat, and can't charge until that is over."
    return None


def declare(ruling: BattleRuling, charge: Charge[Any], combat: Combat) -> None:
    store(ruling, combat)
    ruling.show(*combat.units)
    chargers = series(unit.name for unit in charge.attackers)
    ruling.note(
        f"Charge: {chargers} against {charge.target.name}",
        *contact_facts(ruling.game, combat),
        "No dice yet. Either side may charge in until the turn's first /fight.",
    )
    offer_fight(ruling, combat)


def offer_fight(ruling: BattleRuling, combat: Combat) -> None:
    """Either side may start it, unless `confirm` keeps that for the defender. Once the phase is open, it is awaited."""
    ruling.close(lambda decision: decision.subject == combat.id)
    sides = tuple(line.side for line in combat.lines)[DEFENDER if ruling.game.settings.confirm else ATTACKER :]
    name = combat_name(ruling.game, combat)
    prompt = f"Fight {name}." if ruling.game.play.phase_open else f"When all charges are in, fight {name}."
    option, default = Option("fight", "Fight", Fight(), sides), "fight" if ruling.game.play.phase_open else None
    ruling.ask(Decision(CHARGED, sides[0], prompt, (option,), default, combat.units, combat.id))


def take_fight(ruling: BattleRuling, action: Fight) -> Combat:
    """The combat that is to be rolled now. The turn's first opens the Close Combat phase."""
    decision = ruling.take("fight", action.unit, lambda unit: _why_no_fight(ruling.game, unit))
    combat = combat_numbered(ruling.game, decision.subject)
    if not ruling.game.play.phase_open:
        if any(other.kind == DECLARED for other in ruling.game.decisions):
            raise Refusal(
                "A charge still waits for its answer. Accept it or call it off first: /board has the buttons."
            )
        ruling.need_consent(f"open the Close Combat phase with {combat_name(ruling.game, combat)}")
        ruling.update(play=replace(ruling.game.play, phase_open=True))
        ruling.say("The Close Combat phase is open: no more charges this turn.")
        for other in ruling.game.play.combats:
            if other.id != combat.id:
                offer_fight(ruling, other)
    return combat


def after_losses(ruling: BattleRuling, unit: AnyUnit) -> None:
    """Take fire into account in a combat that waits to be rolled. With nobody in contact, it is off."""
    if not (combat := combat_of(ruling.game, unit)):
        return
    name = combat_name(ruling.game, combat)
    if unit.destroyed:
        combat = combat.without(unit.id)
    if not all(in_contact(ruling.game, line) for line in combat.lines):
        discard(ruling, combat)
        ruling.say(f"One side has no stand left in contact, so the combat is off: {name}.")
    elif unit.destroyed:
        store(ruling, combat)
        if any(decision.subject == combat.id for decision in ruling.game.decisions):
            offer_fight(ruling, combat)


def _why_no_fight(game: Battle, unit: AnyUnit | None) -> str:
    if unit is None:
        return "No combat waits to be rolled. Declare a charge with /assault, or see /board for what is open."
    if combat_of(game, unit):
        return f"The combat of {unit.name} has been rolled already. /board shows what comes next."
    return f"{unit.name} is in no combat. Declare a charge with /assault."


def _stands(charge: Charge[Any], key: str) -> int | None:
    if charge.options.get(key) == 0:
        raise Refusal(f"{key} must be at least 1. Leave it out to put every stand in contact.")
    return int(charge.options[key]) if key in charge.options else None


def _modifier(charge: Charge[Any], key: str, standing: int) -> int:
    if key not in charge.options:
        return standing
    typed = str(charge.options[key])
    try:
        return values.whole(-limits.MODIFIER, limits.MODIFIER, nothing=0)(values.normalise(typed) or "0")
    except ValueError as expected:
        raise Refusal(f"I can't read the modifier {quoted(typed)}. It takes {expected}, such as +2.") from None
