"""What a rule system supplies. docs/adding-a-system.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from pydantic import TypeAdapter

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.actions import Action, Value
from bot.game.catalogue import Catalogue
from bot.game.decisions import Question
from bot.game.forecast import Forecast
from bot.game.state import ACTIVATED, Ending, Game, P, S, Unit
from bot.game.stats import Sheet
from bot.records import Frozen, adapter

if TYPE_CHECKING:
    from bot.game.ruling import Ruling

Handler = Callable[["Ruling[Any, Any]", Any], None]


class Marker(Frozen):
    key: str
    label: str
    stacks: bool = False
    lasts: bool = True
    """Whether it stays when the turn ends."""


class HouseRule(Frozen):
    key: str
    label: str
    meanings: Mapping[str, str]
    """Each value and what it does. The first is the default."""

    def value(self, game: Game[Any, Any]) -> str:
        return game.settings.house.get(self.key) or next(iter(self.meanings))


class Charge(Frozen, Generic[S]):
    """An assault with its units looked up: living, on opposite sides, and with only this system's options."""

    attacker: Unit[S]
    target: Unit[S]
    support: Unit[S] | None
    options: Mapping[str, Value]

    @property
    def attackers(self) -> tuple[Unit[S], ...]:
        return (self.attacker, self.support) if self.support else (self.attacker,)


class RuleSystem(ABC, Generic[S, P]):
    """`S` is the stats of one stand, and `P` whatever else the rules must remember."""

    key: str
    title: str
    version: int
    """Raised whenever the same action and dice would give other events or another state."""
    stats_type: type[S]
    play_type: type[P]
    sheet: Sheet
    catalogue: Catalogue
    markers: tuple[Marker, ...]
    house_rules: tuple[HouseRule, ...] = ()
    assault_options: tuple[Question, ...]
    handlers: Mapping[type[Action], Handler]
    """The actions that this system rules on itself. These take the place of any shared handler."""
    damage_word: tuple[str, str]
    destroyed_word = "Destroyed"
    alternating = False
    """Whether an activation passes the go."""
    rolls_on_assault = True
    """False where /assault only declares a charge and /fight rolls it."""
    before_dice = ""
    """What the defender may do about a declared assault, besides answering it."""

    @abstractmethod
    def why_not_attack(self, game: Game[S, P], unit: Unit[S]) -> str | None:
        """Why a living unit may not assault or support anything now."""

    @abstractmethod
    def facts(self, game: Game[S, P], charge: Charge[S]) -> tuple[str, ...]:
        """What the fight takes as true, such as "in the open". Refuses an assault that is not legal."""

    @abstractmethod
    def assault(self, ruling: "Ruling[S, P]", charge: Charge[S]) -> None:
        """Carry out an assault that `facts` has accepted."""

    @abstractmethod
    def odds(self, game: Game[S, P], charge: Charge[S], dice: Dice) -> Forecast:
        """What may come of an assault that `require_odds` has accepted. Only an estimate draws from `dice`."""

    @abstractmethod
    def end_turn(self, ruling: "Ruling[S, P]") -> None:
        """Forget the turn. Its markers and decisions are already gone."""

    @abstractmethod
    def unit_changed(self, ruling: "Ruling[S, P]", before: Unit[S], after: Unit[S] | None) -> None:
        """React to a change that was made from outside these rules. `after` is None for a removed unit."""

    @abstractmethod
    def strength(self, unit: Unit[S]) -> str:
        """What is left of a living unit, in a few characters."""

    @abstractmethod
    def exported(self, unit: Unit[S]) -> dict[str, int]:
        """The unit's strength as the export gives it."""

    def remarks(self, game: Game[S, P], unit: Unit[S]) -> list[str]:
        """What else a player should see beside the unit's markers."""
        return []

    def status(self, game: Game[S, P]) -> list[str]:
        """Lines for the head of the board."""
        return []

    def engaged(self, game: Game[S, P], unit: Unit[S]) -> bool:
        """Whether the unit is in a combat, even one that has not been rolled."""
        return False

    def fighting(self, game: Game[S, P], unit: Unit[S]) -> bool:
        """Whether the unit is in a combat that is between two rounds."""
        return False

    def unfinished(self, game: Game[S, P]) -> list[str]:
        """The combats that keep the turn from ending, each in a few words."""
        return []

    def require_odds(self, game: Game[S, P], charge: Charge[S]) -> None:
        """Refuse the odds of a fight that could not take place. Whose turn it is does not matter."""
        for unit in charge.attackers:
            if reason := self.why_not_attack(game, unit):
                raise Refusal(reason)
        self.facts(game, charge)

    def why_not_now(self, game: Game[S, P], charge: Charge[S]) -> str | None:
        """Why an assault that `facts` has accepted can't be ordered at this point of the turn."""
        return None

    def why_not_order(self, game: Game[S, P], side: int) -> str | None:
        """Why this side can't order any assault at this point of the turn."""
        return None

    def assault_possible(self, game: Game[S, P]) -> bool:
        """Whether any side has a unit that it could send in now."""
        sides = [side for side in range(len(game.seats.sides)) if not self.why_not_order(game, side)]
        return any(not self.why_not_attack(game, unit) for side in sides for unit in game.living(side))

    def why_not_settings(self, game: Game[S, P]) -> str | None:
        """Why this game can't be played with the settings that it is about to get."""
        return None

    def result(self, game: Game[S, P]) -> Ending | None:
        """How the game would end if the turn ended now, where the rules decide that."""
        return None

    def settle(self, ruling: "Ruling[S, P]") -> None:
        """Bring the system's own decisions up to date after any action. Rolls nothing and refuses nothing."""

    def activate(self, ruling: "Ruling[S, P]", unit: Unit[S]) -> None:
        if unit.has(ACTIVATED):
            raise Refusal(f"{unit.name} is already activated this turn. /turn next clears that.")
        ruling.put(unit.marked(ACTIVATED))

    def marker_label(self, key: str) -> str:
        return next((marker.label for marker in self.markers if marker.key == key), key)

    @cached_property
    def codec(self) -> TypeAdapter[Game[S, P]]:
        return adapter(Game.__class_getitem__((self.stats_type, self.play_type)))  # type: ignore[attr-defined]


AnySystem = RuleSystem[Any, Any]
