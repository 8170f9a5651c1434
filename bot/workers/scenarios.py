"""Jobs that write and read the files of scenarios."""

import re
from typing import NamedTuple

from bot.cards.scenarios import contents
from bot.errors import Refusal
from bot.game.catalogue import Scenario
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.scenarios import parsing, reading, writing


class Checked(NamedTuple):
    """A file that starts a game, and what lists say of it."""

    name: str
    system: str
    briefing: str
    contents: str
    file: str


def of_game(system: AnySystem, game: AnyGame, name: str, briefing: str) -> Checked:
    file = writing.write(system, game, name, reading.clean_briefing(briefing))
    try:
        parsing.require_small(len(file.encode()))
        return _checked(file)
    except Refusal as reason:
        cause = re.sub(r"^Line \d+: ", "", str(reason))  # Nobody has seen the file.
        raise Refusal(f"A new game could not start as this one stands. {cause}") from None


def of_upload(name: str | None, file_name: str, data: bytes) -> Checked:
    found = _checked(parsing.decode(data))
    return found._replace(name=name, file=writing.renamed(found.file, name)) if name else found


def opened(file: str, nonce: str) -> Scenario:
    return reading.read(file, nonce).scenario


def _checked(file: str) -> Checked:
    found = reading.read(file)
    return Checked(found.scenario.name, found.scenario.system, found.scenario.intro, contents(found.game), file)
