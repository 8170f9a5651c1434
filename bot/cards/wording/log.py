"""What a step's title leaves out of the log: who agreed, whose deadline passed, and what a setting became."""

from bot.archive.format import VERSIONS, Entry
from bot.cards.base.markdown import plain
from bot.cards.wording.events.game import setting_change
from bot.game.events import Event
from bot.game.handlers.requests import Agreed
from bot.game.handlers.settings import SettingsChanged
from bot.game.handlers.stand_ins import StoodIn
from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from bot.text.words import series

TAGS = (Agreed.tag, SettingsChanged.tag, StoodIn.tag)


def log_details(game: AnyGame, entry: Entry) -> str:
    """Plain text. Rules 1 kept no such events."""
    stored = () if VERSIONS.get(entry.rules) == 1 else entry.events
    events = (Event.load(each) for each in stored if each["type"] in TAGS)
    return " ".join(filter(None, (_detail(game, event) for event in events)))


def _detail(game: AnyGame, event: Event) -> str:
    match event:
        case Agreed(asker=asker, by=by, earlier=earlier):
            agreed = [*map(game.side_name, earlier), *([by.name] if by.id else [])]
            granted = "" if by.id else " It was granted by default."
            return f"{asker.name} asked{f', and {series(agreed)} agreed' if agreed else ''}.{granted}"
        case StoodIn(cause="deadline", side=side):
            return f"The deadline of {game.side_name(side)} passed."
        case SettingsChanged(changes=changes):
            return " ".join(f"{plain(setting_change(SYSTEMS[game.system], each))}." for each in changes)
    return ""
