"""The card of /dice luck."""

from collections.abc import Iterable

from bot.cards.base.card import Card, Colour, File, clip
from bot.cards.base.charts import Bar, Panel, bar_chart
from bot.cards.base.markdown import escape
from bot.dice.luck import ENOUGH, KINDS_CHECKED, Band, Kind, Luck, luck, name
from bot.dice.stream import Die

_PANELS = 3
_PICTURE = "luck.png"


def luck_card(who: str, dice: Iterable[Die]) -> Card:
    """`who` is plain text. This draws a picture, so call it off the event loop."""
    found = luck(dice)
    title = f"Dice luck: {clip(escape(' '.join(who.split())), 200)}"
    if not found.count:
        return Card(title, f"{found.verdict} Roll some with `/roll`.", colour=Colour.DICE)
    lines = [_line(kind) for kind in found.kinds[:KINDS_CHECKED]]
    if others := found.kinds[KINDS_CHECKED:]:
        lines.append(f"Other kinds · {sum(kind.count for kind in others):,} rolled")
    body = "\n\n".join([f"**{found.verdict}**", "\n".join(lines), _caution(found)])
    picture = File(_PICTURE, bar_chart([_panel(kind) for kind in found.kinds[:_PANELS]]))
    return Card(title, body, colour=Colour.DICE, files=(picture,), image=_PICTURE)


def _line(kind: Kind) -> str:
    places = 2 if kind.sides < 100 else 1
    average = f"average {kind.average:,.{places}f} (fair: {kind.fair_average:,.1f})"
    return f"**D{kind.sides}** · {kind.count:,} rolled · {average}"


def _caution(found: Luck) -> str:
    if found.unusual:
        return (
            "That is no proof of a fault: check enough players, often enough, and fair dice will do this. "
            "`/dice reveal` lets anyone check every roll."
        )
    if found.too_few:
        return f"Uneven bars are normal with so few. Ask again after {ENOUGH} dice or more."
    kind, alarming = found.kinds[0], found.alarming
    if alarming is None:
        return "There are too few of any one kind to judge single faces."
    top = kind.bands[-1]
    return (
        f"A small bias could still hide: on the D{kind.sides}, {name(top)} would have to come up {alarming:,} times, "
        f"against {top.expected:,.1f} expected, to stand out."
    )


def _panel(kind: Kind) -> Panel:
    bars = [Bar(_label(band), band.rolled, str(band.rolled), band.expected) for band in kind.bands]
    return Panel(f"D{kind.sides} · {kind.count:,} rolled", bars, "white line: expected")


def _label(band: Band) -> str:
    return str(band.low) if band.low == band.high else f"{band.low:,}–{band.high:,}"
