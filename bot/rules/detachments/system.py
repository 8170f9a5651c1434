"""The part of a rule system that is the same in every game of detachments."""

from bot.errors import Refusal
from bot.game.state import Game, S, Unit
from bot.game.system import Charge, RuleSystem
from bot.rules.detachments import charges, stats
from bot.rules.detachments.combats import Play, combat_of


class DetachmentSystem(RuleSystem[S, Play]):
    play_type = Play
    assault_options = charges.OPTIONS
    damage_word = ("wound", "wounds")

    def facts(self, game: Game[S, Play], charge: Charge[S]) -> tuple[str, ...]:
        return charges.contact_facts(game, charges.combat_after(game, charge))

    def require_odds(self, game: Game[S, Play], charge: Charge[S]) -> None:
        if not charges.under_way(game, charge):
            super().require_odds(game, charge)
        elif charge.options:
            raise Refusal(
                "Those two are already in combat, so contact and modifiers are settled. Leave the options out."
            )

    def strength(self, unit: Unit[S]) -> str:
        return stats.strength(unit)

    def exported(self, unit: Unit[S]) -> dict[str, int]:
        return {"stands": len(unit.living)}

    def remarks(self, game: Game[S, Play], unit: Unit[S]) -> list[str]:
        return ["in combat"] if combat_of(game, unit) else []

    def status(self, game: Game[S, Play]) -> list[str]:
        return ["Close Combat phase: no more charges this turn."] if game.play.phase_open else []

    def engaged(self, game: Game[S, Play], unit: Unit[S]) -> bool:
        return combat_of(game, unit) is not None
