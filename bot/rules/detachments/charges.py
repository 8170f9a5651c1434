"""Charging: making a combat or joining one, and the Close Combat phase in which declared combats are fought."""

from dataclasses import replace
from typing import Any

from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game.actions import Fight
from bot.game.decisions import DECLARED, Decision, Option, Question
from bot.game.field import Field
from bot.game.rulebook import Charge, Combatants
from bot.game.ruling import Ruling
from bot.game.state import AnyUnit
from bot.records import Record
from bot.rules.detachments import moves, objections, rides, transports
from bot.rules.detachments.combats import (
    ATTACKER,
    DEFENDER,
    Battle,
    BattleRuling,
    Combat,
    Fighter,
    Line,
    bring_in,
    combat_numbered,
    combat_of,
    combatants,
    discard,
    in_contact,
    store,
)
from bot.rules.detachments.contact import as_on_the_table
from bot.rules.detachments.events import Charged, Closing, CombatOver, Contact, InContact, PhaseOpened, StandsCut
from bot.rules.detachments.modifiers import FIGHT, Own, read_own
from bot.text.words import series

CHARGED = "charged"
OPTIONS = (
    Question("attacker_stands", "number"),
    Question("support_stands", "number"),
    Question("target_stands", "number"),
    Question("attacker_mod", "text"),
    Question("target_mod", "text"),
)


class ChargeOptions(Record):
    attacker_stands: int | None = None
    support_stands: int | None = None
    target_stands: int | None = None
    attacker_mod: str | None = None
    target_mod: str | None = None


DetachmentCharge = Charge[Any, ChargeOptions]


def combat_after(game: Battle, charge: DetachmentCharge) -> Combat:
    """The combat as it would stand after this charge: a new one, or the target's with the chargers in it."""
    side, options = charge.attacker.side, charge.options
    existing = combat_of(game, charge.target)
    combat = existing or Combat(game.seq, (Line(side), Line(charge.target.side, (Fighter(charge.target.id),))))
    sides = [line.side for line in combat.lines]
    if side not in sides:
        between = series(map(game.side_name, sides))
        raise Refusal(f"The combat of {charge.target.name} is between {between}. A third side can't join it.")
    if options.support_stands is not None and charge.support is None:
        raise Refusal("support_stands needs a support. Name one, or leave the option out.")
    role = sides.index(side)
    own, enemy = combat.lines[role], combat.lines[1 - role]
    modifier = _modifier(charge, options.attacker_mod, Own(own.modifier if game.rules < 2 else 0))
    if game.rules < 2:
        chargers = (Fighter(unit.id, charged=True) for unit in charge.attackers)
        own = Line(side, (*own.fighters, *chargers), modifier.total)
        enemy = replace(enemy, modifier=_modifier(charge, options.target_mod, Own(enemy.modifier)).total)
    else:
        chargers = (
            Fighter(unit.id, charged=True, modifier=modifier.total, named=modifier.named) for unit in charge.attackers
        )
        own = Line(side, (*(replace(f, modifier=f.modifier + own.modifier) for f in own.fighters), *chargers))
        target = enemy.fighter(charge.target.id)
        imposed = _modifier(charge, options.target_mod, Own(target.imposed, target.imposed_named))
        enemy = enemy.with_fighter(replace(target, imposed=imposed.total, imposed_named=imposed.named))
    for unit, stands in zip(charge.attackers, (options.attacker_stands, options.support_stands), strict=False):
        own = bring_in(game, own, _at_least_one(unit, stands), unit.id)
    touched = (options.target_stands or 0) if existing else _at_least_one(charge.target, options.target_stands)
    enemy = bring_in(game, enemy, touched, charge.target.id)
    return replace(combat, lines=(own, enemy) if role == ATTACKER else (enemy, own))


def closing(field: Field, charge: DetachmentCharge) -> Closing:
    """What the table says of a charge before any route is found."""
    if typed := [
        each.key for each in OPTIONS if each.kind == "number" and getattr(charge.options, each.key) is not None
    ]:
        raise Refusal(f"On a map, the stands in contact are those that can get there. Leave out {series(typed)}.")
    modifiers = contact_of(field.game, combat_after(field.game, charge)).modifiers
    passenger = rides.passenger_in(field.game, charge)
    chargers = tuple(
        (unit.name, moves.require_within_reach(field, unit, charge.target), 2 * moves.move_of(field, unit))
        for unit in charge.attackers
        if unit is not passenger
    )
    return Closing(charge.target.name, chargers, field.layout.measure, modifiers, passenger.name if passenger else "")


def arrive(ruling: BattleRuling, charge: DetachmentCharge) -> Combat:
    """Bring the chargers into contact: as the players say or, on a map, by moving their stands."""
    combat = combat_after(ruling.game, charge)
    for cut in _cuts(charge):
        ruling.emit(cut)
    if passenger := rides.passenger_in(ruling.game, charge):
        _charge_together(ruling, charge.attacker, passenger, charge.target)
    elif ruling.game.map:
        moves.charge(ruling, charge.attackers, charge.target)
    return as_on_the_table(ruling.game, combat)


def require_reach(ruling: BattleRuling, charge: DetachmentCharge) -> None:
    """On a map. It takes plans, and changes nothing."""
    if passenger := rides.passenger_in(ruling.game, charge):
        trial = Ruling(ruling.system, ruling.procedures, ruling.game, ruling.call, Given())
        trial.plans = ruling.plans
        _charge_together(trial, charge.attacker, passenger, charge.target)
    else:
        moves.planned_charge(ruling, charge.attackers, charge.target)


def _charge_together(ruling: BattleRuling, carrier: AnyUnit, passenger: AnyUnit, target: AnyUnit) -> None:
    """The passengers get out where the carrier stops, and make their own charge from there [A]."""
    if not ruling.game.map:
        transports.get_out(ruling, passenger, carrier, target)
        return
    moves.charge(ruling, [carrier], target)
    transports.get_out(ruling, passenger, carrier, target)
    try:
        moves.charge(ruling, [passenger], target)
    except Refusal:
        way = f"no way to touch {target.name} from where {carrier.name} would stop"
        raise Refusal(f"{passenger.name} can find {way}. Leave the support out.") from None


def under_way(game: Battle, charge: DetachmentCharge) -> Combat | None:
    """The combat in which a charge's units already face each other. Only odds are ever asked of such a charge."""
    combat = combat_of(game, charge.target)
    return combat if combat and all(unit.id in combat.units for unit in charge.attackers) else None


def contact_of(game: Battle, combat: Combat) -> Contact:
    units = []
    for fighter in (fighter for line in combat.lines for fighter in line.fighters if fighter.present):
        unit = game.units[fighter.unit]
        living = set(unit.living)
        units.append(InContact(unit.name, len(living.intersection(fighter.contact)), len(living)))
    modifiers = tuple(
        (game.units[unit].name, reason, amount)
        for line in combat.lines
        for unit in line.units
        for reason, amount in line.bonuses(unit)
        if amount
    )
    return Contact(tuple(units), modifiers)


def _cuts(charge: DetachmentCharge) -> list[StandsCut]:
    """Each number of stands that is more than its detachment has."""
    options = charge.options
    asked = zip(
        (charge.attacker, charge.support, charge.target),
        (options.attacker_stands, options.support_stands, options.target_stands),
        strict=True,
    )
    return [StandsCut(unit.name, n, len(unit.living)) for unit, n in asked if unit and n and n > len(unit.living)]


def why_not_charge(game: Battle, unit: AnyUnit) -> str | None:
    if game.play.phase_open:
        return "The Close Combat phase has begun, so nobody charges until /turn next."
    if combat_of(game, unit):
        return f"{unit.name} can't charge while already in a combat. Finish that first."
    if rides.ride_of(game, unit):
        return rides.why_not_get_out(game, unit)
    return moves.why_not_set_out(game, unit) if game.map else None


def declare(ruling: BattleRuling, charge: DetachmentCharge, combat: Combat) -> None:
    if ruling.game.settings.confirm or ruling.may_act(charge.target.side):
        combat = objections.accepted(combat, charge.target.id)  # The defender has seen it already.
    store(ruling, combat)
    ruling.show(*combat.units)
    between = Combatants(tuple(unit.name for unit in charge.attackers), (charge.target.name,))
    ruling.emit(Charged(between, contact_of(ruling.game, combat)))
    offer_fight(ruling, combat)


def offer_fight(ruling: BattleRuling, combat: Combat) -> None:
    """Either side may start it, unless `confirm` keeps that for the defender. Once the phase is open, it is awaited."""
    ruling.close(lambda decision: decision.subject == combat.id)
    sides = tuple(line.side for line in combat.lines)[DEFENDER if ruling.game.settings.confirm else ATTACKER :]
    option, default = Option("fight", Fight(), sides), "fight" if ruling.game.play.phase_open else None
    ruling.ask(Decision(CHARGED, sides[0], (option,), default, combat.units, combat.id))


def take_fight(ruling: BattleRuling, action: Fight) -> Combat:
    """The combat that is to be rolled now. The turn's first opens the Close Combat phase."""
    decision = ruling.take("fight", action.unit, lambda unit: _why_no_fight(ruling.game, unit))
    combat = combat_numbered(ruling.game, decision.subject)
    if not ruling.game.play.phase_open:
        if any(other.kind == DECLARED for other in ruling.game.decisions):
            raise Refusal(
                "A charge still waits for its answer. Accept it or call it off first: /board has the buttons."
            )
        opened = PhaseOpened(combatants(ruling.game, combat), contact_of(ruling.game, combat))
        ruling.need_consent(opened)
        ruling.update(play=replace(ruling.game.play, phase_open=True))
        ruling.emit(opened)
        for other in ruling.game.play.combats:
            if other.id != combat.id:
                offer_fight(ruling, other)
    return objections.accepted(combat, *combat.units)


def after_losses(ruling: BattleRuling, unit: AnyUnit) -> None:
    """Take fire into account in a combat that waits to be rolled. With nobody in contact, it is off."""
    if not (combat := combat_of(ruling.game, unit)):
        return
    between = combatants(ruling.game, combat)
    if unit.destroyed:
        combat = combat.without(unit.id)
    combat = as_on_the_table(ruling.game, combat)
    if not all(in_contact(ruling.game, line) for line in combat.lines):
        discard(ruling, combat)
        ruling.emit(CombatOver(between, "no-contact"))
        return
    store(ruling, combat)
    if unit.destroyed and any(decision.subject == combat.id for decision in ruling.game.decisions):
        offer_fight(ruling, combat)


def _why_no_fight(game: Battle, unit: AnyUnit | None) -> str:
    if unit is None:
        return "No combat waits to be rolled. Declare a charge with /assault, or see /board for what is open."
    if combat_of(game, unit):
        return f"The combat of {unit.name} has been rolled already. /board shows what comes next."
    return f"There is no combat with {unit.name} in it. Declare a charge with /assault."


def _at_least_one(unit: AnyUnit, stands: int | None) -> int | None:
    if stands == 0:
        raise Refusal(f"At least 1 stand of {unit.name} must be in contact. Leave the number out for all of them.")
    return stands


def _modifier(charge: DetachmentCharge, typed: str | None, standing: Own) -> Own:
    return standing if typed is None else read_own(FIGHT, typed, charge.house)
