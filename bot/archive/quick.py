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
from bot.game.versions import RULES
from bot.records import Record
from bot.rules import SYSTEMS
from bot.rules.combat_hq.events import CloseAssault
from bot.rules.imperius.events import RoundFought
from bot.rules.legions.events import CombatFought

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

    def fight(self, dice: Dice, rules: int = RULES) -> Outcome:
        outcome = self._decide(self.set_up(), self.assault, dice, rules)
        if not self.rules.phase(outcome.game).fights_later:
            return outcome
        # There is no turn here, so the fight must not announce that it opens a phase.
        game = replace(outcome.game, play=replace(outcome.game.play, phase_open=True))
        return self._decide(game, Fight(), dice, rules)

    def _decide(self, game: AnyGame, action: Action, dice: Dice, rules: int = RULES) -> Outcome:
        return decide(self.rules, game, _CALL, action, dice, rules=rules)


def stored_result(outcome: Outcome) -> str:
    """Who won a quick fight and by how much, as its roll records it. This is a stored format, not a card's wording."""
    match next(event for event in outcome.events if event.is_round):
        case CloseAssault(rounds=(*_, last)):
            attacker, defender = last.attacker.name, last.defender.name
            if not last.margin:
                return f"Deadlock: {attacker} against {defender}"
            if last.margin > 0:
                return f"{attacker} beat {defender} by {last.margin}"
            return f"{defender} beat off {attacker} by {-last.margin}"
        case RoundFought(winner=won) as fought:
            verb, score = ("beat", "hold off")[won], (fought.lost(1 - won), fought.lost(won))
            return _scored(fought.names, won, verb, None if fought.wiped_out else score)
        case CombatFought() as combat:
            won, verb = combat.winner or 0, "draw with" if combat.winner is None else "beat"
            return _scored(
                combat.names, won, verb, None if combat.wiped_out else (combat.won(won), combat.won(1 - won))
            )
    raise TypeError("this kind of round has no stored result")


def _scored(names: tuple[str, str], first: int, verb: str, score: tuple[int, int] | None) -> str:
    if score is None:
        return f"{names[first]} wipe out {names[1 - first]}"
    return f"{names[first]} {verb} {names[1 - first]}, {score[0]}–{score[1]}"
