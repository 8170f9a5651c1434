"""The `confirm` setting: an assault is declared, and waits for the defender to fight or to amend it."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, Literal, Self

from bot.errors import Refusal
from bot.game.actions import Action, Assault, Fight, Value
from bot.game.decisions import DECLARED, OPENING, Decision, Option, Proposal
from bot.game.events import AnySituation, Event
from bot.game.handlers import assaults
from bot.game.rulebook import AnyCharge, Combatants
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame


class Accept(Action, tag="accept-charge"):
    """Let a charge stand, in a system that fights it later."""


class Amend(Action, tag="amend"):
    options: Mapping[str, Value] = field(default_factory=dict)

    def answered(self, answers: Mapping[str, Any]) -> Self:
        return replace(self, options={key: value for key, value in answers.items() if value is not None})


class Insist(Action, tag="insist"):
    """Turn down an amendment, and put the assault to the defender as it was."""

    original: Assault


class CallOff(Action, tag="call-off"):
    pass


class Declared(Event, tag="declared"):
    """An assault is put to the other side: as it was declared, as amended, or as first declared after all."""

    stage: Literal["declared", "amended", "insisted"]
    between: Combatants
    situation: AnySituation
    orders: int = 0

    def cost(self) -> int:
        return self.orders


class CalledOff(Event, tag="called-off"):
    between: Combatants
    by_choice: bool = False
    refusal: str = field(default="", compare=False)
    """Why it is no longer legal. That is wording, so no replay compares it."""


class SupportDropped(Event, tag="support-dropped"):
    attacker: str
    refusal: str = field(default="", compare=False)


def assault(ruling: AnyRuling, action: Assault) -> None:
    ruling.own(action.attacker)
    charge = assaults.charge_of(ruling.system, ruling.game, action)
    situation = assaults.require_legal(ruling.system, ruling.game, charge)
    if ruling.game.map:
        ruling.procedures.ask_to_overrule(ruling, charge)
    if not ruling.game.settings.confirm:
        assaults.carry_out(ruling, charge)
        return
    if ruling.game.map:
        ruling.procedures.require_reach(ruling, charge)
    ruling.close(lambda decision: decision.kind == OPENING)
    ruling.emit(Declared("declared", _between(charge), situation, ruling.system.cost(ruling.game, charge)))
    _put_to_defender(ruling, charge, Proposal(assaults.pinned(charge), ruling.actor))


def fight(ruling: AnyRuling, action: Fight) -> None:
    """Roll a declared assault. Any other /fight is the rule system's."""
    own_rule = ruling.procedures.handlers.get(Fight)
    if own_rule and not _answers_a_declaration(ruling, action):
        own_rule(ruling, action)
        return
    why_not = "No assault waits to be rolled. /assault rolls at once, unless /game settings has confirm on."
    decision = ruling.take("fight", action.unit, lambda _: why_not)
    goes_ahead = decision.kind != DECLARED or _go_ahead(ruling, decision)
    if own_rule and goes_ahead:
        own_rule(ruling, Fight(decision.units[0]))


def _answers_a_declaration(ruling: AnyRuling, action: Fight) -> bool:
    """It does if one is the actor's to answer, or if there is nothing else that it could mean."""
    open_to = ruling.open_to("fight", action.unit)
    declared = [decision for decision in open_to if decision.kind == DECLARED]
    if any(ruling.may_act(decision.side) for decision in declared):
        return True
    return bool(declared) and declared == open_to


def accept(ruling: AnyRuling, action: Accept) -> None:
    _go_ahead(ruling, _answered(ruling)[0])


def amend(ruling: AnyRuling, action: Amend) -> None:
    decision, proposal, original = _answered(ruling)
    before = assaults.charge_of(ruling.system, ruling.game, original)
    charge = assaults.charge_of(ruling.system, ruling.game, replace(original, options=action.options))
    situation = assaults.require_legal(ruling.system, ruling.game, charge)
    if situation == ruling.system.situation(ruling.game, before):
        raise Refusal("That changes nothing. Change the cover, the contact or a modifier, or let the assault go ahead.")
    ruling.emit(Declared("amended", _between(charge), situation))
    accepting = Option("accept", Accept()) if _fights_later(ruling) else Option("fight", Fight())
    options = (accepting, Option("insist", Insist(original)), Option("call-off", CallOff()))
    amended = replace(proposal, action=assaults.pinned(charge))
    ruling.ask(Decision(DECLARED, charge.attacker.side, options, "insist", decision.units, proposal=amended))


def insist(ruling: AnyRuling, action: Insist) -> None:
    decision, proposal, amended = _answered(ruling)
    original = replace(amended, options=_options(action.original, amended))
    if reason := _why_off(ruling, decision, original):
        ruling.emit(CalledOff(combatants(ruling.game, decision), refusal=reason))
        return
    charge = assaults.charge_of(ruling.system, ruling.game, original)
    ruling.emit(Declared("insisted", _between(charge), ruling.system.situation(ruling.game, charge)))
    _put_to_defender(ruling, charge, replace(proposal, action=assaults.pinned(charge)))


def call_off(ruling: AnyRuling, action: CallOff) -> None:
    ruling.emit(CalledOff(combatants(ruling.game, _answered(ruling)[0]), by_choice=True))


def combatants(game: AnyGame, declared: Decision) -> Combatants:
    *attackers, target = game.names(declared.units)
    return Combatants(tuple(attackers), (target,))


def waiting(game: AnyGame) -> list[Assault]:
    """The assaults that have been declared and not yet rolled. They give their units by number."""
    return [declared_in(decision) for decision in game.decisions if decision.kind == DECLARED]


def review(ruling: AnyRuling) -> None:
    """Drop a support that can no longer take part, and call off an assault that is no longer legal."""
    for decision in ruling.game.decisions:
        just_made = decision.seq == ruling.game.seq and not ruling.memory.earlier  # A correction puts old ones again.
        if decision.kind != DECLARED or just_made or not decision.proposal:
            continue
        declared = declared_in(decision)
        if not (reason := _why_off(ruling, decision, declared)):
            continue
        ruling.close(decision.__eq__)
        alone = replace(declared, support=None, options=_options(declared, replace(declared, support=None)))
        if declared.support is None or _why_off(ruling, decision, alone):
            ruling.emit(CalledOff(combatants(ruling.game, decision), refusal=reason))
        else:
            charge = assaults.charge_of(ruling.system, ruling.game, alone)
            ruling.emit(SupportDropped(charge.attacker.name, reason))
            kept = replace(decision.proposal, action=alone)
            ruling.ask(replace(decision, units=(charge.attacker.id, charge.target.id), proposal=kept))


def _put_to_defender(ruling: AnyRuling, charge: AnyCharge, proposal: Proposal) -> None:
    options = [
        Option("fight", Fight()),
        Option("amend", Amend(), form=ruling.system.assault_options),
        Option("call-off", CallOff(), sides=(charge.attacker.side,)),
    ]
    if _fights_later(ruling):
        options.insert(0, Option("accept", Accept()))
        if ruling.system.runs_turns(ruling.game):
            del options[1]  # The rules say when it is fought.
    units = (*(unit.id for unit in charge.attackers), charge.target.id)
    ruling.show(*units)
    ruling.ask(Decision(DECLARED, charge.target.side, tuple(options), options[0].key, units, proposal=proposal))


def _fights_later(ruling: AnyRuling) -> bool:
    return ruling.system.phase(ruling.game).fights_later


def _go_ahead(ruling: AnyRuling, decision: Decision) -> bool:
    """False if the way has been blocked since it was declared."""
    assert decision.proposal
    charge = assaults.charge_of(ruling.system, ruling.game, declared_in(decision))
    try:
        if ruling.game.map:
            ruling.procedures.require_reach(ruling, charge)
    except Refusal as reason:
        ruling.emit(CalledOff(combatants(ruling.game, decision), refusal=str(reason)))
        return False
    answering, ruling.actor, ruling.shared = ruling.actor, decision.proposal.by, True
    assaults.carry_out(ruling, charge)
    ruling.actor = answering
    return True


def _answered(ruling: AnyRuling) -> tuple[Decision, Proposal, Assault]:
    decision = ruling.pressed
    assert decision
    assert decision.proposal
    ruling.close(decision.__eq__)
    return decision, decision.proposal, declared_in(decision)


def declared_in(decision: Decision) -> Assault:
    assert decision.proposal
    assert isinstance(decision.proposal.action, Assault)
    return decision.proposal.action


def _why_off(ruling: AnyRuling, decision: Decision, declared: Assault) -> str:
    game = replace(ruling.game, decisions=tuple(other for other in ruling.game.decisions if other.id != decision.id))
    try:
        assaults.require_legal(ruling.system, game, assaults.charge_of(ruling.system, game, declared))
    except Refusal as reason:
        return str(reason)
    return ""


def _options(source: Assault, assault: Assault) -> dict[str, Value]:
    """The options of `source`, less those about a support that `assault` no longer has."""
    return {k: v for k, v in source.options.items() if assault.support is not None or not k.startswith("support")}


def _between(charge: AnyCharge) -> Combatants:
    return Combatants(tuple(unit.name for unit in charge.attackers), (charge.target.name,))
