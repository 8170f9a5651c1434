"""What events do on the table, as marks: those of a step that was taken, and those of one that is only proposed."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.cards.wording.events.maps import RETREATS
from bot.game.events import Event
from bot.game.handlers.deployment import Placed
from bot.game.handlers.maps import TerrainAdded, TerrainRemoved
from bot.game.handlers.movement import Intended, Shifted, Sighted
from bot.game.state import AnyGame
from bot.pictures.table import stands
from bot.pictures.view import Ghost, Highlight, Line, Mark, Pin, Shade, Trail
from bot.rules import SYSTEMS
from bot.rules.detachments.transport_events import Disembarked, Embarked
from bot.tabletop import lengths
from bot.tabletop.geometry import middle
from bot.tabletop.model import Disc, Route


def taken(before: AnyGame, game: AnyGame, events: Sequence[Event]) -> Iterator[Mark]:
    assert game.map
    if not before.map:
        return
    places = {unit: stands(before, unit) for unit in before.map.placed}
    for event in events:
        if isinstance(event, Shifted) and places.get(event.unit):
            side, was = before.units[event.unit].side, places[event.unit]
            places[event.unit] = _ends(was, event.paths)
            if left := tuple(disc for index, disc in was.items() if places[event.unit][index] != disc):
                yield Ghost(side, left, "was")
                yield _trail(game, side, was, event)
        elif isinstance(event, Intended) and places.get(event.unit):
            if not any(_arrives(other, event) for other in events):
                side = before.units[event.unit].side
                yield Trail(side, tuple(event.paths.values()), _size(places[event.unit]), "plan")
        elif isinstance(event, Embarked) and (was := places.pop(event.unit, {})):
            yield from _boarding(game, event, was)
        elif isinstance(event, Disembarked) and event.unit in before.units:
            places[event.unit] = dict(event.stands)
        else:
            yield from _in_place(game, event)
    for unit, was in places.items():
        yield from _difference(before, game, unit, was)


def proposed(game: AnyGame, events: Sequence[Event]) -> Iterator[Mark]:
    ends = _destinations(game, events)
    for event in events:
        if isinstance(event, Shifted | Intended) and (was := stands(game, event.unit)):
            yield _trail(game, game.units[event.unit].side, was, event)
        elif isinstance(event, Embarked) and (was := stands(game, event.unit)):
            yield from _boarding(game, event, was)
        elif isinstance(event, Placed) and event.unit in ends and (was := stands(game, event.unit)):
            yield _jump(game.units[event.unit].side, was, event.stands)
        elif isinstance(event, TerrainAdded | TerrainRemoved):
            yield Highlight(event.piece, "to be laid" if isinstance(event, TerrainAdded) else "to come off")
        else:
            yield from _in_place(game, event)
    for unit, discs in ends.items():
        yield Ghost(game.units[unit].side, tuple(discs.values()), "planned")


def _destinations(game: AnyGame, events: Iterable[Event]) -> dict[int, Mapping[int, Disc]]:
    """By unit: where proposed events would leave its stands."""
    found: dict[int, Mapping[int, Disc]] = {}
    for event in events:
        if isinstance(event, Placed | Disembarked) and event.unit in game.units and event.stands:
            found[event.unit] = event.stands
        elif isinstance(event, Shifted | Intended) and (was := stands(game, event.unit) or found.get(event.unit)):
            found[event.unit] = _ends(was, event.paths)
    return found


def extent(marks: Iterable[Mark]) -> Iterator[Disc]:
    """What a close-up must hold to show them."""
    for mark in marks:
        match mark:
            case Trail():
                yield from (Disc(*point, mark.size) for path in mark.paths for point in path)
            case Ghost():
                yield from mark.discs
            case Line() if mark.purpose != "threat":
                yield from (Disc(*mark.start, 0), Disc(*mark.end, 0))
            case Pin():
                yield Disc(*mark.at, 0)
            case Highlight():
                yield from (Disc(*point, 0) for point in mark.piece.points)
            case Shade() if mark.meaning != "hidden":
                yield from (Disc(round(x), round(y), 0) for outline, *_ in mark.polygons for x, y in outline)


def _boarding(game: AnyGame, event: Embarked, was: Mapping[int, Disc]) -> Iterator[Mark]:
    assert game.map
    side = game.units[event.unit].side
    yield Ghost(side, tuple(was.values()), "was")
    if event.spent:
        yield Trail(side, (event.route,), _size(was), "move", lengths.shown(event.spent, game.map.layout.measure))


def _in_place(game: AnyGame, event: Event) -> Iterator[Mark]:
    assert game.map
    if isinstance(event, Sighted):
        yield Line(event.start, event.end, "fire", lengths.shown(event.gap, game.map.layout.measure))
    elif isinstance(event, TerrainAdded | TerrainRemoved):
        yield Highlight(event.piece, "new" if isinstance(event, TerrainAdded) else "removed")


def _difference(before: AnyGame, game: AnyGame, unit: int, was: Mapping[int, Disc]) -> Iterator[Mark]:
    """What no route accounts for: casualties, and stands that were put elsewhere."""
    now, side = stands(game, unit), before.units[unit].side
    if not now and unit in game.units and SYSTEMS[game.system].carrier_of(game, game.units[unit]):
        return
    if fallen := tuple(disc for index, disc in was.items() if index not in now):
        yield Ghost(side, fallen, "fallen", "" if now else before.units[unit].name)
    if moved := {index: disc for index, disc in was.items() if index in now and now[index].centre != disc.centre}:
        yield Ghost(side, tuple(moved.values()), "was")
        yield _jump(side, moved, {index: now[index] for index in moved})


def _trail(game: AnyGame, side: int, was: Mapping[int, Disc], event: Shifted | Intended) -> Trail:
    assert game.map
    paths, length = tuple(event.paths.values()), lengths.shown(event.spent, game.map.layout.measure)
    if isinstance(event, Shifted) and event.kind in RETREATS:
        return Trail(side, paths, _size(was), "retreat", f"back {length}")
    return Trail(side, paths, _size(was), "move", length if event.spent else "")


def _jump(side: int, was: Mapping[int, Disc], now: Mapping[int, Disc]) -> Trail:
    return Trail(side, ((middle(was.values()), middle(now.values())),), _size(was), "plan")


def _ends(was: Mapping[int, Disc], paths: Mapping[int, Route]) -> dict[int, Disc]:
    return {index: disc.at(paths[index][-1]) if index in paths else disc for index, disc in was.items()}


def _size(discs: Mapping[int, Disc]) -> int:
    return max(disc.size for disc in discs.values())


def _arrives(event: Event, plan: Intended) -> bool:
    if not isinstance(event, Shifted) or event.unit != plan.unit:
        return False
    goal, end = (middle(path[-1] for path in each.paths.values()) for each in (plan, event))
    return math.dist(goal, end) < lengths.CM
