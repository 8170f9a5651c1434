"""Adding units to a game."""

from collections.abc import Iterable
from dataclasses import replace

from bot.errors import Refusal
from bot.game import limits, names, recruits
from bot.game.actions import AddUnit, Muster, Recruit, Ref
from bot.game.state import AnyGame, AnyUnit
from bot.game.table import AnyTable
from bot.game.words import count, figure, series


def add_unit(table: AnyTable, action: AddUnit) -> None:
    side = side_to_join(table, action.side)
    name = names.clean(action.name)
    if not 1 <= action.copies <= limits.UNITS:
        raise Refusal(f"Copies must be from 1 to {limits.UNITS}, which is the most units that a game can have.")
    recruit = recruits.recruit(table.system, name, action.profile, action.stats)
    if action.copies == 1:
        require_free(table.game, name)
    added = []
    for _ in range(action.copies):
        numbered = names.distinct(name, _taken(table.game), first=1) if action.copies > 1 else name
        added.append(enlist(table, replace(recruit, name=numbered), side))
    what = name if action.copies == 1 else f"{action.copies} × {name}"
    stats, to = recruits.stat_lines(table.system, added[0]), table.game.side_name(side)
    table.need_consent(f"add {what} ({'; '.join(stats)}) to {to}", [side])
    table.note(f"{table.actor.name} adds {what} to {to}", *stats, recruit.note)


def muster(table: AnyTable, action: Muster) -> None:
    table.require_part()
    if not action.recruits:
        raise Refusal("That army has no units.")
    added, renamed = [], []
    for recruit in action.recruits:
        side = side_to_join(table, recruit.side or action.side)
        name, taken = names.clean(recruit.name), _taken(table.game)
        if names.fold(name) in taken:
            name = names.distinct(name, taken)
            renamed.append(name)
        added.append(enlist(table, replace(recruit, name=name), side))
    sides = sorted({unit.side for unit in added})
    what = f"{count(len(added), 'unit')} to {series(map(table.game.side_name, sides))}"
    stats = [f"{unit.name}: {'; '.join(recruits.stat_lines(table.system, unit))}" for unit in added]
    table.need_consent(f"add {what}: {series(unit.name for unit in added)}", sides, stats)
    points = total_points(added)
    table.note(
        f"{table.actor.name} adds {what}",
        f"{figure(points)} points in all." if points else "",
        f"Numbered, because the name was taken: {series(renamed)}." if renamed else "",
    )


def side_to_join(table: AnyTable, side: Ref | None) -> int:
    table.require_part()
    number = table.game.seats.side_of(table.actor.id) if side is None else table.game.side(side)
    if number is None:
        sides = series((each.name for each in table.game.seats.sides), "or")
        raise Refusal(f"Which side is that for? Give the side option ({sides}), or take a seat with /game join.")
    return number


def enlist(table: AnyTable, recruit: Recruit, side: int) -> AnyUnit:
    if len(table.game.units) >= limits.UNITS:
        raise Refusal(f"A game can have {limits.UNITS} units. Add fewer, or make room with /unit remove.")
    unit = recruits.build(table.system, recruit, table.game.next_unit, side)
    table.update(next_unit=unit.id + 1)
    table.put(unit)
    require_room(table.game)
    return unit


def require_room(game: AnyGame) -> None:
    if sum(len(unit.stands) for unit in game.units.values()) > limits.STANDS:
        raise Refusal(f"A game can have {limits.STANDS:,} stands. Add fewer, or make room with /unit remove.")


def require_free(game: AnyGame, name: str) -> None:
    if names.fold(name) in (taken := _taken(game)):
        raise Refusal(
            f"There is already a unit called {name}. Try another name, such as {names.distinct(name, taken)}."
        )


def total_points(units: Iterable[AnyUnit]) -> float:
    return sum(unit.points or 0 for unit in units)


def _taken(game: AnyGame) -> set[str]:
    return {names.fold(unit.name) for unit in game.units.values()}
