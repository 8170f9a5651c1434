"""Overwatch: one detachment may shoot at each enemy move, from the best point of its route, and loses its order."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import OVERWATCH, STALE, Decision, Option
from bot.game.events import Event
from bot.game.field import Field
from bot.game.handlers.movement import Shifted
from bot.game.rulebook import AnyRulebook
from bot.rules.detachments.combats import Opening, foes_of, note_round
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.aiming import Volley, aim, aim_as_things_stand, could_harm
from bot.rules.detachments.volleys.corrected import as_corrected
from bot.rules.detachments.volleys.firing import fire
from bot.rules.legions import orders
from bot.rules.legions.stats import Detachment, LegionsGame, LegionsRuling
from bot.tabletop import geometry
from bot.tabletop.model import Placement, Point, Route

_STEPS = 6
"""A route is looked at from its two ends, and at even steps between them [A]."""
_MOST_BUTTONS = 6


class Answer(Action, tag="answer-overwatch"):
    since: ClassVar[int] = 2
    firer: int | None = None
    """None holds fire."""


class NoOverwatch(Event, tag="no-overwatch"):
    is_progress: ClassVar[bool] = True
    side: int


def why_none_open(game: LegionsGame, side: int) -> str | None:
    opening = game.play.round.opening
    if not opening or game.units[opening.movers[0]].side == side:
        return "Overwatch answers an enemy move, once, before anything else happens. There is none to answer now."
    return None


def watch(ruling: LegionsRuling, movers: Sequence[Detachment], *, charging: bool) -> None:
    """With no standing order, a detachment holds its fire unless it is the one that is charged."""
    ids, paths = tuple(unit.id for unit in movers), dict[int, dict[int, Route]]()
    for moved in (event for event in ruling.events if isinstance(event, Shifted) and event.unit in ids):
        paths[moved.unit] = dict(moved.paths)
    note_round(ruling, opening=Opening(ids, charging, paths))
    game, side, wishes = ruling.game, 1 - movers[0].side, dict[int, str]()
    charged = foes_of(game, movers[0]) if charging else ()
    for unit in _watchers(game, side):
        usual = "hold" if unit.id not in charged else "ask" if game.settings.confirm else "fire"
        question = Decision(OVERWATCH, side, (), units=(unit.id,), subject=_nearest(ruling.system, game, unit))
        wish = ruling.standing_order(question) or usual
        if wish in ("fire", "ask") and any(targets(ruling.system, game, unit)):
            # Beside a real table, only a charge is sure to come within range.
            wishes[unit.id] = wish if game.map or unit.id in charged else "ask"
    if volleys := [_volley(ruling.system, game, unit) for unit, wish in wishes.items() if wish == "fire"]:
        _fire(ruling, max(volleys, key=lambda volley: (volley.firer.id in charged, _hits(volley))))
    elif wishes:
        options = [Option(f"fire-{unit}", Answer(unit)) for unit in list(wishes)[:_MOST_BUTTONS]]
        ruling.ask(Decision(OVERWATCH, side, (*options, Option("hold", Answer())), "hold", ids))


def answer(ruling: LegionsRuling, action: Answer) -> None:
    if not (decision := ruling.pressed) or decision.kind != OVERWATCH:
        raise Refusal(STALE)
    if action.firer is None:
        _close(ruling)
        ruling.emit(NoOverwatch(decision.side))
    else:
        _fire(ruling, _volley(ruling.system, ruling.game, action.firer))


def taken(ruling: LegionsRuling, firer: Detachment) -> None:
    orders.lose(ruling, firer)
    _close(ruling)


def review(ruling: LegionsRuling) -> None:
    """A correction may have taken away either party."""
    game, opening = ruling.game, ruling.game.play.round.opening
    if opening and not all(unit in game.units and not game.units[unit].destroyed for unit in opening.movers):
        _close(ruling)
    elif asked := next((decision for decision in game.decisions if decision.kind == OVERWATCH), None):
        answers = {Answer(), *(Answer(unit.id) for unit in able(ruling.system, game, asked.side))}
        options = tuple(option for option in asked.options if option.action in answers)
        if len(options) == 1:
            _close(ruling)
        elif options != asked.options:
            ruling.update(decisions=tuple(replace(d, options=options) if d is asked else d for d in game.decisions))


def able(system: AnyRulebook, game: LegionsGame, side: int) -> Iterator[Detachment]:
    return (unit for unit in _watchers(game, side) if any(targets(system, game, unit)))


def targets(system: AnyRulebook, game: LegionsGame, firer: Detachment) -> Iterator[Detachment]:
    """The movers that it could shoot at."""
    opening = game.play.round.opening
    for mover in (game.units[unit] for unit in (opening.movers if opening else ())):
        if any(could_harm(system, moment, firer, mover, overwatch=True) for moment in _moments(game)):
            yield mover


def at_the_best_point(system: AnyRulebook, game: LegionsGame, firer: Detachment, target: Detachment) -> LegionsGame:
    """Where the most hits are to be expected, and of those the nearest."""
    opening = game.play.round.opening
    if not opening:
        return game
    if target.id not in opening.movers:
        raise Refusal(f"Overwatch answers the move just made, which was by {game.units[opening.movers[0]].name}.")
    moments, found = list(_moments(game)), []
    for moment in moments:
        with suppress(Refusal):
            volley = aim_as_things_stand(system, moment, Shoot(firer.id, target.id, overwatch=True))
            found.append((_hits(volley), -(volley.gap or 0), moment))
    return max(found, key=lambda each: each[:2])[2] if found else moments[0]


def _watchers(game: LegionsGame, side: int) -> list[Detachment]:
    return [
        unit for unit in game.living(side) if "overwatch" in orders.ALLOWS.get(orders.order_of(game, unit) or "", ())
    ]


def _volley(system: AnyRulebook, game: LegionsGame, firer: int) -> Volley:
    """Beside a real table, chargers are shot at as they arrive [A]."""
    unit, opening = game.unit(firer), game.play.round.opening
    if not opening or not (target := next(targets(system, game, unit), None)):
        raise Refusal(STALE)
    arriving = not game.map and opening.charging and firer in foes_of(game, target)
    return aim(system, game, Shoot(firer, target.id, range="half" if arriving else None, overwatch=True))


def _fire(ruling: LegionsRuling, volley: Volley) -> None:
    volley = as_corrected(ruling, volley)
    taken(ruling, volley.firer)
    fire(ruling, volley)


def _close(ruling: LegionsRuling) -> None:
    note_round(ruling, opening=None)
    ruling.close(lambda decision: decision.kind == OVERWATCH)


def _hits(volley: Volley) -> int:
    ways = ((salvo.pool.dice, volley.die.hit_ways(salvo.pool.to_hit)) for salvo in volley.salvos)
    return sum(dice * (once + 2 * twice) for dice, (_, once, twice) in ways)


def _nearest(system: AnyRulebook, game: LegionsGame, watcher: Detachment) -> int:
    """How near the move came, for an order to fire only within some range."""
    opening = game.play.round.opening
    if not game.map or not opening or watcher.id not in game.map.placed:
        return 0
    own = Field(system, game).discs(watcher)
    placements = (
        _along(game, unit, step) for unit in opening.movers if unit in game.map.placed for step in range(_STEPS + 1)
    )
    discs = [disc for placement in placements for disc in placement.stands if disc]
    return max(0, geometry.gap(*geometry.nearest_pair(own, discs))) if discs else 0


def _moments(game: LegionsGame) -> Iterator[LegionsGame]:
    """The game at each point of the move, from its end to its start. A charge has not yet pinned anyone."""
    opening = game.play.round.opening
    assert opening
    if opening.charging:
        combats = (combat.without(*opening.movers) for combat in game.play.combats)
        lasting = tuple(combat for combat in combats if all(line.units for line in combat.lines))
        game = replace(game, play=replace(game.play, combats=lasting))
    yield game
    for step in reversed(range(_STEPS)) if game.map and opening.paths else ():
        assert game.map
        moved = {unit: _along(game, unit, step) for unit in opening.paths if unit in game.map.placed}
        yield replace(game, map=replace(game.map, placed={**game.map.placed, **moved}))


def _along(game: LegionsGame, unit: int, step: int) -> Placement:
    assert game.map
    assert game.play.round.opening
    placement, paths = game.map.placed[unit], game.play.round.opening.paths.get(unit, {})
    if step == _STEPS:
        return placement
    stands, facing = list(placement.stands), placement.facing
    for index, path in paths.items():
        if index < len(stands) and (disc := stands[index]) and len(path) > 1:
            at, facing = _point_of(path, step / _STEPS)
            stands[index] = disc.at(at)
    return Placement(tuple(stands), facing)


def _point_of(path: Route, share: float) -> tuple[Point, int]:
    """With the way that the route goes there."""
    left = share * sum(itertools.starmap(math.dist, itertools.pairwise(path)))
    for start, end in itertools.pairwise(path):
        if left < (length := math.dist(start, end)):
            at = geometry.step(start, geometry.direction(start, end), round(left))
            return geometry.rounded(at), geometry.bearing(start, end)
        left -= length
    return path[-1], geometry.bearing(*path[-2:])
