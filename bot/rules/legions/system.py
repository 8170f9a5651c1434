"""Legions Imperialis as a rule system."""

from bot.dice.stream import Dice
from bot.game.actions import Fight, MoveTo, Rally, Seal, Withdraw
from bot.game.catalogue import load_catalogue
from bot.game.decisions import ORDERS
from bot.game.forecast import Forecast
from bot.game.offer import Offer
from bot.game.rulebook import Combatants, Marker
from bot.game.state import ACTIVATED
from bot.rules.detachments import charges, embarking, objections, turns, whole_battle
from bot.rules.detachments.charges import DetachmentCharge
from bot.rules.detachments.combats import combat_of, combatants
from bot.rules.detachments.stats import FALL_BACK, FIRED
from bot.rules.detachments.system import DetachmentSystem
from bot.rules.detachments.transport_events import EscapeRoll
from bot.rules.detachments.volleys import firing
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.legions import morale, moves, orders, overwatch, rounds, stages
from bot.rules.legions.foresight import LegionsForesight
from bot.rules.legions.odds import charge_odds
from bot.rules.legions.offers import MoveOffOffer, OverwatchOffer, PileInOffer, rally_offers
from bot.rules.legions.shooting import LegionsGunnery
from bot.rules.legions.stats import BROKEN, SHEET, Detachment, LegionsGame, LegionsRuling, Stats
from bot.tabletop.lengths import INCH
from bot.tabletop.model import TableRules

_USUAL_MOVE = 4
"""In inches: the 10cm that Imperius Dominatus assumes [A]."""
_TACTICAL_STRENGTH = {"infantry": 5, "cavalry": 3, "walker": 3, "vehicle": 2, "super-heavy": 2, "knight": 1, "titan": 0}


class Legions(DetachmentSystem[Stats]):
    key = "legions"
    title = "Legions Imperialis"
    stats_type = Stats
    sheet = SHEET
    table_rules = TableRules(
        "in", 60 * INCH, 48 * INCH, zone=10 * INCH, stand_off=INCH, chain=2 * INCH, sees_through_own_wood=True
    )
    gunnery = LegionsGunnery()
    usual_base = 25
    assumes_objectives = False
    sure_footed = frozenset({"infantry", "walker"})
    markers = (
        Marker(BROKEN, "Broken"),
        Marker(FALL_BACK, "Fall Back"),
        Marker(FIRED, "Fired", lasts=False),
        Marker(ACTIVATED, "Activated", lasts=False),
    )
    shooting_markers = (FALL_BACK, FIRED)

    derived = (*DetachmentSystem.derived, ORDERS, orders.INITIATIVE)
    sealed_orders = orders.ALL

    def __init__(self) -> None:
        self.catalogue = load_catalogue(__package__, self.key)
        self.whole_battle = stages.WholeRound(self)
        self.handlers = {
            **embarking.HANDLERS,
            **whole_battle.HANDLERS,
            Seal: orders.seal,
            orders.ChooseInitiative: stages.choose_initiative,
            overwatch.Answer: overwatch.answer,
            Fight: rounds.fight,
            Withdraw: moves.move_off,
            MoveTo: moves.move,
            Rally: morale.rally,
            Shoot: firing.shoot,
            objections.Object: objections.object_to,
        }

    @property
    def foresight(self) -> LegionsForesight:
        return LegionsForesight(self)

    def offers(self, game: LegionsGame, side: int) -> list[Offer]:
        piling = [PileInOffer(self, game, side)] if game.map else []
        watching = [OverwatchOffer(self, game, side)] if game.settings.whole_battle else []
        return [
            *watching,
            *super().offers(game, side),
            *piling,
            MoveOffOffer(self, game, side),
            *rally_offers(self, game, side),
        ]

    def escape_roll(self, game: LegionsGame, stats: Stats) -> EscapeRoll:
        """An invulnerable save counts as its own [A]."""
        return EscapeRoll(6, min(4, stats.save or 4, stats.invulnerable or 4))

    def move_length(self, stats: Stats) -> int:
        return (_USUAL_MOVE if stats.move is None else stats.move) * INCH

    def tactical_strength(self, unit: Detachment, stats: Stats) -> int:
        return _TACTICAL_STRENGTH[stats.type or "infantry"]

    def why_not_move(self, game: LegionsGame, unit: Detachment) -> str | None:
        return moves.why_not_move(game, unit)

    def why_not_attack(self, game: LegionsGame, unit: Detachment) -> str | None:
        return charges.why_not_charge(game, unit) or self.turn_rules(game).why_not_this_turn(game, unit, "charge")

    def why_not_sealed_order(self, game: LegionsGame, unit: Detachment, order: str) -> str | None:
        return orders.why_not_given(game, unit, order)

    def order_if_none(self) -> str:
        return orders.ADVANCE

    def has_overwatch(self, game: LegionsGame) -> bool:
        return game.settings.whole_battle

    def last_turn(self, game: LegionsGame) -> int | None:
        return game.settings.turns or (max(stages.ROUNDS, game.turn) if game.settings.whole_battle else None)

    def assault(self, ruling: LegionsRuling, charge: DetachmentCharge) -> None:
        charges.declare(ruling, charge, moves.with_run_up(ruling, charges.arrive(ruling, charge)))
        turns.spend(ruling, charge.attackers, "charge")

    def odds(self, game: LegionsGame, charge: DetachmentCharge, dice: Dice) -> Forecast:
        return charge_odds(self.rehearsal(game), charge, dice)

    def end_turn(self, ruling: LegionsRuling) -> None:
        rounds.carry_over(ruling)

    def unit_changed(self, ruling: LegionsRuling, before: Detachment, after: Detachment | None) -> None:
        if combat := combat_of(ruling.game, before):
            rounds.keep_engaged(ruling, combat)

    def unfinished(self, game: LegionsGame) -> list[Combatants]:
        return [combatants(game, combat) for combat in game.play.combats if rounds.is_due(game, combat)]
