"""Terms written out again: as notation, and in words."""

from collections.abc import Callable

from bot.dice.notation.terms import (
    D66,
    DIVIDE_UP,
    Arithmetic,
    Body,
    Chain,
    Keep,
    Number,
    Opposed,
    Pool,
    Reroll,
    Scatter,
    Target,
    Term,
    Total,
    divisions,
)

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, DIVIDE_UP: 2}
_SIGNS = {"+": " + ", "-": " - ", "*": " × ", "/": " ÷ ", DIVIDE_UP: " ÷ "}
_UNITS = {'"': "inches", "cm": "centimetres", "mm": "millimetres"}
_STEPS = {"": "each at", "then": "at", "hit": "hit on", "wound": "wound on", "save": "save on"}


def notation(body: Body, repeats: int = 1, unit: str = "") -> str:
    text = _notation(body) + unit
    if DIVIDE_UP in divisions(body):
        text += " round up"
    return f"{repeats}x {text}" if repeats > 1 else text


def _notation(body: Body) -> str:
    if isinstance(body, Scatter):
        return "scatter"
    if isinstance(body, Opposed):
        return f"{_notation(body.first)} vs {_notation(body.second)}"
    if isinstance(body, Total):
        return f"{_notation(body.term)} total {_target_notation(body.target)}"
    if isinstance(body, Chain):
        return " ".join([_dice(body.steps[0]), *map(_step_notation, body.steps)])
    return _formula(body, _operand_notation, lambda sign: sign[0])


def reading(body: Body, repeats: int, unit: str) -> str:
    words = _words(body)
    if signs := divisions(body):
        words += ", rounding up" if DIVIDE_UP in signs else ", rounding down"
    if unit:
        words += f", in {_UNITS[unit]}"
    return f"{repeats} times: {words}" if repeats > 1 else words


def working(term: Term, value: Callable[[Pool | Chain], int]) -> str:
    """The arithmetic with a value in place of each pool. `value` is called in the order of rolling."""
    return _formula(term, lambda dice: str(value(dice)), _SIGNS.__getitem__)


def needs(target: Target) -> str:
    needed = {">=": "{}+", "<=": "{} or less", "=": "exactly {}"}[target.sign].format(target.number)
    return f"{needed} ({target.modifier:+} to each die)" if target.modifier else needed


def _formula(term: Term, operand: Callable[[Pool | Chain], str], sign: Callable[[str], str], binding: int = 0) -> str:
    if isinstance(term, Number):
        return str(term.value)
    if not isinstance(term, Arithmetic):
        return operand(term)
    own = _BINDING[term.sign]
    text = _formula(term.left, operand, sign, own) + sign(term.sign) + _formula(term.right, operand, sign, own + 1)
    return f"({text})" if own < binding else text


def _operand_notation(dice: Pool | Chain) -> str:
    return _dice(dice) if isinstance(dice, Pool) else f"({_notation(dice)})"


def _dice(pool: Pool) -> str:
    text = f"({_notation(pool.rolled_count)})d{pool.sides}" if pool.rolled_count else f"{pool.count}d{pool.sides}"
    if pool.reroll and not pool.target:
        text += f"ro<={pool.reroll.face}" if pool.reroll.which == "and under" else f"ro{pool.reroll.face}"
    if pool.explodes:
        text += "!" if pool.explodes == "always" else f"e{pool.sides}"
    if pool.keep:
        text += f"{pool.keep.code}{pool.keep.count}"
    return f"{text}{pool.target.modifier:+}" if pool.target and pool.target.modifier else text


def _target_notation(target: Target) -> str:
    return f"{target.number}+" if target.sign == ">=" else f"{target.sign}{target.number}"


def _step_notation(step: Pool) -> str:
    assert step.target
    words = [step.target.step, _target_notation(step.target)]
    if reroll := step.reroll:
        words += "reroll", {"fails": "fails", "face": f"{reroll.face}s", "and under": f"<={reroll.face}"}[reroll.which]
    return " ".join(filter(None, words))


def _words(body: Body) -> str:
    if isinstance(body, Scatter):
        return "a scatter die, for a hit (1 in 3) or a direction by the clock"
    if isinstance(body, Opposed):
        first = _words(body.first)
        return f"{first}{';' if ',' in first else ''} against {_words(body.second)}"
    if isinstance(body, Total):
        return f"{_words(body.term)}, passing on a total of {needs(body.target)}"
    if isinstance(body, Chain):
        return _chain_words(body)
    if isinstance(body, Pool):
        words = ", ".join([_name(body), *_options(body)])
        return f"{words}, added up" if body.count > 1 and not body.keep else words
    return _formula(body, _operand_words, _SIGNS.__getitem__)


def _operand_words(dice: Pool | Chain) -> str:
    if isinstance(dice, Chain):
        return f"({_chain_words(dice)})"
    options = _options(dice)
    return f"({', '.join([_name(dice), *options])})" if options else _name(dice)


def _chain_words(chain: Chain) -> str:
    steps = []
    for step in chain.steps:
        assert step.target
        steps.append(", ".join([f"{_STEPS[step.target.step]} {needs(step.target)}", *_options(step)]))
    counted = "failed saves" if chain.counts_failures else "successes"
    return f"{_name(chain.steps[0])}, {', then '.join(steps)}, counting {counted}"


def _name(pool: Pool) -> str:
    name = f"({_words(pool.rolled_count)}) D{pool.sides}s" if pool.rolled_count else f"{pool.count}D{pool.sides}"
    return f"{name} (tens and units)" if pool.sides == D66 else name


def _options(pool: Pool) -> list[str]:
    options = [
        pool.reroll and _reroll_words(pool.reroll),
        pool.explodes == "always" and f"each {pool.sides} adding a die",
        pool.explodes == "once" and f"each {pool.sides} adding a die that adds no more",
        pool.keep and _keep_words(pool.keep),
    ]
    return [option for option in options if isinstance(option, str)]


def _reroll_words(reroll: Reroll) -> str:
    which = {"fails": "fails", "face": f"{reroll.face}s", "and under": f"{reroll.face} and under"}[reroll.which]
    return f"re-rolling {which} once"


def _keep_words(keep: Keep) -> str:
    verb = "keeping" if keep.code[0] == "k" else "dropping"
    return f"{verb} the {'highest' if keep.code[1] == 'h' else 'lowest'} {keep.count}"
