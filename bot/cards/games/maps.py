"""The cards that carry the map and the battle's animation."""

from bot.cards.base import ids
from bot.cards.base.card import Card, File
from bot.cards.base.layout import BODY, section, title, within
from bot.cards.base.markdown import bold, escape
from bot.cards.wording.scores import objective_lines
from bot.game import survey
from bot.game.field import Field
from bot.game.state import AnyGame, AnyUnit
from bot.tabletop import grid, terrain
from bot.text.words import series


def map_card(field: Field, game_id: int, unit: AnyUnit | None, *, public: bool = False) -> Card:
    layout, game = field.layout, field.game
    size = f"{field.stated(layout.width)} by {field.stated(layout.height)}"
    lines = [f"{size}. A square is {field.stated(grid.square_size(layout))}.", "", *_terrain(field)]
    objectives = [
        escape(f"{each.name} · {grid.square_of(layout, each.at)}")
        + ("" if each.holder is None else f" · held by {escape(game.side_name(each.holder))}")
        for each in field.map.objectives
    ]
    objectives += map(escape, objective_lines(field.system, game))
    about = section(escape(unit.name), _outlook(field, unit)) if unit else ()
    return Card(
        title(f"{game.name} · the map"),
        within(lines, BODY, "… and {} more. Type part of a name in `around` to find one."),
        (*about, *section("Objectives", objectives, "… and {} more")),
        f"Turn {game.turn} · step {game.seq}",
        buttons=(ids.board_button(game_id),) if game.ending else (ids.play_button(game_id), ids.board_button(game_id)),
        private=not public,
    )


def replay_card(game: AnyGame, file: File) -> Card:
    note = "It begins where the game was imported." if game.imported else ""
    heading = f"{game.name} · {'the battle' if game.ending else 'the battle so far'}"
    return Card(title(heading), note, files=(file,), image=file.name)


def _terrain(field: Field) -> list[str]:
    """A line for each kind."""
    kinds: dict[str, list[str]] = {}
    for piece in field.layout.terrain:
        kinds.setdefault(piece.kind, []).append(f"{piece.name} {grid.square_of(field.layout, terrain.heart(piece))}")
    return [
        f"{bold(kind.capitalize())} {escape(' · '.join(pieces[start : start + 6]))}"
        for kind, pieces in sorted(kinds.items())
        for start in range(0, len(pieces), 6)
    ] or ["The table is bare."]


def _outlook(field: Field, unit: AnyUnit) -> list[str]:
    sure, most = field.system.move_reach(field.game, unit)
    move = field.stated(sure) + (f", or up to {field.stated(most)} on a good roll" if most > sure else "")
    watchers = [threat.enemy.name for threat in survey.threats(field, unit)]
    return [
        escape(f"At {field.where(field.centre(unit))}. Its move is {move}."),
        escape(f"In sight of {series(watchers, most=8)}.") if watchers else "No enemy can see it.",
    ]
