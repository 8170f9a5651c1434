"""The part of a rule system that is the same in every game of detachments."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, cast

from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game.actions import Assault, Recruit
from bot.game.decisions import Decision, Option
from bot.game.events import Situation
from bot.game.field import Field
from bot.game.offer import Offer
from bot.game.people import Actor
from bot.game.rulebook import Marker, Phase, Reach, Symbol
from bot.game.ruling import Call, Ruling
from bot.game.state import Game, S, Unit
from bot.game.system import RuleSystem
from bot.rules.detachments import charges, modifiers, moves, objections, rides, transports
from bot.rules.detachments.charges import ChargeOptions, DetachmentCharge
from bot.rules.detachments.combats import Play, combat_numbered, combat_of
from bot.rules.detachments.offers import MoveOffer, activate_offer, charge_offers
from bot.rules.detachments.stats import ever_armed, types_of
from bot.rules.detachments.transport_events import EscapeRoll
from bot.rules.detachments.transport_offers import transport_offers
from bot.rules.detachments.turns import TurnRules
from bot.rules.detachments.volleys.aiming import longest_range
from bot.rules.detachments.volleys.claims import FULL, HALF
from bot.rules.detachments.volleys.gunnery import Gunnery
from bot.rules.detachments.volleys.offers import fire_offers
from bot.rules.detachments.whole_battle import ACTING, MUSTERING, SCORING, WholeBattle
from bot.tabletop.lengths import MM
from bot.tabletop.model import Going, Piece

_SYMBOLS: dict[str, Symbol] = {"infantry": "infantry", "cavalry": "cavalry"}
_SYMBOLS |= {"walker": "walker", "knight": "walker", "titan": "walker"}
_COVERS = {"heavy": ("bunker", "building"), "medium": ("wood", "ruins"), "light": ("rough", "hedge", "wall")}


class DetachmentSystem(RuleSystem[S, Play]):
    play_type = Play
    options_type = ChargeOptions
    assault_options = charges.OPTIONS
    fight_roll, shot_roll = modifiers.FIGHT, modifiers.SHOT
    range_bands = (HALF, FULL)
    damage_word = ("wound", "wounds")
    gunnery: Gunnery
    usual_base: int
    """In millimetres."""
    sure_footed: frozenset[str]
    """The types that woods, ruins and rough ground do not slow."""
    shooting_markers: tuple[str, ...]
    """Those that a game of close combat alone never has."""
    derived: tuple[str, ...] = (objections.IMPOSED, MUSTERING, ACTING, SCORING)
    whole_battle: WholeBattle

    def decisions(self, game: Game[S, Play]) -> list[Decision]:
        return [*objections.open_to_objection(game), *self.turn_rules(game).decisions(game)]

    def progress(self, game: Game[S, Play]) -> object:
        state = game.play.round
        return state.turn, state.stage, state.acts

    def turn_rules(self, game: Game[S, Play]) -> TurnRules:
        return self.whole_battle if game.settings.whole_battle else TurnRules()

    def runs_turns(self, game: Game[S, Play]) -> bool:
        return game.settings.whole_battle

    def why_not_order(self, game: Game[S, Play], side: int, orders: int = 1) -> str | None:
        return self.turn_rules(game).why_not_now(game, side, "charge")

    def why_not_settings(self, game: Game[S, Play]) -> str | None:
        if game.settings.whole_battle and len(game.seats.sides) != 2:
            return "A whole battle is between two sides. Start a game that has just two."
        if game.settings.whole_battle != game.begun and game.play.combats:
            return "Finish the open combats first. /board shows what comes next."
        return None

    def markers_in(self, game: Game[S, Play]) -> tuple[Marker, ...]:
        shooting = self._has_shooting(game)
        return tuple(marker for marker in self.markers if shooting or marker.key not in self.shooting_markers)

    def offers_profile(self, game: Game[S, Play], profile: Recruit) -> bool:
        """Those with weapons are for a game that has shooting."""
        armed = any("weapons" in self.sheet.mentioned(group) for group in profile.groups)
        return not armed or profile not in self.catalogue.profiles or self._has_shooting(game)

    def _has_shooting(self, game: Game[S, Play]) -> bool:
        return game.settings.whole_battle or any(map(ever_armed, game.units.values()))

    def phase(self, game: Game[S, Play]) -> Phase:
        return Phase.COMBAT if game.play.phase_open else Phase.CHARGES

    def offers(self, game: Game[S, Play], side: int) -> list[Offer]:
        moving: list[Offer] = [MoveOffer(self, game, side, self.why_not_move)] if game.map else []
        moving += transport_offers(self, game, side)
        attacks = [*fire_offers(self, game, side), *charge_offers(self, game, side)]
        return [*moving, *attacks, activate_offer(self, game, side)]

    def situation(self, game: Game[S, Play], charge: DetachmentCharge) -> Situation:
        rides.passenger_in(game, charge)
        if game.map:
            return charges.closing(Field(self, game), charge)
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

    @abstractmethod
    def move_length(self, stats: S) -> int:
        """Of one stand, which may have no Move among its stats."""

    def why_not_move(self, game: Game[S, Play], unit: Unit[S]) -> str | None:
        if combat_of(game, unit):
            return f"{unit.name} can't move while in a combat. Finish that first: /board shows what comes next."
        return moves.why_not_set_out(game, unit) or moves.why_held(game, unit)

    def require_reach(self, ruling: Ruling[S, Play], charge: DetachmentCharge) -> None:
        charges.require_reach(ruling, charge)

    def carrier_of(self, game: Game[S, Play], unit: Unit[S]) -> Unit[S] | None:
        return rides.carrier_of(game, unit)

    @abstractmethod
    def escape_roll(self, game: Game[S, Play], stats: S) -> EscapeRoll:
        """For a passenger whose carrier has died."""

    def move_on(self, ruling: Ruling[S, Play]) -> None:
        transports.follow(ruling)
        self.turn_rules(ruling.game).move_on(ruling)

    def legal_now(self, game: Game[S, Play]) -> str:
        return self.turn_rules(game).legal_now(game)

    def rehearsal(self, game: Game[S, Play]) -> Ruling[S, Play]:
        """For odds, which make the moves that the fight would, and keep nothing."""
        return Ruling(self, self, game, Call(Actor(0, "")), Given())

    def going(self, unit: Unit[S]) -> Going:
        types = types_of(unit)
        return Going(
            slow=frozenset() if types <= self.sure_footed else frozenset({"wood", "ruins", "rough"}),
            closed=frozenset() if types == {"infantry"} else frozenset({"building", "bunker"}),
        )

    def symbol(self, unit: Unit[S]) -> Symbol:
        """That of its first stand, dead or alive, so that a counter never changes."""
        return _SYMBOLS.get(cast(Any, unit.stands[0].stats).type or "infantry", "vehicle")

    def cover(self, shelters: Sequence[Piece]) -> tuple[str, Piece | None]:
        found = ((name, piece) for name, kinds in _COVERS.items() for piece in shelters if piece.kind in kinds)
        return next(found, ("none", None))

    def move_reach(self, game: Game[S, Play], unit: Unit[S]) -> Reach:
        """Of mixed stands, the slowest [A]."""
        move = min(map(self.move_length, {unit.stands[index].stats for index in unit.living}), default=0)
        return Reach(move, move)

    def charge_reach(self, game: Game[S, Play], unit: Unit[S]) -> Reach | None:
        return Reach(*(2 * length for length in self.move_reach(game, unit)))

    def weapon_range(self, firer: Unit[S], target: Unit[S]) -> int | None:
        return longest_range(self.gunnery, firer, target)

    def modifier_effect(self, typed: str) -> str:
        return modifiers.house_effect(typed)

    def exported(self, unit: Unit[S]) -> dict[str, int]:
        return {"stands": len(unit.living)}

    def engaged(self, game: Game[S, Play], unit: Unit[S]) -> bool:
        return combat_of(game, unit) is not None
