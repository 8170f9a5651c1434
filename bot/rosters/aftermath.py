"""Entering a finished game on a roster.

What is entered is the change that the game made to each unit. So a rematch at full strength heals nobody, and two
games that are played at once both take their toll.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot import limits
from bot.game.actions import Origin
from bot.game.points import total_points
from bot.game.state import AnyGame, AnyUnit, Stand
from bot.game.system import AnySystem
from bot.rosters.replacements import Replacements, replenished
from bot.rosters.veterans import Battle, CampaignRoster, Engagement, Result, Veteran, as_it_stands
from bot.text import names

_ROUNDING = 0.05
"""A cost that is shared out among stands is kept to two decimals."""


def was_fought(game: AnyGame) -> bool:
    """One that was only set up, and then dropped, leaves no trace on a roster."""
    decided = game.ending is not None and (game.ending.draw or game.ending.winner is not None)
    return game.under_way or decided or any(map(_damage_taken, game.units.values()))


def was_opposed(game: AnyGame, side: int) -> bool:
    """By a player, or by an umpire who ran another side once the fighting had begun."""
    people = [{player.id for player in (*each.players, *each.former)} for each in game.seats.sides]
    if set().union(*people) - people[side]:
        return True
    return game.under_way and game.seats.umpire.id not in people[side]


def result_for(game: AnyGame, side: int) -> Result:
    assert game.ending
    if game.seats.unranked:
        return "undecided"
    if game.ending.draw:
        return "lost" if game.seats.sides[side].conceded else "drawn"
    if game.ending.winner is None:
        return "undecided"
    return "won" if game.ending.winner == side else "lost"


def after_battle(
    system: AnySystem, roster: CampaignRoster, units: Sequence[AnyUnit], battle: Battle, rule: Replacements
) -> CampaignRoster:
    """`units` fought for this roster. One that did not come from it is known by its name, or else joins it.

    A scenario's own forces can only found a roster.
    """
    by_id = {veteran.id: veteran for veteran in roster.units if veteran.suits(system)}
    parts: dict[str, list[AnyUnit]] = {}  # A whole battle fields a detachment's carriers as a unit of their own.
    strangers, newcomers = [], []
    for unit in units:
        if unit.origin and unit.origin.id in by_id:
            parts.setdefault(unit.origin.id, []).append(unit)
        else:
            strangers.append(unit)
    at_home = {names.fold(each.recruit.name): each for each in by_id.values() if each.id not in parts}
    for unit in strangers:
        if namesake := at_home.pop(names.fold(unit.name), None):
            parts[namesake.id] = [_taken_for(namesake, unit)]
        elif not (unit.provided and by_id):
            record = (_engagement(battle, [unit]),)
            newcomers.append(Veteran(f"{battle.game}.{unit.id}", system.key, as_it_stands(system, unit), record))
    veterans = tuple(_returned(each, parts[each.id], battle) if each.id in parts else each for each in roster.units)
    return replenished(replace(roster, units=veterans, battles=(*roster.battles, battle)).joined_by(newcomers), rule)


def _taken_for(veteran: Veteran, unit: AnyUnit) -> AnyUnit:
    """Each stand keeps the worse of its two states. Nobody agreed to other stats, so the roster's own stand."""
    own = veteran.unit
    places = own.living if len(own.living) == len(unit.stands) else range(len(own.stands))
    stands, began = [], []
    for place, stand in zip(places, unit.stands, strict=False):
        kept = own.stands[place]
        stands.append(Stand(kept.stats, stand.damage if stand.alive else kept.stats.endurance))
        began.append((place, min(kept.damage, stands[-1].damage)))
    points = own.points and own.points * len(stands) / len(own.stands)
    return replace(unit, stands=tuple(stands), points=points, note=own.note, origin=Origin(veteran.id, tuple(began)))


def _returned(veteran: Veteran, parts: Sequence[AnyUnit], battle: Battle) -> Veteran:
    own = unit = veteran.unit
    for part in parts:
        assert part.origin
        unit = replace(unit, stands=_stands(unit, part, part.origin))
        before = dict(part.origin.markers)
        for marker in {**before, **part.markers}:
            if part.has(marker) != before.get(marker, 0):
                unit = unit.marked(marker, part.has(marker))
    name = own.name if _unnumbered(parts[0].name) == _unnumbered(own.name) else parts[0].name
    unit = replace(unit, name=name, points=_points(own, parts), note=parts[0].note)
    return replace(veteran.becoming(unit), record=(*veteran.record, _engagement(battle, parts)))


def _stands(own: AnyUnit, part: AnyUnit, origin: Origin) -> tuple[Stand[Any], ...]:
    """A stand that the game attached joins the roster, and one that was edited away is lost."""
    stands = list(own.stands)
    for number, (place, began_with) in enumerate(origin.stands):
        if place not in range(len(stands)):
            continue
        kept, now = stands[place], part.stands[number] if number < len(part.stands) else None
        if now and now.alive and kept.alive:
            stands[place] = Stand(now.stats, max(0, min(now.stats.endurance, kept.damage + now.damage - began_with)))
        else:
            stands[place] = Stand(kept.stats, kept.stats.endurance)
    return (*stands, *part.stands[len(origin.stands) :])[: limits.STANDS_IN_UNIT]


def _points(own: AnyUnit, parts: Sequence[AnyUnit]) -> float | None:
    """The cost at full strength, with any change that the game made to it."""
    sent = sum(len(part.origin.stands) for part in parts if part.origin)
    change = total_points(parts) - (own.points or 0) * sent / len(own.stands)
    return own.points if abs(change) < _ROUNDING else max(0, (own.points or 0) + change)


def _engagement(battle: Battle, parts: Sequence[AnyUnit]) -> Engagement:
    lost = sum(len(part.stands) - len(part.living) for part in parts)
    return Engagement(battle.game, lost, sum(map(_damage_taken, parts)), all(part.destroyed for part in parts))


def _damage_taken(unit: AnyUnit) -> int:
    return max(0, unit.damage - sum(damage for _, damage in unit.origin.stands)) if unit.origin else unit.damage_taken


def _unnumbered(name: str) -> str:
    """A game numbers a unit whose name the other side has too. That is no new name."""
    return name.rstrip("0123456789").rstrip()
