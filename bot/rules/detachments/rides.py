"""Who rides in which transport, and in which of its stands. Nothing here changes a game."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from bot.errors import Refusal
from bot.game.rulebook import Charge
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments.combats import Battle, Ride
from bot.rules.detachments.stats import types_of

Seats = tuple[int | None, ...]


def ride_of(game: Battle, unit: AnyUnit) -> Ride | None:
    return next((ride for ride in game.play.rides if ride.unit == unit.id), None)


def carrier_of(game: Battle, unit: AnyUnit) -> AnyUnit | None:
    ride = ride_of(game, unit)
    return game.units.get(ride.carrier) if ride else None


def passengers_of(game: Battle, carrier: AnyUnit) -> list[AnyUnit]:
    return [game.units[ride.unit] for ride in game.play.rides if ride.carrier == carrier.id]


def is_transport(unit: AnyUnit) -> bool:
    return any(unit.stands[index].stats.transport for index in unit.living)


def may_ride(unit: AnyUnit) -> bool:
    return types_of(unit) == {"infantry"} and not is_transport(unit)


def places_left(carrier: AnyUnit, rides: Iterable[Ride]) -> Counter[int]:
    """By living stand of the carrier, in order."""
    left = Counter({index: carrier.stands[index].stats.transport or 0 for index in carrier.living})
    taken = Counter(seat for ride in rides if ride.carrier == carrier.id for seat in ride.seats if seat is not None)
    return left - taken


def seated(unit: AnyUnit, left: Counter[int], held: Seats = ()) -> Seats | None:
    """Stands keep the seats that they `held` while those last, and the rest fill the carriers in order."""
    if len(unit.living) > left.total():
        return None
    left, seats = left.copy(), dict[int, int]()
    for index, seat in enumerate(held):
        if seat is not None and left[seat] and index in unit.living:
            seats[index] = seat
            left[seat] -= 1
    seats.update(zip([index for index in unit.living if index not in seats], left.elements(), strict=False))
    return tuple(map(seats.get, range(len(unit.stands))))


def why_aboard(game: Battle, unit: AnyUnit) -> str | None:
    if carrier := carrier_of(game, unit):
        return f"{unit.name} can't move while aboard {carrier.name}. Move that instead, or use /unit disembark."
    return None


def why_not_get_out(game: Battle, unit: AnyUnit) -> str | None:
    """What keeps a passenger from disembarking and from charging with its carrier alike."""
    if (ride := ride_of(game, unit)) and ride.turn == game.turn:
        return f"{unit.name} embarked this turn, and can't get out until the next."
    if unit.has(ACTIVATED):
        return f"{unit.name} already activated this turn, and can't get out until the next."
    return None


def passenger_in(game: Battle, charge: Charge[Any, Any]) -> AnyUnit | None:
    """The support, if it rides in the attacker. Refuses a charge that has a passenger in any other role."""
    if carrier := carrier_of(game, charge.target):
        raise Refusal(f"{charge.target.name} can't be charged while aboard {carrier.name}. Charge that instead.")
    for unit in charge.attackers:
        if (carrier := carrier_of(game, unit)) and carrier.id != charge.attacker.id:
            way_out = f"Make {carrier.name} the attacker and {unit.name} the support, or use /unit disembark."
            raise Refusal(f"{unit.name} can charge only with {carrier.name} while aboard. {way_out}")
    return charge.support if charge.support and ride_of(game, charge.support) else None
