"""Taking back the last step. It is a new step itself: the journal, seats and roll numbers only go forward."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Undo
from bot.game.decisions import REQUEST
from bot.game.events import Undone
from bot.game.table import AnyTable


class NeedsPast(Exception):
    """The caller must fetch the game as it was at this journal position, and ask again."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


def undo(table: AnyTable, action: Undo) -> None:
    table.require_part()
    now, step = table.game, table.game.last
    if step is None:
        raise Refusal("There is nothing to undo. /log shows what has happened.")
    if step.rolled or step.shared or step.by != table.actor.id:
        what = f"undo step {step.seq} ({step.what})"
        table.need_consent(what)
        table.need_the_umpire(what)
    if table.past is None:
        raise NeedsPast(step.seq - 1)
    # A choice that the step left alone keeps its buttons and its clock, or an undo would put off any deadline.
    kept = tuple(d for d in now.decisions if d.kind == REQUEST or table.past.decision(d.id))
    table.game = replace(
        table.past,
        decisions=kept,
        seats=now.seats,
        seq=now.seq,
        next_unit=now.next_unit,
        rolled=now.rolled,
        lapsed=(),
    )
    for decision in table.past.decisions:
        if decision.kind != REQUEST and not now.decision(decision.id):
            table.ask(replace(decision, restored=True))
    table.show(*(key for key, unit in table.game.units.items() if now.units.get(key) != unit))
    table.emit(Undone(step.seq, step.what, table.actor.name, step.rolled))
