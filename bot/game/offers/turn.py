"""Offers that move a turn or the game along."""

from typing import ClassVar

from bot.game import actions as a
from bot.game.decisions import DECLARED
from bot.game.handlers import requests
from bot.game.handlers.sequels import awaited_import
from bot.game.handlers.setup import DRAW, foregone
from bot.game.handlers.turns import TurnEnded
from bot.game.offer import Interview
from bot.game.offers.base import SideOffer
from bot.game.rulebook import Phase


class ActivateOffer(SideOffer):
    name: ClassVar[str] = "activate"
    main: bool = True

    def is_main(self) -> bool:
        return self.main and self.game.armies_are_in

    def build(self, ask: Interview) -> a.Action:
        return a.Activate(ask.unit("unit", (unit for unit in self.own if ask.accepts(a.Activate(unit.id)))).id)


class EndTurnOffer(SideOffer):
    name: ClassVar[str] = "end-turn"

    def is_main(self) -> bool:
        return self.game.armies_are_in and not self.held_up and not self.system.runs_turns(self.game)

    def is_suggested(self) -> bool:
        """When all have acted, unless a fight or a request to end it is open, or the game is decided."""
        system, game = self.system, self.game
        all_acted = all(system.has_acted(game, unit) or system.carrier_of(game, unit) for unit in game.living())
        if not (all_acted or system.phase(game) is Phase.COMBAT) or not self.is_main():
            return False
        asked = any(isinstance(proposal.terms, TurnEnded) for proposal in requests.proposals(game))
        declared = any(decision.kind == DECLARED for decision in game.decisions)
        return not (asked or declared or system.unfinished(game) or foregone(system, game))

    def build(self, ask: Interview) -> a.Action:
        may_force = not ask.accepts(a.NextTurn()) and ask.accepts(a.NextTurn(force=True))
        return a.NextTurn(force=may_force and ask.flag("force"))


class UndoOffer(SideOffer):
    name: ClassVar[str] = "undo"

    def build(self, ask: Interview) -> a.Action:
        return a.Undo()


class EndGameOffer(SideOffer):
    name: ClassVar[str] = "end-game"

    def is_suggested(self) -> bool:
        return foregone(self.system, self.game) is not None

    def build(self, ask: Interview) -> a.Action:
        result, usual = foregone(self.system, self.game), None
        if result:
            usual = DRAW if result.winner is None else str(result.winner)
        results = [] if awaited_import(self.game) else [*self.game.contenders, DRAW]
        winner = ask.pick("winner", [*results, ""], usual if results else None)
        return a.End(int(winner) if winner.isdecimal() else winner or None)


class ConcedeOffer(SideOffer):
    name: ClassVar[str] = "concede"

    def build(self, ask: Interview) -> a.Action:
        return a.Concede(self.side)


class JoinOffer(SideOffer):
    name: ClassVar[str] = "join"

    @property
    def key(self) -> str:
        return f"join-{self.side}"

    def is_suggested(self) -> bool:
        side = self.game.seats.sides[self.side]
        return not side.players and not side.conceded and not self.game.wiped_out(self.side)

    def build(self, ask: Interview) -> a.Action:
        return a.Join(self.side)


class LeaveOffer(SideOffer):
    name: ClassVar[str] = "leave"

    def build(self, ask: Interview) -> a.Action:
        return a.Leave()
