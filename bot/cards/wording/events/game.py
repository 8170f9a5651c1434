"""A game's start, seats, settings and end, in words."""

from bot.cards.base.markdown import escape, prose
from bot.cards.wording.accounts import Account, Scene, Weight, account, particulars, request
from bot.game.actions import Value
from bot.game.handlers.seats import HandedOver, Joined, Left
from bot.game.handlers.sequels import ImportAgreed, Imported, ImportRefused
from bot.game.handlers.settings import Setting, SettingsChanged
from bot.game.handlers.setup import Conceded, GameOver, Started
from bot.game.state import AnyGame, Ending
from bot.game.system import AnySystem
from bot.text.durations import write_duration
from bot.text.words import series

_SETTINGS = {"confirm": "Defender confirms", "remind": "Reminder", "deadline": "Deadline", "campaign": "Campaign"}
_SETTINGS |= {"whole_battle": "Whole battle", "turns": "Last turn", "points_limit": "Points limit"}
_SETTINGS |= {"lock_armies": "Armies locked"}
_DEFEATS = {"conceded": "conceded", "morale": "ran out of Morale", "wiped-out": "had no unit left"}
_DEFEATS |= {"absent": "stopped answering"}


def result(game: AnyGame, ending: Ending) -> str:
    scores = sorted(map(game.score, game.contenders), reverse=True)
    margin = f", {'–'.join(map(str, scores))}" if ending.on_points and game.scoring else ""
    if ending.winner is not None:
        return f"a win for {game.side_name(ending.winner)}{margin}"
    return f"a draw{margin}" if ending.draw else "no winner named"


def setting_name(system: AnySystem, key: str) -> str:
    return _SETTINGS.get(key) or next(rule.label for rule in system.house_rules if rule.key == key)


def setting_value(key: str, value: Value | None) -> str:
    if key in ("turns", "points_limit"):
        return f"{value:,}" if value else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str):
        return value or "none"
    return write_duration(value)


@account.register
def _started(event: Started, scene: Scene) -> Account:
    intro = "The same sides and settings, with every unit at full strength." if event.rematch else event.intro
    return Account(f"{'Rematch' if event.rematch else 'New game'}: {event.name}", [prose(intro)] if intro else [])


@account.register
def _imported(event: Imported, scene: Scene) -> Account:
    game = scene.game
    lines = [
        f"{scene.author} imported a file that goes up to step {game.seq - 1}, in turn {game.turn}. "
        "Anything that was played after that is dropped.",
        *event.warnings,
        f"{scene.author} is the umpire here, and so {_powers(game)}.",
    ]
    small = ["It goes on under a new seed. Standing orders need setting again."]
    return Account(f"Imported: {game.name}", [*map(prose, lines)], small=small)


def _powers(game: AnyGame) -> str:
    if game.seats.is_neutral_umpire(game.seats.umpire.id):
        return "may do anything for anyone, unasked, having no seat in the file"
    empty = series(side.name for side in game.seats.sides if not side.players)
    return f"also plays {empty}" if empty else "would play any side that is left with no player"


@account.register
def _import_agreed(event: ImportAgreed, scene: Scene) -> Account:
    return Account(f"{scene.author} agreed to the import")


@account.register
def _import_refused(event: ImportRefused, scene: Scene) -> Account:
    return Account(lines=[f"{escape(scene.author)} refused the import."])


@request.register
def _ask_to_join(event: Joined, scene: Scene) -> str:
    return f"join {scene.side(event.side)}"


@account.register
def _joined(event: Joined, scene: Scene) -> Account:
    name = escape(event.player.name)
    small = [] if event.former is None else [f"{name} no longer plays for {escape(scene.side(event.former))}."]
    if event.was_neutral:
        small.append(f"{name} is still the umpire, but no longer a neutral one.")
    return Account(f"{event.player.name} joined {scene.side(event.side)}", small=small)


@account.register
def _left(event: Left, scene: Scene) -> Account:
    seats, side = scene.game.seats, scene.side(event.side)
    empty = f"Until someone joins {side}, the umpire, {seats.umpire.name}, plays it."
    counts = scene.game.settings.campaign and scene.game.rolled
    small = [f"A defeat of {escape(side)} still counts against {escape(event.player.name)}."] if counts else []
    lines = [] if seats.sides[event.side].players else [escape(empty)]
    return Account(f"{event.player.name} left {side}", lines, small=small)


@request.register
def _ask_to_hand_over(event: HandedOver, scene: Scene) -> str:
    if event.side is None:
        return f"make {event.new.name} the umpire in place of {event.old.name}"
    return f"give the seat of {event.old.name} on {scene.side(event.side)} to {event.new.name}"


@account.register
def _handed_over(event: HandedOver, scene: Scene) -> Account:
    role, lines = "as umpire" if event.side is None else f"on {scene.side(event.side)}", []
    if event.old.id == scene.game.seats.umpire.id:
        lines.append(f"{escape(event.old.name)} is still the umpire. Replace them once more to pass that on too.")
    return Account(f"{event.new.name} took over from {event.old.name} {role}", lines, small=scene.entered_by)


@request.register
def _ask_to_configure(event: SettingsChanged, scene: Scene) -> str:
    changes = (f"{setting_name(scene.system, c.key)} to {setting_value(c.key, c.after)}" for c in event.changes)
    return f"set {series(changes)}"


@account.register
def _configured(event: SettingsChanged, scene: Scene) -> Account:
    clocks = any(change.key == "deadline" and change.after for change in event.changes)
    small = ["It applies to the choices that are open too, counted from now."] if clocks else []
    lines = [setting_change(scene.system, each) for each in event.changes]
    return Account(f"{scene.author} changed the settings", lines, small=small)


@account.register
def _conceded(event: Conceded, scene: Scene) -> Account:
    playing = f"The game goes on between {series(map(scene.side, event.playing))}."
    return Account(f"{scene.side(event.side)} conceded", [escape(playing)], small=scene.entered_by)


@request.register
def _ask_to_end(event: GameOver, scene: Scene) -> str:
    if event.ending.winner is None and not event.ending.draw:
        counted = ", so that it counts for nobody" if scene.game.settings.campaign else ""
        return f"end the game with no winner{counted}"
    return f"end the game as {result(scene.game, event.ending)}"


@particulars.register
def _on_ending(event: GameOver, scene: Scene) -> list[str]:
    return ["This can't be undone."]


@account.register
def _game_over(event: GameOver, scene: Scene) -> Account:
    title = f"Game over: {result(scene.game, event.ending)}"
    return Account(title, [escape(how_it_ended(scene, event.ending))], weight=Weight.FINAL)


def how_it_ended(scene: Scene, ending: Ending) -> str:
    if ending.on_points:
        return f"Turn {scene.game.turn} was the last. {_on_points(scene.game, ending)}"
    defeats = series(f"{scene.side(defeat.side)} {_DEFEATS[defeat.cause]}" for defeat in ending.defeats)
    if not defeats:
        return f"{scene.author} ended it in turn {scene.game.turn}."
    by = f" Entered by {scene.author}." if any(defeat.cause == "conceded" for defeat in ending.defeats) else ""
    if any(defeat.cause == "absent" for defeat in ending.defeats):
        by = f" {scene.author} claimed the game."
    return f"{defeats} in turn {scene.game.turn}.{by}"


def _on_points(game: AnyGame, ending: Ending) -> str:
    if ending.winner is None:
        return "No side had more victory points than every other."
    level = sum(game.score(side) == game.score(ending.winner) for side in game.contenders) > 1
    why = "finished level on victory points, and had units left" if level else "had the most victory points"
    return f"{game.side_name(ending.winner)} {why}."


def setting_change(system: AnySystem, change: Setting) -> str:
    before, after = (escape(setting_value(change.key, value)) for value in (change.before, change.after))
    return f"{setting_name(system, change.key)}: {before} → **{after}**"
