"""Consent: an action that touches another side waits, as a request, until that side agrees."""

from dataclasses import replace
from typing import ClassVar, Literal

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import REQUEST, Decision, Option, Proposal
from bot.game.events import AnyEvent, Event
from bot.game.people import Player
from bot.game.ruling import AnyRuling, NeedsConsent
from bot.game.state import AnyGame
from bot.text.words import series


class Agree(Action, tag="agree"):
    undoable: ClassVar[bool] = False


class Decline(Action, tag="decline"):
    undoable: ClassVar[bool] = False


class Requested(Event, tag="requested"):
    terms: AnyEvent
    sides: tuple[int, ...]


class Agreed(Event, tag="agreed"):
    asker: Player
    by: Player
    earlier: tuple[int, ...]
    """The sides that had agreed already."""


class PartlyAgreed(Event, tag="partly-agreed"):
    terms: AnyEvent
    waiting: tuple[int, ...]


class Dropped(Event, tag="request-dropped"):
    asker: Player
    terms: AnyEvent
    how: Literal["refused", "taken-back", "lapsed"]


def make(ruling: AnyRuling, action: Action, need: NeedsConsent) -> None:
    require_may_ask(ruling, need)
    proposal = Proposal(action, ruling.actor, need.terms, ruling.granted, need.plans)
    ruling.emit(Requested(need.terms, need.sides))
    options = (Option("agree", Agree()), Option("refuse", Decline()))
    default = need.terms.at_deadline if ruling.game.rules >= 2 else "refuse"
    for side in need.sides:
        ruling.ask(Decision(REQUEST, side, options, default, proposal=proposal))


def require_may_ask(ruling: AnyRuling, need: NeedsConsent) -> None:
    mine = [proposal for proposal in proposals(ruling.game) if proposal.by.id == ruling.actor.id]
    if any(_same(ruling.game, proposal, need) for proposal in mine):
        sides = series(map(ruling.game.side_name, need.sides))
        raise Refusal(f"You have already asked for that. It waits for {sides}: /board has the buttons.")
    if len(mine) >= limits.OPEN_REQUESTS:
        raise Refusal(f"You have {len(mine)} requests open, which is the most. Wait for an answer, or take one back.")


def mirrored(ruling: AnyRuling, need: NeedsConsent) -> Decision | None:
    """An open request to the actor for the very thing that they are asking. Asking for it is agreeing to it."""
    for decision in pending(ruling):
        proposal = decision.proposal
        if proposal and _same(ruling.game, proposal, need) and ruling.may_act(decision.side):
            return decision if ruling.game.seats.side_of(proposal.by.id) in need.sides else None
    return None


def agree(ruling: AnyRuling, decision: Decision) -> Proposal | None:
    """Record one side's consent. Returns the proposal once nobody else has to answer."""
    assert decision.proposal
    ruling.close(decision.__eq__)
    proposal = replace(decision.proposal, granted=(*decision.proposal.granted, decision.side))
    if not (waiting := _asked(ruling, decision.proposal)):
        return proposal
    _amend(ruling, decision.proposal, proposal)
    ruling.emit(PartlyAgreed(terms_of(proposal), waiting))
    return None


def decline(ruling: AnyRuling, action: Decline) -> None:
    assert ruling.pressed
    proposal = ruling.pressed.proposal
    assert proposal
    _drop(ruling, proposal, "taken-back" if ruling.actor.id == proposal.by.id else "refused")


def review(ruling: AnyRuling, proposal: Proposal, need: NeedsConsent | None) -> None:
    """A side agrees to what the card says. `need` is what the action would ask for now, if it still would."""
    if need is None or not _same(ruling.game, proposal, need) or not set(_asked(ruling, proposal)) <= set(need.sides):
        _drop(ruling, proposal, "lapsed")
    elif need.terms != proposal.terms:
        _amend(ruling, proposal, replace(proposal, terms=need.terms))


def proposals(game: AnyGame) -> list[Proposal]:
    """The open requests, each once however many sides it waits for."""
    found: list[Proposal] = []
    for decision in game.decisions:
        if decision.kind == REQUEST and decision.proposal and decision.proposal not in found:
            found.append(decision.proposal)
    return found


def terms_of(proposal: Proposal) -> Event:
    assert proposal.terms
    return proposal.terms


def _same(game: AnyGame, proposal: Proposal, need: NeedsConsent) -> bool:
    terms = terms_of(proposal)
    if game.rules < 2:
        return type(terms) is type(need.terms) and terms.outline() == need.terms.outline()
    return terms == need.terms


def _asked(ruling: AnyRuling, proposal: Proposal) -> tuple[int, ...]:
    return tuple(decision.side for decision in pending(ruling) if decision.proposal == proposal)


def _amend(ruling: AnyRuling, old: Proposal, new: Proposal) -> None:
    ruling.update(decisions=tuple(replace(d, proposal=new) if d.proposal == old else d for d in ruling.game.decisions))


def _drop(ruling: AnyRuling, proposal: Proposal, how: Literal["refused", "taken-back", "lapsed"]) -> None:
    ruling.close(lambda decision: decision.proposal == proposal)
    ruling.emit(Dropped(proposal.by.player, terms_of(proposal), how))


def pending(ruling: AnyRuling) -> list[Decision]:
    return [decision for decision in ruling.game.decisions if decision.kind == REQUEST]
