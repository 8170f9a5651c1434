"""Offers about objectives and the score."""

from typing import ClassVar

from bot import limits
from bot.game.actions import Action, Ref
from bot.game.handlers.objectives import AddObjective, RemoveObjective
from bot.game.handlers.scores import CONTESTED, NOBODY, Award, Claim
from bot.game.offer import Interview, Offer
from bot.game.offers.base import SideOffer
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame, ScoredObjective
from bot.tabletop import grid
from bot.text import names

HOLDER = "holder-"
"""The question about an objective is called this, and then its place among the game's."""
_NAMES = ("Bridge", "Hill", "Crossroads", "Village", "Bunker", "Depot")
_REASONS = ("Mission goal", "Enemy unit destroyed", "Breakthrough", "Correction")


def objective_offers(system: AnyRulebook, game: AnyGame, side: int) -> list[Offer]:
    """The upkeep. A game that keeps no score has only the way to start one."""
    about = (system, game, side)
    found: list[Offer] = [AddObjectiveOffer(*about)] if len(game.objectives) < limits.OBJECTIVES else []
    if game.objectives:
        found.append(RemoveObjectiveOffer(*about))
    if game.scoring or system.last_turn(game):
        found.append(AwardOffer(*about))
    return found


def claim_offers(system: AnyRulebook, game: AnyGame, side: int) -> list[Offer]:
    return [ClaimOffer(system, game, side)] if game.objectives and not game.map else []


class AddObjectiveOffer(SideOffer):
    name: ClassVar[str] = "add-objective"

    def build(self, ask: Interview) -> Action:
        game = self.game
        areas = [piece.name for piece in game.map.layout.terrain if piece.is_area] if game.map else []
        numbered = (f"Objective {number}" for number in range(1, limits.OBJECTIVES + 1))
        taken = {names.loose(each.name) for each in game.objectives}
        first = next(name for name in numbered if names.loose(name) not in taken)
        name = ask.text("name", [first, *(n for n in (*areas, *_NAMES) if names.loose(n) not in taken)], first)
        at = None
        if game.map:
            columns, rows = grid.squares(game.map.layout)
            if column := ask.pick("column", ["", *map(grid.column_name, range(columns))], ""):
                at = f"square {column}{ask.pick('row', range(1, rows + 1), (rows + 1) // 2)}"
        by_ladder = game.scoring and game.scoring.ladder
        return AddObjective(name or first, at, None if by_ladder else int(ask.pick("points", range(1, 11), 1)))


class RemoveObjectiveOffer(SideOffer):
    name: ClassVar[str] = "remove-objective"

    def build(self, ask: Interview) -> Action:
        return RemoveObjective(ask.pick("objective", (each.name for each in self.game.objectives)))


class ClaimOffer(SideOffer):
    """Every objective on one page, so that one consent covers them all."""

    name: ClassVar[str] = "claim"

    def is_suggested(self) -> bool:
        """On every card, because rules that run the turn end it unasked."""
        return self.game.armies_are_in

    def build(self, ask: Interview) -> Action:
        holders: dict[str, Ref | None] = {}
        for number, each in enumerate(self.game.objectives):
            now = _as_answer(each)
            if (answer := ask.pick(f"{HOLDER}{number}", [*self.game.contenders, CONTESTED, NOBODY, now], now)) != now:
                holders[each.name] = int(answer) if answer.isdecimal() else answer
        return Claim(holders)


class AwardOffer(SideOffer):
    name: ClassVar[str] = "award"

    def build(self, ask: Interview) -> Action:
        side = int(ask.pick("scorer", [*self.game.contenders, self.side], self.side))
        points = ask.pick("points", [*range(1, 13), *range(-1, -min(self.game.score(side), 12) - 1, -1)])
        return Award(side, int(points), ask.text("reason", _REASONS, _REASONS[0]))


def _as_answer(objective: ScoredObjective) -> str:
    if objective.contested:
        return CONTESTED
    return NOBODY if objective.holder is None else str(objective.holder)
