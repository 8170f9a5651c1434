"""What only a saved scenario does, as part of a game's start."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.handlers.deployment import checked
from bot.game.handlers.maps import lay
from bot.game.handlers.movement import ILLEGAL, field_of, set_down
from bot.game.ruling import AnyRuling
from bot.game.state import Settings
from bot.tabletop.model import Box, Placement


class AdoptSettings(Action, tag="adopt-settings"):
    """All of them but the campaign."""

    since: ClassVar[int] = 2
    settings: Settings


class SetZones(Action, tag="set-zones"):
    since: ClassVar[int] = 2
    zones: tuple[Box, Box]


class SetOut(Action, tag="set-out"):
    """Units at places that were planned beforehand, since planning those of a large scenario takes seconds."""

    since: ClassVar[int] = 2
    placed: Mapping[int, Placement]


def adopt_settings(ruling: AnyRuling, action: AdoptSettings) -> None:
    _require_the_start(ruling)
    ruling.update(settings=replace(action.settings, campaign=ruling.game.settings.campaign))
    if reason := ruling.system.why_not_settings(ruling.game):
        raise Refusal(reason)


def set_zones(ruling: AnyRuling, action: SetZones) -> None:
    _require_the_start(ruling)
    one, other = action.zones
    if one.west < other.east and other.west < one.east and one.north < other.south and other.north < one.south:
        raise Refusal("The two zones overlap. Give each side ground of its own.")
    lay(ruling, replace(field_of(ruling).layout, zones=action.zones))


def set_out(ruling: AnyRuling, action: SetOut) -> None:
    _require_the_start(ruling)
    for number, placement in action.placed.items():
        field, unit = field_of(ruling), ruling.living(ruling.game.unit(number))
        field.require_not_aboard(unit)
        points = [disc.centre for disc in placement.stands if disc]
        if len(points) != len(unit.living):
            raise Refusal(ILLEGAL)
        set_down(ruling, unit, checked(field, unit, points, None), placement.facing)


def _require_the_start(ruling: AnyRuling) -> None:
    if ruling.game.seq != 1:
        raise Refusal("Only a scenario does that, as its game starts.")
