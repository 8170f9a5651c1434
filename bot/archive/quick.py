"""One fight with no game around it: a throwaway game of two or three units, put through the referee."""

from collections.abc import Mapping
from dataclasses import field, replace

from bot.dice.stream import Dice, Given
from bot.game.actions import Action, Assault, Fight, Recruit, Start, Value
from bot.game.handlers.setup import blank
from bot.game.people import Actor
from bot.game.referee import Outcome, decide
from bot.game.ruling import Call
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.records import Record
from bot.rules import SYSTEMS

SIDES = ("Attacker", "Defender")
_CALL = Call(Actor(1, "Umpire"))


class QuickFight(Record):
    system: str
    recruits: tuple[Recruit, ...]
    """The attacker, the target, then any support."""
    options: Mapping[str, Value] = field(default_factory=dict)

    @property
    def rules(self) -> AnySystem:
        return SYSTEMS[self.system]

    @property
    def assault(self) -> Assault:
        return Assault(1, 2, 3 if len(self.recruits) > 2 else None, self.options)

    def set_up(self) -> AnyGame:
        start = Start(sides=", ".join(SIDES), recruits=self.recruits)
        return self._decide(blank(self.rules, _CALL.actor), start, Given()).game

    def fight(self, dice: Dice) -> Outcome:
        outcome = self._decide(self.set_up(), self.assault, dice)
        if self.rules.rolls_on_assault:
            return outcome
        # There is no turn here, so the fight must not announce that it opens a phase.
        game = replace(outcome.game, play=replace(outcome.game.play, phase_open=True))
        return self._decide(game, Fight(), dice)

    def _decide(self, game: AnyGame, action: Action, dice: Dice) -> Outcome:
        return decide(self.rules, game, _CALL, action, dice)
