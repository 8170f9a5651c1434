"""What the offers of every subject start from."""

from functools import cached_property, partial
from typing import ClassVar

from bot.game.actions import Action, Assault, Press
from bot.game.decisions import DECLARED, Decision, Option
from bot.game.forecast import Forecaster
from bot.game.handlers import assaults, declarations
from bot.game.offer import Interview, Offer
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame, AnyUnit


class SideOffer(Offer):
    system: AnyRulebook
    game: AnyGame
    side: int

    @cached_property
    def own(self) -> list[AnyUnit]:
        return self.game.living(self.side)

    @cached_property
    def enemies(self) -> list[AnyUnit]:
        return [unit for unit in self.game.living() if unit.side != self.side]

    @property
    def held_up(self) -> bool:
        """Whether a fight is waiting for someone's choice."""
        return any(decision.holds_up_play and decision.units for decision in self.game.decisions)


class Choice(SideOffer):
    """One option of an open decision. A rule system makes its own offer of an option that has a form."""

    name: ClassVar[str] = "choice"
    decision: Decision
    option: Option

    @property
    def key(self) -> str:
        return choice_key(self.decision, self.option)

    def is_main(self) -> bool:
        return True

    def build(self, ask: Interview) -> Action:
        return Press(self.decision.id, self.option.key, self.answers(ask))

    def forecasts(self, action: Action) -> list[Forecaster]:
        fight = self.system.next_round(self.game, self.decision, self.option)
        if isinstance(self.option.action, Assault):
            fight = self.option.action
        elif self.decision.kind == DECLARED and self.option.key in ("fight", "accept"):
            fight = declarations.declared_in(self.decision)
        return [partial(assaults.odds, self.system, self.game, fight)] if fight else []

    def answers(self, ask: Interview) -> dict[str, str]:
        return {}


def choice_key(decision: Decision, option: Option) -> str:
    return f"{decision.id}/{option.key}"


def open_options(game: AnyGame, side: int, key: str) -> list[tuple[Decision, Option]]:
    found = ((decision, decision.option(key)) for decision in game.decisions)
    return [(decision, option) for decision, option in found if option and side in decision.sides_for(option)]
