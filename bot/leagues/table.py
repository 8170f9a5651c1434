"""The table: points, and the rule that breaks ties."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.game.people import Player
from bot.leagues.league import Outcome
from bot.leagues.results import Result
from bot.records import Frozen

POINTS: dict[Outcome, int] = {"won": 3, "drawn": 1, "lost": 0}
TIE_BREAKS = ("head-to-head", "opponents' points", "wins")


class Row(Frozen):
    place: int
    """Shared by players whom nothing parts."""
    player: Player
    points: int
    record: Counter[Outcome]
    head_to_head: int | None
    """Points against the others on the same points, if all of those have met."""
    opposition: int
    """The points of each opponent, once for each game against them."""
    ahead_on: str
    """The tie-break that puts them above the next row, if one does."""
    marks: Counter[tuple[Outcome, str]]


class _Game(NamedTuple):
    outcome: Outcome
    opponents: frozenset[int]
    marks: tuple[str, ...]


def table(entrants: Iterable[Player], results: Iterable[Result]) -> list[Row]:
    """Players who share a place keep the order in which they came."""
    players = {player.id: player for player in entrants}
    games: dict[int, list[_Game]] = {user: [] for user in players}
    for result in results:
        for score in result.scores:
            players[score.player.id] = score.player
            opponents = frozenset(other.player.id for other in result.scores if other.side != score.side)
            games.setdefault(score.player.id, []).append(_Game(score.outcome, opponents, result.marks))
    points = {user: sum(POINTS[game.outcome] for game in own) for user, own in games.items()}
    records = {user: Counter(game.outcome for game in own) for user, own in games.items()}
    opposition = {user: sum(points[other] for game in own for other in game.opponents) for user, own in games.items()}
    between: dict[int, int] = {}
    for level in set(points.values()):
        between |= _head_to_head({user: own for user, own in games.items() if points[user] == level})
    merit = {user: (points[user], between.get(user, 0), opposition[user], records[user]["won"]) for user in games}
    ranked = sorted(merit, key=merit.__getitem__, reverse=True)
    ahead_on = {user: _parted_by(merit[user], merit[below]) for user, below in itertools.pairwise(ranked)}
    return [
        Row(
            1 + sum(other > merit[user] for other in merit.values()),
            players[user],
            points[user],
            records[user],
            between.get(user),
            opposition[user],
            ahead_on.get(user, ""),
            Counter((game.outcome, mark) for game in games[user] for mark in game.marks),
        )
        for user in ranked
    ]


def _head_to_head(tied: dict[int, list[_Game]]) -> dict[int, int]:
    """Empty unless all have met, since a player would otherwise lose by a game that they were never given."""
    met = {user: {user}.union(*(game.opponents for game in own)) for user, own in tied.items()}
    if len(tied) < 2 or not all(each.issuperset(tied) for each in met.values()):
        return {}
    return {
        user: sum(POINTS[game.outcome] for game in own if not game.opponents.isdisjoint(tied))
        for user, own in tied.items()
    }


def _parted_by(upper: Sequence[int], lower: Sequence[int]) -> str:
    return next((name for name, a, b in zip(("", *TIE_BREAKS), upper, lower, strict=True) if a != b), "")
