"""From a file to the start of a game. The referee tries that start, so a file may hold just what players may do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bot import limits
from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Action, AddMarker, Recruit, Start
from bot.game.catalogue import Scenario
from bot.game.handlers.deployment import PlaceUnit
from bot.game.handlers.maps import AddTerrain, NewMap
from bot.game.handlers.objectives import AddObjective, SetLadder
from bot.game.handlers.scenes import AdoptSettings, SetOut, SetZones
from bot.game.handlers.setup import blank, read_sides
from bot.game.people import Actor
from bot.game.referee import decide
from bot.game.ruling import Call
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.records import Frozen
from bot.rules import SYSTEMS
from bot.rules.combat_hq.actions import SetObjective
from bot.rules.detachments.embarking import Embark
from bot.scenarios import shape
from bot.scenarios.faults import Fault, Path, blaming, line_of, on_line
from bot.scenarios.parsing import parse
from bot.scenarios.settings import read_settings
from bot.tabletop import places, terrain
from bot.tabletop.model import Box, Disc, Layout
from bot.text import names
from bot.text.words import quoted

Step = tuple[Path, Action]
_UMPIRE = Actor(1, "Umpire")
_ZONE = "A zone is a block of squares, such as A1:X4, or two opposite corners, such as 0,0 72,12."


class Reading(Frozen):
    scenario: Scenario
    game: AnyGame
    """As it starts."""


def read(text: str, nonce: str = "") -> Reading:
    """Refuses by line. `nonce` is that of the game's first step, from which random terrain is drawn."""
    try:
        return _read(parse(text), nonce)
    except Fault as fault:
        raise on_line(line_of(text, fault.path), fault.reason) from None


def clean_briefing(typed: str) -> str:
    """Its lines and paragraphs stay."""
    briefing = "\n".join(map(names.tidy, typed.splitlines())).strip()
    if len(briefing) > limits.BRIEFING:
        raise Refusal(f"A briefing can have {limits.BRIEFING:,} characters, and that one has {len(briefing):,}.")
    return briefing


def _read(file: shape.Document, nonce: str) -> Reading:
    with blaming("name"):
        name = names.clean(file.name)
    with blaming("system"):
        system = SYSTEMS[names.find(file.system, SYSTEMS, str, "system")]
    with blaming("briefing"):
        briefing = clean_briefing(file.briefing)
    sides = _sides(file.side)
    start = Start(name, sides, _forces(system, file), briefing)
    call = Call(_UMPIRE, nonce=nonce)
    with blaming("side"):
        game = _started(system, call, start)
    for path, action in _groundwork(system, game, file):
        with blaming(*path):
            game = _started(system, call, start := replace(start, setup=(*start.setup, action)))
    setup = list(start.setup)
    for path, action in chain(_terrain(game, file), _scoring(file), _deployment(file)):
        with blaming(*path):
            game = decide(system, game, call, action, Given()).game
        if not isinstance(action, PlaceUnit):
            setup.append(action)
    if game.map and game.map.placed:
        setup.append(SetOut(game.map.placed))
    game = _started(system, call, start := replace(start, setup=tuple(setup)))
    return Reading(Scenario("", name, system.key, briefing, sides, start.recruits, None, (), {}, start.setup), game)


def _started(system: AnySystem, call: Call, start: Start) -> AnyGame:
    return decide(system, blank(system, _UMPIRE), call, start, Given()).game


def _sides(sides: Sequence[shape.Side]) -> str:
    if not 2 <= len(sides) <= limits.SIDES:
        raise Fault(("side", limits.SIDES), f"A scenario has 2 to {limits.SIDES} sides, each under [[side]].")
    called: list[str] = []
    for number, side in enumerate(sides):
        with blaming("side", number, "name"):
            called.append(names.clean(side.name, "side's name"))
            stand_in = "B" if names.fold(side.name) == "a" else "A"
            if len(read_sides(", ".join(called if number else [*called, stand_in]))) != max(2, len(called)):
                raise Refusal(f"{quoted(side.name)} reads as two sides. Leave out any comma, semicolon or “v”.")
    return ", ".join(called)


def _units(file: shape.Document) -> Iterator[tuple[Path, shape.Side, shape.Unit]]:
    for number, side in enumerate(file.side):
        for place, unit in enumerate(side.unit):
            yield ("side", number, "unit", place), side, unit


def _forces(system: AnySystem, file: shape.Document) -> tuple[Recruit, ...]:
    found: dict[str, Recruit] = {}
    stands = 0
    for path, side, unit in _units(file):
        with blaming(*path, "name"):
            name = names.clean(unit.name)
            if names.fold(name) in found:
                raise Refusal(f"There is already a unit called {name}. Give each a name of its own.")
        recruit = found[names.fold(name)] = replace(_recruit(system, path, name, unit), side=names.tidy(side.name))
        stands += len(recruits.model_of(system, recruit)[0].stands)
        if len(found) > limits.UNITS or stands > limits.STANDS:
            raise Fault(path, f"A game can have {limits.UNITS} units and {limits.STANDS:,} stands.")
    return tuple(found.values())


def _recruit(system: AnySystem, path: Path, name: str, unit: shape.Unit) -> Recruit:
    recruit = Recruit(name, tuple(unit.stats))
    if unit.profile is not None:
        with blaming(*path, "profile"):
            profile = names.find(unit.profile, system.catalogue.profiles, lambda each: each.name, "profile")
        with blaming(*path, "stats"):
            recruit = recruits.recruit(system, name, profile, " ".join(unit.stats))
    with blaming(*path, "stats"):
        model, _ = recruits.model_of(system, recruit)
    if unit.note:
        with blaming(*path, "note"):
            recruit = replace(recruit, note=names.clean(unit.note, "note", limits.NOTE))
    fits = all(0 <= damage <= stand.stats.endurance for damage, stand in zip(unit.damage, model.stands, strict=False))
    if not fits or len(unit.damage) > len(model.stands):
        raise Fault((*path, "damage"), "Give a number for each stand, from 0 to the damage that removes it.")
    return replace(recruit, damage=tuple(unit.damage))


def _groundwork(system: AnySystem, game: AnyGame, file: shape.Document) -> Iterator[Step]:
    """What must be tried as part of a start."""
    yield ("settings",), AdoptSettings(read_settings(system, game, file.settings))
    zoned = [number for number, side in enumerate(file.side) if side.zone is not None]
    if file.map is None:
        if zoned:
            raise Fault(("side", zoned[0], "zone"), "A zone needs a map. Add [map], or leave the zone out.")
        return
    with blaming("map", "size"):
        layout = terrain.bare_table(system.table_rules, file.map.size)
        terrain.require_fit(layout, ())
    yield ("map", "landscape"), NewMap(file.map.size, file.map.landscape)
    if zoned:
        yield ("side", zoned[-1], "zone"), SetZones((_zone(layout, file, 0), _zone(layout, file, 1)))


def _terrain(game: AnyGame, file: shape.Document) -> Iterator[Step]:
    if file.map is None or game.map is None:
        return
    for number, piece in enumerate(file.map.terrain):
        with blaming("map", "terrain", number, "kind"):
            kind = terrain.read_kind(piece.kind)
        with blaming("map", "terrain", number, "at"):
            terrain.read_outline(game.map.layout, kind, piece.at)
        yield ("map", "terrain", number), AddTerrain(piece.kind, piece.at, piece.name)
    if file.map.mission_objective is not None:
        yield ("map", "mission_objective"), SetObjective(file.map.mission_objective)


def _zone(layout: Layout, file: shape.Document, side: int) -> Box:
    if (typed := file.side[side].zone) is None:
        return layout.zones[side]
    with blaming("side", side, "zone"):
        corners = terrain.read_outline(layout, "rough", typed)
        across, down = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        if (len(across), len(down)) != (2, 2) or len(corners) == 3:
            raise Refusal(_ZONE)
        if not all(layout.table.holds(Disc(*corner, 0)) for corner in corners):
            raise places.off_the_table(typed, layout)
    return Box(across[0], down[0], across[1], down[1])


def _scoring(file: shape.Document) -> Iterator[Step]:
    for number, each in enumerate(file.objective):
        yield ("objective", number), AddObjective(each.name, each.at, each.points)
    if file.ladder:
        yield ("ladder",), SetLadder(tuple(file.ladder))


def _deployment(file: shape.Document) -> Iterator[Step]:
    for path, _, unit in _units(file):
        if unit.aboard is not None:
            yield (*path, "aboard"), Embark(unit.name, unit.aboard)
    for path, _, unit in _units(file):
        if unit.at is not None:
            yield (*path, "at"), PlaceUnit(unit.name, unit.at, unit.facing, unit.formation)
        elif unit.facing or unit.formation:
            raise Fault(path, 'A unit with a facing or a formation needs a place too, such as at = "F7".')
        for marker, count in unit.markers.items():
            yield (*path, "markers", marker), AddMarker(unit.name, marker, count)
