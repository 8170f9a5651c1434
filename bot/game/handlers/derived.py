"""Decisions that follow from the state: after every action, exactly the ones that it calls for are open."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.game.decisions import Decision
from bot.game.ruling import AnyRuling


def settle(ruling: AnyRuling, kinds: Collection[str], wanted: Sequence[Decision]) -> None:
    """A decision that is still wanted keeps its buttons and its clock."""
    still_open = {decision.id: _bare(decision) for decision in ruling.game.decisions if decision.kind in kinds}
    ruling.close(lambda decision: decision.id in still_open and still_open[decision.id] not in wanted)
    for decision in wanted:
        if decision not in still_open.values():
            ruling.ask(decision)


def settle_the_system(ruling: AnyRuling) -> None:
    system = ruling.system
    if system.progress(ruling.game) != system.progress(ruling.settled):
        ruling.close(lambda decision: decision.kind in system.derived)
    settle(ruling, system.derived, system.decisions(ruling.game))


def _bare(decision: Decision) -> Decision:
    return replace(decision, id="", opened=0, due=None, nonce="", restored=False, left=None, reprieved=False)
