"""Combat HQ games set up for a test."""

from bot.game import actions as a
from bot.rules.combat_hq.actions import SetUp
from tests.support.match import ANN, BOB, Match

RIFLES = "kind infantry fp 3 reaction 2 range 4/8/16"
TANK = "kind afv fp 3 at 4 reaction 3"
MISS = [1, 1, 1]


def skirmish(**stats):
    """Ann's Red has A to E and Tank. Bob's Blue has X, Y and Panzer. Keywords change a unit's stats."""
    red = dict.fromkeys("ABCDE", RIFLES) | {"Tank": TANK}
    blue = dict.fromkeys("XY", RIFLES) | {"Panzer": TANK}
    units = [
        (name, side, stats.get(name, usual)) for side, army in enumerate((red, blue)) for name, usual in army.items()
    ]
    return Match("combat-hq", *units).seat()


def battle(red, blue, *more, morale=(None, None), confirm=False, **stats):
    """A skirmish with Command Dice, in which the sides have just rolled these faces."""
    match = skirmish(**stats)
    match.do(a.Configure(confirm=confirm, house={"command_dice": "on"}))
    match.do(SetUp(len(red), morale=morale[0]), by=ANN)
    match.opening = match.do(SetUp(len(blue), morale=morale[1]), red, blue, *more, by=BOB)
    return match


def state(match, name):
    """A unit's DP, then its markers."""
    unit = match.unit(name)
    return (unit.stands[0].damage, *sorted(unit.markers))
