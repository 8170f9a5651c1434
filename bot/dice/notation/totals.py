"""A target for each die that may have been meant for their sum, as in 2d6<=7."""

from dataclasses import replace

from bot.dice.notation.terms import Arithmetic, Body, Chain, Number, Term, Total

_FEW_DICE = 3


def perhaps_meant(body: Body) -> Total | None:
    """The test of a total, where the number is beyond one die, or where it is as likely for the sum of a few."""
    if not isinstance(body, Chain) or len(body.steps) > 1:
        return None
    (pool,) = body.steps
    target = pool.target
    if not target or target.step or (pool.reroll and pool.reroll.which == "fails"):
        return None
    dice = pool.keep.kept(pool.count) if pool.keep else pool.count
    natural = target.number - target.modifier
    if not 1 < dice <= natural <= dice * pool.sides:
        return None
    suits_a_few = target.sign == "<=" or (target.sign == ">=" and natural == pool.sides)
    if natural <= pool.sides and not (dice <= _FEW_DICE and suits_a_few):
        return None
    term: Term = replace(pool, target=None)
    if target.modifier:
        term = Arithmetic("+" if target.modifier > 0 else "-", term, Number(abs(target.modifier)))
    return Total(term, replace(target, modifier=0))
