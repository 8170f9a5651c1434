"""Adding units to a game."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import AddUnit, Muster, Recruit, Ref
from bot.game.events import Event
from bot.game.points import require_within_limit, total_points
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, AnyUnit
from bot.game.versions import sample
from bot.records import Record
from bot.text import names
from bot.text.words import series

_TOO_MANY = f"A game can have {limits.UNITS} units. Add fewer, or make room with /unit remove."


class UnitAdded(Event, tag="unit-added"):
    name: str
    copies: int
    side: int
    stats: tuple[str, ...]


class Listed(Record):
    name: str
    side: int
    stats: tuple[str, ...]


class Mustered(Event, tag="mustered"):
    units: tuple[Listed, ...]
    points: float
    renamed: tuple[str, ...]
    """Those that got a number because their name was taken."""

    @property
    def sides(self) -> list[int]:
        return sorted({unit.side for unit in self.units})

    def outline(self) -> object:
        return self.sides, sample([unit.name for unit in self.units], 8)


def add_unit(ruling: AnyRuling, action: AddUnit) -> None:
    side = side_to_join(ruling, action.side)
    name = names.clean(action.name)
    if not 1 <= action.copies <= limits.UNITS:
        raise Refusal(f"Copies must be from 1 to {limits.UNITS}, which is the most units that a game can have.")
    recruit = recruits.recruit(ruling.system, name, action.profile, action.stats)
    if action.copies == 1:
        require_free(ruling.game, name)
    model = recruits.build(ruling.system, recruit, side=side)
    require_room(ruling.game, [model] * action.copies)
    require_within_limit(ruling.game, side, total_points([model]) * action.copies)
    event = UnitAdded(name, action.copies, side, recruits.stat_lines(ruling.system, model))
    ruling.need_consent_to_change(event, [side])
    taken, reached, added = _taken(ruling.game), dict[str, int](), []
    for _ in range(action.copies):
        added.append(replace(model, name=names.distinct(name, taken, 1, reached) if action.copies > 1 else name))
        taken.add(names.fold(added[-1].name))
    _place(ruling, added)
    ruling.emit(event)


def muster(ruling: AnyRuling, action: Muster) -> None:
    """An open request is tried again after every step, so each kind of unit is built once, however many there are."""
    ruling.require_part()
    if not action.recruits:
        raise Refusal("That army has no units.")
    if len(ruling.game.units) + len(action.recruits) > limits.UNITS:
        raise Refusal(_TOO_MANY)
    action = replace(action, recruits=_not_yet_fielded(ruling.game, action.recruits))
    if ruling.game.settings.whole_battle:
        action = replace(action, recruits=tuple(recruits.carriers_apart(ruling.system, action.recruits)))
    sides = {side: side_to_join(ruling, side or action.side) for side in dict.fromkeys(r.side for r in action.recruits)}
    listed, models = [], []
    wanted = [names.clean(recruit.name) for recruit in action.recruits]
    given = recruits.free_names(wanted, (unit.name for unit in ruling.game.units.values()))
    renamed = [name for name, own in zip(given, wanted, strict=True) if name != own]
    for name, recruit in zip(given, action.recruits, strict=True):
        model, stats = recruits.model_of(ruling.system, recruit)
        listed.append(Listed(name, sides[recruit.side], stats))
        models.append(model)
    require_room(ruling.game, models)
    mustered = Mustered(tuple(listed), total_points(models), tuple(renamed))
    for side in mustered.sides:
        joining = (model for model, entry in zip(models, listed, strict=True) if entry.side == side)
        require_within_limit(ruling.game, side, total_points(joining))
    ruling.need_consent_to_change(mustered, mustered.sides)
    made = zip(models, listed, action.recruits, strict=True)
    _place(ruling, [recruits.as_listed(replace(model, name=e.name, side=e.side), r) for model, e, r in made])
    ruling.emit(mustered)


def _not_yet_fielded(game: AnyGame, army: Sequence[Recruit]) -> tuple[Recruit, ...]:
    """A unit of a campaign's roster can be in a game only once."""
    fielded = {unit.origin.id for unit in game.units.values() if unit.origin}
    waiting = tuple(recruit for recruit in army if not recruit.origin or recruit.origin.id not in fielded)
    if not waiting:
        raise Refusal("That roster is in this game already. /board lists its units.")
    return waiting


def side_to_join(ruling: AnyRuling, side: Ref | None) -> int:
    ruling.require_part()
    number = ruling.game.seats.side_of(ruling.actor.id) if side is None else ruling.game.side(side)
    if number is None:
        sides = series((each.name for each in ruling.game.seats.sides), "or")
        raise Refusal(f"Which side is that for? Give the side option ({sides}), or take a seat with /game join.")
    return number


def enlist(ruling: AnyRuling, army: Sequence[Recruit]) -> None:
    """A scenario's units, each of which names its side."""
    if len(army) > limits.UNITS:
        raise Refusal(_TOO_MANY)
    units = [recruits.build(ruling.system, recruit, side=ruling.game.side(recruit.side)) for recruit in army]
    require_room(ruling.game, units)
    _place(ruling, [replace(unit, provided=ruling.game.rules >= 2) for unit in units])


def _place(ruling: AnyRuling, units: Sequence[AnyUnit]) -> None:
    if ruling.game.rules >= 2:
        units = [replace(unit, came_with=unit.damage) if unit.damage else unit for unit in units]
    numbered = {key: replace(unit, id=key) for key, unit in enumerate(units, ruling.game.next_unit)}
    ruling.update(units={**ruling.game.units, **numbered}, next_unit=ruling.game.next_unit + len(units))
    ruling.show(*numbered)


def require_room(game: AnyGame, more: Sequence[AnyUnit] = ()) -> None:
    if len(game.units) + len(more) > limits.UNITS:
        raise Refusal(_TOO_MANY)
    if sum(len(unit.stands) for unit in (*game.units.values(), *more)) > limits.STANDS:
        raise Refusal(f"A game can have {limits.STANDS:,} stands. Add fewer, or make room with /unit remove.")


def require_free(game: AnyGame, name: str) -> None:
    if names.fold(name) in (taken := _taken(game)):
        raise Refusal(
            f"There is already a unit called {name}. Try another name, such as {names.distinct(name, taken)}."
        )


def _taken(game: AnyGame) -> set[str]:
    return {names.fold(unit.name) for unit in game.units.values()}
