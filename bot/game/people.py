"""Who sits where, and so who may act for whom."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Self

from bot.records import Record

ANONYMOUS = range(10**14, 10**15)
"""The ids of people who have had their data deleted. Discord's own are all longer."""
LEVELS = ("easy", "hard")
COMPUTERS = range(10**13, 10**13 + 100)
"""The ids of the computer: one for each side and level."""


class Player(Record):
    id: int
    name: str


def computer(side: int, level: str) -> Player:
    """Its name is stored format: a replay compares it."""
    return Player(COMPUTERS[side * len(LEVELS) + LEVELS.index(level)], f"Computer ({level})")


def people_among(players: Iterable[Player]) -> tuple[Player, ...]:
    """Only they are pinged, timed, ranked and stored as members."""
    return tuple(player for player in players if player.id not in COMPUTERS)


class Actor(Record):
    """Whoever does something: a member, or a standing order or deadline that stands in for one side."""

    id: int
    name: str
    manager: bool = False
    stands_in_for: int | None = None
    by_plan: bool = False
    """The member planned it beforehand, and may not be there now."""

    @property
    def player(self) -> Player:
        return Player(self.id, self.name)


class Side(Record):
    name: str
    players: tuple[Player, ...] = ()
    conceded: bool = False
    former: tuple[Player, ...] = ()
    """Those who left it after the first dice. A campaign counts its defeat against them."""
    forfeited: bool = False
    """It is out as if it had conceded, because the game was claimed from it."""
    musters: bool = False
    """The computer took it with no army, and so matches the enemy unit for unit until play begins."""

    @property
    def level(self) -> str | None:
        """None unless the computer plays it."""
        return next((LEVELS[each.id % len(LEVELS)] for each in self.players if each.id in COMPUTERS), None)

    @property
    def people(self) -> tuple[Player, ...]:
        return people_among(self.players)

    @property
    def why_out(self) -> str:
        return "stopped answering" if self.forfeited else "conceded"


class Seats(Record):
    sides: tuple[Side, ...]
    umpire: Player
    ever_seated: tuple[int, ...] = ()
    unranked: bool = False
    """A player took the computer off, changed its level or gave it an army of the umpire's, after play began."""

    @property
    def computers(self) -> list[int]:
        """The sides that it plays."""
        return [number for number, side in enumerate(self.sides) if side.level]

    @property
    def anonymous(self) -> tuple[int, ...]:
        """No ruling may depend on this, because a deletion also changes the steps that were ruled on before it."""
        people = (self.umpire, *(player for side in self.sides for player in side.players))
        return tuple(dict.fromkeys(player.id for player in people if player.id in ANONYMOUS))

    def without(self, users: Container[int]) -> Self:
        sides = (replace(side, players=tuple(p for p in side.players if p.id not in users)) for side in self.sides)
        return replace(self, sides=tuple(sides))

    def side_of(self, user: int) -> int | None:
        return next((i for i, side in enumerate(self.sides) for player in side.players if player.id == user), None)

    def is_neutral_umpire(self, user: int) -> bool:
        return user == self.umpire.id and user not in self.ever_seated

    def takes_part(self, actor: Actor) -> bool:
        return actor.stands_in_for is not None or actor.id == self.umpire.id or self.side_of(actor.id) is not None

    def may_act(self, actor: Actor, side: int) -> bool:
        if actor.stands_in_for is not None:
            return actor.stands_in_for == side
        return self.is_neutral_umpire(actor.id) or any(player.id == actor.id for player in self.answering_for(side))

    def answering_for(self, side: int) -> tuple[Player, ...]:
        """A side's players, or the umpire while it has none."""
        return self.sides[side].players or (self.umpire,)
