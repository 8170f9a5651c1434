"""The armies that a player has saved."""

from collections.abc import Sequence

from bot.cards.base.card import DESCRIPTION, Card, File, size
from bot.cards.base.layout import within
from bot.cards.base.markdown import bold, escape, plain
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
    body = within(lines, DESCRIPTION, "… and {} more in the attached file") or "None yet. Save one with `/army save`."
    files = (File("armies.txt", plain(whole).encode()),) if size(whole) > DESCRIPTION else ()
    return Card("Saved armies", body, files=files, private=True)
