"""What a rule system knows about a game as it stands: its stats, and what is legal. Nothing here changes a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from enum import Enum, auto
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.actions import Assault, Recruit
from bot.game.catalogue import Catalogue
from bot.game.decisions import Decision, Option, Question
from bot.game.events import Situation
from bot.game.forecast import Forecast
from bot.game.state import ACTIVATED, Ending, Game, P, S, Unit
from bot.game.stats import Sheet
from bot.records import Frozen, Record
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Going, Piece, TableRules
from bot.text.words import series

Options = TypeVar("Options", bound=Record)


class Phase(Enum):
    """The part of a turn that a game is in. Shared rulings ask for this, and never which system they serve."""

    FREE = auto()
    """An assault is rolled at once, and only the players pass the go."""
    ALTERNATING = auto()
    """An assault is rolled at once, and each activation passes the go."""
    CHARGES = auto()
    """An assault only declares a charge."""
    COMBAT = auto()
    """The charges are fought."""
    COMMAND = auto()
    """An assault is rolled at once, and the rules pass the go and end the turn."""

    @property
    def fights_later(self) -> bool:
        return self in (Phase.CHARGES, Phase.COMBAT)


Symbol = Literal["infantry", "heavy-weapon", "gun", "cavalry", "walker", "vehicle"]
"""What a counter shows. Only a vehicle has a facing."""


class Reach(NamedTuple):
    """The cost of the longest route that a unit can take: on any roll, and on the best."""

    sure: int
    most: int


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


class Roll(NamedTuple):
    """A kind of roll that the players can modify."""

    read: Callable[[str], Any]
    """From typed figures to their effect. It refuses what does not suit this roll."""
    usual: tuple[str, ...]
    """The figures that the panel suggests."""


class Charge(Frozen, Generic[S, Options]):
    """An assault with its units looked up, living and on opposite sides, and its options read."""

    attacker: Unit[S]
    target: Unit[S]
    support: Unit[S] | None
    options: Options
    house: Mapping[str, str] = field(default_factory=dict)
    """The game's house modifiers, which the options may name."""

    @property
    def attackers(self) -> tuple[Unit[S], ...]:
        return (self.attacker, self.support) if self.support else (self.attacker,)


class Combatants(Record):
    """The names of the units on either side of a fight."""

    attackers: tuple[str, ...]
    defenders: tuple[str, ...]

    def __str__(self) -> str:
        return f"{series(self.attackers, most=3)} against {series(self.defenders, most=3)}"


def list_combats(combats: Sequence[Combatants], most: int = 4) -> str:
    """Semicolons part them, because each may have an "and" of its own."""
    more = [f"and {len(combats) - most} more"] if len(combats) > most else []
    return "; ".join([*map(str, combats[:most]), *more])


class Rulebook(ABC, Generic[S, P]):
    """`S` is the stats of one stand, and `P` whatever else the rules must remember."""

    key: str
    title: str
    """A name, not wording: a game that was given no other is called this, in its state too."""
    stats_type: type[S]
    play_type: type[P]
    options_type: type[Record]
    """An assault's options, with a field for each of `assault_options`. One that was not given is None."""
    assault_options: tuple[Question, ...]
    fight_roll: Roll
    shot_roll: Roll
    range_bands: tuple[str, ...]
    """What a shot takes as its range, besides a distance."""
    sheet: Sheet
    catalogue: Catalogue
    markers: tuple[Marker, ...]
    house_rules: tuple[HouseRule, ...] = ()
    damage_word: tuple[str, str]
    destroyed_word = "Destroyed"
    derived: tuple[str, ...] = ()
    """The kinds of decision that `decisions` gives."""
    table_rules: TableRules
    sealed_orders: tuple[str, ...] = ()
    """What a unit may be given in secret, while its side has a decision of the kind `ORDERS`."""
    has_whole_battles = True
    """Whether it takes the setting `whole_battle`."""
    objective_reach = 3 * INCH
    assumes_objectives = True
    """Whether the reach and the strengths are an assumption of ours."""

    @abstractmethod
    def phase(self, game: Game[S, P]) -> Phase: ...

    @abstractmethod
    def why_not_attack(self, game: Game[S, P], unit: Unit[S]) -> str | None:
        """Why a living unit may not assault or support anything now."""

    @abstractmethod
    def situation(self, game: Game[S, P], charge: Charge[S, Any]) -> Situation:
        """What the fight takes as true. Refuses an assault that these units can't make."""

    @abstractmethod
    def odds(self, game: Game[S, P], charge: Charge[S, Any], dice: Dice) -> Forecast:
        """What may come of an assault that `require_odds` has accepted. Only an estimate draws from `dice`."""

    @abstractmethod
    def modifier_effect(self, typed: str) -> str:
        """That of a house modifier, as it is kept and shown. Empty if it changes nothing."""

    @abstractmethod
    def exported(self, unit: Unit[S]) -> dict[str, int]:
        """The unit's strength as the export gives it."""

    @abstractmethod
    def base(self, stats: S) -> int:
        """The diameter of a stand on a map."""

    @abstractmethod
    def going(self, unit: Unit[S]) -> Going: ...

    @abstractmethod
    def symbol(self, unit: Unit[S]) -> Symbol: ...

    @abstractmethod
    def move_reach(self, game: Game[S, P], unit: Unit[S]) -> Reach:
        """Of the unit's ordinary move."""

    @abstractmethod
    def charge_reach(self, game: Game[S, P], unit: Unit[S]) -> Reach | None:
        """With the longest move that the rules have. None for a unit that never charges."""

    @abstractmethod
    def cover(self, shelters: Sequence[Piece]) -> tuple[str, Piece | None]:
        """The best cover among these, such as `light` or `none`, and the piece that gives it."""

    def weapon_range(self, firer: Unit[S], target: Unit[S]) -> int | None:
        """How far it could shoot at that enemy, in a system that rules on shots."""
        return None

    def require_odds(self, game: Game[S, P], charge: Charge[S, Any]) -> None:
        """Refuse the odds of a fight that could not take place. Whose turn it is does not matter."""
        for unit in charge.attackers:
            if reason := self.why_not_attack(game, unit):
                raise Refusal(reason)
        self.situation(game, charge)

    def cost(self, game: Game[S, P], charge: Charge[S, Any]) -> int:
        """The orders that an assault takes, in a game that counts them."""
        return 0

    def why_not_order(self, game: Game[S, P], side: int, orders: int = 1) -> str | None:
        """Why this side can't give so many orders at this point of the turn."""
        return None

    def runs_turns(self, game: Game[S, P]) -> bool:
        """Whether the rules pass the go and end the turn, and refuse an order that is out of turn."""
        return False

    def legal_now(self, game: Game[S, P]) -> str:
        """Where the rules run the turn: who may do what at this moment."""
        return ""

    def has_overwatch(self, game: Game[S, P]) -> bool:
        """Whether a standing order can have a unit shoot at an enemy as it acts."""
        return False

    def why_not_sealed_order(self, game: Game[S, P], unit: Unit[S], order: str) -> str | None:
        """Why a living unit can't be given this one of `sealed_orders`."""
        return None

    def order_if_none(self) -> str:
        """The one of `sealed_orders` that a unit has if it is given none."""
        return self.sealed_orders[0]

    def last_turn(self, game: Game[S, P]) -> int | None:
        return game.settings.turns

    def tactical_strength(self, unit: Unit[S], stats: S) -> int:
        """What one stand of the unit counts for at an objective."""
        return 1

    def offers_profile(self, game: Game[S, P], profile: Recruit) -> bool:
        """Whether the panel lists it in this game."""
        return True

    def markers_in(self, game: Game[S, P]) -> tuple[Marker, ...]:
        """Those of `markers` that this game uses. Any other word is a player's own label."""
        return self.markers

    def house_rules_in(self, game: Game[S, P]) -> tuple[HouseRule, ...]:
        """Those of `house_rules` that bear on this game, and so are listed."""
        return self.house_rules

    def why_not_settings(self, game: Game[S, P]) -> str | None:
        """Why this game can't be played with the settings that it is about to get."""
        return None

    def guards_units(self, game: Game[S, P]) -> bool:
        """Whether a side needs consent even to add, edit or restore its own units, which on a map could move them."""
        return game.begun or bool(game.map and game.map.begun)

    def has_acted(self, game: Game[S, P], unit: Unit[S]) -> bool:
        """Whether a living unit has done what it can this turn."""
        return bool(unit.has(ACTIVATED))

    def carrier_of(self, game: Game[S, P], unit: Unit[S]) -> Unit[S] | None:
        """The transport that it rides in. It has no place on a map meanwhile."""
        return None

    def engaged(self, game: Game[S, P], unit: Unit[S]) -> bool:
        """Whether the unit is in a combat, even one that has not been rolled."""
        return False

    def fighting(self, game: Game[S, P], unit: Unit[S]) -> bool:
        """Whether the unit is in a combat that is between two rounds."""
        return False

    def next_round(self, game: Game[S, P], decision: Decision, option: Option) -> Assault | None:
        """If this option leads to a round of an open combat: an assault that has the odds of that round."""
        return None

    def unfinished(self, game: Game[S, P]) -> list[Combatants]:
        """The combats that keep the turn from ending."""
        return []

    def result(self, game: Game[S, P]) -> Ending | None:
        """How the game would end if the turn ended now, where the rules decide that."""
        return None

    def decisions(self, game: Game[S, P]) -> list[Decision]:
        """Those that follow from the state alone. The referee keeps exactly these open, so none can be lost."""
        return []

    def progress(self, game: Game[S, P]) -> object:
        """When this changes, `decisions` are put again, with new buttons and a new clock."""
        return None

    def marker_label(self, key: str) -> str:
        return next((marker.label for marker in self.markers if marker.key == key), key)


AnyRulebook = Rulebook[Any, Any]
AnyCharge = Charge[Any, Any]


def out_of_turn(system: AnyRulebook, game: Game[Any, Any], reason: str) -> Refusal:
    return Refusal(f"{reason} {system.legal_now(game)}".strip())
