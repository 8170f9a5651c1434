"""A campaign's standings."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.base.card import Card, File
from bot.cards.base.layout import BODY, paragraphs, section, title, within
from bot.cards.base.markdown import bold, escape, plain
from bot.cards.games.catching_up import Located
from bot.cards.wording.events.game import result as result_of
from bot.cards.wording.scores import score_text
from bot.game.people import Player
from bot.game.state import AnyGame
from bot.text.words import count, series

_POINTS = {"won": 3, "drawn": 1, "lost": 0}
_REST = "… and {} more in the attached file"


def standings_card(name: str, ended: bool, games: Sequence[Located]) -> Card:
    table = _table([where.game for where in games]) or ["No player has a result yet."]
    playing = [f"{where.link()}\n{_state(where.game)}" for where in games if not where.game.ending]
    results = [f"{where.link()}\n{_state(where.game)}" for where in reversed(games) if where.game.ending]
    body = within(table, BODY, _REST)
    sections = section("In progress", playing, _REST) + section("Results", results, _REST)
    cut = any(text.endswith("attached file") for text in (body, *(each.text for each in sections)))
    whole = paragraphs([*table, "", *(f"{escape(where.game.name)}: {_state(where.game)}" for where in games)])
    return Card(
        title(f"{name} · {'final standings' if ended else 'standings'}"),
        body,
        sections,
        "3 points for a win, 1 for a draw. A game that ends with no winner named counts for nobody.",
        files=(File("standings.txt", plain(whole).encode()),) if cut else (),
    )


def _results(game: AnyGame) -> dict[int, tuple[Player, str]]:
    """By user. Nobody escapes a defeat by leaving the side, or by changing to another."""
    if not game.ending or (game.ending.winner is None and not game.ending.draw):
        return {}
    kept: dict[int, tuple[Player, str]] = {}
    lost: dict[int, tuple[Player, str]] = {}
    for number, side in enumerate(game.seats.sides):
        if number == game.ending.winner or (game.ending.draw and not side.conceded):
            kept |= {player.id: (player, "drawn" if game.ending.draw else "won") for player in side.players}
        else:
            lost |= {player.id: (player, "lost") for player in (*side.former, *side.players)}
    return kept | lost


def _table(games: Sequence[AnyGame]) -> list[str]:
    records: dict[int, Counter[str]] = {}
    names: dict[int, str] = {}
    for game in games:
        for player, result in _results(game).values():
            names[player.id] = player.name
            records.setdefault(player.id, Counter())[result] += 1
    points = {user: sum(_POINTS[result] * n for result, n in record.items()) for user, record in records.items()}
    return [
        f"{1 + sum(other > points[user] for other in points.values())} · {bold(names[user])} · "
        f"{count(points[user], 'point')} · {', '.join(f'{records[user][result]} {result}' for result in _POINTS)}"
        for user in sorted(points, key=lambda user: (-points[user], names[user].casefold()))
    ]


def _state(game: AnyGame) -> str:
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
    return escape(f"{' v '.join(sides)}: {now}{' (imported)' if game.imported else ''}")
