"""Odds as a card with a chart: of a fight or a shot, and of dice notation."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, count

import bot.cards.wording.systems  # noqa: F401 (registers the facts)
from bot.cards.base import card
from bot.cards.base.card import Card, Colour, File, Section, clip, size
from bot.cards.base.charts import MOST_BARS, Bar, Panel, bar_chart
from bot.cards.base.layout import within
from bot.cards.base.markdown import escape, plain, prose, small_print
from bot.cards.wording.accounts import facts
from bot.dice.notation import Odds
from bot.game.events import Situation
from bot.game.forecast import Chance, Forecast, Spread

_CHART = "odds.png"
_MOST_PANELS = 3
_MOST_ROWS = 20
_WHOLE_TABLE = 36
"""As many results as a D66 has get a row each."""
_LABELLED_BARS = 13
_UNSEEN = 0.0005
"""A tail that holds less than this is left off a long chart."""

Outcomes = Sequence[tuple[int, float]]


def percent(chance: Fraction | float, *, exact: bool = True, places: int = 1) -> str:
    """Only what is certain or impossible shows as 100% or 0%, and an estimate cannot know that."""
    step = 10**-places
    text = f"{float(chance) * 100:.{places}f}"
    if not (exact and chance in (0, 1)) and float(text) in (0, 100):
        return f"<{step}%" if float(text) == 0 else f">{100 - step}%"
    return f"{text}%"


def odds_card(forecast: Forecast) -> Card:
    """The title opens with the attacker's chance, so that no name with a % in it can come first."""
    exact = forecast.exact
    chance = percent(forecast.results[0].value, exact=exact)
    title = f"{'' if exact else 'About '}{chance} to {forecast.goal}: {escape(forecast.subject)}"
    estimate = [] if exact else ["", _estimate(forecast.trials, "fights", forecast.error)]
    parts = {
        "What else may happen": [_chance(effect, exact) for effect in forecast.effects],
        "On average": [f"{escape(spread.label)}: **{spread.mean:.1f}**" for spread in forecast.spreads],
        "Taken as given": [prose(fact) for each in forecast.given for fact in _facts(each)],
    }
    sections = tuple(
        Section(name, within(lines, card.FIELD, "… and {} more in odds.txt")) for name, lines in parts.items() if lines
    )
    panels = [_panel(spread, exact) for spread in forecast.spreads[:_MOST_PANELS]]
    attached = [File(_CHART, bar_chart(panels))] if panels else []
    if any(size("\n".join(lines)) > card.FIELD for lines in parts.values()):
        whole = "\n\n".join("\n".join([name, *lines]) for name, lines in parts.items())
        attached.append(File("odds.txt", plain(whole).encode()))
    return Card(
        clip(title, card.TITLE),
        "\n".join([*(_chance(result, exact) for result in forecast.results), *estimate]),
        sections,
        footer=_footer(exact),
        colour=Colour.DICE,
        files=tuple(attached),
        image=_CHART if panels else "",
    )


def odds_lines(forecast: Forecast, *, effects: bool) -> list[str]:
    """The gist of a forecast, for the panel."""
    chance = percent(forecast.results[0].value, exact=forecast.exact)
    lines = [f"**{'' if forecast.exact else 'About '}{chance}** to {forecast.goal}: {escape(forecast.subject)}"]
    if effects and forecast.effects:
        others = (f"{percent(each.value, exact=forecast.exact)} {each.label}" for each in forecast.effects[:4])
        lines.append(small_print(escape(" · ".join(others))))
    return lines


def roll_odds_card(odds: Odds, typed: str = "") -> Card:
    """`typed` is the notation as it was read, in plain text."""
    numbers = [(value, chance) for value, chance in odds.outcomes if isinstance(value, int)]
    # These chances are floats, in which a long shot can round to nothing. Only a lone outcome is known to be certain.
    sure = odds.exact and len(odds.outcomes) == 1
    lines = []
    if odds.contest:
        happens = [any(sign == (value > 0) - (value < 0) for value, _ in numbers) for sign in (1, 0, -1)]
        for name, chance, can in zip(("First wins", "Tie", "Second wins"), odds.contest, happens, strict=True):
            lines.append(f"**{percent(chance, exact=odds.exact and (not can or sum(happens) == 1))}** {name}")
    if odds.mean is not None:
        error = "" if odds.exact else f" ± {odds.mean_error:,.2f}"
        lines.append(f"Average {odds.measure}: **{odds.mean:,.2f}**{error}")
    if numbers:
        lines += _table(numbers, sure, bounded=odds.exact)
        bars = _bars(numbers, sure)
    else:
        lines += [f"**{percent(chance)}** {escape(str(value))}" for value, chance in odds.outcomes]
        bars = [Bar(str(value).split()[0], chance, percent(chance, places=0)) for value, chance in odds.outcomes]
    if not odds.exact:
        lines.append(_estimate(odds.samples, "rolls", odds.error))
    if odds.cut_off:
        lines.append(f"Runs of explosions rarer than 1 in {round(1 / odds.cut_off):,} in all are left out.")
    return Card(
        clip(f"Odds of {escape(typed)}" if typed else "Odds", card.TITLE),
        "\n".join(lines),
        footer=_footer(odds.exact),
        colour=Colour.DICE,
        files=(File(_CHART, bar_chart([Panel(odds.measure.capitalize(), bars)])),),
        image=_CHART,
    )


def _facts(given: Situation | str) -> list[str]:
    return [given] if isinstance(given, str) else facts(given)


def _chance(chance: Chance, exact: bool) -> str:
    return f"**{percent(chance.value, exact=exact)}** {escape(chance.label)}"


def _estimate(trials: int, of: str, error: float) -> str:
    return (
        f"**An estimate:** this is too large to work out exactly. It rests on {trials:,} simulated {of}, and each "
        f"chance is within ±{math.ceil(error * 1000) / 10} percentage points, 19 times in 20."
    )


def _footer(exact: bool) -> str:
    return f"{'Exact odds' if exact else 'Estimated odds'} · nothing was rolled"


def _panel(spread: Spread, exact: bool) -> Panel:
    note = f"{len(spread.chances) - 1} = {spread.last}" if spread.last else f"average {spread.mean:.1f}"
    if len(spread.chances) > _LABELLED_BARS:
        return Panel(spread.label, _bars(list(enumerate(map(float, spread.chances))), sure=False), note)
    places = int(len(spread.chances) <= 8)
    bars = [Bar(str(n), float(c), percent(c, exact=exact, places=places)) for n, c in enumerate(spread.chances)]
    return Panel(spread.label, bars, note)


def _bars(outcomes: Outcomes, sure: bool) -> list[Bar]:
    bands = _bands(outcomes, MOST_BARS)
    places = int(not 8 < len(bands) <= _LABELLED_BARS)
    return [Bar(_span(low, high), chance, percent(chance, exact=sure, places=places)) for low, high, chance in bands]


def _table(outcomes: Outcomes, sure: bool, *, bounded: bool) -> list[str]:
    """`bounded` says that nothing below the lowest outcome can happen."""
    rows = [("Result", "Chance", "At least")]
    bands = _bands(outcomes, _WHOLE_TABLE if len(outcomes) <= _WHOLE_TABLE else _MOST_ROWS)
    for low, high, chance in bands:
        certain = bounded and low <= outcomes[0][0]
        at_least = 1 if certain else math.fsum(each for value, each in outcomes if value >= low)
        alone = percent(chance, exact=sure or (bounded and not chance))
        rows.append((_span(low, high), alone, percent(at_least, exact=certain)))
    width = max(len(row[0]) for row in rows)
    lines = ["```", *(f"{result:>{width}} {chance:>7} {at_least:>8}" for result, chance, at_least in rows), "```"]
    trimmed = (bands[0][0], bands[-1][1]) != (outcomes[0][0], outcomes[-1][0])
    return [*lines, "Rarer results are left off: at most 0.1% in all."] if trimmed else lines


def _bands(outcomes: Outcomes, most: int) -> list[tuple[int, int, float]]:
    """Up to `most` ranges of results, each with its chance. Few results stand alone; many lose their thin tails."""
    if len(outcomes) > most:
        below = list(accumulate(chance for _, chance in outcomes))
        outcomes = [(v, c) for (v, c), b in zip(outcomes, below, strict=True) if b >= _UNSEEN and b - c <= 1 - _UNSEEN]
    if len(outcomes) <= most:
        return [(value, value, chance) for value, chance in outcomes]
    lowest, highest = outcomes[0][0], outcomes[-1][0]
    round_numbers = (first * 10**zeros for zeros in count() for first in (1, 2, 5))
    step = next(step for step in round_numbers if highest // step - lowest // step < most)
    chances = dict.fromkeys(range(lowest - lowest % step, highest + 1, step), 0.0)
    for value, chance in outcomes:
        chances[value - value % step] += chance
    return [(max(low, lowest), min(low + step - 1, highest), chance) for low, chance in chances.items()]


def _span(low: int, high: int) -> str:
    low_text, high_text = (f"{n:.3g}" if abs(n) >= 10**9 else str(n) for n in (low, high))
    return low_text if low == high else f"{low_text}{'–' if low >= 0 else ' to '}{high_text}"
