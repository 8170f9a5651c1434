"""A campaign's standings, as a card and as a CSV file."""

import csv
import io
from collections.abc import Mapping, Sequence

from bot.cards.base.card import Card, File
from bot.cards.base.layout import BODY, paragraphs, section, title, within
from bot.cards.base.markdown import bold, escape, plain
from bot.cards.games.catching_up import Located
from bot.cards.games.leagues import league_buttons, marked, result_text
from bot.cards.wording.events.game import result as result_of
from bot.cards.wording.scores import score_text
from bot.game.state import AnyGame
from bot.leagues.league import League
from bot.leagues.results import Season, marks_of, result_of_report
from bot.leagues.table import POINTS, Row
from bot.rosters.cells import guarded
from bot.text.words import count, series

_REST = "… and {} more in the attached file"
_RULE = (
    "3 points for a win, 1 for a draw. Ties are broken by head-to-head if all the tied have met, "
    "then by their opponents' points, then by wins. A game that ends with no winner named counts for nobody."
)


def standings_card(
    heading: str, name: str, ended: bool, season: Season, rows: Sequence[Row], games: Mapping[int, Located]
) -> Card:
    """`games` are the season's, by id."""
    league = season.league
    table = [_line(row, league) for row in rows] or ["No player has a result yet."]
    states = {key: _state(where.game, season.counts(season.games[key])) for key, where in games.items()}
    playing = [f"{where.link()}\n{states[key]}" for key, where in games.items() if not where.game.ending]
    results = [f"{where.link()}\n{states[key]}" for key, where in reversed([*games.items()]) if where.game.ending]
    reported = [escape(result_text(result_of_report(report))) for report in reversed(league.reports)]
    body = within(table, BODY, _REST)
    sections = section("In progress", playing, _REST) + section("Results", results + reported, _REST)
    files = [File("standings.csv", standings_csv(rows, league))] if rows else []
    if any(text.endswith("attached file") for text in (body, *(each.text for each in sections))):
        listed = (f"{escape(where.game.name)}: {states[key]}" for key, where in games.items())
        files.append(File("standings.txt", plain(paragraphs([*table, "", *listed, *reported])).encode()))
    if league.fixtures and not ended:
        body = paragraphs([body, "", f"{count(len(season.open_fixtures()), 'fixture')} still to play."])
    return Card(title(heading), body, sections, _RULE, buttons=league_buttons(name, league, ended), files=tuple(files))


def standings_csv(rows: Sequence[Row], league: League) -> bytes:
    text = io.StringIO()
    # Text is always quoted, because a spreadsheet may also split at a semicolon and so start a cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ["Place", "Player", "Points", "Played", "Won", "Drawn", "Lost", "Head-to-head", "Opponents' points", "Notes"]
    )
    for row in rows:
        record = (row.record.total(), *(row.record[outcome] for outcome in POINTS))
        notes = ", ".join(_notes(row, league))
        writer.writerow(
            [row.place, guarded(row.player.name), row.points, *record, row.head_to_head, row.opposition, notes]
        )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as Windows-1252


def _line(row: Row, league: League) -> str:
    record = ", ".join(f"{row.record[outcome]} {outcome}" for outcome in POINTS) + marked(_notes(row, league))
    line = f"{row.place} · {bold(row.player.name)} · {count(row.points, 'point')} · {record}"
    return f"{line} · ahead on {row.ahead_on}" if row.ahead_on else line


def _notes(row: Row, league: League) -> list[str]:
    notes = [mark if times == 1 else f"{mark} ×{times}" for mark, times in row.marks.items()]
    entrant = league.entrant(row.player.id)
    return [*notes, "has left"] if entrant and entrant.left else notes


def _state(game: AnyGame, counts: bool) -> str:
    sides = (
        f"{side.name} ({series((player.name for player in side.players), most=3)})" if side.players else side.name
        for side in game.seats.sides
    )
    waiting = series(dict.fromkeys(game.side_name(decision.side) for decision in game.decisions if decision.waits))
    now = f"turn {game.turn}, waiting for {waiting}" if waiting else f"turn {game.turn}"
    if game.ending:
        now = result_of(game, game.ending)
    if game.scoring and not (game.ending and game.ending.on_points):
        now += f" · {score_text(game)}"
    marks = marks_of(game) if counts else (*marks_of(game), "not in the table")
    return escape(f"{' v '.join(sides)}: {now}{marked(marks)}")
