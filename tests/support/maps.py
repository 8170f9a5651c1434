"""Tables in inches, for tests of the geometry, and games on a map."""

from bot.game.field import Field
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.maps import AddTerrain, NewMap
from bot.rules.combat_hq.ground import TABLE
from bot.tabletop import terrain
from bot.tabletop.geometry import gap
from bot.tabletop.ground import ground_of
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Disc, Going, Layout, Piece
from bot.tabletop.moves import Site
from tests.support.match import Match

BARE = terrain.bare_table(TABLE, None)
VEHICLE = Going(frozenset({"wood", "ruins", "rough"}), frozenset({"building", "bunker"}))


def disc(x, y, size=1):
    return Disc(round(x * INCH), round(y * INCH), round(size * INCH))


def inches(point):
    return [round(at / INCH, 3) for at in point[:2]]


def layout(*pieces):
    """`pieces` are a kind and an outline, as they are typed."""
    made = (Piece(f"{kind} {n}", kind, terrain.read_outline(BARE, kind, at)) for n, (kind, at) in enumerate(pieces, 1))
    return Layout(BARE.width, BARE.height, "in", BARE.zones, tuple(made))


def site(*pieces, friends=(), enemies=(), going=VEHICLE):
    others = (tuple(disc(*each) for each in stands) for stands in (friends, enemies))
    return Site(ground_of(layout(*pieces)), going, *others, INCH)


def on_a_map(system, *units, pieces=(), begun=True, **more):
    """`units` are (name, side, stats, place), and `pieces` are (kind, outline) with perhaps a name."""
    match = Match(system, *(unit[:3] for unit in units), **more)
    match.do(NewMap(terrain="none"))
    for piece in pieces:
        match.do(AddTerrain(*piece))
    for name, _, _, *place in units:
        if place:
            match.do(PlaceUnit(name, *place))
    for side in (0, 1) if begun else ():
        match.do(Ready(side))
    return match


def field(match):
    return Field(match.system, match.game)


def check_the_table(system, game):
    """Every living stand of a placed unit is wholly on the table, out of closed ground, and on no other."""
    table, seen = Field(system, game), []
    for unit in table.placed():
        assert list(table.stands(unit)) == unit.living, unit.name
        for each in table.discs(unit):
            assert table.layout.table.holds(each), unit.name
            assert not table.ground.bars(system.going(unit), (each.centre,)), unit.name
            assert all(gap(each, other) >= 0 for other in seen), unit.name
            seen.append(each)
    assert sum(disc is not None for each in game.map.placed.values() for disc in each.stands) == len(seen)
