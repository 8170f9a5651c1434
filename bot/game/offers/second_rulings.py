"""Offering to correct the last fight or shot."""

from typing import ClassVar

from bot.game.actions import Action
from bot.game.clashes import Clash
from bot.game.handlers.second_rulings import Correct
from bot.game.offer import NO, YES, Interview
from bot.game.offers.base import SideOffer
from bot.game.offers.modifiers import ask_modifier

_SWITCHES = {"cover": ("none", "light", "medium", "heavy"), "approach": ("single", "double", "triple")}


class CorrectOffer(SideOffer):
    name: ClassVar[str] = "correct"

    @property
    def clashes(self) -> dict[str, Clash]:
        fought = self.game.last and self.game.last.fought
        return {clash.key: clash for clash in fought.clashes} if fought else {}

    def why_closed(self) -> str:
        return "The last step was no fight or shot, so there is nothing to correct."

    def build(self, ask: Interview) -> Action:
        """It names only what changes."""
        clash = self.clashes[ask.pick("clash", self.clashes, next(iter(self.clashes), None))]
        answers = {key: self._ask(ask, clash, key, ruled) for key, ruled in clash.facts.items()}
        return Correct({key: answer for key, answer in answers.items() if answer != clash.facts[key]}, clash=clash.key)

    def _ask(self, ask: Interview, clash: Clash, key: str, ruled: str) -> str:
        if key in _SWITCHES:
            return ask.switch(key, _SWITCHES[key], ruled)
        if key == "range":
            return ask.text(key, [*self.system.range_bands, ruled], ruled)
        if key.endswith("_mod"):
            roll = self.system.shot_roll if clash.kind == "shot" else self.system.fight_roll
            return ask_modifier(ask, self.game, roll, key, ruled)
        return YES if ask.flag(key, ruled == YES) else NO
