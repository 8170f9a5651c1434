"""Objectives and scoring, in words."""

from collections.abc import Sequence

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import GAP, Account, Scene, account, particulars, request
from bot.cards.wording.scores import held_text, ladder_text, score_text
from bot.game import scoring
from bot.game.field import Field
from bot.game.handlers.objectives import LadderSet, ObjectiveAdded, ObjectiveRemoved, ObjectivesSetOut
from bot.game.handlers.scores import Awarded, Claimed, Scored
from bot.game.scoring import Control
from bot.text.words import count, series


@request.register
def _ask_to_add(event: ObjectiveAdded, scene: Scene) -> str:
    return f"add the objective {event.name}"


@particulars.register
def _on_adding(event: ObjectiveAdded, scene: Scene) -> list[str]:
    game = scene.game
    worth = f"It scores {count(event.points, 'point')} a turn."
    if game.scoring and game.scoring.ladder:
        worth = f"Objectives score {ladder_text(game.scoring.ladder)}."
    if event.at and game.map:
        return [escape(f"It is at {Field(scene.system, game).where(event.at)}. {worth}")]
    return [worth]


@account.register
def _added(event: ObjectiveAdded, scene: Scene) -> Account:
    how = "Before a turn ends, say who holds it with **Claim objectives**."
    if scene.game.map:
        reach = Field(scene.system, scene.game).stated(scene.system.objective_reach)
        how = f"As a turn ends, a side takes it by being alone within {reach}, or at least twice as strong."
    small = [] if scene.before.objectives else [how]
    return Account(f"{scene.author} added the objective {event.name}", _on_adding(event, scene), small=small)


@request.register
def _ask_to_remove(event: ObjectiveRemoved, scene: Scene) -> str:
    return f"remove the objective {event.name}"


@account.register
def _removed(event: ObjectiveRemoved, scene: Scene) -> Account:
    small = ["Points already scored stay."] if scene.game.scoring and scene.game.scoring.points else []
    return Account(f"{scene.author} removed the objective {event.name}", small=small)


@request.register
def _ask_for_ladder(event: LadderSet, scene: Scene) -> str:
    return f"score objectives at {ladder_text(event.points)}"


@account.register
def _ladder(event: LadderSet, scene: Scene) -> Account:
    return Account(f"{scene.author} changed the scoring", [f"Objectives score {ladder_text(event.points)}."])


@account.register
def _set_out(event: ObjectivesSetOut, scene: Scene) -> Account:
    field = Field(scene.system, scene.game)
    lines = [f"★ {bold(name)} is at {escape(field.where(at))}." for name, at in event.places]
    return Account(lines=lines, small=["Nobody holds an objective yet. To move one, remove it and add it again."])


@request.register
def _ask_to_claim(event: Claimed, scene: Scene) -> str:
    return f"count {series((f'{each.name} as {held_text(scene.game, each)}' for each in event.controls), most=3)}"


@particulars.register
def _on_claiming(event: Claimed, scene: Scene) -> list[str]:
    return _controls(event.controls, scene) if len(event.controls) > 3 else []


@account.register
def _claimed(event: Claimed, scene: Scene) -> Account:
    small = ["Objectives score as each turn ends. A claim lasts until another is made."]
    what = event.controls[0].name if len(event.controls) == 1 else count(len(event.controls), "objective")
    return Account(f"{scene.author} made a claim about {what}", _controls(event.controls, scene), small=small)


@request.register
def _ask_to_award(event: Awarded, scene: Scene) -> str:
    points, side = count(abs(event.points), "victory point"), scene.side(event.side)
    return f"give {side} {points}" if event.points > 0 else f"take {points} from {side}"


@particulars.register
def _on_awarding(event: Awarded, scene: Scene) -> list[str]:
    return [f"Reason: {escape(event.reason)}"]


@account.register
def _awarded(event: Awarded, scene: Scene) -> Account:
    points = count(abs(event.points), "victory point")
    title = f"{scene.side(event.side)} {'scored' if event.points > 0 else 'lost'} {points}"
    lines = [*_on_awarding(event, scene), f"Score: {bold(score_text(scene.game))}"]
    return Account(title, lines, small=scene.entered_by)


@account.register
def _scored(event: Scored, scene: Scene) -> Account:
    head = f"**In turn {event.turn}, {_gains(event.gains, scene, 'scored')}.**"
    total = [] if scene.game.ending else [f"Score: {bold(score_text(scene.game, event.totals))}"]
    return Account(
        lines=[GAP, head, *_controls(event.controls, scene), *total, GAP], sequel=True, upshot=[head, *total]
    )


def outlook(scene: Scene) -> list[str]:
    """What ending the turn now would score."""
    if not (controls := scoring.control(scene.system, scene.game)):
        return []
    gains = scoring.gains(scene.game, controls)
    claims = [] if scene.game.map else ["If that is wrong, press **Claim objectives** first."]
    return [f"As things stand, {_gains(gains, scene, 'would score')}.", *_controls(controls, scene), *claims]


def _gains(gains: Sequence[int], scene: Scene, verb: str) -> str:
    scorers = [f"{escape(scene.side(side))} {verb} {points}" for side, points in enumerate(gains) if points]
    return series(scorers) or f"nobody {verb}"


def _controls(controls: Sequence[Control], scene: Scene) -> list[str]:
    return [escape(f"★ {each.name} · {held_text(scene.game, each)}{_why(each, scene)}") for each in controls]


def _why(control: Control, scene: Scene) -> str:
    present = [f"{scene.side(side)} {strength}" for side, strength in enumerate(control.strength) if strength]
    if len(present) > 1:
        return f" · strength {' v '.join(present)}"
    if present:
        return ", alone there"
    return ", from an earlier turn" if control.strength and control.holder is not None else ""
