"""What every level does alike: answering requests, and getting ready."""

from bot import limits
from bot.computer.advice import Advice
from bot.computer.desk import Desk
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.decisions import DEPLOYING, REQUEST, Decision
from bot.game.events import Event
from bot.game.handlers.turns import TurnEnded
from bot.game.handlers.undo import Undone
from bot.game.people import COMPUTERS, Actor
from bot.game.state import AnyGame, AnyUnit
from bot.rules.combat_hq.decisions import SET_UP
from bot.rules.detachments.events import PhaseOpened

_AGREED = (Undone, TurnEnded, PhaseOpened)


def actor_for(game: AnyGame, side: int) -> Actor:
    player = next(each for each in game.seats.sides[side].players if each.id in COMPUTERS)
    return Actor(player.id, player.name)


def agrees_to(terms: Event | None) -> bool:
    return isinstance(terms, _AGREED)


def answer(desk: Desk, decision: Decision) -> Advice | None:
    """None for a choice that takes tactics."""
    if decision.kind == REQUEST and decision.proposal:
        if agrees_to(decision.proposal.terms):
            return agree(desk, decision)
        return desk.press(decision, "refuse", "It agrees only to an undo, and to moving the turn on.")
    if decision.kind == DEPLOYING:
        deploying = desk.press(decision, "deploy", "The army must be in its zone before the battle begins.")
        return deploying or desk.press(decision, "ready", "The army is in place.")
    if decision.kind == SET_UP and (theirs := desk.game.play.commands.get(1 - desk.side)):
        return desk.press(
            decision, "dice", "As many Command Dice as the enemy has, for an even fight.", {"dice": str(theirs.dice)}
        )
    return None


def agree(desk: Desk, decision: Decision) -> Advice | None:
    """Even if a third side has yet to be asked."""
    option = decision.option("agree")
    key = f"{decision.id}/agree"
    action = desk.can.fill(desk.offers[key], {}).action if option else None
    return (
        Advice(key, {}, action, "It always agrees to such a request.") if action and desk.can.accepts(action) else None
    )


def waits_for_the_enemy(game: AnyGame, decision: Decision) -> bool:
    """A person names their Command Dice first, so that the computer can match them."""
    other = 1 - decision.side
    return decision.kind == SET_UP and other not in game.play.commands and not game.seats.sides[other].level


def lacking(game: AnyGame, side: int) -> list[AnyUnit]:
    """The enemies that it has yet to match."""
    if not game.seats.sides[side].musters or game.under_way or len(game.units) >= limits.UNITS:
        return []
    armies = (game.living(other) for other in game.contenders if other != side)
    return max(armies, key=len, default=[])[len(game.living(side)) :]


def muster(desk: Desk) -> Advice | None:
    """The profile that is most like each of those, or the cheapest if a points limit allows no more."""
    if not (enemies := lacking(desk.game, desk.side)):
        return None
    system = desk.system
    profiles = [each for each in system.catalogue.profiles if system.offers_profile(desk.game, each)]

    def unlike(profile: Recruit, enemy: AnyUnit) -> tuple[bool, bool, float, int]:
        model = recruits.model_of(system, profile)[0]
        other_kind, other_stats = (
            system.symbol(model) != system.symbol(enemy),
            model.stands[0].stats != enemy.stands[0].stats,
        )
        cost = abs((model.points or 0) - enemy.points) if enemy.points else 0
        return other_stats, other_kind, cost, _difference(model, enemy)

    alike = [min(profiles, key=lambda profile: unlike(profile, enemy)) for enemy in enemies[:20]]
    cheapest = min(profiles, key=lambda profile: recruits.model_of(system, profile)[0].points or 0)
    tries = ({f"profile.{row}": each.name for row, each in enumerate(picks, 1)} for picks in (alike, [cheapest]))
    why = "For each enemy unit, the example profile that is most like it."
    return next(filter(None, (desk.take("add-units", why, each) for each in tries)), None)


def _difference(one: AnyUnit, other: AnyUnit) -> int:
    """In stands, and in the stats that are plain numbers of dice, wounds and the like."""
    ours, theirs = (vars(unit.stands[0].stats) for unit in (one, other))
    figures = ((ours[key], theirs[key]) for key in ("fp", "at", "reaction", "cohesion", "caf", "wounds") if key in ours)
    return abs(len(one.stands) - len(other.stands)) + sum(abs((a or 0) - (b or 0)) for a, b in figures)
