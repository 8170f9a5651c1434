"""One action while it is being ruled on: the game so far, the dice, and the events."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Generic

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game import absence
from bot.game.actions import Action, Ref
from bot.game.decisions import Decision
from bot.game.events import Assumed, Event
from bot.game.memory import Memory
from bot.game.people import Actor, people_among
from bot.game.plans import Plans
from bot.game.rulebook import Charge, Rulebook
from bot.game.state import ACTIVATED, AnyGame, Game, P, S, Unit
from bot.records import Record
from bot.text.words import series


class Call(Record):
    """Who acted and when. The nonce is what any dice are drawn with."""

    actor: Actor
    at: float = 0
    nonce: str = ""
    era: str = ""
    """Set once a channel has been restored from a backup, so that no id of a lost decision is used again."""


class NeedsConsent(Exception):
    """The action is legal, but these sides must agree first. Whatever it had changed is dropped."""

    def __init__(self, sides: tuple[int, ...], terms: Event) -> None:
        self.sides, self.terms = sides, terms
        self.plans: tuple[Any, ...] = ()


Handler = Callable[["Ruling[Any, Any]", Any], None]


class Procedures(ABC, Generic[S, P]):
    """The ways in which a rule system changes a game."""

    handlers: Mapping[type[Action], Handler]
    """The actions that this system rules on itself. These take the place of any shared handler."""

    @abstractmethod
    def assault(self, ruling: "Ruling[S, P]", charge: Charge[S, Any]) -> None:
        """Carry out an assault that the rulebook has accepted."""

    @abstractmethod
    def end_turn(self, ruling: "Ruling[S, P]") -> None:
        """Forget the turn. Its markers and decisions are already gone."""

    @abstractmethod
    def unit_changed(self, ruling: "Ruling[S, P]", before: Unit[S], after: Unit[S] | None) -> None:
        """React to a change that was made from outside these rules. `after` is None for a removed unit."""

    def ask_to_overrule(self, ruling: "Ruling[S, P]", charge: Charge[S, Any]) -> None:
        """On a map, as an assault is ordered: get consent for any option that says otherwise than the table."""

    def require_reach(self, ruling: "Ruling[S, P]", charge: Charge[S, Any]) -> None:
        """On a map, refuse a declared assault that could not arrive. It may take plans, and changes nothing."""

    def activate(self, ruling: "Ruling[S, P]", unit: Unit[S]) -> None:
        if unit.has(ACTIVATED):
            raise Refusal(f"{unit.name} already activated this turn. Ending the turn clears that.")
        ruling.put(unit.marked(ACTIVATED))

    def move_on(self, ruling: "Ruling[S, P]") -> None:
        """After any action: do what leaves nobody a choice. Refuses nothing."""


class Ruling(Generic[S, P]):
    def __init__(
        self, system: Rulebook[S, P], procedures: Procedures[S, P], game: Game[S, P], call: Call, dice: Dice
    ) -> None:
        self.system, self.procedures, self.game, self.call, self.dice = system, procedures, game, call, dice
        self.settled = game
        """The game for which the open decisions were made."""
        self.past: AnyGame | None = None
        """The game before its last undoable step, when the caller has fetched it."""
        self.plans = Plans()
        self.orders: Callable[[AnyGame, Decision], str | None] | None = None
        self.ordered: dict[str, str] = {}
        """What standing orders said to the questions that no player was asked, for the journal."""
        self._consulted = 0
        self.actor = call.actor
        self.events: list[Event] = []
        self.shown: dict[int, None] = {}
        self.rolled_for: list[int] = []
        """The side that each die was rolled for."""
        self.performed: list[Action] = []
        """The assaults that were made, with their units by number, and the choices that were taken in fights."""
        self.pressed: Decision | None = None
        self.granted: tuple[int, ...] = ()
        self.author: Actor | None = None
        """Whose undoable step this is, once it has become one."""
        self.shared = False
        self.renews = False
        """Whether the go has earned a new deadline, though it may not have passed."""
        self._asked = 0
        self.memory = Memory()
        self.rehearsing = False
        """Nothing will be kept, and no past can be fetched."""

    def update(self, **changes: Any) -> None:
        self.game = self.game.changed(**changes)

    def put(self, unit: Unit[S]) -> None:
        """Store a unit and show it on the card. A destroyed unit keeps no markers."""
        self.update(units={**self.game.units, unit.id: replace(unit, markers={}) if unit.destroyed else unit})
        self.show(unit.id)

    def mark(self, unit_id: int, marker: str, count: int = 1) -> None:
        self.put(self.game.units[unit_id].marked(marker, count))

    def show(self, *unit_ids: int) -> None:
        self.shown.update(dict.fromkeys(unit_ids))

    def roll(self, purpose: str, side: int, count: int, sides: int) -> tuple[int, ...]:
        """`purpose` is a key that says which pool this is, however many dice came before it. A repeat is numbered."""
        drawn = len(self.dice.drawn)
        faces = self.memory.pool(self.dice, purpose, count, sides)
        self.rolled_for += [side] * (len(self.dice.drawn) - drawn)
        return faces

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def assume(self, key: str) -> None:
        """Point out an assumption of ours, once a game."""
        if self.game.rules >= 2 and key not in self.game.assumed:
            self.update(assumed=(*self.game.assumed, key))
            self.emit(Assumed(key))

    # Who may act

    def may_act(self, side: int) -> bool:
        return self.game.seats.may_act(self.actor, side)

    def require_seat(self) -> None:
        """Or the umpire's chair. A side that has conceded keeps its seats."""
        if not self.game.seats.takes_part(self.actor):
            raise Refusal("You are watching this game, not playing in it. Take a side with /game join.")

    def require_part(self) -> None:
        self.require_seat()
        seats = self.game.seats
        if self.actor.id != seats.umpire.id and (side := seats.side_of(self.actor.id)) is not None:
            self._require_playing(side)

    def _require_playing(self, side: int) -> None:
        if (out := self.game.seats.sides[side]).conceded:
            raise Refusal(f"{out.name} {out.why_out}, and can take no more part in this game.")

    def require_side(self, sides: Iterable[int], what: str) -> None:
        """Refuse unless the actor may act for one of `sides`. `what` names the thing that is theirs."""
        sides = list(sides)
        if not any(map(self.may_act, sides)):
            self.require_part()
            who = series(player.name for side in sides for player in people_among(self.game.seats.answering_for(side)))
            way_on = f"Ask {who}." if who else "The computer plays that side, and takes no orders."
            raise Refusal(f"Only {series(map(self.game.side_name, sides), 'or')} can answer for {what}. {way_on}")

    def own(self, ref: Ref) -> Unit[S]:
        """A living unit that the actor may act for."""
        unit = self.game.unit(ref)
        self.require_side([unit.side], unit.name)
        self._require_playing(unit.side)
        return self.living(unit)

    def living(self, unit: Unit[S]) -> Unit[S]:
        if unit.destroyed:
            raise Refusal(gone(self.system, unit))
        return unit

    def need_consent(self, terms: Event, sides: Iterable[int] | None = None) -> None:
        """Stop here until `sides`, or all other sides, have agreed. Check everything else first, and roll afterwards.

        `terms` is what the action is about to do. A request lapses when the same action would do anything else.
        """
        seats = self.game.seats
        asked = range(len(seats.sides)) if sides is None else [*dict.fromkeys(sides)]
        others = [side for side in asked if not self.may_act(side) and (sides or not seats.sides[side].conceded)]
        others = [side for side in others if not (seats.sides[side].level and terms.passes_the_computer(side))]
        if unasked := tuple(side for side in others if self._passes(terms, side)):
            self.emit(absence.Unasked(unasked))
            others = [side for side in others if side not in unasked]
        missing = [side for side in others if seats.sides[side].players and side not in self.granted]
        empty = [side for side in others if not seats.sides[side].players and (sides or side in self.game.contenders)]
        if empty and self.game.rules >= 2 and all(seats.sides[side].players for side in self.granted):
            missing.append(empty[0])  # The umpire answers once, for all the sides that have no player.
        if missing:
            raise NeedsConsent(tuple(sorted(missing)) if self.game.rules >= 2 else tuple(missing), terms)

    def _passes(self, terms: Event, side: int) -> bool:
        return side not in self.granted and absence.goes_unasked(self.game, self.actor.id, terms, side)

    def need_consent_to_change(self, terms: Event, sides: Iterable[int]) -> None:
        """To the units of `sides`, from outside the rules and in a way that could favour them."""
        guarded = self.game.settings.lock_armies or self.system.guards_units(self.game)
        self.need_consent(terms, None if guarded else sides)

    def need_consent_to_better(self, terms: Event, unit: Unit[S]) -> None:
        """A campaign's roster keeps what is done to its unit, so an opponent must be there to agree."""
        if not unit.origin:
            self.need_consent_to_change(terms, [unit.side])
            return
        seats = self.game.seats
        own = seats.sides[unit.side].players
        if not own or all(player in own for side in self.game.contenders for player in seats.answering_for(side)):
            raise Refusal(
                f"{unit.name} is on a campaign roster, so the other side must agree to that. "
                "Try again once both sides have a player."
            )
        self.need_consent(terms)

    def need_the_umpire(self, terms: Event) -> None:
        """Rules 1 asked the umpire, for the sides that have no player, only about an undo."""
        seats = self.game.seats
        run = {unit.side for unit in self.game.units.values() if not seats.sides[unit.side].players}
        if self.game.rules < 2 and run and not run & set(self.granted) and self.actor.id != seats.umpire.id:
            raise NeedsConsent((min(run),), terms)

    # Pending decisions

    def ask(self, decision: Decision) -> None:
        self._asked += 1
        opened = self.timed(replace(decision, id=f"{self.game.seq}.{self._asked}{self.call.era}"))
        self.update(decisions=(*self.game.decisions, opened))

    def standing_order(self, question: Decision) -> str | None:
        """What a side's secret orders say, in the middle of an action."""
        self._consulted += 1
        question = replace(question, id=f"{self.game.seq}.order-{self._consulted}")
        if answer := self.orders(self.game, question) if self.orders else None:
            self.ordered[question.id] = answer
            self.shared |= not self.game.seats.may_act(self.call.actor, question.side)
        self.memory.note_answer(question, answer)
        return answer

    def timed(self, decision: Decision) -> Decision:
        """The decision with its clock started now, or when its side is back."""
        allowed = self.game.settings.deadline
        if not decision.waits or allowed is None or self.game.seats.sides[decision.side].level:
            return replace(decision, opened=self.call.at, due=None, nonce="", left=None)
        due = max(self.call.at, absence.away_until(self.game, decision.side)) + allowed
        return replace(decision, opened=self.call.at, due=due, nonce=self.call.nonce, left=None)

    def close(self, which: Callable[[Decision], object]) -> None:
        if any(map(which, self.game.decisions)):
            self.update(decisions=tuple(decision for decision in self.game.decisions if not which(decision)))

    def open_to(self, key: str, ref: Ref | None) -> list[Decision]:
        """The decisions with this option: the one whose button was pressed, a named unit's, or all."""
        if self.pressed and self.pressed.option(key) and self.game.decision(self.pressed.id):
            return [self.pressed]
        unit = None if ref is None else self.game.unit(ref).id
        return [d for d in self.game.decisions if d.option(key) and (unit is None or unit in d.units)]

    def take(self, key: str, ref: Ref | None, why_not: Callable[[Unit[S] | None], str]) -> Decision:
        """Close and return the actor's one decision with this option. `why_not` explains when there is none."""
        self.require_part()
        found = self.open_to(key, ref)
        if not found:
            raise Refusal(why_not(None if ref is None else self.game.unit(ref)))
        sides = {d.id: d.sides_for(option) for d in found if (option := d.option(key))}
        mine = [decision for decision in found if any(map(self.may_act, sides[decision.id]))]
        if not mine:
            self.require_side(sides[found[0].id], "that choice")
        if len(mine) > 1:
            choices = series((self.game.units[decision.units[0]].name for decision in mine), "or")
            raise Refusal(f"That could be for {choices}. Name the unit, or use the button on its card.")
        self.close(lambda decision: decision.id == mine[0].id)
        self.performed += [option.action for option in mine[0].options if option.key == key]
        return mine[0]


AnyRuling = Ruling[Any, Any]


def gone(system: Rulebook[S, P], unit: Unit[S]) -> str:
    return f"{unit.name} can take no part, being {system.destroyed_word.lower()}. /board shows who is left."
