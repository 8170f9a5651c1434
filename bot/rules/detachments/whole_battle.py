"""A whole battle: the rules say who acts next, fight the combats that need no choice, and end the turn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, Activate, Done, Fight, NextTurn
from bot.game.decisions import GO, STALE, Decision, Option
from bot.game.events import Event
from bot.game.handlers import go, scores, turns
from bot.game.handlers.deployment import BattleBegan, SideReady
from bot.game.handlers.sequels import awaited_import
from bot.game.handlers.setup import finish, foregone
from bot.game.rulebook import AnyRulebook, out_of_turn
from bot.game.ruling import Handler
from bot.game.state import AnyUnit
from bot.rules.detachments import charges, objections, transports
from bot.rules.detachments.combats import Battle, BattleRuling, Combat, Deed, note_round
from bot.rules.detachments.turns import TurnRules, require, rules_for
from bot.text.words import series

MUSTERING, ACTING, SCORING = "mustering", "acting", "scoring"


class AllSet(Action, tag="all-set"):
    """Beside a real table: a side's army is complete or, as a turn ends, it has no more objectives to claim."""

    since: ClassVar[int] = 2
    side: int


class Held(Event, tag="held"):
    """These detachments let their chance to act go by."""

    is_progress: ClassVar[bool] = True
    names: tuple[str, ...]
    firing: bool
    """It was only a chance to fire."""

    def is_aside(self) -> bool:
        return self.firing


class ClaimsClosed(Event, tag="claims-closed"):
    side: int


class CombatCame(Event, tag="combat-came"):
    """The rules went on to fight the next combat."""


class WholeBattle(TurnRules, ABC):
    """Of two sides, which act one detachment at a time."""

    def __init__(self, system: AnyRulebook) -> None:
        self.system = system

    @abstractmethod
    def to_act(self, game: Battle, side: int) -> list[AnyUnit]:
        """Those that have a choice to make in this stage of the turn."""

    @abstractmethod
    def hold(self, ruling: BattleRuling, units: Sequence[AnyUnit]) -> None:
        """They do nothing more in this stage."""

    @abstractmethod
    def begin_turn(self, ruling: BattleRuling) -> None: ...

    @abstractmethod
    def next_stage(self, ruling: BattleRuling) -> bool:
        """Take one step toward the end of the turn, now that nobody has a choice. False if there is none to take."""

    @abstractmethod
    def fight(self, ruling: BattleRuling, combat: Combat) -> None: ...

    def after_losses(self, ruling: BattleRuling) -> None:
        transports.follow(ruling)

    def why_not_now(self, game: Battle, side: int, deed: Deed) -> str | None:
        if not has_begun(game):
            return "This is a whole battle, which begins when both sides have pressed Ready. /board has the buttons."
        if waiting := _interruption(game):
            return f"A choice of {game.side_name(waiting.side)} comes first. /board has the buttons."
        if game.play.round.stage == SCORING:
            return "Nothing more can be done this turn."
        if side != game.go:
            return f"The sides take turns, and the go is with {game.side_name(game.go)}."
        return None

    def legal_now(self, game: Battle) -> str:
        if game.play.round.stage == SCORING:
            return "All have acted. Claim any objective that has changed hands, and press Score the turn."
        names = self.waited_for(game)
        return f"{game.side_name(game.go)} may now act with {names}." if names else ""

    def waited_for(self, game: Battle) -> str:
        """The names of those that may act at this moment."""
        units = self.to_act(game, game.go) if has_begun(game) and not _interruption(game) else []
        return series((unit.name for unit in units), "or", most=3)

    def decisions(self, game: Battle) -> list[Decision]:
        state = game.play.round
        if not game.begun and not game.map:
            return [_all_set(MUSTERING, side) for side in (0, 1) if side not in state.ready and game.living(side)]
        if has_begun(game) and state.stage == SCORING:
            return [_all_set(SCORING, side) for side in (0, 1) if side not in state.ready]
        if has_begun(game) and not _interruption(game) and self.to_act(game, game.go):
            return [Decision(ACTING, game.go, (Option("pass", Done(), asks_first=state.active is None),), "pass")]
        return []

    def move_on(self, ruling: BattleRuling) -> None:
        if awaited_import(ruling.game) or not _begins(ruling):
            return
        while not ruling.game.ending:
            self.after_losses(ruling)
            _keep_combats_waiting(ruling)
            game = ruling.game
            if self.is_decided(ruling) or _interruption(game):
                return
            if game.play.round.turn != game.turn:
                ruling.renews = True
                self.begin_turn(ruling)
            elif (side := next((s for s in (game.go, 1 - game.go) if self.to_act(game, s)), None)) is not None:
                ruling.update(go=side)
                return
            elif not self.next_stage(ruling):
                return

    def is_decided(self, ruling: BattleRuling) -> bool:
        """Ends a game in which the dice have just wiped a side out [A]. After a correction, that is for the players."""
        if ruling.memory.rolled and (ending := foregone(self.system, replace(ruling.game, rolled=True))):
            finish(ruling, ending)
        return ruling.game.ending is not None

    def pass_the_go(self, ruling: BattleRuling, side: int) -> None:
        ruling.renews = True
        note_round(ruling, acts=ruling.game.play.round.acts + 1, active=None)
        ruling.update(go=1 - side)

    def fight_next(self, ruling: BattleRuling, due: Sequence[Combat]) -> None:
        """One with an enemy's modifier on it waits for that side, which may object."""
        combat = due[0]
        ruling.update(play=replace(ruling.game.play, phase_open=True))
        ruling.close(lambda decision: decision.subject == combat.id)
        if objector := next((d for d in objections.open_to_objection(ruling.game) if d.units[0] in combat.units), None):
            options = (Option("fight", Fight()),)
            ruling.ask(Decision(charges.CHARGED, objector.side, options, "fight", combat.units, combat.id))
        else:
            ruling.emit(CombatCame())
            self.fight(ruling, combat)

    def may_score(self, ruling: BattleRuling) -> bool:
        """Beside a real table only the players can see the objectives, so both are asked first."""
        game = ruling.game
        if game.map or not game.objectives:
            return True
        if game.play.round.stage != SCORING:
            ruling.renews = True
            note_round(ruling, stage=SCORING, ready=())
        return len(ruling.game.play.round.ready) == 2

    def is_present(self, game: Battle, unit: AnyUnit) -> bool:
        """One that has found no room on the map holds nothing up."""
        return not game.map or unit.id in game.map.placed or self.system.carrier_of(game, unit) is not None


def has_begun(game: Battle) -> bool:
    """A new map puts it off again until both sides have deployed."""
    return game.begun and (not game.map or game.map.begun)


def _all_set(kind: str, side: int) -> Decision:
    return Decision(kind, side, (Option("ready", AllSet(side)),), "ready")


def _begins(ruling: BattleRuling) -> bool:
    game = ruling.game
    if not game.begun and (game.map.begun if game.map else len(game.play.round.ready) == 2):
        ruling.update(begun=True)
        if not game.map:
            ruling.emit(BattleBegan())
    return has_begun(ruling.game)


def _interruption(game: Battle) -> Decision | None:
    """A choice in a fight. Those of the turn itself follow from the state, and name no unit."""
    return next((decision for decision in game.decisions if decision.holds_up_play and decision.units), None)


def _keep_combats_waiting(ruling: BattleRuling) -> None:
    """No player chooses when a combat is fought."""
    ruling.close(lambda decision: decision.kind == charges.CHARGED and not _may_object(ruling.game, decision))


def _may_object(game: Battle, decision: Decision) -> bool:
    return decision.waits and any(d.units[0] in decision.units for d in objections.open_to_objection(game))


def _running(ruling: BattleRuling) -> WholeBattle | None:
    rules = rules_for(ruling.system, ruling.game)
    return rules if isinstance(rules, WholeBattle) else None


def _say_all_set(ruling: BattleRuling, action: AllSet) -> None:
    game, ready = ruling.game, ruling.game.play.round.ready
    ruling.require_side([game.side(action.side)], "that army")
    if not any(decision.options[0].action == action for decision in game.decisions):
        raise Refusal(STALE)
    if game.begun and ready and (claims := scores.open_claims(game)) and ruling.actor.stands_in_for is None:
        raise Refusal(f"The claim to {series(claims)} must be answered first. /board has the buttons.")
    note_round(ruling, ready=(*ready, action.side))
    ruling.emit(ClaimsClosed(action.side) if game.begun else SideReady(action.side))


def _activate(ruling: BattleRuling, action: Activate) -> None:
    if not (rules := _running(ruling)):
        go.activate(ruling, action)
        return
    unit = ruling.own(action.unit)
    require(ruling, unit, "hold")
    ruling.show(unit.id)
    rules.spend(ruling, [unit], "hold")
    go.remark(ruling, action.note)


def _done(ruling: BattleRuling, action: Done) -> None:
    """It ends an activation that is under way. Otherwise all that have yet to act in this stage hold."""
    game = ruling.game
    if not (rules := _running(ruling)) or any(decision.kind == GO for decision in game.decisions):
        go.done(ruling, action)
        return
    ruling.require_part()
    side = game.go if ruling.may_act(game.go) else 1 - game.go
    if reason := rules.why_not_now(game, side, "hold"):
        raise out_of_turn(ruling.system, game, reason)
    rules.hold(ruling, rules.to_act(game, side))
    go.remark(ruling, action.note)


def _next_turn(ruling: BattleRuling, action: NextTurn) -> None:
    game = ruling.game
    if _running(ruling) and not (action.force and game.seats.is_neutral_umpire(ruling.actor.id)):
        ruling.require_part()
        raise out_of_turn(ruling.system, game, "In a whole battle the turn ends by itself, once all have acted.")
    turns.next_turn(ruling, action)


def require_fight_open(ruling: BattleRuling) -> None:
    if _running(ruling) and not ruling.open_to("fight", None):
        ruling.require_part()
        raise out_of_turn(ruling.system, ruling.game, "In a whole battle I fight each combat when its time comes.")


HANDLERS: dict[type[Action], Handler] = {AllSet: _say_all_set, Activate: _activate, Done: _done, NextTurn: _next_turn}
