"""Deadlines: starting one again, keeping it from being put off, holding it, and pausing an unanswered game."""

from dataclasses import replace

from bot.game.absence import away_until
from bot.game.actions import Action, Expire
from bot.game.decisions import GO, REQUEST, Decision
from bot.game.events import Event
from bot.game.handlers.absences import is_sign_of_life
from bot.game.handlers.requests import proposals, terms_of
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame
from bot.game.waits import play_begins


class Paused(Event, tag="paused"):
    pass


def keep_time(ruling: AnyRuling, before: AnyGame, action: Action) -> None:
    """After every action."""
    if ruling.game.rules >= 2:
        _keep_the_deadline_of_the_go(ruling)
        _start_again(ruling, before)
        _hold_or_release(ruling)
    _pause_or_resume(ruling, before, action)
    if ruling.game.rules >= 2 and not ruling.game.armies_are_in:
        _stop_the_go(ruling)
    if ruling.game.rules >= 2 and (go := _the_go(ruling)) and go.due != ruling.game.go_due:
        ruling.update(go_due=go.due)


def _start_again(ruling: AnyRuling, before: AnyGame) -> None:
    """An open choice gets a whole new deadline when the setting changes, and when its side goes away or is back early.

    So does the go, as play or a turn begins.
    """
    game, now = ruling.game, ruling.call.at
    begins = play_begins(before, game)
    new_turn = game.turn > before.turn and game.settings.deadline is not None

    def clocked(decision: Decision) -> Decision:
        if decision.kind == GO and (begins or new_turn):
            return replace(ruling.timed(decision), reprieved=False)
        back = away_until(game, decision.side)
        moved = max(now, back) != max(now, away_until(before, decision.side))
        too_soon = decision.due is not None and decision.due < back
        if moved or too_soon or game.settings.deadline != before.settings.deadline:
            return replace(ruling.timed(decision), opened=decision.opened)
        return decision

    if (decisions := tuple(map(clocked, game.decisions))) != game.decisions:
        ruling.update(decisions=decisions, go_due=None)


def _stop_the_go(ruling: AnyRuling) -> None:
    """Nobody is late while there is no one to fight."""
    stopped = (replace(d, due=None, nonce="", left=None) if d.kind == GO else d for d in ruling.game.decisions)
    ruling.update(decisions=tuple(stopped))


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


def _pause_or_resume(ruling: AnyRuling, before: AnyGame, action: Action) -> None:
    """A game pauses once every side has let a deadline pass, until one of its own people acts."""
    if before.lapsed and is_sign_of_life(ruling, action) and ruling.game.seats.takes_part(ruling.call.actor):
        resumed = tuple(map(ruling.timed, ruling.game.decisions)) if before.paused else ruling.game.decisions
        ruling.update(lapsed=(), decisions=resumed)
    elif ruling.game.paused:
        ruling.update(decisions=tuple(replace(decision, due=None, left=None) for decision in ruling.game.decisions))
        if isinstance(action, Expire):
            ruling.emit(Paused())
