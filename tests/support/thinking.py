"""The computer's choices, taken straight to the referee."""

import re

from bot.computer.thinking import advise
from bot.game.handlers.computers import SeatComputer
from bot.game.offers.listing import Prospects
from bot.game.people import Actor, computer
from bot.game.standing_orders import SealedOrder
from tests.support.match import ANN, BOB


def thought(match, side=0, level="hard"):
    """For Ann's side or Bob's."""
    return advise(match.system, match.game, side, level, (ANN, BOB)[side])


def against_itself(match, levels, steps, turns=2):
    """Each step's advice, until the game or so many turns are over. Every step is checked to be an offer, filled in."""
    for side, level in enumerate(levels):
        match.do(SeatComputer(match.game.side_name(side), level))
    actors, taken = [Actor(each.id, each.name) for each in map(computer, (0, 1), levels)], []
    while len(taken) < steps and not match.game.ending and match.game.turn <= turns:
        game = match.game
        asked = (
            (side, advise(match.system, game, side, levels[side], actors[side])) for side in (1 - game.go, game.go)
        )
        side, advice = next(((side, advice) for side, advice in asked if advice), (None, None))
        if advice is None:
            assert len(game.in_action) < 2, f"a dead end: {game.decisions}"
            break
        can = Prospects(match.system, game, actors[side])
        (offer,) = (each for each in can.offers(side) if each.key == advice.offer)
        assert can.fill(offer, advice.answers).action == advice.action
        assert re.fullmatch(r".{5,100}", advice.why)
        match.orders += [SealedOrder(side, unit, game.turn, order) for unit, order in advice.sealed.items()]
        match.do(advice.action, by=actors[side], random=True)
        taken.append(advice)
    return taken
