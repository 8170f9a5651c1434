"""A picture's alternative text."""

from collections.abc import Iterator

from bot.cards.base.card import ALTERNATIVE_TEXT, clip
from bot.pictures.view import Counter, Ghost, Goal, Highlight, Line, Mark, Pin, Trail, View
from bot.tabletop import grid, lengths
from bot.tabletop.geometry import middle
from bot.tabletop.model import Box, Disc
from bot.text.words import count, series


def describe(view: View, shown: Box) -> str:
    """What happened comes first, since a crowded table does not fit."""
    return clip(" ".join(_sentences(view, shown)), ALTERNATIVE_TEXT)


def _sentences(view: View, shown: Box) -> Iterator[str]:
    layout = view.layout
    if shown == layout.table:
        size = " by ".join(lengths.stated(side, layout.measure) for side in shown[2:])
        yield f"The whole table, {size}, with {count(len(layout.terrain), 'piece')} of terrain."
    else:
        first, last = grid.square_of(layout, shown[:2]), grid.square_of(layout, (shown.east - 1, shown.south - 1))
        yield f"The table from {first} to {last}."
    yield from filter(None, (_mark(view, mark) for mark in view.marks))
    if view.threats:
        yield f"In sight of {series(each.name for each in view.counters if each.unit in view.threats)}."
    yield from (_objective(view, each) for each in view.objectives if shown.holds(Disc(*each.at, 0)))
    inside = [each for each in view.counters if any(shown.holds(Disc(*disc.centre, 0)) for disc in each.discs)]
    inside.sort(key=lambda each: each.unit not in view.actors)
    for side, name in enumerate(view.sides):
        if units := [_unit(view, each) for each in inside if each.side == side]:
            yield f"{name}: {'; '.join(units)}."


def _objective(view: View, goal: Goal) -> str:
    held = "" if goal.holder is None else f", held by {view.sides[goal.holder]}"
    square = grid.square_of(view.layout, goal.at)
    return f"Objective {goal.name} at {square}{', contested' if goal.contested else held}."


def _unit(view: View, counter: Counter) -> str:
    where = f"{counter.name} at {grid.square_of(view.layout, middle(counter.discs))}"
    return ", ".join(filter(None, (where, counter.loss, *counter.markers)))


def _mark(view: View, mark: Mark) -> str:
    layout = view.layout
    match mark:
        case Trail():
            start, end = (grid.square_of(layout, middle(path[at] for path in mark.paths)) for at in (0, -1))
            length = f", {mark.caption}" if mark.caption else ""
            return f"A {'retreat' if mark.manner == 'retreat' else 'route'} from {start} to {end}{length}."
        case Line() if mark.purpose != "threat":
            start, end = grid.square_of(layout, mark.start), grid.square_of(layout, mark.end)
            return f"A line{' of fire' if mark.purpose == 'fire' else ''} from {start} to {end}, {mark.caption}."
        case Ghost(state="fallen"):
            lost = mark.caption or count(len(mark.discs), "stand")
            return f"{view.sides[mark.side]} lost {lost} at {grid.square_of(layout, middle(mark.discs))}."
        case Ghost(state="planned"):
            return f"The unit would be at {grid.square_of(layout, middle(mark.discs))}."
        case Pin():
            return f"Place {mark.number} is at {grid.square_of(layout, mark.at)}."
        case Highlight():
            return f"{mark.piece.name}, {mark.caption}, at {grid.square_of(layout, middle(mark.piece.points))}."
    return ""
