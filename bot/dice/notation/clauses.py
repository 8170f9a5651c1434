"""What may follow a pool: options, a target, and the later steps of a chain."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.dice.notation import limits
from bot.dice.notation.errors import NotationError
from bot.dice.notation.terms import Arithmetic, Chain, Pool, Term, parts

_ONCE = {
    "reroll": ("A pool takes one re-roll rule.", "4d6ro<=2"),
    "keep": ("A pool takes one rule to keep or drop.", "4d6kh3"),
    "explodes": ("One ! is enough: extra dice explode too. To explode only once, use e6 in its place.", "3d6!"),
}


class Clause(NamedTuple):
    """A value for one field of a pool."""

    field: str
    value: Any
    at: int
    face: int | None = None
    """The face that an explosion names."""


def with_clauses(term: Term, clauses: list[Clause]) -> Term:
    pool, modifier = _pool_and_modifier(term, clauses[0])
    steps = [pool]
    for clause in clauses:
        _add_clause(steps, clause, modifier)
    return Chain(tuple(steps)) if steps[0].target else _swap_pool(term, steps[0])


def with_rolled_count(pool: Pool, count: Term) -> Pool:
    fewest, most = limits.span(count)
    if fewest < 0:
        raise NotationError("That could be fewer than no dice.", "(d3)d6 4+", pool.at)
    return replace(pool, count=max(most, 1), rolled_count=count)


def with_option(pool: Pool, option: Clause) -> Pool:
    if getattr(pool, option.field):
        raise NotationError(*_ONCE[option.field], option.at)
    if option.face not in (None, pool.sides):
        raise NotationError(f"Only the top face can explode, which here is {pool.sides}.", "3d6e6", option.at)
    if option.value == "always" and pool.sides == 1:
        raise NotationError("A D1 would explode for ever.", "3d6!", option.at)
    if option.field == "reroll" and option.value.which != "fails" and option.value.face not in pool.faces:
        raise NotationError(f"A D{pool.sides} never shows {option.value.face}.", "4d6 reroll 1s", option.at)
    return replace(pool, **{option.field: option.value})


def _add_clause(steps: list[Pool], clause: Clause, modifier: int) -> None:
    last = steps[-1]
    if clause.field != "target":
        if len(steps) > 1 and clause.field != "reroll":
            raise NotationError("Only the first step can keep, drop or explode.", "12d6! 3+ then 4+", clause.at)
        steps[-1] = with_option(last, clause)
    elif last.target is None:
        if clause.value.step == "then":
            raise NotationError("“then” needs a target before it.", "12d6 3+ then 4+", clause.at)
        steps[-1] = replace(last, target=replace(clause.value, modifier=modifier))
    elif clause.value.step:
        steps.append(Pool(last.count, last.sides, target=clause.value, at=clause.at))
    else:
        raise NotationError("A second target needs then, hit, wound or save before it.", "12d6 3+ then 4+", clause.at)


def _pool_and_modifier(term: Term, clause: Clause) -> tuple[Pool, int]:
    """Takes apart one pool plus or minus constants."""
    modifier = 0
    limits.span(term)
    while isinstance(term, Arithmetic):
        if term.sign in "+-" and _constant(term.right):
            modifier += limits.span(term.right)[0] * (1 if term.sign == "+" else -1)
            term = term.left
        elif term.sign == "+" and _constant(term.left):
            modifier += limits.span(term.left)[0]
            term = term.right
        else:
            break
    if isinstance(term, Pool):
        return term, limits.checked_number(modifier, clause.at)
    if clause.field == "target":
        raise NotationError("A target takes one pool of dice, plus or minus a number.", "10d6+1 4+", clause.at)
    raise NotationError("Put that straight after the dice that it is for.", "4d6ro1*2", clause.at)


def _constant(term: Term) -> bool:
    return not any(isinstance(part, Pool | Chain) for part in parts(term))


def _swap_pool(term: Term, pool: Pool) -> Term:
    if isinstance(term, Arithmetic):
        return Arithmetic(term.sign, _swap_pool(term.left, pool), _swap_pool(term.right, pool), term.at)
    return pool if isinstance(term, Pool) else term
