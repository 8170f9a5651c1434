"""The next step of an author's example, and the ways round one that can no longer be taken."""

from enum import Enum, auto
from functools import partial
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, Assault, Consolidate, LessonStep, Restage, SkipStep
from bot.game.decisions import OPENING, Decision
from bot.game.forecast import Forecaster
from bot.game.handlers import assaults
from bot.game.offer import Interview, Offer
from bot.game.offers.base import SideOffer
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame


class Prospect(Enum):
    OPEN = auto()
    """The step can be taken now."""
    LATER = auto()
    """Another choice in the fight comes first."""
    GONE = auto()


class LessonOffer(SideOffer):
    action: Action

    def is_suggested(self) -> bool:
        return True

    def build(self, ask: Interview) -> Action:
        return self.action


class StepOffer(LessonOffer):
    name: ClassVar[str] = "example-step"

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, Assault)
        return [partial(assaults.odds, self.system, self.game, action)]


class RestageOffer(LessonOffer):
    name: ClassVar[str] = "example-restage"


class SkipOffer(LessonOffer):
    name: ClassVar[str] = "example-skip"


def prospect(system: AnyRulebook, game: AnyGame, step: LessonStep) -> Prospect:
    if not isinstance(step.action, Assault) and any(_offers(decision, step) for decision in game.decisions):
        return Prospect.OPEN
    if any(decision.holds_up_play for decision in game.decisions):
        return Prospect.LATER
    return Prospect.OPEN if _attacker_side(system, game, step) is not None else Prospect.GONE


def lesson_offers(system: AnyRulebook, game: AnyGame, side: int) -> list[Offer]:
    """A step that is a choice in a fight needs no offer of its own, and neither does the first fight."""
    step = game.lesson.next if game.lesson else None
    if step is None or any(decision.kind == OPENING for decision in game.decisions):
        return []
    match prospect(system, game, step):
        case Prospect.OPEN if _attacker_side(system, game, step) == side:
            return [StepOffer(system, game, side, step.action)]
        case Prospect.GONE if game.settings.campaign:
            return [SkipOffer(system, game, side, SkipStep())]
        case Prospect.GONE:
            return [RestageOffer(system, game, side, Restage()), SkipOffer(system, game, side, SkipStep())]
    return []


def _offers(decision: Decision, step: LessonStep) -> bool:
    """A winner's move between rounds names no unit, and one after the fight does."""
    if isinstance(step.action, Consolidate) and decision.waits != (step.action.unit is None):
        return False
    return any(type(option.action) is type(step.action) for option in decision.options)


def _attacker_side(system: AnyRulebook, game: AnyGame, step: LessonStep) -> int | None:
    """None, unless the step is an assault that is legal now."""
    if not isinstance(step.action, Assault):
        return None
    try:
        charge = assaults.charge_of(system, game, step.action)
        assaults.require_legal(system, game, charge)
    except Refusal:
        return None
    return charge.attacker.side
