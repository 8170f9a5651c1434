"""A round's fixtures, or one player's, each with the button that opens its thread."""

from collections.abc import Sequence

from bot.cards.base.card import DESCRIPTION, Button, Card
from bot.cards.base.ids import route
from bot.cards.base.layout import title, within
from bot.cards.base.markdown import bold, escape
from bot.cards.games.leagues import fixtures_button, report_button, result_text, standings_button, tag
from bot.leagues.league import League
from bot.leagues.results import Season
from bot.text.words import series

MINE = "mine"
_PAGE = 12


def round_card(campaign: str, season: Season, ended: bool, number: int, page: int = 0) -> Card:
    league = season.league
    numbers = [n for n, fixture in enumerate(league.fixtures) if fixture.round == number]
    busy = {user for n in numbers for user in league.fixtures[n].players}
    idle = series(each.player.name for each in league.entrants if not each.left and each.player.id not in busy)
    shown, turning = _page(campaign, numbers, number, page)
    lines = [_line(season, n) for n in shown]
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
    lines = [f"Round {fixtures[n].round} · {_line(season, n)}" for n in shown] or ["You have no fixtures."]
    turning += (fixtures_button(campaign, "By round"), *(() if ended else (report_button(campaign),)))
    return _card(campaign, "your fixtures", lines, () if ended else shown, season, turning)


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


def _line(season: Season, number: int) -> str:
    name, game = bold(fixture_name(season.league, number)), season.game_of(number)
    if season.league.fixtures[number].away is None:
        return f"{name} · a bye, which counts as a win"
    if result := season.result_of(number):
        return f"{name} · {escape(result_text(result))}"
    if game and game.in_play:
        return f"{name} · playing in <#{game.channel}>"
    return f"{name} · {'to play' if season.is_open(number) else 'both have left'}"
