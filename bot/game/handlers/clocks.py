"""Deadlines: keeping one from being put off, holding them for a request, and pausing a game that nobody answers."""

from dataclasses import replace

from bot.game.decisions import GO, REQUEST, Decision
from bot.game.events import Event
from bot.game.handlers.requests import proposals, terms_of
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame


class Paused(Event, tag="paused"):
    pass


def keep_time(ruling: AnyRuling, before: AnyGame, *, expired: bool) -> None:
    """After every action."""
    if ruling.game.rules >= 2:
        _keep_the_deadline_of_the_go(ruling)
        _hold_or_release(ruling)
    _pause_or_resume(ruling, before, expired=expired)
    if ruling.game.rules >= 2 and (go := _the_go(ruling)) and go.due != ruling.game.go_due:
        ruling.update(go_due=go.due)


def _keep_the_deadline_of_the_go(ruling: AnyRuling) -> None:
    """A side that only corrects, declares and calls off, or takes back, gains no time by it."""
    game, settled = ruling.game, ruling.settled
    if game.go_due is None:
        return
    own = game.seats.may_act(ruling.call.actor, game.go) and (game.go, game.turn) == (settled.go, settled.turn)
    progress = ruling.renews or ruling.dice.drawn or any(event.is_progress for event in ruling.events)
    if progress or not own:
        ruling.update(go_due=None)
    elif (go := _the_go(ruling)) and go.seq == game.seq and go.due is not None and game.go_due < go.due:
        ruling.update(decisions=tuple(replace(d, due=game.go_due) if d is go else d for d in game.decisions))


def _the_go(ruling: AnyRuling) -> Decision | None:
    kinds = (GO, *ruling.system.derived)
    return next((d for d in ruling.game.decisions if d.kind in kinds and d.waits and d.side == ruling.game.go), None)


def _hold_or_release(ruling: AnyRuling) -> None:
    """A held clock goes on from where it stopped. A side holds its own only once, or it could ask for ever."""
    game, now = ruling.game, ruling.call.at
    askers = [proposal.by for proposal in proposals(game) if terms_of(proposal).holds_clocks]

    def clocked(decision: Decision) -> Decision:
        if decision.reprieved and ruling.dice.drawn:
            decision = replace(decision, reprieved=False)
        if askers and decision.kind != REQUEST and decision.due is not None:
            own = all(game.seats.may_act(asker, decision.side) for asker in askers)
            if not (own and decision.reprieved):
                return replace(decision, due=None, left=max(0, decision.due - now), reprieved=own or decision.reprieved)
        if not askers and decision.left is not None:
            return replace(decision, due=now + decision.left, left=None)
        return decision

    if askers or any(decision.left is not None or decision.reprieved for decision in game.decisions):
        ruling.update(decisions=tuple(map(clocked, game.decisions)))


def _pause_or_resume(ruling: AnyRuling, before: AnyGame, *, expired: bool) -> None:
    """A game pauses once every side has let a deadline pass, until one of its own people acts."""
    if before.lapsed and not expired and ruling.game.seats.takes_part(ruling.call.actor):
        resumed = tuple(map(ruling.timed, ruling.game.decisions)) if before.paused else ruling.game.decisions
        ruling.update(lapsed=(), decisions=resumed)
    elif ruling.game.paused:
        ruling.update(decisions=tuple(replace(decision, due=None, left=None) for decision in ruling.game.decisions))
        if expired:
            ruling.emit(Paused())
