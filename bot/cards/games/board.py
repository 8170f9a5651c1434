"""The board: every unit with its strength and markers, and who is waited for."""

from collections.abc import Iterator

from bot.cards.base import ids
from bot.cards.base.card import Button, Card, File
from bot.cards.base.layout import pages, paragraphs, section, title
from bot.cards.base.markdown import bold, escape, prose
from bot.cards.games.choices import by_urgency, decision_line
from bot.cards.games.result import game_buttons
from bot.cards.games.units import unit_line
from bot.game.handlers.setup import verdict
from bot.game.handlers.units import total_points
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.text.words import figure, series

PHOTO = "table.jpg"
_PAGE = 3800


def board_card(system: AnySystem, game_id: int, game: AnyGame, page: int = 0, photo: bytes | None = None) -> Card:
    """Empty bytes for `photo` show the one that the message already has."""
    book = pages([*_head(system, game), *_sides(system, game)], _PAGE)
    page = min(page, len(book) - 1)
    decisions = by_urgency(game.decisions)
    turns = [
        Button(label, ids.route("board", game_id, number))
        for label, number in (("Previous page", page - 1), ("Next page", page + 1))
        if 0 <= number < len(book)
    ]
    extras = [Button("Log", ids.route("log", game_id)), *turns]
    playing = (ids.assault_button(game_id), Button("End turn", ids.route("turn", game_id, game.turn)), *extras)
    umpire = f"{'neutral ' * game.seats.is_neutral_umpire(game.seats.umpire.id)}umpire {game.seats.umpire.name}"
    footer = [system.title, umpire, f"step {game.seq}", *["imported"] * game.imported]
    return Card(
        title(f"{game.name} · {f'game over, {verdict(game)}' if game.ending else f'turn {game.turn}'}"),
        paragraphs(book[page]),
        section("Waiting for", [decision_line(game, each) for each in decisions], "… and {} more: see `/waiting`"),
        " · ".join(footer + [f"page {page + 1} of {len(book)}"] * (len(book) > 1)),
        buttons=tuple(extras) if game.ending else game_buttons(game_id, game, decisions, *playing),
        files=(File(PHOTO, photo),) if photo else (),
        image="" if photo is None else PHOTO,
    )


def _head(system: AnySystem, game: AnyGame) -> list[str]:
    paused = ["Paused: every side let a deadline pass. Any action starts the clocks again."] * game.paused
    return [] if game.ending else [*map(prose, [*system.status(game), *paused])]


def _sides(system: AnySystem, game: AnyGame) -> Iterator[str]:
    for number, side in enumerate(game.seats.sides):
        units = [unit for unit in game.units.values() if unit.side == number]
        points, left = total_points(units), total_points(game.living(number))
        cost = f"{figure(points)} points" + f", {figure(left)} still on the table" * (left < points)
        facts = [series(player.name for player in side.players) or "no player", *[cost] * bool(points)]
        yield from ("", f"◆ {bold(side.name)} · {escape(' · '.join(facts + ['conceded'] * side.conceded))}")
        yield from [unit_line(system, game, unit) for unit in units] or ["No units yet."]
