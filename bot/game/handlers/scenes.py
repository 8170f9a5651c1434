"""What only a saved scenario does, as part of a game's start."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.handlers.maps import lay
from bot.game.handlers.movement import field_of
from bot.game.ruling import AnyRuling
from bot.game.state import Settings
from bot.tabletop.model import Box


class AdoptSettings(Action, tag="adopt-settings"):
    """All of them but the campaign."""

    since: ClassVar[int] = 2
    settings: Settings


class SetZones(Action, tag="set-zones"):
    since: ClassVar[int] = 2
    zones: tuple[Box, Box]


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


def _require_the_start(ruling: AnyRuling) -> None:
    if ruling.game.seq != 1:
        raise Refusal("Only a scenario does that, as its game starts.")
