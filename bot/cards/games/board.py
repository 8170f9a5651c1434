"""The board: every unit with its strength and markers, and who is waited for."""

from collections.abc import Iterator

from bot.cards.base import ids
from bot.cards.base.card import Button, Card, File
from bot.cards.base.layout import pages, paragraphs, title
from bot.cards.base.markdown import bold, escape, prose
from bot.cards.games.absences import absence_lines
from bot.cards.games.next_steps import NextSteps
from bot.cards.wording import scores
from bot.cards.wording.events.game import result
from bot.cards.wording.offers import naming
from bot.cards.wording.points import cost_text
from bot.cards.wording.systems import words_for
from bot.cards.wording.units import on_the_map, unit_line
from bot.game.offers.turn import EndTurnOffer
from bot.game.points import points_left, total_points
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS
from bot.text.words import figure, series

PHOTO = "table.jpg"
_PAGE = 3800


def board_card(system: AnySystem, game_id: int, game: AnyGame, page: int = 0, photo: bytes | None = None) -> Card:
    book = pages([*status_lines(game), *_objectives(system, game), *_sides(system, game)], _PAGE)
    page = min(page, len(book) - 1)
    steps = NextSteps(system, game_id, game, game.decisions)
    turns = [
        Button(label, ids.route("board", game_id, number))
        for label, number in (("Previous page", page - 1), ("Next page", page + 1))
        if 0 <= number < len(book)
    ]
    extras = [Button("Log", ids.route("log", game_id)), *turns]
    if game.map:
        extras.insert(0, ids.map_button(game_id))
    if not game.ending and (end_turn := EndTurnOffer(system, game, game.go)).is_main():
        extras.insert(0, Button(naming(system, game, end_turn).label, ids.route("turn", game_id, game.turn)))
    umpire = game.seats.umpire
    footer = [system.title, f"{'neutral ' if game.seats.is_neutral_umpire(umpire.id) else ''}umpire {umpire.name}"]
    footer.append(f"step {game.seq}")
    if game.imported:
        footer.append("imported")
    if len(book) > 1:
        footer.append(f"page {page + 1} of {len(book)}")
    return Card(
        title(f"{game.name} · {f'game over, {result(game, game.ending)}' if game.ending else f'turn {game.turn}'}"),
        paragraphs(book[page]),
        steps.sections("Waiting for"),
        " · ".join(footer),
        buttons=steps.buttons(*extras),
        files=(File(PHOTO, photo),) if photo else (),
        image=PHOTO if photo else "",
    )


def status_lines(game: AnyGame) -> list[str]:
    lines = [*scores.standing(SYSTEMS[game.system], game), *words_for(game.system).status(game)]
    if game.paused:
        lines.append("Paused, because every side let a deadline pass. Any action starts the clocks again.")
    return [] if game.ending else [*map(prose, lines), *absence_lines(game)]


def _objectives(system: AnySystem, game: AnyGame) -> list[str]:
    return [*map(escape, (scores.final_lines if game.ending else scores.objective_lines)(system, game))]


def _sides(system: AnySystem, game: AnyGame) -> Iterator[str]:
    places = on_the_map(game)
    for number, side in enumerate(game.seats.sides):
        units = [unit for unit in game.units.values() if unit.side == number]
        facts = [series(player.name for player in side.players) or "no player"]
        if cost := cost_text(game, units):
            left = points_left(units)
            lost = round(left, 2) < round(total_points(units), 2)
            facts.append(f"{cost}, {figure(left)} still on the table" if lost else cost)
        if side.conceded:
            facts.append(side.why_out)
        yield from ("", f"◆ {bold(side.name)} · {escape(' · '.join(facts))}")
        yield from [" · ".join(filter(None, (unit_line(system, game, u), places.get(u.id)))) for u in units] or [
            "No units yet."
        ]
