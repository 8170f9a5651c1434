"""A combat: two lines of stands in contact, and how they pair off."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from typing import Any, Literal, NamedTuple

from bot.game.events import Modifier
from bot.game.rulebook import Combatants
from bot.game.ruling import Ruling
from bot.game.state import AnyUnit, Game
from bot.records import Record
from bot.rules.detachments.modifiers import Own
from bot.tabletop.model import Route
from bot.text.words import series

ATTACKER, DEFENDER = 0, 1
Deed = Literal["move", "double", "charge", "embark", "disembark", "fire", "overwatch", "rally", "hold"]
"""What a detachment can spend its turn on. `double` is a move of twice its Move."""


class Fighter(Record):
    """A detachment in a combat."""

    unit: int
    contact: tuple[int, ...] = ()
    """The stands that have come into contact. They stay until they die."""
    rounds: int = 0
    present: bool = True
    """False once it has left or been destroyed."""
    charged: bool = False
    """It came in by charging, this turn."""
    modifier: int = 0
    """The players' own, given with its charge."""
    imposed: int = 0
    """The players' own, given with a charge at it."""
    accepted: int = 0
    """What `imposed` goes back to if its side objects."""
    named: tuple[Modifier, ...] = ()
    imposed_named: tuple[Modifier, ...] = ()
    """The parts of `modifier` and of `imposed` that come from house modifiers."""


class Line(Record):
    side: int
    fighters: tuple[Fighter, ...] = ()
    modifier: int = 0
    """Rules 1 kept one modifier for a whole line."""

    @property
    def units(self) -> tuple[int, ...]:
        """The detachments still in the combat, in the order they joined."""
        return tuple(fighter.unit for fighter in self.fighters if fighter.present)

    def fighter(self, unit: int) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.unit == unit and fighter.present)

    def with_fighter(self, new: Fighter) -> "Line":
        return replace(self, fighters=tuple(new if f.unit == new.unit and f.present else f for f in self.fighters))

    def bonuses(self, unit: int) -> tuple[tuple[str, int], ...]:
        """The players' own modifiers for one of its detachments."""
        fighter = self.fighter(unit)
        own, imposed = Own(self.modifier + fighter.modifier, fighter.named), Own(fighter.imposed, fighter.imposed_named)
        return *own.parts(), *imposed.parts("imposed")

    def without(self, *units: int) -> "Line":
        return replace(self, fighters=tuple(replace(f, present=False) if f.unit in units else f for f in self.fighters))


class Combat(Record):
    id: int
    lines: tuple[Line, Line]
    """The attacker's, who is the first charger's side throughout, then the defender's."""
    rounds: int = 0
    winner: int | None = None
    """The line that won the last round."""
    turn: int = 0
    """The turn of the last round, in a game whose combats outlast a turn."""

    @property
    def units(self) -> tuple[int, ...]:
        return self.lines[ATTACKER].units + self.lines[DEFENDER].units

    def with_line(self, role: int, line: Line) -> "Combat":
        return replace(self, lines=(line, self.lines[1]) if role == ATTACKER else (self.lines[0], line))

    def without(self, *units: int) -> "Combat":
        return replace(self, lines=(self.lines[0].without(*units), self.lines[1].without(*units)))


class Ride(Record):
    """A detachment aboard a transport."""

    unit: int
    carrier: int
    seats: tuple[int | None, ...]
    """For each of its stands, the stand of the carrier that it is in. A dead one is in none."""
    turn: int = 0
    """When it embarked, or 0 if that was before the battle."""


class Opening(Record):
    """A move that the enemy may still answer with overwatch."""

    movers: tuple[int, ...]
    charging: bool
    paths: Mapping[int, Mapping[int, Route]] = field(default_factory=dict)
    """On a map: by detachment, and then by stand."""


class Round(Record):
    """How far the turn of a whole battle has got."""

    turn: int = 0
    """0 until the battle begins."""
    ready: tuple[int, ...] = ()
    """In a stage that waits for both sides at once, such as giving orders, those that are done."""
    stage: str = ""
    acts: int = 0
    """How many times either side has acted in this stage."""
    active: int | None = None
    """The detachment that has moved, and may still fire in the same activation."""
    initiative: int | None = None
    orders: Mapping[int, str] = field(default_factory=dict)
    """By detachment, once they are revealed. One that has lost its order is left out."""
    morale: Mapping[int, bool] = field(default_factory=dict)
    """Whether each detachment passed the check that stands for the rest of the round's fighting."""
    broken: tuple[tuple[int, str], ...] = ()
    """The side and name of each formation that has broken."""
    opening: Opening | None = None


class Play(Record):
    combats: tuple[Combat, ...] = ()
    phase_open: bool = False
    rides: tuple[Ride, ...] = ()
    """In the order of embarking. They outlast the turn."""
    moved: Mapping[int, Deed] = field(default_factory=dict)
    """How each detachment that has a weapon has moved this turn."""
    withdrew: Mapping[int, int] = field(default_factory=dict)
    """The last turn in which each detachment that has a weapon fled from a combat."""
    round: Round = field(default_factory=Round)


class Place(NamedTuple):
    """One stand of one detachment."""

    unit: int
    stand: int


class Pairing(NamedTuple):
    attacker: int
    defender: int
    """Each is a position in its line."""
    earlier: int
    """How many opponents the outnumbered stand has had before this one."""
    ganging: int
    """The line that is the longer one."""


Battle = Game[Any, Play]
BattleRuling = Ruling[Any, Play]


def pairings(attackers: int, defenders: int) -> Iterator[Pairing]:
    """In the order fought: each stand of the shorter line (the defender's, if level) meets its opponents in turn."""
    shorter, longer = sorted((attackers, defenders))
    for own in range(shorter):
        for other in range(own, longer, shorter):
            if attackers >= defenders:
                yield Pairing(other, own, other // shorter, ATTACKER)
            else:
                yield Pairing(own, other, other // shorter, DEFENDER)


def in_contact(game: Battle, line: Line) -> list[Place]:
    return [
        Place(fighter.unit, index)
        for fighter in line.fighters
        if fighter.present
        for stands in [game.units[fighter.unit].stands]
        for index in fighter.contact
        if stands[index].alive
    ]


def out_of_contact(game: Battle, line: Line) -> int:
    return sum(len(game.units[unit].living) for unit in line.units) - len(in_contact(game, line))


def bring_in(game: Battle, line: Line, stands: int | None, only: int | None = None) -> Line:
    """Put more living stands in contact, in line order: `stands` of them, or all. `only` keeps to one detachment."""
    fighters = []
    for fighter in line.fighters:
        more: list[int] = []
        if fighter.present and only in (None, fighter.unit):
            more = [index for index in game.units[fighter.unit].living if index not in fighter.contact][:stands]
            stands = None if stands is None else stands - len(more)
        fighters.append(replace(fighter, contact=tuple(sorted((*fighter.contact, *more)))) if more else fighter)
    return Line(line.side, tuple(fighters), line.modifier)


def combat_of(game: Battle, unit: AnyUnit) -> Combat | None:
    return next((combat for combat in game.play.combats if unit.id in combat.units), None)


def foes_of(game: Battle, unit: AnyUnit) -> tuple[int, ...]:
    """The enemies in its combat."""
    combat = combat_of(game, unit)
    return next(line.units for line in combat.lines if line.side != unit.side) if combat else ()


def combat_numbered(game: Battle, number: int) -> Combat:
    return next(combat for combat in game.play.combats if combat.id == number)


def store(ruling: BattleRuling, combat: Combat) -> None:
    combats = {**{other.id: other for other in ruling.game.play.combats}, combat.id: combat}
    ruling.update(play=replace(ruling.game.play, combats=tuple(combats.values())))


def discard(ruling: BattleRuling, combat: Combat) -> None:
    combats = tuple(other for other in ruling.game.play.combats if other.id != combat.id)
    ruling.update(play=replace(ruling.game.play, combats=combats))
    ruling.close(lambda decision: decision.subject == combat.id)


def note_round(ruling: BattleRuling, **changes: Any) -> None:
    play = ruling.game.play
    ruling.update(play=replace(play, round=replace(play.round, **changes)))


def line_name(game: Battle, line: Line) -> str:
    return series(game.names(line.units), most=3)


def combatants(game: Battle, combat: Combat) -> Combatants:
    attackers, defenders = (tuple(game.names(line.units)) for line in combat.lines)
    return Combatants(attackers, defenders)
