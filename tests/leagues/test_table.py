import csv
import io

import pytest
from PIL import Image

from bot import limits
from bot.cards.games.campaigns import standings_csv
from bot.errors import Refusal
from bot.game.people import Player
from bot.leagues.league import League
from bot.leagues.results import Result, Score
from bot.leagues.table import table
from bot.pictures.drawing.standings import standings_picture
from bot.rosters.cells import unguarded


def ranked(games):
    """`A>B` is a win for A, and `A=B` a draw."""
    results = []
    for first, sign, second in games.split():
        outcomes = ("won", "lost") if sign == ">" else ("drawn", "drawn")
        pair = zip((first, second), outcomes, strict=True)
        results.append(Result(tuple(Score(Player(ord(who), who), n, how) for n, (who, how) in enumerate(pair))))
    return [(row.place, row.player.name, row.ahead_on) for row in table([], results)]


def test_head_to_head_comes_before_the_opponents_points():
    assert ranked("B>C A>B C>D C>E")[:3] == [(1, "C", ""), (2, "A", "head-to-head"), (3, "B", "")]


def test_head_to_head_is_skipped_unless_all_the_tied_have_met():
    assert ranked("A>B B>C C>D C>E F>C")[1:4] == [
        (2, "B", "opponents' points"),
        (3, "F", "opponents' points"),
        (4, "A", ""),
    ]


def test_wins_come_last():
    assert ranked("A=X A=Y A=Z B>C C=D C=E C=F")[:3] == [(1, "C", "opponents' points"), (2, "B", "wins"), (3, "A", "")]


def test_players_whom_nothing_parts_share_a_place():
    assert ranked("A>B B>C C>A") == [(1, "A", ""), (1, "B", ""), (1, "C", "")]


def test_names_stay_text_in_the_csv():
    names = ["=1+1", "+A1", "-2", "@SUM(A1)", "007", "1/2", "May 4", "TRUE", 'a";=b', "Zoë, 山田"]
    data = standings_csv(table([Player(n, name) for n, name in enumerate(names)], []), League())
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert [row[1] for row in rows] == [*(f"'{name}" for name in names[:8]), *names[8:]]
    assert [unguarded(row[1]) for row in rows] == names
    assert data.startswith(b'\xef\xbb\xbf"Place","Player"')
    assert b'1,"a"";=b",0,' in data


def test_a_full_league_refuses_one_more_and_can_be_drawn_whatever_the_names():
    league, names = League(), ["W" * limits.NAME, "山田", "😀", "x"]
    for n in range(limits.LEAGUE_PLAYERS):
        league = league.joined(Player(n, names[n % 4]))
    with pytest.raises(Refusal, match="64 players at most"):
        league.joined(Player(99, "Late"))
    file = standings_picture("W" * limits.NAME, "final standings", table(league.players().values(), []))
    width, height = Image.open(io.BytesIO(file.data)).size
    assert height < 2 * width
    assert "山田, 0 points" in file.description
