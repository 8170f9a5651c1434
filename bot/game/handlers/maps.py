"""Making a table, and changing its terrain."""

import hashlib
import re
from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import WINNING
from bot.game.events import Event
from bot.game.handlers.movement import field_of
from bot.game.handlers.objectives import set_out
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame
from bot.tabletop import terrain
from bot.tabletop.ground import ground_of
from bot.tabletop.model import Layout, Objective, Piece, Tabletop
from bot.tabletop.planner import landscapes
from bot.text import names, values

BARE, RANDOM = "none", "random"


class NewMap(Action, tag="new-map"):
    since: ClassVar[int] = 2
    size: str | None = None
    terrain: str = RANDOM
    """`none`, `random`, `random` and a seed, or a shipped map."""


class AddTerrain(Action, tag="add-terrain"):
    since: ClassVar[int] = 2
    kind: str
    at: str
    name: str | None = None


class RemoveTerrain(Action, tag="remove-terrain"):
    since: ClassVar[int] = 2
    name: str


class SetBackground(Action, tag="set-background"):
    """The picture itself is stored beside the game, and no ruling depends on it."""

    since: ClassVar[int] = 2
    undoable: ClassVar[bool] = False
    given: bool


class BackgroundSet(Event, tag="background-set"):
    given: bool


class MapMade(Event, tag="map-made"):
    width: int
    height: int
    source: str
    """What to type for the same terrain."""
    replaces: bool


class TerrainAdded(Event, tag="terrain-added"):
    piece: Piece


class TerrainRemoved(Event, tag="terrain-removed"):
    piece: Piece


def why_no_new_map(system: AnyRulebook, game: AnyGame) -> str | None:
    if len(game.seats.sides) != 2:
        return "A map is for a game of two sides. Allies can share a side in a new game."
    waiting = any(decision.holds_up_play and decision.units for decision in game.decisions)
    if waiting or any(system.engaged(game, unit) for unit in game.living()):
        return "A new map can't be laid while a combat or a move is open. Finish that first."
    return None


def new_map(ruling: AnyRuling, action: NewMap) -> None:
    ruling.require_part()
    game, rules = ruling.game, ruling.system.table_rules
    if reason := why_no_new_map(ruling.system, game):
        raise Refusal(reason)
    layout = ruling.plans.take(Layout, lambda: terrain.bare_table(rules, action.size))
    terrain.require_fit(layout, ())
    source, pieces = ruling.plans.take(
        tuple[str, tuple[Piece, ...]], lambda: _landscape(ruling, action.terrain, layout)
    )
    lay(ruling, layout := replace(layout, terrain=pieces))
    made = MapMade(layout.width, layout.height, source, replaces=game.map is not None)
    deployed = {game.units[unit].side for unit in game.map.placed} if game.map else set()
    if game.under_way:
        ruling.need_consent(made)
    elif deployed:
        ruling.need_consent(made, deployed)
    ruling.close(lambda decision: decision.kind == WINNING)
    ruling.update(lesson=None)
    ruling.emit(made)
    set_out(ruling, game.map.layout if game.map else None)


def lay(ruling: AnyRuling, layout: Layout, objectives: tuple[Objective, ...] = ()) -> None:
    """An empty table, which a plan or an earlier game gave."""
    terrain.require_fit(layout, layout.terrain)
    zones_fit = all(
        0 <= z.west < z.east <= layout.width and 0 <= z.north < z.south <= layout.height for z in layout.zones
    )
    if layout.measure != ruling.system.table_rules.measure or not zones_fit:
        raise Refusal("That table is not one for this game.")
    ruling.update(map=Tabletop(layout, objectives=objectives))


def add_terrain(ruling: AnyRuling, action: AddTerrain) -> None:
    ruling.require_part()
    field = field_of(ruling)
    piece = ruling.plans.take(Piece, lambda: _piece(field.layout, action))
    layout = replace(field.layout, terrain=(*field.layout.terrain, piece))
    terrain.require_fit(layout, [piece])
    if under := next((unit for unit in field.placed() if terrain.covers(piece, field.discs(unit))), None):
        raise Refusal(
            f"{piece.name} would lie on {under.name}. Put it elsewhere, or first move the unit with /map place."
        )
    _change(ruling, layout, TerrainAdded(piece))


def remove_terrain(ruling: AnyRuling, action: RemoveTerrain) -> None:
    ruling.require_part()
    field = field_of(ruling)
    way_out = "/map show names each piece." if field.layout.terrain else "The table has none."
    piece = names.find(action.name, field.layout.terrain, lambda piece: piece.name, "terrain", way_out)
    if any(objective.name == piece.name for objective in field.map.objectives):
        raise Refusal(f"{piece.name} is an objective, so it must stay.")
    layout = replace(field.layout, terrain=tuple(other for other in field.layout.terrain if other is not piece))
    ground = ground_of(layout)
    for unit in field.placed():
        if any(ground.bars(ruling.system.going(unit), (disc.centre,)) for disc in field.discs(unit)):
            raise Refusal(f"Without {piece.name}, {unit.name} would be in the water. Move the unit first.")
    _change(ruling, layout, TerrainRemoved(piece))


def set_background(ruling: AnyRuling, action: SetBackground) -> None:
    ruling.require_part()
    field_of(ruling)
    ruling.emit(BackgroundSet(action.given))


def _change(ruling: AnyRuling, layout: Layout, event: Event) -> None:
    """Before the battle, a side that was ready looks again at the new ground."""
    table = field_of(ruling).map
    if table.begun:
        ruling.need_consent(event)
    ready = table.ready if table.begun else tuple(filter(ruling.may_act, table.ready))
    ruling.update(map=replace(table, layout=layout, ready=ready))
    ruling.emit(event)


def _landscape(ruling: AnyRuling, typed: str, layout: Layout) -> tuple[str, tuple[Piece, ...]]:
    text = values.normalise(typed)
    if text in {BARE, "bare", "empty", *values.NOTHING}:
        return BARE, ()
    if found := re.fullmatch(rf"(?:{RANDOM})?[ :#-]*(?:seed ?)?([0-9]{{1,9}})?", text):
        seed = int(found[1] or int(hashlib.sha256(ruling.call.nonce.encode()).hexdigest(), 16) % 10_000)
        return f"{RANDOM} {seed}", landscapes.random_terrain(seed, layout)
    name = names.find(typed, landscapes.SHIPPED, str, "map", f"Pick one from the list, or {RANDOM} or {BARE}.")
    return name, landscapes.shipped_terrain(name, layout)


def _piece(layout: Layout, action: AddTerrain) -> Piece:
    kind, taken = terrain.read_kind(action.kind), {names.fold(piece.name) for piece in layout.terrain}
    name = names.clean(action.name) if action.name else kind.capitalize()
    if not action.name and names.fold(name) in taken:
        name = names.distinct(name, taken)
    return Piece(name, kind, terrain.read_outline(layout, kind, action.at))
