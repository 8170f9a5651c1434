"""The armies that a player has saved."""

from collections.abc import Sequence

from bot import limits
from bot.cards.base.card import CHOICE, DESCRIPTION, Button, Card, File, Form, Input, clip, size
from bot.cards.base.ids import route
from bot.cards.base.layout import within
from bot.cards.base.markdown import bold, escape, plain
from bot.cards.base.notices import notice
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.points import total_points
from bot.game.system import AnySystem
from bot.text.words import count, figure


def army_line(system: AnySystem, army: Sequence[Recruit], losses: bool) -> str:
    points = total_points(recruits.build(system, recruit) for recruit in army)
    parts = [system.title, count(len(army), "unit")]
    if points:
        parts.append(f"{figure(points)} points")
    if losses:
        parts.append("with losses")
    return f"{', '.join(parts)}."


def library_card(armies: Sequence[tuple[str, str]]) -> Card:
    """Each army is its name and a line about it."""
    lines = [f"{bold(name)} · {escape(about.strip())}" for name, about in armies]
    whole = "\n".join(lines)
    body = (
        within(lines, DESCRIPTION, "… and {} more in the attached file")
        or "None yet. Save one with `/army save` or `/army import`."
    )
    files = (File("armies.txt", plain(whole).encode()),) if size(whole) > DESCRIPTION else ()
    return Card("Saved armies", body, buttons=(Button("Type a list…", route("new-list")),), files=files, private=True)


def rules_question(systems: Sequence[AnySystem], verb: str, draft: int) -> Card:
    buttons = tuple(Button(system.title, route(verb, draft, system.key), "primary") for system in systems)
    return notice("Which rules is the list for?", "It goes into your library, for any later game.", buttons=buttons)


def list_input(system: AnySystem, typed: str) -> Input:
    hint = clip(f"Name: {system.sheet.example}", CHOICE)
    return Input("units", "One unit a line, as Name: stats", typed, hint, limit=4000, long=True)


def list_form(system: AnySystem, name: str, typed: str = "") -> Form:
    called = Input("name", "What to call the army", name, limit=limits.NAME)
    return Form("An army for your library", route("typed-list", system.key), (called, list_input(system, typed)))
