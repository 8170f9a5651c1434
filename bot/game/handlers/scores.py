"""Claiming objectives, and scoring: as a turn ends, or by the players' word."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bot import limits
from bot.errors import Refusal
from bot.game import scoring
from bot.game.actions import Action, Ref
from bot.game.events import Event
from bot.game.handlers import objectives, requests
from bot.game.ruling import AnyRuling
from bot.game.scoring import Control
from bot.game.state import AnyGame, ScoredObjective
from bot.text import names

CONTESTED, NOBODY = "Contested", "Nobody"
_SPELLINGS = {"none": NOBODY, "noone": NOBODY, "neither": NOBODY, "both": CONTESTED}


class Claim(Action, tag="claim"):
    """With no map."""

    since: ClassVar[int] = 2
    holders: Mapping[str, Ref | None]
    """By objective: a side, CONTESTED, NOBODY, or None for the actor's own side."""


class Award(Action, tag="award"):
    since: ClassVar[int] = 2
    side: Ref
    points: int
    reason: str


class Claimed(Event, tag="claimed"):
    controls: tuple[Control, ...]


class Awarded(Event, tag="awarded"):
    side: int
    points: int
    reason: str


class Scored(Event, tag="scored"):
    turn: int
    controls: tuple[Control, ...]
    gains: tuple[int, ...]
    totals: tuple[int, ...]
    """Both are by side."""


def claim(ruling: AnyRuling, action: Claim) -> None:
    ruling.require_part()
    game = ruling.game
    if game.map:
        raise Refusal("On a map I work out who holds each objective as the turn ends. /board shows how they stand.")
    claimed = (_claimed(ruling, objectives.named(game, name), holder) for name, holder in action.holders.items())
    by_name = {each.name: each for each in claimed}
    after = tuple(by_name.get(each.name, each) for each in game.objectives)
    changes = tuple(Control(each.name, each.holder, each.contested) for each in after if each not in game.objectives)
    if not changes:
        raise Refusal("That is how it stands already. A claim lasts until another is made, and /board shows them all.")
    ruling.need_consent(Claimed(changes))
    objectives.store(ruling, objectives=after)
    ruling.emit(Claimed(changes))


def open_claims(game: AnyGame) -> list[str]:
    """The objectives for which a claim waits for consent."""
    claims = (proposal.terms for proposal in requests.proposals(game) if isinstance(proposal.terms, Claimed))
    return list(dict.fromkeys(each.name for claimed in claims for each in claimed.controls))


def award(ruling: AnyRuling, action: Award) -> None:
    ruling.require_part()
    game, most = ruling.game, limits.VICTORY_POINTS
    side, reason = game.side(action.side), names.clean(action.reason, "reason", limits.LABEL)
    if not 0 < abs(action.points) <= most:
        raise Refusal(f"The points must be from 1 to {most}, or negative to take some away.")
    if game.score(side) + action.points < 0:
        raise Refusal(f"The score of {game.side_name(side)} is {game.score(side)}, and can't go below 0.")
    awarded = Awarded(side, action.points, reason)
    ruling.need_consent(awarded)
    _add(ruling, {side: action.points})
    ruling.emit(awarded)


def score_the_turn(ruling: AnyRuling) -> None:
    game = ruling.game
    if not game.objectives:
        return
    controls = scoring.control(ruling.system, game)
    gains = scoring.gains(game, controls)
    held = zip(game.objectives, controls, strict=True)
    objectives.store(ruling, objectives=tuple(replace(o, holder=c.holder, contested=c.contested) for o, c in held))
    _add(ruling, dict(enumerate(gains)))
    ruling.emit(Scored(game.turn, controls, gains, tuple(map(ruling.game.score, range(len(gains))))))
    if game.map and ruling.system.assumes_objectives:
        ruling.assume("objectives")


def _add(ruling: AnyRuling, gains: Mapping[int, int]) -> None:
    totals = {side: ruling.game.score(side) + gains.get(side, 0) for side in range(len(ruling.game.seats.sides))}
    objectives.store(ruling, points={side: total for side, total in totals.items() if total})


def _claimed(ruling: AnyRuling, objective: ScoredObjective, holder: Ref | None) -> ScoredObjective:
    game = ruling.game
    if holder is None and (holder := game.seats.side_of(ruling.actor.id)) is None:
        raise Refusal(f"Who holds {objective.name}? Give the side option: a side, {CONTESTED} or {NOBODY}.")
    if isinstance(holder, str) and names.loose(holder) not in (names.loose(side.name) for side in game.seats.sides):
        known = [*(side.name for side in game.seats.sides), CONTESTED, NOBODY]
        holder = _SPELLINGS.get(names.loose(holder)) or names.find(holder, known, str, "side")
        if holder in (CONTESTED, NOBODY):
            return replace(objective, holder=None, contested=holder == CONTESTED)
    return replace(objective, holder=game.side(holder), contested=False)
