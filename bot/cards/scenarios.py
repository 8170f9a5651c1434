"""A server's own scenarios."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import limits
from bot.cards.base.card import Button, Card, Form, Input, Item, Menu
from bot.cards.base.ids import route
from bot.cards.base.layout import paragraphs, title
from bot.cards.base.markdown import bold, escape, prose, small_print
from bot.cards.base.notices import notice
from bot.cards.panel.menus import paged_menu
from bot.game.points import total_points
from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from bot.tabletop.lengths import stated
from bot.text.words import count, figure

OWN = "own-"
"""Before a saved scenario's key, where a shipped one's could stand too."""
_LISTED = 10


class Listed(NamedTuple):
    key: str
    name: str
    system: str

    @property
    def rules(self) -> str:
        return SYSTEMS[self.system].title


def contents(game: AnyGame) -> str:
    """Plain text, about a game that has just started."""
    lines = []
    for number, side in enumerate(game.seats.sides):
        units = game.living(number)
        facts = [count(len(units), "unit") if units else "brings its own army"]
        if points := total_points(units):
            facts.append(f"{figure(points)} points")
        if game.map and (placed := sum(unit.id in game.map.placed for unit in units)):
            facts.append(f"{placed} on the table")
        lines.append(f"{side.name}: {', '.join(facts)}")
    if game.map:
        layout = game.map.layout
        size = f"{stated(layout.width, layout.measure)} by {stated(layout.height, layout.measure)}"
        lines.append(f"Map: {size}, {count(len(layout.terrain), 'piece')} of terrain")
    if objectives := game.objectives_on_map or game.objectives:
        lines.append(count(len(objectives), "objective"))
    if game.settings.turns:
        lines.append(count(game.settings.turns, "turn"))
    return "\n".join(lines)


def scenario_card(heading: str, listed: Listed, briefing: str, held: str, *remarks: str, draft: int = 0) -> Card:
    lines = [prose(briefing), "", bold(listed.rules), escape(held), "", *map(prose, filter(None, remarks))]
    buttons = (
        Button("Start", route("start", draft, 0, OWN + listed.key), "success"),
        Button("Start in a thread", route("start", draft, 1, OWN + listed.key), "primary"),
        Button("Export", route("export-scenario", listed.key)),
        Button("Delete", route("delete-scenario", listed.key), "danger"),
        Button("All scenarios", route("scenarios", draft)),
    )
    return Card(title(heading), paragraphs(lines), buttons=buttons, private=True)


def list_card(saved: Sequence[Listed], draft: int, start: int, game_id: int | None) -> Card:
    """`game_id` is that of the channel's game."""
    start = start if start < len(saved) else 0
    lines = [f"{bold(each.name)} · {escape(each.rules)}" for each in saved[start : start + _LISTED]]
    if len(saved) > len(lines):
        lines.append(small_print(f"The menu has all {len(saved)}."))
    none = prose("None yet. Set a game up and use /scenario save, or bring a file with /scenario import.")
    return Card(
        "This server's scenarios",
        "\n".join(lines) or none,
        menus=_menus(saved, draft, start),
        buttons=(_save_button(game_id),) if game_id else (),
        private=True,
    )


def offering(chooser: Card, saved: Sequence[Listed], draft: int) -> Card:
    return replace(chooser, menus=(*_menus(saved, draft, 0), *chooser.menus))


def saving_card(game_id: int) -> Card:
    return notice(
        "Save as a scenario",
        "This keeps the map, objectives, settings and forces, for anyone in this server to start a game from.",
        "Until play begins, it also keeps where the units stand.",
        buttons=(_save_button(game_id), Button("Back", route("play", game_id))),
    )


def save_form(game_id: int, name: str, briefing: str) -> Form:
    hint = "What the players read when the game starts"
    inputs = (
        Input("name", "Name", name, limit=limits.NAME),
        Input("briefing", "Briefing", briefing, hint, limits.BRIEFING, long=True, optional=True),
    )
    return Form("Save as a scenario", route("save-scenario", game_id), inputs)


def _save_button(game_id: int) -> Button:
    return Button("Save this game", route("name-scenario", game_id), "primary")


def _menus(saved: Sequence[Listed], draft: int, start: int) -> tuple[Menu, ...]:
    items = [Item(each.name, each.key, each.rules) for each in saved]
    return (paged_menu("This server's scenarios…", route("scenarios", draft), items, start),) if items else ()
