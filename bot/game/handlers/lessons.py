"""An author's example, step by step: keeping count of the steps, and setting one up that the dice have removed."""

from collections.abc import Callable
from dataclasses import replace

from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game.actions import Action, Assault, LessonStep, Restage, SkipStep
from bot.game.decisions import OPENING, REQUEST
from bot.game.events import Event
from bot.game.handlers.setup import stage
from bot.game.handlers.units import enlist
from bot.game.people import Actor, Seats, Side
from bot.game.ruling import AnyRuling, Call, Ruling
from bot.game.state import AnyGame, Lesson, Settings

_AUTHOR = Actor(0, "")


class Restaged(Event, tag="restaged"):
    step: str


class StepSkipped(Event, tag="step-skipped"):
    step: str


def follow(ruling: AnyRuling) -> None:
    """Count the steps that this action has taken. An assault from later in the example jumps ahead to it."""
    if not (lesson := ruling.game.lesson):
        return
    for action in ruling.performed:
        for place, step in enumerate(lesson.steps[lesson.done :], lesson.done):
            if (place == lesson.done or isinstance(action, Assault)) and _takes(ruling.game, action, step):
                lesson = replace(lesson, done=place + 1)
                break
    if lesson.done != ruling.game.lesson.done:
        _reach(ruling, lesson)


def skip(ruling: AnyRuling, action: SkipStep) -> None:
    lesson, step = _next_step(ruling)
    ruling.emit(StepSkipped(step.key))
    _reach(ruling, replace(lesson, done=lesson.done + 1))


def restage(perform: Callable[[AnyRuling, Action], None], ruling: AnyRuling, action: Restage) -> None:
    """Fresh units go through the earlier steps with the example's own faces. No die of the channel is drawn."""
    lesson, step = _next_step(ruling)
    if ruling.game.settings.campaign:
        raise Refusal("This game counts in a campaign, so it can't be set up afresh. Skip the step, or play on.")
    ruling.need_consent(Restaged(step.key))
    rehearsal = _rehearsal(ruling, lesson)
    stage(perform, rehearsal, lesson.setup)
    for earlier in lesson.steps[: lesson.done]:
        perform(rehearsal, earlier.action)
    staged = rehearsal.game
    ruling.close(lambda decision: decision.kind != REQUEST)
    ruling.update(units=staged.units, play=staged.play, next_unit=staged.next_unit, map=staged.map)
    for decision in staged.decisions:
        ruling.ask(replace(decision, restored=True))
    ruling.show(*staged.units)
    ruling.emit(Restaged(step.key))
    _reach(ruling, lesson)


def _rehearsal(ruling: AnyRuling, lesson: Lesson) -> AnyRuling:
    game = ruling.game
    seats = Seats(tuple(Side(side.name) for side in game.seats.sides), _AUTHOR.player)
    empty = replace(game, seats=seats, settings=Settings(), units={}, decisions=(), play=ruling.system.play_type())
    faces = Given(face for step in lesson.steps for face in step.faces)
    rehearsal = Ruling(ruling.system, ruling.procedures, empty, Call(_AUTHOR), faces)
    rehearsal.plans = ruling.plans
    rehearsal.update(map=None)
    enlist(rehearsal, lesson.recruits)
    return rehearsal


def _next_step(ruling: AnyRuling) -> tuple[Lesson, LessonStep]:
    ruling.require_part()
    lesson = ruling.game.lesson
    if not lesson or not lesson.next:
        raise Refusal("This game has no step of an example left. /play shows what you can do.")
    return lesson, lesson.next


def _reach(ruling: AnyRuling, lesson: Lesson) -> None:
    """The go stays with the side whose charge comes next, so that the card names one side to move."""
    ruling.update(lesson=lesson)
    ruling.close(lambda decision: decision.kind == OPENING)
    charges = (step.action for step in lesson.steps[lesson.done :] if isinstance(step.action, Assault))
    if charge := next(charges, None):
        sides = (unit.side for unit in ruling.game.living() if unit.name == charge.attacker)
        ruling.update(go=next(sides, ruling.game.go))


def _takes(game: AnyGame, action: Action, step: LessonStep) -> bool:
    if isinstance(action, Assault) and isinstance(step.action, Assault):
        return game.unit(action.attacker).name == step.action.attacker
    return type(action) is type(step.action)
