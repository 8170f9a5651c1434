import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot import limits
from bot.errors import Refusal
from bot.game.people import Player
from bot.leagues import pairing
from bot.leagues.league import Entrant, Fixture, League


def league_of(players):
    return League(tuple(Entrant(Player(n, f"P{n}")) for n in range(1, players + 1)))


def having(league, made):
    return replace(league, fixtures=(*league.fixtures, *made))


def assert_everyone_meets_once(league):
    assert sorted(sorted(each.players) for each in league.fixtures if each.away) == [
        list(pair) for pair in itertools.combinations(league.playing, 2)
    ]
    assert max(Counter((each.round, user) for each in league.fixtures for user in each.players).values()) == 1


@pytest.mark.parametrize("players", [*range(2, 12), limits.LEAGUE_PLAYERS])
def test_a_round_robin_takes_the_fewest_rounds_and_shares_out_the_first_side(players):
    league = having(league_of(players), pairing.round_robin(league_of(players)))
    assert_everyone_meets_once(league)
    assert league.rounds == (players if players % 2 else players - 1)
    at_home = Counter(each.home for each in league.fixtures)
    assert {at_home[user] for user in league.playing} <= {(players - 1) // 2, players // 2}
    with pytest.raises(Refusal, match="everyone else"):
        pairing.round_robin(league)


def test_a_latecomer_takes_up_the_byes():
    league = having(league_of(6), pairing.round_robin(league_of(5)))
    league = having(league, pairing.round_robin(league))
    assert_everyone_meets_once(league)
    assert league.rounds == 5


def rounds_without_a_repeat(players, met):
    """By brute force. A bye is a pair of one."""
    if not players:
        yield []
        return
    first, *rest = players
    for pair in (*((first, other) for other in rest), *([(first,)] if len(players) % 2 else [])):
        if frozenset(pair) not in met:
            for others in rounds_without_a_repeat([user for user in rest if user not in pair], met):
                yield [pair, *others]


def cost(pairs, points):
    place = {user: n for n, user in enumerate(points)}
    games = [pair for pair in pairs if len(pair) == 2]
    bye = [-place[pair[0]] for pair in pairs if len(pair) == 1]
    return bye, *(sum((by[a] - by[b]) ** 2 for a, b in games) for by in (points, place))


@pytest.mark.parametrize("players", range(2, 10))
def test_each_swiss_round_is_the_best_there_is_and_is_refused_only_when_there_is_none(players):
    for seed in range(8):
        luck, league = random.Random(seed), league_of(players)
        points = dict.fromkeys(league.playing, 0)
        while possible := list(rounds_without_a_repeat([*points], {frozenset(f.players) for f in league.fixtures})):
            made = pairing.swiss(league, points)
            assert {frozenset(each.players) for each in made} in [set(map(frozenset, each)) for each in possible]
            assert cost([each.players for each in made], points) == min(cost(each, points) for each in possible)
            league = having(league, made)
            for fixture in made:
                points[luck.choice(fixture.players)] += luck.choice((1, 3))
            points = dict(sorted(points.items(), key=lambda item: -item[1]))
        with pytest.raises(Refusal):
            pairing.swiss(league, points)


def test_a_swiss_league_with_no_round_left_is_finished_as_a_round_robin():
    across = [Fixture(turn + 1, 1 + n, 4 + (n + turn) % 3) for turn in range(3) for n in range(3)]
    league = having(league_of(6), across)
    with pytest.raises(Refusal, match="without a repeat"):
        pairing.swiss(league, dict.fromkeys(league.playing, 0))
    assert_everyone_meets_once(having(league, pairing.round_robin(league)))
