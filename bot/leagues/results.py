"""What counts in a campaign's table: its games, reports, byes and forfeits."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from bot.game.people import Player
from bot.game.state import AnyGame
from bot.leagues.league import Fixture, League, Outcome, Report
from bot.records import Frozen

BYE, FORFEIT, REPORTED, IMPORTED = "bye", "forfeit", "reported", "imported"
COMPUTER = "with the computer"
_OPPOSITE: dict[Outcome, Outcome] = {"won": "lost", "drawn": "drawn", "lost": "won"}


class Score(Frozen):
    player: Player
    side: int
    outcome: Outcome


class Result(Frozen):
    scores: tuple[Score, ...]
    marks: tuple[str, ...] = ()
    """What a reader should know about how it came about. They are shown with it, and change no points."""


class Played(Frozen):
    """As much of a game as a league needs."""

    id: int
    channel: int
    over: bool
    stranded: bool
    sides: tuple[frozenset[int], ...]
    """Who sits on each side, or left it after the first dice."""
    outcomes: tuple[Outcome, ...]
    """By side. Empty without a result."""
    result: Result | None

    @property
    def in_play(self) -> bool:
        return not self.over and not self.stranded


def marks_of(game: AnyGame) -> tuple[str, ...]:
    marks = {IMPORTED: game.imported, COMPUTER: game.seats.computers or game.seats.unranked}
    return tuple(mark for mark, applies in marks.items() if applies)


def is_opposed(game: AnyGame) -> bool:
    """Whether two people faced each other. One who changed sides is not their own opponent."""
    taken = [side for side in _sides(game) if side]
    return len(taken) > 1 and len(frozenset[int]().union(*taken)) > 1


def _sides(game: AnyGame) -> tuple[frozenset[int], ...]:
    return tuple(frozenset(player.id for player in (*side.players, *side.former)) for side in game.seats.sides)


def played(game_id: int, game: AnyGame, channel: int, stranded: bool) -> Played:
    sides, outcomes = _sides(game), _outcomes(game) if is_opposed(game) and not game.seats.unranked else ()
    result = Result(_scores(game, outcomes), marks_of(game)) if outcomes else None
    return Played(game_id, channel, game.ending is not None, stranded, sides, outcomes, result)


class Season(Frozen):
    """A league with its games. Once it has been paired, only fixtures add to the table."""

    league: League
    games: Mapping[int, Played]

    def game_of(self, number: int) -> Played | None:
        return self.games.get(self.league.fixtures[number].game or 0)

    def result_of(self, number: int) -> Result | None:
        fixture, game = self.league.fixtures[number], self.game_of(number)
        home = self._players[fixture.home]
        if fixture.away is None:
            return Result((Score(home, 0, "won"),), (BYE,))
        away = self._players[fixture.away]
        if report := self._reports.get(number):
            return result_of_report(report)
        if game and game.result:
            side = _home_side(fixture, game)
            scores = Score(home, 0, game.outcomes[side]), Score(away, 1, game.outcomes[1 - side])
            return Result(scores, game.result.marks)
        staying = self._playing.intersection(fixture.players)
        if len(staying) == 1 and not (game and game.in_play):
            return _duel(home, away, "won" if home.id in staying else "lost", (FORFEIT,))
        return None

    def is_open(self, number: int) -> bool:
        """Whether a result is still to come."""
        game, players = self.game_of(number), self.league.fixtures[number].players
        return not self.result_of(number) and (self._playing.issuperset(players) or bool(game and game.in_play))

    def open_fixtures(self) -> list[int]:
        return [number for number in range(len(self.league.fixtures)) if self.is_open(number)]

    def counts(self, game: int) -> bool:
        if game in self._fixtures_by_game:
            return self._fixtures_by_game[game] not in self._reports
        return not self.league.fixtures or game in self.league.earlier

    def in_play(self, number: int | None) -> Played | None:
        """A fixture's game, if it is open in its thread."""
        game = None if number is None else self.game_of(number)
        return game if game and game.in_play else None

    def results(self) -> list[Result]:
        games = (each for each in self.games.values() if each.id not in self._fixtures_by_game and self.counts(each.id))
        found = (
            *(game.result for game in games),
            *(result_of_report(report) for report in self.league.reports if report.fixture is None),
            *map(self.result_of, range(len(self.league.fixtures))),
        )
        return [result for result in found if result]

    @cached_property
    def _players(self) -> dict[int, Player]:
        return self.league.players()

    @cached_property
    def _playing(self) -> set[int]:
        return set(self.league.playing)

    @cached_property
    def _reports(self) -> dict[int | None, Report]:
        return {report.fixture: report for report in self.league.reports}

    @cached_property
    def _fixtures_by_game(self) -> dict[int | None, int]:
        return {fixture.game: number for number, fixture in enumerate(self.league.fixtures)}


def result_of_report(report: Report) -> Result:
    assert report.outcome
    return _duel(report.by, report.against, report.outcome, (REPORTED,))


def _duel(first: Player, second: Player, outcome: Outcome, marks: tuple[str, ...]) -> Result:
    return Result((Score(first, 0, outcome), Score(second, 1, _OPPOSITE[outcome])), marks)


def _home_side(fixture: Fixture, game: Played) -> int:
    """The first, unless the two changed sides before any dice. A stand-in plays for whoever had the seat."""
    first, second, *_ = game.sides
    stayed = fixture.home in first or fixture.away in second
    return 1 if not stayed and (fixture.home in second or fixture.away in first) else 0


def _outcomes(game: AnyGame) -> tuple[Outcome, ...]:
    if not (ending := game.ending) or (ending.winner is None and not ending.draw):
        return ()
    if ending.draw:
        return tuple("lost" if side.conceded else "drawn" for side in game.seats.sides)
    return tuple("won" if number == ending.winner else "lost" for number in range(len(game.seats.sides)))


def _scores(game: AnyGame, outcomes: Sequence[Outcome]) -> tuple[Score, ...]:
    """Nobody escapes a defeat by leaving the side, or by changing to another."""
    kept: dict[int, Score] = {}
    lost: dict[int, Score] = {}
    for number, (side, outcome) in enumerate(zip(game.seats.sides, outcomes, strict=True)):
        if outcome == "lost":
            lost |= {player.id: Score(player, number, outcome) for player in (*side.former, *side.people)}
        else:
            kept |= {player.id: Score(player, number, outcome) for player in side.people}
    return tuple((kept | lost).values())
