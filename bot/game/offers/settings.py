"""Offering a game's settings."""

from collections.abc import Iterable
from typing import ClassVar

from bot import limits
from bot.game.actions import Action, Configure
from bot.game.offer import Interview
from bot.game.offers.armies import Library
from bot.game.offers.base import SideOffer

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_WAITS = (0, 2 * _MINUTE, 5 * _MINUTE, 10 * _MINUTE, _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY, 7 * _DAY)
_LIMITS = (0, 100, 150, 200, 250, 300, 400, 500, 600, 750, 1000, 1250, 1500, 2000, 2500, 3000, 4000, 5000)
_TURNS_AHEAD = 12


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
        remind, deadline = _number(ask, "remind", _WAITS, now.remind), _number(ask, "deadline", _WAITS, now.deadline)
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


class BattleSettingsOffer(SideOffer):
    """A page of their own, since a group that only fights close combats needs none of them."""

    name: ClassVar[str] = "battle-settings"

    def build(self, ask: Interview) -> Action:
        now, turn = self.game.settings, self.game.turn
        turns = range(turn, min(turn + _TURNS_AHEAD, limits.TURNS + 1))
        return Configure(
            whole_battle=_switch(ask, "whole_battle", now.whole_battle) if self.system.has_whole_battles else None,
            turns=_number(ask, "turns", (0, *turns), now.turns),
            points_limit=_number(ask, "points_limit", _LIMITS, now.points_limit),
            lock_armies=_switch(ask, "lock_armies", now.lock_armies),
        )


def _switch(ask: Interview, name: str, now: bool) -> bool | None:
    return None if ask.flag(name, now) == now else not now


def _number(ask: Interview, name: str, usual: Iterable[int], now: int | None) -> int | None:
    """0 is none."""
    picked = int(ask.pick(name, sorted({*usual, now or 0}), now or 0))
    return None if picked == (now or 0) else picked
