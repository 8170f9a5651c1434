"""Odds found the slow way, by putting every throw to the real referee, to check a forecast against."""

import itertools
from collections import Counter
from fractions import Fraction

from icepool import d

from bot.dice.stream import Dice, Stream
from bot.game.handlers.assaults import charge_of
from bot.game.referee import decide
from bot.game.ruling import Call
from tests.support.match import UMPIRE
from tests.support.rounds import round_of


class ThenAnything(Dice):
    """The given faces, and after them whatever lets the fight finish."""

    def __init__(self, faces):
        super().__init__()
        self.faces, self.rest = iter(faces), Stream(b"rest", 1, "")

    def _face(self, sides):
        return next(self.faces, 0) or self.rest.roll(sides)


def forecast(match, assault, dice=None):
    return match.system.odds(match.game, charge_of(match.system, match.game, assault), dice or ThenAnything(()))


def chances(found):
    """Everything in a forecast that can happen, by label. A spread's counts are (label, count)."""
    named = {chance.label: chance.value for chance in (*found.results, *found.effects)}
    counts = {(spread.label, n): chance for spread in found.spreads for n, chance in enumerate(spread.chances)}
    return {label: chance for label, chance in (named | counts).items() if chance}


def try_faces(match, action, faces):
    return decide(match.system, match.game, Call(UMPIRE), action, ThenAnything(faces))


def any_faces(dice, sides):
    return [(faces, Fraction(1, sides**dice)) for faces in itertools.product(range(1, sides + 1), repeat=dice)]


def any_margin(first, second, sides):
    """One throw for each difference between two sums of dice, with the chance of that difference."""
    margins, throws = first @ d(sides) - second @ d(sides), []
    for margin in margins.outcomes():
        higher = max(first, second + margin)
        faces = _adding_up(first, sides, higher) + _adding_up(second, sides, higher - margin)
        throws.append((faces, margins.probability(margin)))
    return throws


def every_outcome(match, action, throws, faces=(), done=0):
    """Each distinct outcome with its chance.

    `throws(outcome)` lists the outcome's throws in the order rolled, each as a function that gives its possible faces
    and the ruling that the referee made on it. Faces on which the referee rules alike are followed up only once.
    """
    outcome = try_faces(match, action, faces)
    made = list(throws(outcome))
    if done == len(made):
        yield outcome, Fraction(1)
        return
    example, weight = {}, Counter()
    for more, chance in made[done][0]():
        ruling = list(throws(try_faces(match, action, (*faces, *more))))[done][1]
        example[ruling] = (*faces, *more)
        weight[ruling] += chance
    for ruling, chance in weight.items():
        for ending, then in every_outcome(match, action, throws, example[ruling], done + 1):
            yield ending, chance * then


def round_chances(before, outcomes, lines, flight, fled):
    """The same labels as `chances` gives for a round between `lines`, each a list of units' names."""
    found = Counter()
    for outcome, chance in outcomes:
        event = round_of(outcome)
        found["Draw" if event.winner is None else f"Win for {event.names[event.winner]}"] += chance
        for name, units in zip(event.names, lines, strict=True):
            now, then = ([game.unit(unit) for unit in units] for game in (outcome.game, before))
            found[f"Wounds lost by {name}", _damage(now) - _damage(then)] += chance
            found[f"{name} wiped out"] += chance * all(unit.destroyed for unit in now)
            for unit in now:
                found[f"{unit.name}: {flight}"] += chance * fled(outcome, unit)
    return {label: chance for label, chance in found.items() if chance}


def _damage(units):
    return sum(stand.damage for unit in units for stand in unit.stands)


def _adding_up(dice, sides, total):
    faces = tuple(max(1, min(sides, total - dice + 1 - n * (sides - 1))) for n in range(dice))
    assert sum(faces) == total
    return faces
