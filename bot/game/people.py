"""Who sits where, and so who may act for whom."""

from bot.records import Record


class Player(Record):
    id: int
    name: str


class Actor(Record):
    """Whoever does something: a member, or a standing order or deadline that stands in for one side."""

    id: int
    name: str
    manager: bool = False
    stands_in_for: int | None = None

    @property
    def player(self) -> Player:
        return Player(self.id, self.name)


class Side(Record):
    name: str
    players: tuple[Player, ...] = ()
    conceded: bool = False
    former: tuple[Player, ...] = ()
    """Those who left it after the first dice. A campaign counts its defeat against them."""


class Seats(Record):
    sides: tuple[Side, ...]
    umpire: Player
    ever_seated: tuple[int, ...] = ()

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
