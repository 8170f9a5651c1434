"""The orders to embark and to disembark."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, Ref
from bot.game.decisions import WINNING
from bot.game.field import Field
from bot.game.handlers.movement import ILLEGAL, ROUNDING, field_of
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import Handler
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments import moves, rides, transports, turns
from bot.rules.detachments.combats import Battle, BattleRuling, Ride, combat_of
from bot.rules.detachments.transport_events import Embarked
from bot.tabletop.geometry import gap, touch
from bot.tabletop.model import Route
from bot.tabletop.planner.routes import route_to_contact
from bot.text.words import count, series

_ROUTES_TRIED = 4


class Embark(Action, tag="embark"):
    since: ClassVar[int] = 2
    unit: Ref
    transport: Ref


class Disembark(Action, tag="disembark"):
    since: ClassVar[int] = 2
    unit: Ref


def is_free(game: Battle) -> bool:
    """While the armies are being set up, getting in and out is no move."""
    return not game.map.begun if game.map else not game.under_way


def why_not_embark(system: AnyRulebook, game: Battle, unit: AnyUnit) -> str | None:
    """In any transport."""
    if carrier := rides.carrier_of(game, unit):
        return f"{unit.name} can't embark while aboard {carrier.name}. Use /unit disembark first."
    if not rides.may_ride(unit):
        return f"{unit.name} can't embark: only infantry may, and no transport. /unit show gives each stand's type."
    if combat_of(game, unit):
        return f"{unit.name} can't embark while in a combat. Finish that first."
    if (reason := moves.why_held(game, unit)) or is_free(game):
        return reason
    if reason := turns.rules_for(system, game).why_not(game, unit, "embark"):
        return reason
    if unit.has(ACTIVATED):
        return f"{unit.name} already activated this turn, and embarking takes a move. Wait for the next turn."
    return moves.why_not_set_out(game, unit) if game.map else None


def why_not_carry(system: AnyRulebook, game: Battle, carrier: AnyUnit, unit: AnyUnit) -> str | None:
    """On a map it measures in a straight line, which needs no planner."""
    if carrier.side != unit.side:
        return f"{unit.name} can't embark in {carrier.name}, an enemy. {_with_room(game, unit)}"
    if not rides.is_transport(carrier):
        return f"{carrier.name} can carry nobody, having no transport stat. {_with_room(game, unit)}"
    if (left := rides.places_left(carrier, game.play.rides).total()) < len(unit.living):
        lack = f"would need {count(len(unit.living), 'place')}, with {left or 'none'} left in {carrier.name}"
        return f"{unit.name} {lack}. {_with_room(game, unit)}"
    if reason := _why_shut(game, carrier):
        return reason
    if not game.map or is_free(game):
        return None
    field = Field(system, game)
    if not field.is_placed(carrier):
        return moves.why_not_set_out(game, carrier)
    lacking = field.gap(unit, carrier) - moves.move_of(field, unit)
    return _too_far(field, unit, carrier, lacking) if lacking > 0 else None


def why_not_disembark(system: AnyRulebook, game: Battle, unit: AnyUnit) -> str | None:
    if not (carrier := rides.carrier_of(game, unit)):
        return f"{unit.name} can't disembark, being in no transport. /board shows who is aboard."
    if (reason := _why_shut(game, carrier)) or is_free(game):
        return reason
    if game.map and not Field(system, game).is_placed(carrier):
        return moves.why_not_set_out(game, carrier)
    return rides.why_not_get_out(game, unit) or turns.rules_for(system, game).why_not(game, unit, "disembark")


def embark(ruling: BattleRuling, action: Embark) -> None:
    system, game, unit = ruling.system, ruling.game, ruling.own(action.unit)
    carrier, free = ruling.living(game.unit(action.transport)), is_free(game)
    if not free:
        turns.require(ruling, unit, "embark")
    if reason := why_not_embark(system, game, unit) or why_not_carry(system, game, carrier, unit):
        raise Refusal(reason)
    route, spent = _walk_to(ruling, unit, carrier) if game.map and not free else ((), 0)
    left = rides.places_left(carrier, game.play.rides)
    seats = rides.seated(unit, left)
    assert seats
    transports.keep(ruling, [*game.play.rides, Ride(unit.id, carrier.id, seats, 0 if free else game.turn)])
    if game.map:
        ruling.update(map=replace(game.map, placed={k: at for k, at in game.map.placed.items() if k != unit.id}))
    ruling.close(lambda decision: decision.kind == WINNING and decision.units == (unit.id,))
    ruling.show(unit.id, carrier.id)
    ruling.emit(Embarked(unit.id, unit.name, carrier.name, seats, left.total() - len(unit.living), route, spent))
    if not free:
        turns.spend(ruling, [unit], "embark")


def disembark(ruling: BattleRuling, action: Disembark) -> None:
    game, unit = ruling.game, ruling.own(action.unit)
    if not is_free(game):
        turns.require(ruling, unit, "disembark")
    if reason := why_not_disembark(ruling.system, game, unit):
        raise Refusal(reason)
    carrier = rides.carrier_of(game, unit)
    assert carrier
    transports.get_out(ruling, unit, carrier)
    if not is_free(game):
        turns.spend(ruling, [unit], "disembark")


HANDLERS: dict[type[Action], Handler] = {Embark: embark, Disembark: disembark}


def _why_shut(game: Battle, carrier: AnyUnit) -> str | None:
    """Nobody gets in or out of a carrier that is fighting [A]."""
    if combat_of(game, carrier):
        return f"Nobody gets in or out of {carrier.name} while in a combat. Finish that first."
    if moves.why_held(game, carrier):
        return f"Nobody gets in or out of {carrier.name} while an assault waits for its answer. /board has the buttons."
    return None


def _with_room(game: Battle, unit: AnyUnit) -> str:
    others = (other for other in game.living(unit.side) if rides.is_transport(other))
    roomy = [each.name for each in others if rides.places_left(each, game.play.rides).total() >= len(unit.living)]
    return f"There is room in {series(roomy, most=4)}." if roomy else "No transport of that side has room."


def _too_far(field: Field, unit: AnyUnit, carrier: AnyUnit, lacking: int) -> str:
    move = field.stated(moves.move_of(field, unit))
    return f"{unit.name} would fall {field.shown(lacking)} short of {carrier.name}, with {move} to move. Move closer."


def _walk_to(ruling: BattleRuling, unit: AnyUnit, carrier: AnyUnit) -> tuple[Route, int]:
    """As in a charge, a detachment is in contact once one of its stands is [A]. Returns that route, and its cost."""
    field = field_of(ruling)
    site, move = field.site(unit), moves.move_of(field, unit)
    index, route = ruling.plans.take(tuple[int, Route], partial(_propose_walk, field, unit, carrier))
    if not (disc := field.stands(unit).get(index)) or not site.allows(disc, route):
        raise Refusal(ILLEGAL)
    if site.cost(route) > move + ROUNDING or not any(touch(disc.at(route[-1]), to) for to in field.discs(carrier)):
        raise Refusal(ILLEGAL)
    moves.note_usual_move(ruling, unit)
    return route, min(site.cost(route), move)


def _propose_walk(field: Field, unit: AnyUnit, carrier: AnyUnit) -> tuple[int, Route]:
    """Friends are no obstacle, since nobody stays where the walk ends."""
    site, stands, found = replace(field.site(unit), friends=()), field.stands(unit), []
    pairs = sorted(product(stands, field.discs(carrier)), key=lambda pair: gap(stands[pair[0]], pair[1]))
    for index, goal in pairs[:_ROUTES_TRIED]:
        disc = stands[index]
        if route := (disc.centre,) if touch(disc, goal) else route_to_contact(site, disc, goal):
            found.append((site.cost(route), index, route))
    if not found:
        raise Refusal(f"{unit.name} can find no way to {carrier.name}. Move one of them first.")
    cost, index, route = min(found)
    if (lacking := cost - moves.move_of(field, unit)) > ROUNDING:
        raise Refusal(f"The way is not straight. {_too_far(field, unit, carrier, lacking)}")
    return index, route
