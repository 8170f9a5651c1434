"""The part of a rule system that is the same in every game of detachments."""

from collections.abc import Sequence
from typing import Any

from bot.errors import Refusal
from bot.game.actions import Assault
from bot.game.decisions import Decision, Option
from bot.game.events import Situation
from bot.game.offer import Offer
from bot.game.offers.assaults import assault_offers
from bot.game.offers.turn import ActivateOffer
from bot.game.rulebook import Phase, Reach, Symbol
from bot.game.state import Game, S, Unit
from bot.game.system import RuleSystem
from bot.rules.detachments import charges, objections
from bot.rules.detachments.charges import ChargeOptions, DetachmentCharge
from bot.rules.detachments.combats import Play, combat_numbered, combat_of
from bot.rules.detachments.offers import ask_options
from bot.tabletop.lengths import MM
from bot.tabletop.model import Going, Piece


class DetachmentSystem(RuleSystem[S, Play]):
    play_type = Play
    options_type = ChargeOptions
    assault_options = charges.OPTIONS
    damage_word = ("wound", "wounds")
    usual_base: int
    """In millimetres."""
    derived = (objections.IMPOSED,)

    def decisions(self, game: Game[S, Play]) -> list[Decision]:
        return objections.open_to_objection(game)

    def phase(self, game: Game[S, Play]) -> Phase:
        return Phase.COMBAT if game.play.phase_open else Phase.CHARGES

    def offers(self, game: Game[S, Play], side: int) -> list[Offer]:
        return [*assault_offers(self, game, side, ask_options), ActivateOffer(self, game, side)]

    def situation(self, game: Game[S, Play], charge: DetachmentCharge) -> Situation:
        return charges.contact_of(game, charges.combat_after(game, charge))

    def require_odds(self, game: Game[S, Play], charge: DetachmentCharge) -> None:
        if not charges.under_way(game, charge):
            super().require_odds(game, charge)
        elif charge.options != ChargeOptions():
            raise Refusal(
                "Those two are already in combat, so contact and modifiers are settled. Leave the options out."
            )

    def next_round(self, game: Game[S, Play], decision: Decision, option: Option) -> Assault | None:
        if not decision.subject or option.key not in ("fight", "stay", "consolidate"):
            return None
        own, enemy = sorted(combat_numbered(game, decision.subject).lines, key=lambda line: line.side != decision.side)
        return Assault(own.units[0], enemy.units[0])

    def base(self, stats: Any) -> int:
        return round(float(stats.base or self.usual_base) * MM)

    def going(self, unit: Unit[S]) -> Going:
        return Going()

    def symbol(self, unit: Unit[S]) -> Symbol:
        return "infantry"

    def cover(self, shelters: Sequence[Piece]) -> tuple[str, Piece | None]:
        return "none", None

    def move_reach(self, game: Game[S, Play], unit: Unit[S]) -> Reach:
        return Reach(100 * MM, 100 * MM)

    def charge_reach(self, game: Game[S, Play], unit: Unit[S]) -> Reach | None:
        return Reach(*(2 * length for length in self.move_reach(game, unit)))

    def exported(self, unit: Unit[S]) -> dict[str, int]:
        return {"stands": len(unit.living)}

    def engaged(self, game: Game[S, Play], unit: Unit[S]) -> bool:
        return combat_of(game, unit) is not None
