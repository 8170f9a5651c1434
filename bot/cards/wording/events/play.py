"""The course of a turn, in words."""

from bot.cards.base.markdown import escape, prose, remark
from bot.cards.wording.accounts import Account, Scene, Weight, account, facts, particulars, request
from bot.cards.wording.events.objectives import outlook
from bot.cards.wording.systems import words_for
from bot.game.catalogue import Guidance
from bot.game.decisions import GO
from bot.game.events import Assumed, Move
from bot.game.handlers.clocks import Paused
from bot.game.handlers.declarations import CalledOff, Declared, SupportDropped
from bot.game.handlers.go import Activated, GoPassed, OutOfOrder, Remark
from bot.game.handlers.lessons import Restaged, StepSkipped
from bot.game.handlers.stand_ins import RoundsCapped, StoodIn
from bot.game.handlers.turns import TurnEnded
from bot.game.handlers.undo import Undone
from bot.game.rulebook import list_combats
from bot.game.system import AnySystem
from bot.text.words import series

_ASSUMPTIONS = {"objectives": "How an objective is taken is a house rule of ours, which `/rules` gives."}
"""Those that several rule systems share."""


def guidance(system: AnySystem, step: str) -> Guidance:
    """An imported game may have a step that no scenario here has."""
    known = (scenario.guidance[step] for scenario in system.catalogue.scenarios if step in scenario.guidance)
    return next(known, Guidance("The next step", ""))


@account.register
def _move(event: Move, scene: Scene) -> Account:
    return words_for(scene.system.key).move(event, scene)


@account.register
def _assumed(event: Assumed, scene: Scene) -> Account:
    return Account(small=[_ASSUMPTIONS.get(event.key) or words_for(scene.system.key).assumptions[event.key]])


@account.register
def _activated(event: Activated, scene: Scene) -> Account:
    return Account(f"{event.name} activated")


@account.register
def _go_passed(event: GoPassed, scene: Scene) -> Account:
    next_side = escape(scene.side(scene.game.go))
    lines = [f"The go passes to {next_side} once the open choice is made."] if event.held_up else []
    return Account(f"{scene.side(event.side)} passed the go", lines)


@account.register
def _out_of_order(event: OutOfOrder, scene: Scene) -> Account:
    return Account(small=[f"Out of order: the go was with {escape(scene.side(event.go))}."])


@account.register
def _remark(event: Remark, scene: Scene) -> Account:
    return Account(lines=[f"{escape(scene.author)}: “{remark(event.text)}”"])


@request.register
def _ask_to_end_turn(event: TurnEnded, scene: Scene) -> str:
    return f"end turn {event.turn}, which ends the game" if event.last else f"end turn {event.turn}"


@particulars.register
def _on_ending_turn(event: TurnEnded, scene: Scene) -> list[str]:
    final = ["It is the last turn, so more victory points wins. This can't be undone."] if event.last else []
    return [*final, *_cut_short(event), *outlook(scene)]


def _cut_short(event: TurnEnded) -> list[str]:
    cut_short = list_combats(event.cut_short)
    return [f"Cut short, with no further effect: {escape(cut_short)}."] if cut_short else []


@account.register
def _turn_ended(event: TurnEnded, scene: Scene) -> Account:
    last = ", the last," if event.turn + 1 == scene.system.last_turn(scene.game) else ""
    title = f"Turn {event.turn + 1}{last} began"
    passing = series(marker.label for marker in scene.system.markers_in(scene.game) if not marker.lasts)
    small = [f"{escape(scene.author)} ended turn {event.turn}.", f"{passing} markers were cleared."]
    return Account(
        title,
        _cut_short(event),
        small=small if event.by_players else [],
        aside=[f"**{title}**"],
        sequel=True,
        upshot=[f"**{title}**"],
    )


@request.register
def _ask_to_undo(event: Undone, scene: Scene) -> str:
    last = scene.before.last
    return (
        f"undo step {event.seq} ({last.what})"
        if last and last.seq == event.seq and last.what
        else f"undo step {event.seq}"
    )


@account.register
def _undone(event: Undone, scene: Scene) -> Account:
    what = scene.before.last.what if scene.before.last else ""
    small = ["Its dice stay on the record, marked as undone."] if event.rolled else []
    if (last := scene.before.last) and last.fought and last.fought.seq != event.seq:
        small = ["The earlier ruling stands again. Another correction would get the same dice."]
    return Account(
        f"Undone: {what or f'step {event.seq}'}", [f"{escape(scene.author)} took back step {event.seq}."], small=small
    )


@account.register
def _declared(event: Declared, scene: Scene) -> Account:
    titles = {
        "declared": f"{series(event.between.attackers)} declared an assault on {event.between.defenders[0]}",
        "amended": f"{scene.author} amended the assault on {event.between.defenders[0]}",
        "insisted": f"The assault on {event.between.defenders[0]} stands as declared",
    }
    waits = ["No dice are rolled until the defender answers.", words_for(scene.system.key).before_dice]
    small = [*filter(None, waits)] if event.stage == "declared" else []
    return Account(titles[event.stage], [*map(escape, facts(event.situation))], small=small)


@account.register
def _called_off(event: CalledOff, scene: Scene) -> Account:
    why = f"{scene.author} called it off, and nothing was rolled." if event.by_choice else event.refusal
    return Account(f"The assault of {event.between} is off", [prose(why)], weight=Weight.MINOR)


@account.register
def _support_dropped(event: SupportDropped, scene: Scene) -> Account:
    return Account(lines=[prose(f"{event.attacker} must go in without support. {event.refusal}")])


@account.register
def _stood_in(event: StoodIn, scene: Scene) -> Account:
    side = escape(scene.side(event.side))
    if event.cause == "standing-order":
        return Account(small=[f"{side} had a standing order to {event.option}."])
    if event.cause == "conceded":
        return Account(small=[f"{side} had {scene.game.seats.sides[event.side].why_out}, so the default was taken."])
    if event.cause == "absent":
        return Account(small=[f"An open request no longer needed the consent of {side}."])
    result = "" if event.kind == GO else ", so the default was taken"
    return Account(lines=[f"The deadline passed with no answer from {side}{result}."])


@account.register
def _capped(event: RoundsCapped, scene: Scene) -> Account:
    return Account(lines=[f"After {event.rounds} rounds in a row, the choice goes back to the players."], sequel=True)


@account.register
def _paused(event: Paused, scene: Scene) -> Account:
    return Account(lines=["Every side let a deadline pass, so the game is paused until someone acts."], sequel=True)


@request.register
def _ask_to_restage(event: Restaged, scene: Scene) -> str:
    return f"set the example up afresh at “{guidance(scene.system, event.step).title}”"


@particulars.register
def _on_restaging(event: Restaged, scene: Scene) -> list[str]:
    return ["Fresh units take the place of all those in the game."]


@account.register
def _restaged(event: Restaged, scene: Scene) -> Account:
    return Account("The example was set up afresh", ["The earlier steps went as in the example. No dice were rolled."])


@account.register
def _skipped(event: StepSkipped, scene: Scene) -> Account:
    return Account(f"{scene.author} skipped “{guidance(scene.system, event.step).title}”")
