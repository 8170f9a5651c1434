"""A round's fixtures, or one player's, each with the button that opens its thread."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.base.card import DESCRIPTION, Button, Card
from bot.cards.base.ids import route
from bot.cards.base.layout import section, title, within
from bot.cards.base.markdown import bold, escape
from bot.cards.games.leagues import (
    answer_buttons,
    claim_text,
    fixtures_button,
    report_button,
    result_text,
    standings_button,
    superseded_text,
    tag,
)
from bot.leagues.league import League, Report
from bot.leagues.reports import pending
from bot.leagues.results import Season
from bot.text.words import series

MINE = "mine"
_PAGE = 12
_REPORTS = 3
"""As many as leave room for their buttons."""


def round_card(campaign: str, season: Season, ended: bool, number: int, page: int = 0) -> Card:
    league = season.league
    numbers = [n for n, fixture in enumerate(league.fixtures) if fixture.round == number]
    busy = {user for n in numbers for user in league.fixtures[n].players}
    idle = series(each.player.name for each in league.entrants if not each.left and each.player.id not in busy)
    shown, turning = _page(campaign, numbers, number, page)
    reports = [] if ended else pending(season)
    lines = [_line(season, n, reports) for n in shown]
    if idle:
        lines.append(f"Bye, for no points: {escape(idle)}")
    others = (n for n in (number - 1, number + 1) if 1 <= n <= league.rounds)
    turning += (
        *(fixtures_button(campaign, f"Round {n}", n) for n in others),
        fixtures_button(campaign, "My fixtures", MINE),
    )
    what = f"round {number}" if league.format == "swiss" else f"round {number} of {league.rounds}"
    return _card(campaign, what, lines, () if ended else shown, season, turning)


def own_card(campaign: str, season: Season, ended: bool, user: int, page: int) -> Card:
    """Those still to play come first."""
    fixtures = season.league.fixtures
    numbers = [n for n, fixture in enumerate(fixtures) if user in fixture.players]
    numbers.sort(key=lambda n: (not season.is_open(n), fixtures[n].round))
    shown, turning = _page(campaign, numbers, MINE, page)
    reports = [] if ended else [each for each in pending(season) if user in each.players]
    lines = [f"Round {fixtures[n].round} · {_line(season, n, reports)}" for n in shown] or ["You have no fixtures."]
    if fixtures:
        turning += (fixtures_button(campaign, "By round"),)
    if ended:
        return _card(campaign, "your fixtures", lines, (), season, turning)
    card = _card(campaign, "your fixtures", lines, shown, season, (*turning, report_button(campaign)))
    reports.sort(key=lambda each: each.by.id == user)
    asked = [each for each in reports[:_REPORTS] if each.against.id == user]
    answers = (button for each in asked for button in answer_buttons(campaign, each, f": {each.by.name}"))
    listed = section("Reports that wait", [_report_line(each, user) for each in reports], "… and {} more", _REPORTS)
    return replace(card, sections=listed, buttons=(*answers, *card.buttons))


def waiting_lines(campaign: str, season: Season, user: int, here: bool) -> list[str]:
    """For /waiting, which lists a fixture that is being played among the games. `here` is in the same server."""
    league, reports = season.league, [each for each in pending(season) if user in each.players]
    lines = [_report_line(each, user) for each in reports if each.against.id == user]
    reported = [each.players for each in reports]
    unplayed = [
        fixture_name(league, number)
        for number, fixture in enumerate(league.fixtures)
        if user in fixture.players and {*fixture.players} not in reported
        if season.is_open(number) and not season.in_play(number)
    ]
    if unplayed:
        lines.append(escape(f"To play: {series(unplayed, most=3)}."))
    where = "`/campaign fixtures`" if here else "`/campaign fixtures` in its server"
    return ["", f"{bold(campaign)} · {where} has the buttons", *lines] if lines else []


def _report_line(report: Report, user: int) -> str:
    if report.against.id == user:
        return escape(f"{report.by.name} reports: {claim_text(report)} It waits for you to agree.")
    return escape(f"You reported: {claim_text(report)} It waits for {report.against.name} to agree.")


def fixture_name(league: League, number: int) -> str:
    players = league.players()
    return " v ".join(players[user].name for user in league.fixtures[number].players)


def _page(campaign: str, numbers: list[int], which: int | str, page: int) -> tuple[list[int], tuple[Button, ...]]:
    buttons = []
    if page:
        buttons.append(fixtures_button(campaign, "Back", which, page - 1))
    if (more := len(numbers) - (page + 1) * _PAGE) > 0:
        buttons.append(fixtures_button(campaign, f"{more} more", which, page + 1))
    return numbers[page * _PAGE :][:_PAGE], tuple(buttons)


def _card(
    campaign: str, what: str, lines: list[str], shown: Sequence[int], season: Season, turning: tuple[Button, ...]
) -> Card:
    opening = [
        Button(fixture_name(season.league, number), route("fixture", tag(campaign), number), "primary")
        for number in shown
        if season.is_open(number)
    ]
    return Card(
        title(f"{campaign} · {what}"),
        within(lines, DESCRIPTION, "… and {} more"),
        footer="A fixture's button opens its thread. Played elsewhere? Use /campaign report." if opening else "",
        buttons=(*opening, *turning, standings_button(campaign)),
        private=True,
    )


def _line(season: Season, number: int, reports: Sequence[Report]) -> str:
    asked = next((each for each in reports if each.players == {*season.league.fixtures[number].players}), None)
    waits = f" · a report waits for {escape(asked.against.name)}" if asked else ""
    name, game = bold(fixture_name(season.league, number)), season.in_play(number)
    if season.league.fixtures[number].away is None:
        return f"{name} · a bye, which counts as a win"
    if result := season.result_of(number):
        line = f"{name} · {escape(result_text(result))}{waits}"
        return f"{line}. {superseded_text(game)}" if game else line
    if game:
        return f"{name} · playing in <#{game.channel}>{waits}"
    if waits:
        return f"{name}{waits}"
    return f"{name} · {'to play' if season.is_open(number) else 'both have left'}"
