"""Setting objectives out, and saying what they are worth."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.events import Event
from bot.game.field import Field
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, ScoredObjective, Scoring
from bot.tabletop import grid, places, terrain
from bot.tabletop.model import Disc, Layout, Point
from bot.text import names

_SIXTEENTHS = (8, 4, 12, 2, 14, 6, 10, 1, 15, 3, 13, 5, 11, 7, 9)
"""Places across the middle of a table, the most central first."""


class AddObjective(Action, tag="add-objective"):
    since: ClassVar[int] = 2
    name: str
    at: str | None = None
    points: int | None = None


class RemoveObjective(Action, tag="remove-objective"):
    since: ClassVar[int] = 2
    name: str


class SetLadder(Action, tag="set-ladder"):
    """For a scenario: the points for holding one objective, two and so on, in place of each one's own."""

    since: ClassVar[int] = 2
    points: tuple[int, ...]


class ObjectiveAdded(Event, tag="objective-added"):
    name: str
    points: int
    at: Point | None


class ObjectiveRemoved(Event, tag="objective-removed"):
    name: str


class LadderSet(Event, tag="ladder-set"):
    points: tuple[int, ...]


class ObjectivesSetOut(Event, tag="objectives-set-out"):
    """On a new map."""

    places: tuple[tuple[str, Point], ...]


def add(ruling: AnyRuling, action: AddObjective) -> None:
    ruling.require_part()
    game, name = ruling.game, names.clean(action.name)
    if len(game.objectives) >= limits.OBJECTIVES:
        raise Refusal(f"A game can have {limits.OBJECTIVES} objectives. Make room with /objective remove.")
    if names.loose(name) in (names.loose(each.name) for each in game.objectives):
        raise Refusal(f"There is already an objective called {name}. To change it, use /objective remove first.")
    if action.points is not None and game.scoring and game.scoring.ladder:
        raise Refusal("This game scores by the number of objectives that a side holds. Leave the points out.")
    points = 1 if action.points is None else action.points
    _require_worth(points)
    added = ObjectiveAdded(name, points, _place(ruling, name, action.at))
    _change(ruling, added, objectives=(*game.objectives, ScoredObjective(name, points, added.at)))


def remove(ruling: AnyRuling, action: RemoveObjective) -> None:
    ruling.require_part()
    gone = named(ruling.game, action.name)
    kept = tuple(each for each in ruling.game.objectives if each is not gone)
    _change(ruling, ObjectiveRemoved(gone.name), objectives=kept)


def set_ladder(ruling: AnyRuling, action: SetLadder) -> None:
    ruling.require_part()
    if not 1 <= len(action.points) <= limits.OBJECTIVES:
        raise Refusal(f"Give the points for holding one objective, two and so on, up to {limits.OBJECTIVES}.")
    for points in action.points:
        _require_worth(points)
    _change(ruling, LadderSet(action.points), ladder=action.points)


def set_out(ruling: AnyRuling, old: Layout | None) -> None:
    """On a map that has just been laid, nobody holds an objective. Each keeps its place, to the new table's scale."""
    if not (table := ruling.game.map) or not ruling.game.objectives:
        return
    layout, spots = table.layout, list[Point]()
    for each in ruling.game.objectives:
        if old and each.at:
            spots.append((each.at[0] * layout.width // old.width, each.at[1] * layout.height // old.height))
        else:
            spots.append(_usual_place(layout, each.name, spots))
    placed = tuple(zip(ruling.game.objectives, spots, strict=True))
    store(ruling, objectives=tuple(ScoredObjective(each.name, each.points, at) for each, at in placed))
    ruling.emit(ObjectivesSetOut(tuple((each.name, at) for each, at in placed)))


def restore(ruling: AnyRuling, scoring: Scoring) -> None:
    """The objectives of an earlier game, with no holders and no score. A file may have given them."""
    table = ruling.game.map
    placed = all(table.layout.table.holds(Disc(*o.at, 0)) if table and o.at else not table for o in scoring.objectives)
    if not placed or max(len(scoring.objectives), len(scoring.ladder)) > limits.OBJECTIVES:
        raise Refusal("Those objectives are not for this game.")
    objectives = tuple(ScoredObjective(names.clean(o.name), o.points, o.at) for o in scoring.objectives)
    store(ruling, objectives=objectives, ladder=scoring.ladder)


def named(game: AnyGame, typed: str) -> ScoredObjective:
    way_out = "/board lists them." if game.objectives else "Add one with /objective add."
    if game.map and any(names.loose(each.name) == names.loose(typed) for each in game.map.objectives):
        way_out = "The mission's own objective gives Morale, not points, and stays as it is."
    return names.find(typed, game.objectives, lambda each: each.name, "objective", way_out)


def store(ruling: AnyRuling, **changes: Any) -> None:
    scoring = replace(ruling.game.scoring or Scoring(), **changes)
    ruling.update(scoring=None if scoring == Scoring() else scoring)


def _change(ruling: AnyRuling, event: Event, **changes: Any) -> None:
    """Before the battle, a side that was ready looks again at the table."""
    game = ruling.game
    if game.under_way or game.turn > 1:
        ruling.need_consent(event)
    if game.map and not game.map.begun:
        ruling.update(map=replace(game.map, ready=tuple(filter(ruling.may_act, game.map.ready))))
    store(ruling, **changes)
    ruling.emit(event)


def _require_worth(points: int) -> None:
    if not 1 <= points <= limits.VICTORY_POINTS:
        raise Refusal(f"An objective can be worth 1 to {limits.VICTORY_POINTS} points a turn.")


def _place(ruling: AnyRuling, name: str, typed: str | None) -> Point | None:
    if ruling.game.map is None:
        if typed:
            raise Refusal("This game has no map, so an objective needs no place. Leave at out, or use /map new first.")
        return None
    field = Field(ruling.system, ruling.game)
    layout, taken = field.layout, [each.at for each in ruling.game.objectives if each.at]

    def propose() -> Point:
        if typed:
            return places.read_places(typed, layout, field.landmarks(), 0, None)[-1].at
        return _usual_place(layout, name, taken)

    at: Point = ruling.plans.take(Point, propose)
    if not layout.table.holds(Disc(*at, 0)):
        raise places.off_the_table(grid.coordinates(layout, at), layout)
    return at


def _usual_place(layout: Layout, name: str, taken: Sequence[Point]) -> Point:
    """On the terrain of that name, or else across the middle, clear of the others."""
    for piece in layout.terrain:
        if names.loose(piece.name) == names.loose(name):
            return terrain.heart(piece)

    def room(spot: Point) -> int:
        return min([layout.width // 5, *(abs(spot[0] - x) + abs(spot[1] - y) for x, y in taken)])

    return max(((layout.width * part // 16, layout.height // 2) for part in _SIXTEENTHS), key=room)
