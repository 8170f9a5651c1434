"""The limits on a roll, checked for the worst case before any die is drawn."""

from bot.dice.notation.errors import NotationError, OverLimit
from bot.dice.notation.terms import (
    DIVISIONS,
    OPERATIONS,
    Arithmetic,
    Body,
    Chain,
    Number,
    Opposed,
    Pool,
    Scatter,
    Term,
    Total,
    parts,
)

CHARACTERS = 300
LABEL = 200
DICE = 2_000
ROLLS = 8
SIDES = 1_000_000
BRACKETS = 20
NUMBER = 10**18


def too_deep(text: str) -> int | None:
    """Where a bracket opens past the limit, if one does."""
    if text.count("(") > BRACKETS:
        depth = 0
        for at, character in enumerate(text):
            depth += (character == "(") - (character == ")")
            if depth > BRACKETS:
                return at
    return None


def checked_number(value: int, at: int) -> int:
    if abs(value) > NUMBER:
        raise OverLimit(f"Numbers and results can go up to {NUMBER:,}.", "2d6*1000", at)
    return value


def most_dice(body: Body, repeats: int, earlier: int = 0) -> int:
    """The most dice that the roll can need, endless explosions apart. It shares the limit with `earlier` dice."""
    total = earlier
    for part in parts(body):
        if isinstance(part, Pool):
            total, at = total + repeats * part.most * part.draws, part.at
        elif isinstance(part, Chain):
            total, at = total + repeats * part.steps[0].most * part.draws, part.steps[0].at
        elif isinstance(part, Scatter):
            total, at = total + 2 * repeats, 0
        if total > DICE:
            reason = f"That could take {total:,} dice. The limit is {DICE:,}, with re-rolls, later steps and repeats."
            raise OverLimit(reason, "200d6 4+", at)
    return total - earlier


def span(term: Term) -> tuple[int, int]:
    """Bounds on a term's value. Refuses arithmetic that could divide by zero or grow too large."""
    if isinstance(term, Number):
        return term.value, term.value
    if isinstance(term, Pool):
        fewest, most = _dice_kept(term)
        return fewest * term.faces[0], most * term.sides
    if isinstance(term, Chain):
        return 0, _dice_kept(term.steps[0])[1]
    return _arithmetic_span(term)


def check(body: Body) -> None:
    if isinstance(body, Opposed):
        span(body.first)
        span(body.second)
    elif isinstance(body, Total):
        span(body.term)
    elif isinstance(body, Arithmetic):
        span(body)


def _dice_kept(pool: Pool) -> tuple[int, int]:
    fewest = span(pool.rolled_count)[0] if pool.rolled_count else pool.count
    most = DICE if pool.explodes == "always" else pool.most
    return (pool.keep.kept(fewest), pool.keep.kept(most)) if pool.keep else (fewest, most)


def _arithmetic_span(term: Arithmetic) -> tuple[int, int]:
    (a, b), (c, d) = span(term.left), span(term.right)
    if term.sign in DIVISIONS and c <= 0 <= d:
        raise NotationError("That could divide by 0. A divisor must stay above 0, or below it.", "3d6/2", term.at)
    operation = OPERATIONS[term.sign]
    corners = operation(a, c), operation(a, d), operation(b, c), operation(b, d)
    low, high = min(corners), max(corners)
    checked_number(max(-low, high), term.at)
    return low, high
