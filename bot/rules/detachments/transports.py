"""Passengers leaving a transport: beside it, or because it died, left the game or has no place for them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, cast

from bot.errors import Refusal
from bot.game.handlers import deployment
from bot.game.handlers.movement import ILLEGAL, field_of, set_down
from bot.game.state import AnyUnit
from bot.rules.detachments import rides
from bot.rules.detachments.combats import Battle, BattleRuling, Ride
from bot.rules.detachments.transport_events import Cause, Disembarked, Escape, EscapeRoll, Wrecked
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.model import Disc, Point
from bot.tabletop.places import Place
from bot.tabletop.planner import formations, landings

BESIDE = {"in": INCH, "cm": 25 * MM}
"""How near to its carrier each passenger is set down."""


class _HasEscapeRoll(Protocol):
    def escape_roll(self, game: Battle, stats: Any) -> EscapeRoll: ...


def follow(ruling: BattleRuling) -> None:
    """Bring every ride into line with its units. It refuses nothing, and a second call does nothing.

    Call it while dead carriers still have their places on the map.
    """
    kept: list[Ride] = []
    for ride in ruling.game.play.rides:
        if lasting := _followed(ruling, ride, kept):
            kept.append(lasting)
    if tuple(kept) != ruling.game.play.rides:
        keep(ruling, kept)


def keep(ruling: BattleRuling, lasting: Sequence[Ride]) -> None:
    ruling.update(play=replace(ruling.game.play, rides=tuple(lasting)))


def get_out(ruling: BattleRuling, unit: AnyUnit, carrier: AnyUnit, target: AnyUnit | None = None) -> None:
    """By choice: at the carrier's front or, in a charge, on the side of the target [A]. Refuses if there is no room."""
    on_the_table = ruling.game.map and field_of(ruling).is_placed(carrier)
    stands = _set_down_beside(ruling, unit, carrier, target) if on_the_table else {}
    keep(ruling, [ride for ride in ruling.game.play.rides if ride.unit != unit.id])
    ruling.show(unit.id, carrier.id)
    ruling.emit(Disembarked(unit.id, unit.name, carrier.name, "charge" if target else "order", stands))


def _set_down_beside(ruling: BattleRuling, unit: AnyUnit, carrier: AnyUnit, target: AnyUnit | None) -> dict[int, Disc]:
    field = field_of(ruling)
    carriers, reach, facing = field.discs(carrier), BESIDE[field.layout.measure], field.facing(carrier)
    zone = None if field.map.begun or target else field.layout.zones[unit.side]

    def propose() -> deployment.Points:
        front = geometry.rounded(geometry.step(field.centre(carrier), geometry.heading(facing), carriers[0].size))
        toward, sizes = field.centre(target) if target else front, deployment.sizes_of(field, unit)
        if points := landings.beside(field.site(unit), sizes, carriers, reach, field.rules.chain or 0, toward, zone):
            return points
        room = f"within {field.stated(reach)} of {carrier.name} and clear of the enemy"
        way_out = "Leave the support out." if target else f"Move {carrier.name} first."
        raise Refusal(f"There is no room for {unit.name} to get out together, {room}. {way_out}")

    stands = deployment.checked(field, unit, ruling.plans.take(deployment.Points, propose), zone)
    if any(geometry.gap(*geometry.nearest_pair([disc], carriers)) > reach for disc in stands.values()):
        raise Refusal(ILLEGAL)
    set_down(ruling, unit, stands, facing)
    return stands


def _followed(ruling: BattleRuling, ride: Ride, earlier: Sequence[Ride]) -> Ride | None:
    """None once it is over. Those who embarked `earlier` have the first claim to places."""
    unit, carrier = ruling.game.units.get(ride.unit), ruling.game.units.get(ride.carrier)
    if not unit or unit.destroyed:
        return None
    if not carrier:
        _turn_out(ruling, ride, "removed")
        return None
    dead = {index for index, stand in enumerate(carrier.stands) if not stand.alive}
    seated = {index: seat for index, seat in enumerate(ride.seats) if seat is not None and index in unit.living}
    if caught := {index: seat for index, seat in seated.items() if seat in dead}:
        unit = _roll_to_escape(ruling, unit, carrier, caught)
        if wrecks := [seat for index, seat in caught.items() if index in unit.living]:
            _turn_out(ruling, ride, "wreck", wrecks[0])  # A detachment stays together, so all get out [A].
        if wrecks or unit.destroyed:
            return None
    if rides.may_ride(unit) and (seats := _reseated(ruling.game, ride, earlier)):
        return replace(ride, seats=seats)
    _turn_out(ruling, ride, "no-place")
    return None


def _reseated(game: Battle, ride: Ride, earlier: Sequence[Ride]) -> rides.Seats | None:
    """A detachment that has grown takes no seat from one that embarked after it."""
    unit, carrier = game.units[ride.unit], game.units[ride.carrier]
    own = rides.seated(unit, rides.places_left(carrier, earlier), ride.seats)
    if own and all(seat in (None, held) for seat, held in zip(own, (*ride.seats, *[None] * len(own)), strict=False)):
        return own
    later = game.play.rides[game.play.rides.index(ride) + 1 :]
    return rides.seated(unit, rides.places_left(carrier, (*earlier, *later)), ride.seats)


def _roll_to_escape(ruling: BattleRuling, unit: AnyUnit, carrier: AnyUnit, caught: dict[int, int]) -> AnyUnit:
    """One that fails dies, however many wounds it has."""
    escapes, wounds = [], 0
    for index in caught:
        stand = unit.stands[index]
        roll = cast(_HasEscapeRoll, ruling.system).escape_roll(ruling.game, stand.stats)
        (face,) = ruling.roll(f"escape/{unit.id}.{index + 1}", unit.side, 1, roll.sides)
        escapes.append(Escape(index + 1, roll, face))
        if not roll.passes(face):
            wounds += stand.stats.endurance - stand.damage
            unit = unit.damaged(index, stand.stats.endurance)
    ruling.put(unit)
    wrecks = tuple(sorted({seat + 1 for seat in caught.values()}))
    ruling.emit(Wrecked(unit.name, carrier.name, wrecks, tuple(escapes), wounds))
    return ruling.game.units[unit.id]


def _turn_out(ruling: BattleRuling, ride: Ride, cause: Cause, seat: int = 0) -> None:
    """As near as there is room to where that stand of the carrier was. It costs no move, and joins no combat [A]."""
    game, stands = ruling.game, dict[int, Disc]()
    unit, carrier = game.units[ride.unit], game.units.get(ride.carrier)
    placement = game.map.placed.get(ride.carrier) if game.map else None
    if placement and (was := next(filter(None, (*placement.stands[seat:], *placement.stands)), None)):
        stands = _set_down_near(ruling, unit, was.centre, placement.facing)
    ruling.show(unit.id)
    ruling.emit(Disembarked(unit.id, unit.name, carrier.name if carrier else "", cause, stands))
    if placement and not stands:
        ruling.emit(deployment.LeftOff(unit.name))


def _set_down_near(ruling: BattleRuling, unit: AnyUnit, at: Point, facing: int) -> dict[int, Disc]:
    field = field_of(ruling)
    zone = None if field.map.begun else field.layout.zones[unit.side]
    sizes, chain = deployment.sizes_of(field, unit), field.rules.chain or 0
    propose = partial(formations.lay_out, field.site(unit), sizes, Place(at), facing, "ranks", chain, zone)
    try:
        points = ruling.plans.take(deployment.Points | None, propose)
        stands = deployment.checked(field, unit, points, zone) if points else {}
    except Refusal:
        return {}
    if stands:
        set_down(ruling, unit, stands, facing)
    return stands
