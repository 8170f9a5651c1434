"""A game played straight against the referee, with no Discord and no database."""

from functools import partial

from bot.dice.stream import Given, Stream
from bot.game import actions as a
from bot.game import standing_orders
from bot.game.handlers.setup import blank
from bot.game.handlers.undo import NeedsPast
from bot.game.people import Actor
from bot.game.referee import decide, legality
from bot.game.ruling import Call
from bot.rules import SYSTEMS

UMPIRE, ANN, BOB = Actor(1, "Uma"), Actor(2, "Ann"), Actor(3, "Bob")


class Match:
    """A neutral umpire acts unless `by` says otherwise. `units` are (name, side, stats)."""

    def __init__(self, system, *units, start=None, seed=b"match"):
        self.system, self.seed, self.now, self.orders = SYSTEMS[system], seed, 0.0, []
        self.game = blank(self.system, UMPIRE)
        self.history = {0: self.game}
        self.do(start or a.Start())
        for name, side, stats in units:
            self.do(a.AddUnit(name, side, stats=stats))

    def seat(self):
        """Ann takes the first side and Bob the second. After the first dice, that takes the umpire's consent."""
        for side, player in enumerate((ANN, BOB)):
            if self.do(a.Join(side), by=player).game.seats.side_of(player.id) is None:
                self.press("agree")
        return self

    def do(self, action, *groups, by=UMPIRE, random=False):
        """Rolls exactly the faces in `groups`, or seeded dice if `random`. They are then in `self.dice`."""
        faces = [face for group in groups for face in group]
        dice = self.dice = Stream(self.seed, self.game.seq, "0") if random else Given(faces)
        orders = partial(standing_orders.answer, self.orders)
        rule = partial(decide, self.system, self.game, Call(by, self.now, "0"), action, dice, orders=orders)
        try:
            outcome = rule()
        except NeedsPast as need:
            outcome = rule(past=self.history[need.seq])
        assert random or len(dice.drawn) == len(faces), f"drew {len(dice.drawn)} of {len(faces)} dice"
        self.game = self.history[outcome.game.seq] = outcome.game
        return outcome

    def press(self, option, *groups, by=UMPIRE, random=False, **answers):
        """Take an option of the one open decision that has it."""
        (decision,) = [decision for decision in self.game.decisions if decision.option(option)]
        return self.do(a.Press(decision.id, option, answers), *groups, by=by, random=random)

    def legality(self, action, by=UMPIRE):
        return legality(self.system, self.game, by, action)

    def unit(self, name):
        return self.game.unit(name)


def scenario_match(key, seed=b"match"):
    """One of our own scenarios, with Ann and Bob in their seats."""
    (found,) = (each for system in SYSTEMS.values() for each in system.catalogue.scenarios if each.key == key)
    start = a.Start(found.name, found.sides, found.recruits, setup=found.setup)
    return Match(found.system, start=start, seed=seed).seat()
