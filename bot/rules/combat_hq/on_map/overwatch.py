"""Who gets a chance of opportunity fire, and whether each takes it, lets it go or asks its player."""

import itertools
import math
from collections.abc import Iterable, Mapping

from bot.game.decisions import OVERWATCH, Decision, Option
from bot.game.handlers.stand_ins import StoodIn
from bot.rules.combat_hq import table
from bot.rules.combat_hq.actions import Fire, HoldFire, OpenFire
from bot.rules.combat_hq.fire import shoot, why_not_fire
from bot.rules.combat_hq.on_map.glimpses import nearest_glimpse
from bot.rules.combat_hq.shots import why_no_shot
from bot.rules.combat_hq.state import HqGame, HqRuling, Opening, base_of, enemy_of, remember
from bot.tabletop import geometry
from bot.tabletop.model import Route

_MOST_BUTTONS = 6


def watch(ruling: HqRuling, paths: Mapping[int, Route]) -> tuple[int, ...]:
    """Units of one side have gone along these paths, or fired from them. Returns the enemies whose player is asked."""
    found = _openings(ruling.game, paths)
    remember(ruling, openings=(*ruling.game.play.openings, *found))
    orders = [(each, _order(ruling, each)) for each in _nearest_for_each(ruling.game, found)]
    fire_with(ruling, [each.firer for each, order in orders if order == "fire"], among=found)
    return tuple(each.firer for each, order in orders if order == "ask")


def could_fire(game: HqGame, unit: int, route: Route) -> list[int]:
    """The enemies that would get a chance at a unit on this route, whatever their secret orders."""
    return [each.firer for each in _openings(game, {unit: route})]


def fire_with(ruling: HqRuling, firers: Iterable[int], among: Iterable[Opening]) -> None:
    """Each at the nearest enemy that it still has a chance at. The earliest on a route shoots first."""
    firing = set(firers)
    chances = [each for each in among if each.firer in firing]
    while chances := [each for each in chances if is_open(ruling.game, each)]:
        first = min(_nearest_for_each(ruling.game, chances), key=lambda each: _length(each.path))
        chances.remove(first)
        if not why_no_shot(ruling.game, shot := Fire(first.firer, first.target, opportunity=True)):
            shoot(ruling, shot)


def is_open(game: HqGame, opening: Opening) -> bool:
    if opening.firer not in game.units or opening.target not in game.units:
        return False
    firer, target = game.units[opening.firer], game.units[opening.target]
    return not why_not_fire(game, firer, opportunity=True) and table.opening_for(game, firer, target) == opening


def can_be_taken(game: HqGame, opening: Opening) -> bool:
    """A friend may since have stepped into the line of fire."""
    return is_open(game, opening) and not why_no_shot(game, Fire(opening.firer, opening.target, opportunity=True))


def at_the_move(game: HqGame) -> list[Opening]:
    """The chances at the move that waits, for the units that were asked."""
    if not (underway := game.play.underway):
        return []
    chances = (each for each in game.play.openings if each.firer in underway.asked and each.target in underway.paths)
    return [each for each in chances if can_be_taken(game, each)]


def asked(game: HqGame) -> list[int]:
    return list(dict.fromkeys(each.firer for each in at_the_move(game)))


def decision(game: HqGame) -> Decision:
    assert game.play.underway
    movers, firers = tuple(game.play.underway.paths), asked(game)
    options = [Option("fire", OpenFire())] if firers else []
    if len(firers) > 1:
        options += [Option(f"fire-{unit}", OpenFire(unit)) for unit in firers[:_MOST_BUTTONS]]
    side = enemy_of(game.units[movers[0]].side)
    return Decision(OVERWATCH, side, (*options, Option("hold", HoldFire())), "hold", movers, subject=movers[0])


def gap_of(game: HqGame, opening: Opening) -> int:
    firer, target = (table.placed(game, game.units[unit]) for unit in (opening.firer, opening.target))
    return max(0, geometry.gap(firer, target.at(opening.path[-1])))


def _openings(game: HqGame, paths: Mapping[int, Route]) -> list[Opening]:
    assert game.map
    movers, found = [game.units[unit] for unit in paths if not game.units[unit].destroyed], []
    for watcher in game.living(enemy_of(movers[0].side)) if movers else ():
        longest = table.longest_shot(watcher)
        if not longest or not base_of(game, watcher) or why_not_fire(game, watcher, opportunity=True):
            continue
        lookout = table.Lookout(game, watcher)
        for mover in (unit for unit in movers if table.is_armed_for(watcher, unit)):
            base, route = table.placed(game, mover), paths[mover.id]
            if path := nearest_glimpse(lookout, base, route, longest):
                facing = game.map.placed[mover.id].facing
                if path[-1] != base.centre:
                    leg = max(1, len(path) - 1)
                    facing = geometry.bearing(route[leg - 1], route[leg])
                found.append(Opening(watcher.id, mover.id, path, facing, (lookout.base.centre, base.centre)))
    return found


def _nearest_for_each(game: HqGame, openings: Iterable[Opening]) -> list[Opening]:
    nearest: dict[int, Opening] = {}
    for each in sorted(openings, key=lambda each: gap_of(game, each)):
        nearest.setdefault(each.firer, each)
    return list(nearest.values())


def _order(ruling: HqRuling, opening: Opening) -> str:
    """A side whose deadline has just passed is not waited for again."""
    game, gap = ruling.game, gap_of(ruling.game, opening)
    firer = game.units[opening.firer]
    usual = "ask" if game.settings.confirm else "fire" if table.band(firer, gap) == "close" else "hold"
    order = ruling.standing_order(Decision(OVERWATCH, firer.side, (), units=(firer.id,), subject=gap)) or usual
    away = any(isinstance(e, StoodIn) and (e.cause, e.side) == ("deadline", firer.side) for e in ruling.events)
    return "hold" if order == "ask" and away else order


def _length(path: Route) -> int:
    return round(sum(itertools.starmap(math.dist, itertools.pairwise(path))))
