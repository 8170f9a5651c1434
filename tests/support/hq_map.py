"""Combat HQ on a map. Bases are 1" across, so a gap is the distance between centres less 1"."""

from bot.game import actions as a
from bot.game.standing_orders import StandingOrder
from bot.rules.combat_hq.actions import SetUp
from tests.support.maps import field, inches, on_a_map
from tests.support.match import ANN, BOB

RIFLES = "kind infantry fp 3 reaction 2 range 4/8/16 base 25.4"
TANK = "kind afv fp 3 at 4 reaction 3 range 8/16/32 base 25.4"
HOLD = StandingOrder(1, overwatch="hold")


def table(*pieces, orders=(HOLD,), confirm=False, dice=None, **places):
    """Units from X on are Bob's, and the rest Ann's. Each is a place, or its stats, its place and its facing."""
    units = [
        (name, int(name >= "X"), *((RIFLES, given) if isinstance(given, str) else given))
        for name, given in places.items()
    ]
    match = on_a_map("combat-hq", *units, pieces=pieces)
    match.orders += orders
    if confirm or dice:
        match.do(a.Configure(confirm=confirm, deadline=3600, house={"command_dice": "on" if dice else "off"}))
    match.seat()
    if dice:
        match.do(SetUp(len(dice[0])), by=ANN)
        match.do(SetUp(len(dice[1])), *dice, by=BOB)
    return match


def at(match, name):
    return inches(field(match).centre(match.unit(name)))
