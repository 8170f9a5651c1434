"""The battle report: losses, the fights that turned the game, and luck. As a card, and as Markdown for a blog."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.archive.highlights import Highlights
from bot.cards.base.card import Button, Card, File, Section
from bot.cards.base.ids import route
from bot.cards.base.layout import within
from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Scene
from bot.cards.wording.events.game import how_it_ended, result
from bot.cards.wording.scores import final_lines
from bot.cards.wording.units import condition
from bot.dice.luck import luck
from bot.game.handlers.scores import Scored
from bot.game.points import points_left, total_points
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.text.words import count, figure, series

_ROOM = 600
_REST = "… the attached report has the rest."
Text = Callable[[str], str]


def report_card(scene: Scene, game_id: int, highlights: Highlights | None, ending: Card) -> Card:
    """`ending` is the card of the action that ended the game. With no `highlights`, `rest_of_report` follows."""
    parts = _parts(scene.system, scene.game, highlights or Highlights(), escape)
    if any(isinstance(event, Scored) for event in scene.events):  # The card has just said who holds what.
        parts["Score"] = parts["Score"][:1]
    buttons = [
        Button("Rematch", route("rematch", game_id), "success"),
        Button("New game", route("new"), "primary"),
        Button("Log", route("log", game_id)),
    ]
    if scene.game.settings.campaign:
        buttons[0] = replace(buttons[0], style="secondary")
        buttons.insert(0, Button("Next battle", route("next-battle", game_id, 0), "success"))
        buttons.append(Button("Roster", route("roster-after", game_id)))
    if any(unit.damage for unit in scene.game.units.values()):
        buttons.append(Button("Survivors", route("survivors", game_id)))
    if highlights:
        ending = replace(ending, files=(File("report.md", _markdown(scene, highlights).encode()), *ending.files))
    else:
        buttons.append(Button("Export", route("export", game_id)))
    return replace(ending, sections=_sections(parts), buttons=tuple(buttons))


def rest_of_report(scene: Scene, highlights: Highlights, export: Card) -> Card:
    parts = _parts(scene.system, scene.game, highlights, escape)
    parts = {name: parts[name] for name in ("Turning fights", "Luck")}
    report = File("report.md", _markdown(scene, highlights).encode())
    return replace(export, sections=_sections(parts), files=(report, *export.files))


def _sections(parts: dict[str, list[str]]) -> tuple[Section, ...]:
    return tuple(Section(name, within(lines, _ROOM, _REST)) for name, lines in parts.items() if lines)


def _parts(system: AnySystem, game: AnyGame, highlights: Highlights, text: Text) -> dict[str, list[str]]:
    return {
        "Score" if game.scoring else "Mission": [*map(text, final_lines(system, game))],
        "Losses": [f"**{text(game.side_name(side))}**: {text(_losses(system, game, side))}" for side in _sides(game)],
        "Turning fights": [
            text(
                (f"Roll {step.roll}" if step.roll else f"Step {step.seq}")
                + f": {step.summary} ({count(step.damage, *system.damage_word)} dealt)"
            )
            for step in highlights.turning
        ],
        "Luck": [
            f"**{text(game.side_name(side))}**: {luck(dice.elements()).verdict}"
            for side, dice in sorted(highlights.dice.items())
        ],
    }


def _markdown(scene: Scene, highlights: Highlights) -> str:
    system, game = scene.system, scene.game
    assert game.ending
    summary = f"{system.title}, {count(game.turn, 'turn')}. Result: {result(game, game.ending)}."
    imported = " The game was imported." if game.imported else ""
    lines = [f"# {_literal(game.name)}", "", _literal(f"{summary} {how_it_ended(scene, game.ending)}{imported}")]
    for name, part in _parts(system, game, highlights, _literal).items():
        if part:
            lines += ["", f"## {name}", "", *(f"- {line}" for line in part)]
    for side in _sides(game):
        players = series(player.name for player in game.seats.sides[side].players)
        lines += ["", f"## {_literal(f'{game.side_name(side)} ({players})' if players else game.side_name(side))}", ""]
        lines += ["| Unit | At the end |", "|---|---|"]
        for unit in (unit for unit in game.units.values() if unit.side == side):
            cost = f" ({figure(unit.points)} points)" if unit.points else ""
            cells = (unit.name + cost, condition(system, game, unit))
            lines.append(f"| {' | '.join(map(_literal, cells))} |")
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    """For CommonMark, in which a backslash disarms any punctuation."""
    return re.sub(r"[\\`*_~|\[\]<>&#@]|:(?=//)", r"\\\g<0>", text)


def _sides(game: AnyGame) -> list[int]:
    return sorted({unit.side for unit in game.units.values()})


def _losses(system: AnySystem, game: AnyGame, side: int) -> str:
    units = [unit for unit in game.units.values() if unit.side == side]
    lost, stands = [unit for unit in units if unit.destroyed], [stand for unit in units for stand in unit.stands]
    parts = [f"{len(lost)} of {count(len(units), 'unit')} {system.destroyed_word.lower()}"]
    if len(stands) > len(units):
        parts.append(f"{sum(not stand.alive for stand in stands)} of {count(len(stands), 'stand')} lost")
    else:
        parts.append(f"{count(sum(unit.damage_taken for unit in units), *system.damage_word)} taken")
    if points := total_points(units):
        parts.append(f"{figure(max(0, points - points_left(units)))} of {figure(points)} points")
    return ", ".join(parts)
