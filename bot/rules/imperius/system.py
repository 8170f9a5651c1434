"""Imperius Dominatus as a rule system: with a Close Combat phase, or with alternating activations."""

from dataclasses import replace

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.actions import Consolidate, Fight, MoveTo, Rally, Stay, Withdraw
from bot.game.catalogue import load_catalogue
from bot.game.decisions import WINNING
from bot.game.events import Situation
from bot.game.forecast import Forecast
from bot.game.offer import Offer
from bot.game.offers.base import open_options
from bot.game.rulebook import Combatants, HouseRule, Marker, Phase
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.detachments import charges, embarking, moves, objections, turns, whole_battle
from bot.rules.detachments.charges import DetachmentCharge
from bot.rules.detachments.combats import combat_of, combatants
from bot.rules.detachments.stats import FALL_BACK, FIRED, ever_armed
from bot.rules.detachments.system import DetachmentSystem
from bot.rules.detachments.transport_events import EscapeRoll
from bot.rules.detachments.volleys import firing
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.imperius import rounds
from bot.rules.imperius.activations import Activations
from bot.rules.imperius.events import NotRallied, Rallied
from bot.rules.imperius.foresight import ImperiusForesight
from bot.rules.imperius.odds import charge_odds
from bot.rules.imperius.offers import RallyOffer, ReorganiseOffer, StandsOffer
from bot.rules.imperius.shooting import ImperiusGunnery
from bot.rules.imperius.stats import (
    CLOSE_COMBAT,
    COVER,
    MARKERS,
    PASSES,
    SHEET,
    TIES,
    Detachment,
    ImperiusGame,
    ImperiusRuling,
    Stats,
    move_length,
)
from bot.tabletop.lengths import CM
from bot.tabletop.model import TableRules


class Imperius(DetachmentSystem[Stats]):
    stats_type = Stats
    sheet = SHEET
    table_rules = TableRules("cm", 180 * CM, 120 * CM, zone=25 * CM, stand_off=CM, chain=6 * CM)
    objective_reach = 15 * CM // 2
    """The 3" of Legions Imperialis, at 2.5cm to the inch [A]."""
    shooting_markers = (FIRED,)
    gunnery = ImperiusGunnery()
    usual_base = 20
    sure_footed = frozenset({"infantry"})

    def __init__(self, *, alternating: bool) -> None:
        self.alternating = alternating
        self.key = "imperius-alternating" if alternating else "imperius"
        self.title = "Imperius Dominatus (alternating)" if alternating else "Imperius Dominatus"
        self.catalogue = load_catalogue(__package__, self.key)
        self.house_rules = (PASSES, TIES, MARKERS, COVER) if alternating else (PASSES, TIES, COVER)
        self.markers = (
            Marker(SUPPRESSED, "Suppressed"),
            Marker(FALL_BACK, "Fall Back"),
            *([Marker(CLOSE_COMBAT, "Close Combat", stacks=True, lasts=False)] if alternating else []),
            Marker(FIRED, "Fired", lasts=False),
            Marker(ACTIVATED, "Activated", lasts=False),
        )
        self.whole_battle = Activations(self)
        self.handlers = {
            **embarking.HANDLERS,
            **whole_battle.HANDLERS,
            Stay: rounds.stay,
            Withdraw: rounds.tactical_withdrawal,
            Consolidate: rounds.consolidate,
            Rally: _rally,
            Shoot: firing.shoot,
            MoveTo: self._move,
            **({} if alternating else {Fight: _fight, objections.Object: objections.object_to}),
        }

    def phase(self, game: ImperiusGame) -> Phase:
        return Phase.ALTERNATING if self.alternating else super().phase(game)

    @property
    def foresight(self) -> ImperiusForesight:
        return ImperiusForesight(self)

    def offers(self, game: ImperiusGame, side: int) -> list[Offer]:
        stands = (StandsOffer(self, game, side, *option) for option in open_options(game, side, "choose"))
        places = [ReorganiseOffer(self, game, side)] if game.map else []
        return [*stands, *places, *super().offers(game, side), RallyOffer(self, game, side)]

    def escape_roll(self, game: ImperiusGame, stats: Stats) -> EscapeRoll:
        """The even chance of 4+ on a D6, on a D10, or its Save if that is better [A]."""
        if PASSES.value(game) == "low":
            return EscapeRoll(10, max(5, stats.save or 5), low=True)
        return EscapeRoll(10, min(6, stats.save or 6))

    def house_rules_in(self, game: ImperiusGame) -> tuple[HouseRule, ...]:
        shooting = game.settings.whole_battle or any(map(ever_armed, game.units.values()))
        return tuple(
            rule for rule in self.house_rules if rule is not COVER or shooting or COVER.key in game.settings.house
        )

    def move_length(self, stats: Stats) -> int:
        return move_length(stats.move or "10cm")

    def has_acted(self, game: ImperiusGame, unit: Detachment) -> bool:
        return bool(unit.has(ACTIVATED) or unit.has(FALL_BACK))

    def why_not_attack(self, game: ImperiusGame, unit: Detachment) -> str | None:
        if reason := charges.why_not_charge(game, unit):
            return reason
        if unit.has(FALL_BACK):
            return f"{unit.name} may not charge while on Fall Back. Rally removes that."
        if self.alternating and unit.has(ACTIVATED) and not game.settings.whole_battle:
            return f"{unit.name} already activated this turn. Ending the turn clears that."
        return self.turn_rules(game).why_not_this_turn(game, unit, "charge")

    def situation(self, game: ImperiusGame, charge: DetachmentCharge) -> Situation:
        if self.alternating and combat_of(game, charge.target):
            raise Refusal(f"{charge.target.name} can't be charged while in an unfinished combat. Finish that first.")
        return super().situation(game, charge)

    def assault(self, ruling: ImperiusRuling, charge: DetachmentCharge) -> None:
        combat = charges.arrive(ruling, charge)
        ruling.close(
            lambda decision: decision.kind == WINNING and not decision.waits and decision.units[0] in combat.units
        )
        turns.spend(ruling, charge.attackers, "charge")
        if not self.alternating:
            charges.declare(ruling, charge, combat)
            return
        for unit in charge.attackers:
            ruling.mark(unit.id, ACTIVATED)
        rounds.fight_round(ruling, objections.accepted(combat, charge.target.id))

    def odds(self, game: ImperiusGame, charge: DetachmentCharge, dice: Dice) -> Forecast:
        return charge_odds(self.rehearsal(game), charge, dice, markers_count=self.alternating)

    def end_turn(self, ruling: ImperiusRuling) -> None:
        for combat in ruling.game.play.combats:
            moves.part(ruling, combat)
        ruling.update(play=replace(ruling.game.play, combats=(), phase_open=False, moved={}))

    def unit_changed(self, ruling: ImperiusRuling, before: Detachment, after: Detachment | None) -> None:
        if after and after.stands != before.stands:
            charges.after_losses(ruling, after)

    def fighting(self, game: ImperiusGame, unit: Detachment) -> bool:
        return bool((combat := combat_of(game, unit)) and combat.rounds)

    def unfinished(self, game: ImperiusGame) -> list[Combatants]:
        return [combatants(game, combat) for combat in game.play.combats]

    def _move(self, ruling: ImperiusRuling, action: MoveTo) -> None:
        unit = ruling.own(action.unit)
        turns.require(ruling, unit, "move")
        if reason := self.why_not_move(ruling.game, unit):
            raise Refusal(reason)
        turns.spend(ruling, [unit], moves.march(ruling, unit, action))


def _fight(ruling: ImperiusRuling, action: Fight) -> None:
    whole_battle.require_fight_open(ruling)
    rounds.fight_round(ruling, charges.take_fight(ruling, action))


def _rally(ruling: ImperiusRuling, action: Rally) -> None:
    unit = ruling.own(action.unit)
    if action.amount is not None:
        raise Refusal("Imperius Dominatus has no DP. Leave the amount out, or restore wounds with /unit damage.")
    held = [marker for marker in (SUPPRESSED, FALL_BACK) if unit.has(marker)]
    if not held:
        raise Refusal(f"There is nothing to rally: {unit.name} must be Suppressed or on Fall Back.")
    turns.require(ruling, unit, "rally")
    if not ruling.game.settings.whole_battle or rounds.passes_morale(ruling, unit):
        for marker in held:
            ruling.mark(unit.id, marker, 0)
        ruling.emit(Rallied(unit.name, tuple(held)))
    else:
        ruling.emit(NotRallied(unit.name))
    turns.spend(ruling, [unit], "rally")
