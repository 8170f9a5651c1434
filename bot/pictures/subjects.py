"""What there can be a picture of. A subject is cheap to make: a worker turns it into a view."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from bot.game import survey
from bot.game.decisions import DECLARED
from bot.game.events import Event
from bot.game.field import Field
from bot.game.handlers.deployment import BattleBegan, Deployed, Placed
from bot.game.handlers.lessons import Restaged
from bot.game.handlers.maps import BackgroundSet, MapMade, TerrainAdded, TerrainRemoved
from bot.game.handlers.movement import Intended, Overruled, Shifted, Sighted
from bot.game.handlers.requests import Requested
from bot.game.offer import Whereabouts
from bot.game.referee import Outcome
from bot.game.rulebook import AnyRulebook, Reach
from bot.game.state import AnyGame, AnyUnit
from bot.pictures import changes
from bot.pictures.table import stands, table_view
from bot.pictures.view import Ghost, Line, Mark, Pin, Shade, Trail, View
from bot.records import Frozen
from bot.rules.detachments.transport_events import Disembarked, Embarked
from bot.tabletop import geometry
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Disc, Point
from bot.tabletop.planner import regions

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

DRAWN = (Shifted, Intended, Sighted, Placed, TerrainAdded, TerrainRemoved, Embarked, Disembarked)
_STANDS_IN_FOCUS = 12
_CAPTIONS = 8
"""More distances than this would bury the counters, so then none is written."""
_THRONG = 40
"""With this many stands on the move, a fight's close-up is of the thick of it, as the whole could not be read."""


class Subject(Frozen, ABC):
    game: AnyGame

    @abstractmethod
    def view(self, system: AnyRulebook) -> View: ...


class Table(Subject):
    def view(self, system: AnyRulebook) -> View:
        return table_view(system, self.game)


class Step(Subject):
    before: AnyGame
    events: tuple[Event, ...] = ()
    units: tuple[int, ...] = ()

    def view(self, system: AnyRulebook) -> View:
        marks = _uncluttered(list(changes.taken(self.before, self.game, self.events)))
        view = _close_up(system, self.game, marks, (*self.units, *_named(self.game, self.events)))
        fallen = [disc for m in view.marks if isinstance(m, Ghost) and m.state == "fallen" for disc in m.discs]
        if not fallen or sum(len(mark.paths) for mark in view.marks if isinstance(mark, Trail)) < _THRONG:
            return view
        middle = Disc(*geometry.middle(fallen), 0)
        return replace(view, focus=tuple(sorted(fallen, key=partial(geometry.gap, middle))[:_STANDS_IN_FOCUS]))


class Measured(Subject):
    """A line between two points, with its length."""

    start: Point
    end: Point
    caption: str

    def view(self, system: AnyRulebook) -> View:
        return _close_up(system, self.game, [Line(self.start, self.end, "measure", self.caption)], ())


class Proposal(Subject):
    """What has not happened yet: a request, or a page of the panel."""

    events: tuple[Event, ...] = ()
    units: tuple[int, ...] = ()
    """The first is the one that acts."""
    asked: Whereabouts | None = None

    def view(self, system: AnyRulebook) -> View:
        field, units = Field(system, self.game), (*self.units, *_named(self.game, self.events))
        marks, threats = list(changes.proposed(self.game, self.events)), []
        if not self.asked:
            return _close_up(system, self.game, marks or _gaps(field, units), units)
        unit = self.game.units[self.asked.unit]
        if self.asked.reach and field.is_placed(unit):
            marks += _reach(field, unit, self.asked.reach)
        marks += (Pin(each.at, number) for number, each in enumerate(self.asked.suggestions, 1))
        if survey.setting_out(self.events, unit.id):
            threats = [each for each in survey.threats(survey.if_all_arrive(field, self.events), unit) if each.shoots]
            marks += (Line(each.line.start, each.line.end, "threat") for each in threats)
        view = replace(
            _close_up(system, self.game, marks, (unit.id, *units)), threats=tuple(t.enemy.id for t in threats)
        )
        return view if self.asked.reach else replace(view, focus=())


class Outlook(Subject):
    """The table, or the part of it around a point. With a unit: its reach, its sight and who can see it."""

    around: Point | None = None
    unit: int | None = None

    def view(self, system: AnyRulebook) -> View:
        view = replace(table_view(system, self.game), focus=(Disc(*self.around, 0),) if self.around else ())
        if self.unit is None:
            return view
        field, unit = Field(system, self.game), self.game.units[self.unit]
        friends = field.site(unit).friends if field.rules.screens else ()
        seen = regions.visible(field.ground, field.rules, field.discs(unit), friends)
        hidden = _shade(shapely.box(*field.layout.table).difference(seen), "hidden")
        marks = (hidden, *_reach(field, unit, system.move_reach(self.game, unit)))
        watchers = tuple(each.enemy.id for each in survey.threats(field, unit))
        return replace(view, marks=marks, actors=(unit.id,), threats=watchers)


def of_step(outcome: Outcome, *, first: bool = False) -> Subject | None:
    """None for a step in which nothing happened on the table. `first` is for the card that opens a game."""
    before, game, events = outcome.ruled_from, outcome.game, outcome.events
    if not game.map:
        return None
    if (
        first
        or not before.map
        or any(isinstance(event, MapMade | Deployed | BackgroundSet | Restaged) for event in events)
    ):
        return Table(game)
    if any(isinstance(event, DRAWN) or event.is_round for event in events):
        return Step(game, before, events, outcome.shown)
    terms = tuple(event.terms for event in events if isinstance(event, Requested))
    if any(isinstance(event, (*DRAWN, Overruled)) for event in terms):
        return Proposal(game, terms)
    if declared := next((d for d in game.decisions if d.kind == DECLARED and d.seq == game.seq), None):
        return Proposal(game, units=declared.units)
    redrawn = game.map.layout != before.map.layout or game.objectives != before.objectives
    if redrawn or any(isinstance(event, BattleBegan) for event in events):
        return Table(game)
    return Step(game, before, events, outcome.shown) if game.map.placed != before.map.placed else None


def _close_up(system: AnyRulebook, game: AnyGame, marks: Iterable[Mark], units: Sequence[int]) -> View:
    """Of a long unit, it holds the part that is nearest to what happens."""
    drawn, actors = tuple(marks), tuple(dict.fromkeys(units))
    focus = list(changes.extent(drawn))
    for discs in sorted((list(stands(game, unit).values()) for unit in actors), key=len):
        if focus:
            discs = sorted(discs, key=partial(geometry.gap, Disc(*geometry.middle(focus), 0)))[:_STANDS_IN_FOCUS]
        focus += discs
    return replace(table_view(system, game), marks=drawn, focus=tuple(focus), actors=actors)


def _uncluttered(marks: Sequence[Mark]) -> Sequence[Mark]:
    if sum(isinstance(mark, Trail | Line) and bool(mark.caption) for mark in marks) <= _CAPTIONS:
        return marks
    return [replace(mark, caption="") if isinstance(mark, Trail | Line) else mark for mark in marks]


def _named(game: AnyGame, events: Iterable[Event]) -> Iterator[int]:
    for event in events:
        if isinstance(event, Sighted):
            yield from (event.firer, event.target)
        elif isinstance(event, Shifted | Intended | Placed):
            yield event.unit
        elif isinstance(event, Overruled):
            yield from (unit.id for unit in game.living() if unit.name in (event.subject, event.target))


def _gaps(field: Field, units: Sequence[int]) -> Iterator[Line]:
    """From the unit that acts to each enemy among the rest."""
    placed = [field.game.units[unit] for unit in dict.fromkeys(units) if stands(field.game, unit)]
    for other in placed[1:]:
        if other.side != placed[0].side:
            line = field.sight(placed[0], other)
            yield Line(line.start, line.end, "measure", field.shown(line.gap))


def _reach(field: Field, unit: AnyUnit, reach: Reach) -> list[Shade]:
    """That of the stand nearest to the unit's centre."""
    centre = Disc(*field.centre(unit), 0)
    disc = min(field.discs(unit), key=lambda each: geometry.gap(each, centre))
    sure, most = regions.reachable(field.site(unit), disc, reach)
    return [_shade(most, "possible"), _shade(sure, "sure")] if reach.most > reach.sure else [_shade(sure, "sure")]


def _shade(area: "Shape", meaning: Literal["sure", "possible", "hidden"]) -> Shade:
    polygons = (part for part in shapely.get_parts(area) if part.area)
    rings = (tuple(tuple(ring.coords) for ring in (part.exterior, *part.interiors)) for part in polygons)
    return Shade(tuple(rings), meaning)
