"""What is stored about a league. Its games are not: their results are read from the games themselves."""

from dataclasses import replace
from typing import Literal, Self

from bot import limits
from bot.errors import Refusal
from bot.game.people import Player
from bot.records import Record

Format = Literal["round-robin", "swiss"]
Outcome = Literal["won", "drawn", "lost"]


class Entrant(Record):
    player: Player
    left: bool = False


class Fixture(Record):
    round: int
    home: int
    away: int | None
    """None for a Swiss bye."""
    game: int | None = None
    """The last that was opened for it. If opening failed, there is no such game."""

    @property
    def players(self) -> tuple[int, ...]:
        return (self.home,) if self.away is None else (self.home, self.away)


class Report(Record):
    """A game that was played elsewhere."""

    id: int
    by: Player
    against: Player
    outcome: Outcome | None
    """For `by`. None asks to take back the last report between the two."""
    fixture: int | None = None

    @property
    def players(self) -> set[int]:
        return {self.by.id, self.against.id}


class League(Record):
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they joined."""
    fixtures: tuple[Fixture, ...] = ()
    """Only ever added to, since a button names one by its place."""
    reports: tuple[Report, ...] = ()
    asked: tuple[Report, ...] = ()
    """Reports that wait for the opponent."""
    format: Format | None = None
    system: str | None = None
    scenario: str | None = None
    earlier: tuple[int, ...] = ()
    """The games that had a result when it was first paired."""

    @property
    def playing(self) -> list[int]:
        return [each.player.id for each in self.entrants if not each.left]

    @property
    def rounds(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    def entrant(self, user: int) -> Entrant | None:
        return next((each for each in self.entrants if each.player.id == user), None)

    def players(self) -> dict[int, Player]:
        return {each.player.id: each.player for each in self.entrants}

    def between(self, users: set[int]) -> int | None:
        return next((number for number, each in enumerate(self.fixtures) if set(each.players) == users), None)

    def joined(self, player: Player) -> Self:
        if player.id in self.playing:
            raise Refusal("You have joined already. /campaign fixtures shows whom you play.")
        if self.entrant(player.id):
            return self._entered(player.id, Entrant(player))
        if len(self.entrants) >= limits.LEAGUE_PLAYERS:
            raise Refusal(f"A league has {limits.LEAGUE_PLAYERS} players at most, and this one is full.")
        return replace(self, entrants=(*self.entrants, Entrant(player)))

    def without(self, user: int) -> Self:
        """Someone who has been paired stays in the table."""
        if (entrant := self.entrant(user)) and any(user in fixture.players for fixture in self.fixtures):
            return self._entered(user, replace(entrant, left=True))
        return replace(self, entrants=tuple(each for each in self.entrants if each.player.id != user))

    def opened(self, number: int, game: int) -> Self:
        fixtures = (replace(each, game=game) if n == number else each for n, each in enumerate(self.fixtures))
        return replace(self, fixtures=tuple(fixtures))

    def disguised(self, user: int, alias: Player) -> Self:
        def person(player: Player) -> Player:
            return alias if player.id == user else player

        def fixture(old: Fixture) -> Fixture:
            if old.home == user:
                return replace(old, home=alias.id)
            return replace(old, away=alias.id) if old.away == user else old

        return replace(
            self,
            entrants=tuple(replace(each, player=person(each.player)) for each in self.entrants),
            fixtures=tuple(map(fixture, self.fixtures)),
            reports=tuple(replace(each, by=person(each.by), against=person(each.against)) for each in self.reports),
            asked=tuple(each for each in self.asked if user not in each.players),
        )

    def _entered(self, user: int, entrant: Entrant) -> Self:
        return replace(self, entrants=tuple(entrant if each.player.id == user else each for each in self.entrants))
