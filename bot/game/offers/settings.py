"""Offering a game's settings."""

from typing import ClassVar

from bot.game.actions import Action, Configure
from bot.game.offer import Interview
from bot.game.offers.armies import Library
from bot.game.offers.base import SideOffer

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_WAITS = (0, 2 * _MINUTE, 5 * _MINUTE, 10 * _MINUTE, _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY, 7 * _DAY)


class SettingsOffer(SideOffer):
    name: ClassVar[str] = "settings"
    library: Library

    def is_main(self) -> bool:
        return not self.game.under_way

    def build(self, ask: Interview) -> Action:
        """It names only what changes, so that it can't put back what someone else has just set."""
        now, house = self.game.settings, {}
        for rule in self.system.house_rules_in(self.game):
            put = ask.switch if len(rule.meanings) <= 3 else ask.pick
            if (value := put(rule.key, rule.meanings, rule.value(self.game))) != rule.value(self.game):
                house[rule.key] = value
        confirm = ask.flag("confirm", now.confirm)
        remind, deadline = _wait(ask, "remind", now.remind or 0), _wait(ask, "deadline", now.deadline or 0)
        campaign = now.campaign
        if campaign or self.library.campaigns:
            campaign = ask.pick("campaign", ["", now.campaign, *self.library.campaigns], now.campaign)
        return Configure(
            None if confirm == now.confirm else confirm,
            remind,
            deadline,
            None if campaign == now.campaign else campaign,
            house,
        )


def _wait(ask: Interview, name: str, now: int) -> int | None:
    seconds = int(ask.pick(name, sorted({*_WAITS, now}), now))
    return None if seconds == now else seconds
