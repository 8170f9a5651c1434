"""The computer's next step. The same game always gives the same one."""

from bot.computer import routine
from bot.computer.advice import Advice
from bot.computer.desk import Desk
from bot.computer.easy import Easy
from bot.computer.hard.combat_hq import HardHq
from bot.computer.hard.detachments import HardDetachments
from bot.computer.mind import Mind
from bot.game.decisions import DEPLOYING, GO, REQUEST, Decision
from bot.game.offers.turn import EndTurnOffer
from bot.game.people import Actor
from bot.game.rulebook import Phase
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules.combat_hq.state import Play


def has_business(system: AnySystem, game: AnyGame, side: int) -> bool:
    """Quick. `advise` may still find nothing worth doing, unless the game waits for the side."""
    if game.ending or game.seats.sides[side].conceded:
        return False
    return bool(_owed(game, side) or routine.lacking(game, side) or _may_react(game, side))


def advise(system: AnySystem, game: AnyGame, side: int, level: str, actor: Actor) -> Advice | None:
    if not has_business(system, game, side):
        return None
    desk, owed = Desk(system, game, side, actor), _owed(game, side)
    if not (owed and owed[0].kind == REQUEST) and (advice := routine.muster(desk)):
        return advice
    mind = _mind(desk, level)
    if owed and owed[0].kind == DEPLOYING and (advice := mind.deploy()):
        return advice
    if owed and (advice := routine.answer(desk, owed[0])):
        return advice
    if _may_react(game, side) and (advice := mind.react()):
        return advice
    if not owed:
        return None
    return mind.decide(owed[0]) or _end_the_turn(desk, owed[0]) or mind.by_default(owed[0])


def _mind(desk: Desk, level: str) -> Mind:
    if level == "easy":
        return Easy(desk)
    return HardHq(desk) if isinstance(desk.game.play, Play) else HardDetachments(desk)


def _end_the_turn(desk: Desk, decision: Decision) -> Advice | None:
    """Where the players end it and no person is left to do so, once passing the go would only bring it back."""
    system, game = desk.system, desk.game
    others = [side for side in game.in_action if side != desk.side]
    if decision.kind != GO or system.runs_turns(game) or not all(game.seats.sides[side].level for side in others):
        return None
    a_hint = not game.seats.sides[desk.side].level
    if not a_hint and desk.side != game.in_action[-1]:
        return None
    if (a_hint or system.phase(game) is Phase.ALTERNATING) and any(_has_an_order(desk, side) for side in others):
        return None
    key = next((key for key in desk.offers if key.endswith("/fight")), EndTurnOffer.name)
    action = desk.can.fill(desk.offers[key], {}).action
    why = "No side has another order worth giving."
    return Advice(key, {}, action, why) if action and desk.can.accepts(action) else None


def _has_an_order(desk: Desk, side: int) -> bool:
    seat, actor = desk.game.seats.sides[side], routine.actor_for(desk.game, side)
    return _mind(Desk(desk.system, desk.game.changed(go=side), side, actor), seat.level or "").order() is not None


def _owed(game: AnyGame, side: int) -> list[Decision]:
    """Requests come first. While anyone has one to answer, nothing else is done, as that might make it lapse."""
    waiting = [decision for decision in game.decisions if decision.waits and not decision.people]
    requests = [decision for decision in waiting if decision.kind == REQUEST]
    own = (d for d in requests or waiting if d.side == side and not routine.waits_for_the_enemy(game, d))
    return [d for d in own if d.kind != GO or (game.armies_are_in and len(game.in_action) > 1)]


def _may_react(game: AnyGame, side: int) -> bool:
    if not isinstance(game.play, Play) or game.play.underway:
        return False
    return any(each.firer in game.units and game.units[each.firer].side == side for each in game.play.openings)
