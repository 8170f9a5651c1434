"""From a game to a scenario's file."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.items import String

from bot.game import recruits
from bot.game.field import Field
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.scenarios.settings import write_settings
from bot.scenarios.shape import FORMAT
from bot.tabletop import geometry, grid
from bot.tabletop.model import Formation, Layout, Point, Tabletop

_HEADING = "# A scenario for Umpire. Edit it in any text editor, then use /scenario import.\n"
_PLACES = "# A place is x,y in {}, east and south from the table's north-west corner.\n"


def is_fresh(game: AnyGame) -> bool:
    """Whether its units stand as they were set up."""
    return not game.under_way and game.turn == 1


def write(system: AnySystem, game: AnyGame, name: str, briefing: str) -> str:
    layout = game.map.layout if game.map else None
    document = _given(
        format=FORMAT,
        name=name,
        system=system.key,
        briefing=tomlkit.string(briefing, multiline=True) if "\n" in briefing else briefing,
        ladder=list(game.scoring.ladder) if game.scoring else None,
        settings=write_settings(game.settings),
        map=game.map and _map(game.map),
        objective=[
            _given(name=each.name, at=layout and each.at and _places(layout, [each.at]), points=each.points)
            for each in game.objectives
        ],
        side=[_side(system, game, side) for side in range(len(game.seats.sides))],
    )
    about = _PLACES.format("inches" if layout.measure == "in" else "centimetres") if layout else ""
    return _HEADING + about + tomlkit.dumps(document)


def renamed(text: str, name: str) -> str:
    """With its comments and its layout."""
    document = tomlkit.parse(text)
    document["name"] = name
    return tomlkit.dumps(document)


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _unescaped(text: str) -> String:
    """Stats hold double quotes, around a weapon's name and for inches."""
    return tomlkit.string(text, literal='"' in text and "'" not in text)


def _places(layout: Layout, points: Iterable[Point]) -> str:
    return " ".join(grid.coordinates(layout, point) for point in points)


def _map(table: Tabletop) -> Mapping[str, Any]:
    layout = table.layout
    return _given(
        size=_places(layout, [(layout.width, layout.height)]).replace(",", "x") + layout.measure,
        mission_objective=next((each.name for each in table.objectives), None),
        terrain=[{"name": p.name, "kind": p.kind, "at": _places(layout, p.points)} for p in layout.terrain],
    )


def _side(system: AnySystem, game: AnyGame, side: int) -> Mapping[str, Any]:
    zone = game.map.layout.zones[side] if game.map else None
    return _given(
        name=game.side_name(side),
        zone=_places(game.map.layout, [zone[:2], zone[2:]]) if game.map and zone else None,
        unit=[_unit(system, game, unit) for unit in game.units.values() if unit.side == side],
    )


def _unit(system: AnySystem, game: AnyGame, unit: AnyUnit) -> Mapping[str, Any]:
    groups = [_unescaped(line) for line in recruits.stat_lines(system, unit)]
    stats = tomlkit.item(groups).multiline(True) if len(groups) > 1 else groups[0]
    found = _given(name=unit.name, stats=stats, note=unit.note)
    if not is_fresh(game):
        return found
    damage, markers = [stand.damage for stand in unit.stands], tomlkit.inline_table()
    markers.update(unit.markers)
    carrier = system.carrier_of(game, unit)
    found |= _given(damage=damage if any(damage) else None, markers=markers, aboard=carrier and carrier.name)
    if game.map and (field := Field(system, game)).is_placed(unit):
        at = _places(field.layout, [field.centre(unit)])
        found |= _given(at=at, facing=field.facing(unit), formation=_formation(field, unit))
    return found


def _formation(field: Field, unit: AnyUnit) -> Formation | None:
    """None for ranks, which is the usual one."""
    discs, (east, south) = field.discs(unit), geometry.heading(field.facing(unit))
    ahead = [disc.x * east + disc.y * south for disc in discs]
    abreast = [disc.y * east - disc.x * south for disc in discs]
    radius = min(disc.size for disc in discs) / 2
    if len(discs) > 2 and max(ahead) - min(ahead) < radius:
        return "line"
    if len(discs) > 1 and max(abreast) - min(abreast) < radius:
        return "column"
    return None
