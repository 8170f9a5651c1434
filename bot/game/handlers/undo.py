"""Taking back the last step. It is a new step itself: the journal, seats and roll numbers only go forward."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Undo
from bot.game.clashes import Fought
from bot.game.decisions import REQUEST, Decision
from bot.game.events import Event
from bot.game.ruling import AnyRuling


class NeedsPast(Exception):
    """The caller must fetch the game as it was at this journal position, and ask again."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class Undone(Event, tag="undone"):
    holds_clocks: ClassVar[bool] = True
    seq: int
    rolled: bool


def undo(ruling: AnyRuling, action: Undo) -> None:
    ruling.require_part()
    now, step = ruling.game, ruling.game.last
    if step is None:
        raise Refusal("There is nothing to undo. /log shows what has happened.")
    undone = Undone(step.seq, step.rolled)
    ruling.renews = step.rolled or step.shared or step.by != ruling.actor.id
    if ruling.renews:
        ruling.need_consent(undone)
        ruling.need_the_umpire(undone)
    if ruling.past is None:
        raise NeedsPast(step.seq - 1)
    # A choice that the step left alone keeps its buttons and its clock, or an undo would put off any deadline.
    kept = tuple(d for d in now.decisions if d.kind == REQUEST or ruling.past.decision(d.id))
    ruling.game = replace(
        ruling.past,
        decisions=kept,
        seats=now.seats,
        seq=now.seq,
        next_unit=now.next_unit,
        rolled=now.rolled,
        lapsed=(),
        silences=now.silences,
        away=now.away,
        rules=now.rules,
    )
    ruling.settled, ruling.orders = ruling.past, None
    _keep_the_faces(ruling, step.fought)
    for decision in ruling.past.decisions:
        if decision.kind != REQUEST and not now.decision(decision.id):
            _put_again(ruling, decision)
    ruling.show(*(key for key, unit in ruling.game.units.items() if now.units.get(key) != unit))
    ruling.emit(undone)


def _keep_the_faces(ruling: AnyRuling, undone: Fought | None) -> None:
    """Those that a correction drew, or taking it back and making it again would roll them afresh."""
    last = ruling.game.last
    if undone and last and last.fought and last.fought.seq == undone.seq:
        fought = replace(last.fought, faces=undone.faces, answers=undone.answers)
        ruling.update(last=replace(last, fought=fought))


def _put_again(ruling: AnyRuling, decision: Decision) -> None:
    """Whoever takes back their own answer, unasked, gets back the deadline that it had."""
    ruling.ask(replace(decision, restored=True))
    *others, asked = ruling.game.decisions
    if ruling.game.rules >= 2 and not ruling.renews and ruling.may_act(decision.side) and asked.due is not None:
        due = decision.due if decision.left is None else ruling.call.at + decision.left
        ruling.update(decisions=(*others, replace(asked, due=min(asked.due, due or asked.due))))
