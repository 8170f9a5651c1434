"""Tables in inches, for tests of the geometry, and games on a map."""

import itertools
import math
from dataclasses import replace

from bot.cards.wording.events.maps import RETREATS
from bot.game.field import Field
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.maps import AddTerrain, NewMap
from bot.game.handlers.movement import Shifted
from bot.rules.combat_hq.events import Halted
from bot.rules.combat_hq.ground import TABLE
from bot.rules.detachments.transport_events import Disembarked
from bot.tabletop import terrain
from bot.tabletop.geometry import gap
from bot.tabletop.ground import ground_of
from bot.tabletop.lengths import CONTACT, INCH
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
        assert not system.carrier_of(game, unit), unit.name
        for each in table.discs(unit):
            assert table.layout.table.holds(each), unit.name
            assert not table.ground.bars(system.going(unit), (each.centre,)), unit.name
            assert all(gap(each, other) >= 0 for other in seen), unit.name
            seen.append(each)
    assert sum(disc is not None for each in game.map.placed.values() for disc in each.stands) == len(seen)


def check_the_step(system, outcome):
    """No stand goes further than it may or jumps, and only an assault brings enemies within the stand-off."""
    outcome = replace(outcome, before=outcome.ruled_from)
    check_the_table(system, outcome.game)
    tags = {event.tag for event in outcome.events}
    if not outcome.before.map or tags & {"undone", "map-made", "restaged", "placed", "deployed", "unit-changed"}:
        return
    before, after = Field(system, outcome.before), Field(system, outcome.game)
    at = {(unit.id, index): each.centre for unit in before.placed() for index, each in before.stands(unit).items()}
    last_moves = {}
    for moved in (event for event in outcome.events if isinstance(event, Shifted | Halted | Disembarked)):
        if isinstance(moved, Disembarked):
            at |= {(moved.unit, index): each.centre for index, each in moved.stands.items()}
            continue
        if isinstance(moved, Halted):
            at[moved.unit, 0] = moved.at
            continue
        last_moves[moved.unit], going = moved, system.going(outcome.before.units[moved.unit])
        for index, path in moved.paths.items():
            assert path[0] == at[moved.unit, index], moved
            at[moved.unit, index] = path[-1]
            if moved.kind not in RETREATS:
                assert after.ground.cost(going, path) <= moved.due + 5, moved
            elif moved.stop is None:
                assert math.dist(path[0], path[-1]) <= moved.due + 5, moved
    for unit in after.placed():
        assert all(at.get((unit.id, i), each.centre) == each.centre for i, each in after.stands(unit).items()), (
            unit.name
        )
    for own, enemy in itertools.product(after.placed(0), after.placed(1)):
        moves = [last_moves[unit.id] for unit in (own, enemy) if unit.id in last_moves]
        charged = any(moved.kind in ("charge", "consolidation", "pile-in") for moved in moves)
        if moves and not charged and all(moved.spent and not moved.stop for moved in moves):
            for mover, other in ((own, enemy), (enemy, own)):
                for end in _ends_of_moves(after, mover, last_moves.get(mover.id)):
                    assert all(gap(end, each) >= after.rules.stand_off for each in after.discs(other)), (
                        other.name,
                        moves,
                    )
        if after.gap(own, enemy) <= CONTACT and not charged:
            assert before.is_placed(own), own.name
            assert before.gap(own, enemy) <= CONTACT, (own.name, enemy.name, moves)


def _ends_of_moves(table, unit, moved):
    """Reorganising is optional, so a stand that stays put may be as near to an enemy as the combat left it."""
    if moved is None:
        return []
    stayed = {index for index, path in moved.paths.items() if moved.kind == "reorganisation" and len(path) == 1}
    return [each for index, each in table.stands(unit).items() if index not in stayed]
