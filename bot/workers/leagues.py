"""Jobs that open a campaign's games, pair its players and draw its table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards.base.card import Card
from bot.cards.games.campaigns import standings_card
from bot.cards.games.catching_up import Located
from bot.leagues import pairing
from bot.leagues.league import Fixture, League
from bot.leagues.results import Played, Season, played
from bot.leagues.table import table
from bot.workers.games import Stored


def games(ended: float | None, stored: Sequence[Stored]) -> dict[int, Played]:
    return {game.id: game for game, _ in _opened(ended, stored)}


def swiss(season: Season) -> list[Fixture]:
    league = season.league
    rows = table(league.players().values(), season.results())
    return pairing.swiss(league, {row.player.id: row.points for row in rows if row.player.id in league.playing})


def standings(name: str, ended: float | None, league: League, stored: Sequence[Stored]) -> Card:
    from bot.pictures.drawing.standings import standings_picture

    opened, what = list(_opened(ended, stored)), "final standings" if ended else "standings"
    season = Season(league, {game.id: game for game, _ in opened})
    rows = table(league.players().values(), season.results())
    located = {game.id: where for game, where in opened}
    card = standings_card(f"{name} · {what}", name, bool(ended), season, rows, located)
    if not rows:
        return card
    picture = standings_picture(name, what, rows)
    return replace(card, files=(picture, *card.files), image=picture.name)


def _opened(ended: float | None, stored: Sequence[Stored]) -> Iterator[tuple[Played, Located]]:
    """A campaign that has ended keeps only the games that were over by then."""
    for each in stored:
        where = each.opened()
        if not ended or (where.game.ending and each.at <= ended):
            game = replace(where.game, units={})  # They are most of its memory.
            yield played(each.id, game, each.channel, each.stranded), where._replace(game=game)
