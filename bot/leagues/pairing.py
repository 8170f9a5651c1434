"""Who plays whom. No two players are ever paired twice."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bot.errors import Refusal
from bot.leagues.league import Fixture, League

_ALL_PAIRED = "Everyone has been paired with everyone else. /campaign end closes the league."
# Each cost outweighs the sum of all those below it, in the largest league.
_BYE, _POINTS_APART = 10**15, 10**6


def round_robin(league: League) -> list[Fixture]:
    """Every pair that has no fixture yet, each in the first round in which both are free."""
    met, busy = _met(league), defaultdict[int, set[int]](set)
    for fixture in league.fixtures:
        busy[fixture.round].update(fixture.players)
    made = []
    for pair in _circle(league.playing):
        if frozenset(pair) not in met:
            free = next(number for number in itertools.count(1) if busy[number].isdisjoint(pair))
            busy[free].update(pair)
            made.append(Fixture(free, *pair))
    if not made:
        raise Refusal(_ALL_PAIRED)
    return made


def swiss(league: League, points: Mapping[int, int]) -> list[Fixture]:
    """The next round. `points` has those who play, from the top of the table down."""
    import rustworkx  # Here, so that only the worker that pairs a round loads it.

    ranked, met = list(points), _met(league)
    costs = {
        (high, low): (points[first] - points[second]) ** 2 * _POINTS_APART + (low - high) ** 2
        for (high, first), (low, second) in itertools.combinations(enumerate(ranked), 2)
        if frozenset((first, second)) not in met
    }
    if not costs:
        raise Refusal(_ALL_PAIRED)
    bye = len(ranked)
    if len(ranked) % 2:
        costs |= {(n, bye): (bye - n) * _BYE for n, user in enumerate(ranked) if frozenset([user]) not in met}
    graph, ceiling = rustworkx.PyGraph[int, int](), max(costs.values()) + 1
    graph.add_nodes_from(range(bye + 1))
    graph.add_edges_from([(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs = sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    if 2 * len(pairs) < len(ranked):
        raise Refusal(
            "No Swiss round can be made without a repeat or a second bye. "
            "Use /campaign pair with the round-robin format for the pairs that are left, or /campaign end."
        )
    at_home, number = Counter(each.home for each in league.fixtures if each.away), league.rounds + 1
    games = [sorted((ranked[high], ranked[low]), key=at_home.__getitem__) for high, low in pairs if low != bye]
    byes = [Fixture(number, ranked[high], None) for high, low in pairs if low == bye]
    return [*(Fixture(number, home, away) for home, away in games), *byes]


def _met(league: League) -> set[frozenset[int]]:
    """A bye is a pair of one."""
    return {frozenset(fixture.players) for fixture in league.fixtures}


def _circle(players: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Home and away, round by round. The last of an even number meets whoever would have had the bye."""
    size = len(players) - 1 + len(players) % 2
    for turn in range(size):
        if size < len(players):
            yield (players[-1], players[turn]) if turn % 2 else (players[turn], players[-1])
        for step in range(1, size // 2 + 1):
            ahead, behind = players[(turn + step) % size], players[(turn - step) % size]
            yield (ahead, behind) if step % 2 else (behind, ahead)
