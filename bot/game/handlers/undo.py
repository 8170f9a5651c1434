"""Taking back the last step. It is a new step itself: the journal, seats and roll numbers only go forward."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Undo
from bot.game.decisions import REQUEST
from bot.game.events import Undone
from bot.game.ruling import AnyRuling


class NeedsPast(Exception):
    """The caller must fetch the game as it was at this journal position, and ask again."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


def undo(ruling: AnyRuling, action: Undo) -> None:
    ruling.require_part()
    now, step = ruling.game, ruling.game.last
    if step is None:
        raise Refusal("There is nothing to undo. /log shows what has happened.")
    if step.rolled or step.shared or step.by != ruling.actor.id:
        what = f"undo step {step.seq} ({step.what})"
        ruling.need_consent(what)
        ruling.need_the_umpire(what)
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
    )
    for decision in ruling.past.decisions:
        if decision.kind != REQUEST and not now.decision(decision.id):
            ruling.ask(replace(decision, restored=True))
    ruling.show(*(key for key, unit in ruling.game.units.items() if now.units.get(key) != unit))
    ruling.emit(Undone(step.seq, step.what, ruling.actor.name, step.rolled))
