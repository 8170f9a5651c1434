"""Offers to make a table and to deploy on it."""

from typing import ClassVar

from bot.game.actions import Action
from bot.game.field import Field
from bot.game.handlers.corrections import can_change
from bot.game.handlers.deployment import PlaceUnit
from bot.game.handlers.maps import BARE, RANDOM, AddTerrain, NewMap, RemoveTerrain, why_no_new_map
from bot.game.offer import Interview, Offer, Whereabouts
from bot.game.offers.base import SideOffer
from bot.game.offers.places import ask_facing
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame, AnyUnit
from bot.tabletop import grid, terrain
from bot.tabletop.model import FORMATIONS, KINDS, Disc
from bot.tabletop.planner.landscapes import SHIPPED
from bot.tabletop.planner.suggestions import Suggestion

_SIZES = {"in": ("72x48in", "60x48in", "48x48in", "48x36in"), "cm": ("180x120cm", "120x120cm", "120x90cm")}
_ABREAST, _IN_COVER = 5, 3


def map_offers(system: AnyRulebook, game: AnyGame, side: int) -> list[Offer]:
    about = (system, game, side)
    new: list[Offer] = [] if why_no_new_map(system, game) else [NewMapOffer(*about)]
    return [PlaceOffer(*about), AddTerrainOffer(*about), RemoveTerrainOffer(*about), *new] if game.map else new


class NewMapOffer(SideOffer):
    name: ClassVar[str] = "new-map"

    def build(self, ask: Interview) -> Action:
        landscape = ask.text("landscape", (RANDOM, *SHIPPED, BARE), RANDOM)
        return NewMap(ask.text("size", ("", *_SIZES[self.system.table_rules.measure])) or None, landscape)


class AddTerrainOffer(SideOffer):
    """A piece is given by squares, so that it needs no typing: two corners of a block, or the ends of a line."""

    name: ClassVar[str] = "add-terrain"

    def build(self, ask: Interview) -> Action:
        field = Field(self.system, self.game)
        kind, (columns, rows) = ask.pick("kind", KINDS), grid.squares(field.layout)
        letters, numbers = [grid.column_name(column) for column in range(columns)], range(1, rows + 1)
        column, row = ask.pick("from_column", letters), ask.pick("from_row", numbers)
        end = ask.pick("to_column", letters, column) + ask.pick("to_row", numbers, row)
        return AddTerrain(kind, f"{column}{row} to {end}", ask.text("name", ()) or None)


class RemoveTerrainOffer(SideOffer):
    name: ClassVar[str] = "remove-terrain"

    def build(self, ask: Interview) -> Action:
        return RemoveTerrain(ask.pick("piece", (each.name for each in Field(self.system, self.game).layout.terrain)))


class PlaceOffer(SideOffer):
    name: ClassVar[str] = "place"

    def is_main(self) -> bool:
        field = Field(self.system, self.game)
        return not field.map.begun or any(map(field.awaits_place, self.own))

    def why_closed(self) -> str:
        return "You have no unit to put on the table. Press Add units."

    def build(self, ask: Interview) -> Action:
        field = Field(self.system, self.game)
        on_foot = (unit for unit in self.own if not self.system.carrier_of(self.game, unit))
        free = (unit for unit in on_foot if can_change(self.system, self.game, unit))
        unit = ask.unit("unit", sorted(free, key=field.is_placed))
        spots = {grid.coordinates(field.layout, spot.at): spot for spot in _spots(field, unit)}
        at = ask.place("at", spots, Whereabouts(unit.id, None, tuple(spots.values())), "")
        formation = ask.switch("formation", FORMATIONS, "ranks") if len(unit.living) > 1 else None
        return PlaceUnit(unit.id, at or None, ask_facing(ask, field, unit), formation)


def _spots(field: Field, unit: AnyUnit) -> list[Suggestion]:
    """Some cover in the side's zone, then places spread along it."""
    zone, going = field.layout.zones[unit.side], field.system.going(unit)
    found = [
        Suggestion(at, "cover", name)
        for (at, name, piece, *_), _ in terrain.landmarks(field.layout)
        if piece and zone.holds(Disc(*at, 0)) and field.system.cover([piece])[1] and piece.kind not in going.closed
    ][:_IN_COVER]
    for place in range(_ABREAST):
        at = (zone.west + (zone.east - zone.west) * (2 * place + 1) // (2 * _ABREAST), (zone.north + zone.south) // 2)
        if not field.ground.bars(going, (at,)):
            found.append(Suggestion(at, "back"))
    return found
