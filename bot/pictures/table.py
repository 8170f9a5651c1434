"""The table as it stands."""

from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame, AnyUnit
from bot.pictures.view import Counter, Goal, View
from bot.tabletop.model import Disc
from bot.tabletop.tags import tags
from bot.text.words import count


def table_view(system: AnyRulebook, game: AnyGame) -> View:
    assert game.map
    tagged = tags({unit.id: unit.name for unit in game.units.values()})
    aboard: dict[int, int] = {}
    for unit in game.living():
        if carrier := system.carrier_of(game, unit):
            aboard[carrier.id] = aboard.get(carrier.id, 0) + len(unit.living)
    placed = (unit for unit in game.living() if stands(game, unit.id))
    counters = tuple(_counter(system, game, unit, tagged[unit.id], aboard.get(unit.id, 0)) for unit in placed)
    sides = (game.side_name(0), game.side_name(1))
    goals = [Goal(each.name, each.at, each.holder) for each in game.map.objectives]
    goals += (Goal(o.name, o.at, o.holder, o.contested, system.objective_reach) for o in game.objectives if o.at)
    return View(game.map.layout, sides, counters, tuple(goals), deploying=not game.map.begun)


def stands(game: AnyGame, unit: int) -> dict[int, Disc]:
    """By their number. None for a unit that is not on the table."""
    placement = game.map.placed.get(unit) if game.map else None
    return {index: disc for index, disc in enumerate(placement.stands) if disc} if placement else {}


def _counter(system: AnyRulebook, game: AnyGame, unit: AnyUnit, tag: str, aboard: int) -> Counter:
    assert game.map
    discs, symbol = stands(game, unit.id), system.symbol(unit)
    damage, lost = sum(stand.damage for stand in unit.stands), len(unit.stands) - len(unit.living)
    passing = {marker.key for marker in system.markers if not marker.lasts}
    markers = tuple(map(system.marker_label, sorted(unit.markers, key=passing.__contains__)))
    if lost:
        loss = f"{len(unit.living)} of {len(unit.stands)} left"
    else:
        loss = count(damage, *system.damage_word) if damage else ""
    return Counter(
        unit.id,
        unit.name,
        tag,
        unit.side,
        symbol,
        tuple(discs.values()),
        tuple(unit.stands[index].damage for index in discs),
        game.map.placed[unit.id].facing if symbol == "vehicle" else None,
        damage,
        loss,
        (f"+{aboard} aboard", *markers) if aboard else markers,
    )
