"""Whether an export's state can be played on. A replay proves that, but steps of other rules can't be replayed."""

from bot import limits
from bot.archive.format import Archive, Entry
from bot.errors import Refusal
from bot.game.referee import rules_version
from bot.game.state import AnyGame
from bot.game.system import AnySystem

_IDS = range(2**63)


def sound_game(name: str, system: AnySystem, archive: Archive) -> AnyGame:
    journal, ours = archive.journal, rules_version(system)
    if any(_later(entry.rules, ours) for entry in journal):
        raise Refusal(f"{name} was played under newer rules than this Umpire has. Upgrade Umpire.")
    try:
        game: AnyGame | None = system.codec.validate_python(archive.state)
    except ValueError:
        game = None
    if game is None or game.system != system.key or not _sound(game) or not all(_fits(e, game) for e in journal):
        raise Refusal(f"{name} is damaged: its state is not that of a game. Use the file as it was exported.")
    return game


def _later(version: str, ours: str) -> bool:
    parts = zip(version.split("."), ours.split("."), strict=False)
    return any(theirs.isdecimal() and int(theirs[:9]) > int(own) for theirs, own in parts)


def _fits(entry: Entry, game: AnyGame) -> bool:
    return entry.actor.id in _IDS and all(side in range(len(game.seats.sides)) for side in entry.rolled_for)


def _sound(game: AnyGame) -> bool:
    sides, units = range(len(game.seats.sides)), game.units.values()
    named = [game.name, *(side.name for side in game.seats.sides), *(unit.name for unit in units)]
    players = [player for side in game.seats.sides for player in side.players]
    return (
        not game.ending
        and 2 <= len(sides) <= limits.SIDES
        and game.go in sides
        and all(0 < len(name) <= limits.NAME for name in named)
        and all(player.id in _IDS and len(player.name) <= limits.NAME for player in players)
        and len(units) <= limits.UNITS
        and sum(len(unit.stands) for unit in units) <= limits.STANDS
        and all(
            unit.id == key < game.next_unit and unit.side in sides and unit.stands for key, unit in game.units.items()
        )
        and all(decision.side in sides and set(decision.units) <= game.units.keys() for decision in game.decisions)
    )
