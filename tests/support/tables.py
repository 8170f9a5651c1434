"""A small game of Imperius, for tests of what all rule systems share."""

from bot.game import actions as a
from tests.support.match import Match

TROOPS = "stands 4 caf +0"
RED_WINS = [6, 6, 1, 1]
"""The dice of one duel, in which Blue loses a stand."""
ONE_ON_ONE = {"attacker_stands": 1, "target_stands": 1}
CHARGE = a.Assault("Reds", "Blues", options=ONE_ON_ONE)


def table(system="imperius-alternating", sides="Red, Blue", **settings):
    """Uma is the neutral umpire. Ann has Reds and Spare, and Bob has Blues."""
    units = [("Reds", "Red", TROOPS), ("Spare", "Red", TROOPS), ("Blues", "Blue", TROOPS)]
    match = Match(system, *units, start=a.Start(sides=sides)).seat()
    if settings:
        match.do(a.Configure(**settings))
    return match


def waiting(match):
    """The kind and side of each decision that someone is waited for."""
    return [(decision.kind, decision.side) for decision in match.game.decisions if decision.waits]


def stands(match, name):
    return len(match.unit(name).living)
