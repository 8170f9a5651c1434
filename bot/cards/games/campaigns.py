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
from bot.leagues.league import League, Outcome
from bot.leagues.results import Season, is_opposed, marks_of, result_of_report
from bot.leagues.table import POINTS, Row
from bot.rosters.cells import guarded
from bot.text.words import count, series

_REST = "… and {} more in the attached file"
_LATEST = 3
_RULE = (
    "3 points for a win, 1 for a draw. Ties are broken by head-to-head if all the tied have met, "
    "then by their opponents' points, then by wins. A game with no winner named, or no opponent, counts for nobody."
)


def standings_card(
    heading: str, name: str, ended: bool, season: Season, rows: Sequence[Row], games: Mapping[int, Located]
) -> Card:
    """`games` are the season's, by id."""
    league = season.league
    table = [_line(row, league) for row in rows] or ["No player has a result yet."]
    states = {key: _state(where.game, season.counts(key)) for key, where in games.items()}
    playing = [f"{where.link()}\n{states[key]}" for key, where in games.items() if not where.game.ending]
    over = [(at.message or key, f"{at.link()}\n{states[key]}") for key, at in games.items() if at.game.ending]
    reported = [(report.id, escape(result_text(result_of_report(report)))) for report in league.reports]
    latest = [text for _, text in sorted(over + reported, reverse=True)]  # Discord's ids rise with time.
    body = within(table, BODY, _REST)
    sections = section("In progress", playing, _REST) + section("Latest results", latest, _REST, _LATEST)
    files = [File("standings.csv", standings_csv(rows, league))] if rows else []
    if any(text.endswith("attached file") for text in (body, *(each.text for each in sections))):
        listed = (f"{escape(where.game.name)}: {states[key]}" for key, where in games.items())
        lines = [*table, "", *listed, *(text for _, text in reported)]
        files.append(File("standings.txt", plain(paragraphs(lines)).encode()))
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
        noted = (_tally(row, outcome) for outcome in POINTS if any(how == outcome for how, _ in row.marks))
        notes = ", ".join((*noted, *_left(row, league)))
        writer.writerow(
            [row.place, guarded(row.player.name), row.points, *record, row.head_to_head, row.opposition, notes]
        )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as Windows-1252


def _line(row: Row, league: League) -> str:
    record = " · ".join((", ".join(_tally(row, outcome) for outcome in POINTS), *_left(row, league)))
    line = f"{row.place} · {bold(row.player.name)} · {count(row.points, 'point')} · {record}"
    return f"{line} · ahead on {row.ahead_on}" if row.ahead_on else line


def _tally(row: Row, outcome: Outcome) -> str:
    """A mark that is not true of all of those games says of how many."""
    games = row.record[outcome]
    marks = [mark if n == games else f"{n} {mark}" for (how, mark), n in row.marks.items() if how == outcome]
    return f"{games} {outcome}{marked(marks)}"


def _left(row: Row, league: League) -> list[str]:
    entrant = league.entrant(row.player.id)
    return ["has left"] if entrant and entrant.left else []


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
    marks = marks_of(game)
    if game.ending and not is_opposed(game):
        marks += ("no opponent, so not in the table",)
    elif not counts or game.seats.unranked:
        marks += ("not in the table",)
    return escape(f"{' v '.join(sides)}: {now}{marked(marks)}")
