"""Changing a game's settings."""

from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Configure, Value
from bot.game.events import Event
from bot.game.points import require_armies_fit
from bot.game.rulebook import AnyRulebook, HouseRule
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame
from bot.records import Record
from bot.text import names, values
from bot.text.words import quoted, series

_SWITCHES = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class Setting(Record):
    key: str
    before: Value | None
    after: Value | None


class SettingsChanged(Event, tag="settings-changed"):
    changes: tuple[Setting, ...]

    def passes_the_absent(self) -> bool:
        return all(change.key in ("remind", "deadline") for change in self.changes)

    def passes_the_computer(self, side: int) -> bool:
        return self.passes_the_absent()

    def outline(self) -> object:
        return [(change.key, change.after) for change in self.changes]


def configure(ruling: AnyRuling, action: Configure) -> None:
    ruling.require_part()
    new = ruling.game.settings
    if action.confirm and ruling.game.seats.computers:
        raise Refusal("confirm stays off while the computer plays. /game computer with the level off frees its seat.")
    if action.confirm is not None:
        new = replace(new, confirm=action.confirm)
    if action.remind is not None:
        new = replace(new, remind=_wait(action.remind))
    if action.deadline is not None:
        new = replace(new, deadline=_wait(action.deadline))
    if action.campaign is not None:
        new = replace(new, campaign=action.campaign)
    if action.whole_battle is not None:
        new = replace(new, whole_battle=action.whole_battle)
    if action.turns is not None:
        new = replace(new, turns=_last_turn(ruling.game, action.turns))
    if action.points_limit is not None:
        new = replace(new, points_limit=_points(ruling.game, action.points_limit))
    if action.lock_armies is not None:
        new = replace(new, lock_armies=action.lock_armies)
    for typed, value in action.house.items():
        rule = house_rule(ruling.system, typed)
        new = replace(new, house={**new.house, rule.key: _value(rule, value)})
    game = replace(ruling.game, settings=new)
    if reason := ruling.system.why_not_settings(game):
        raise Refusal(reason)
    before, after = listing(ruling.system, ruling.game), listing(ruling.system, game)
    changed = SettingsChanged(tuple(Setting(key, before[key], now) for key, now in after.items() if before[key] != now))
    if not changed.changes:
        raise Refusal("That is how it is set already. /game settings, with no options, shows every setting.")
    if ruling.game.under_way or any(_binds(ruling.game, change.key) for change in changed.changes):
        ruling.need_consent(changed)
    if (new.house, new.whole_battle) != (ruling.game.settings.house, ruling.game.settings.whole_battle):
        ruling.update(lesson=None)  # An example's steps are for the usual rules.
    ruling.update(settings=new)
    ruling.emit(changed)


def _binds(game: AnyGame, key: str) -> bool:
    """Whether a setting is no longer one side's to change, though no die has been rolled."""
    if key == "turns":
        return game.turn > 1
    return key in ("lock_armies", "points_limit") and game.settings.lock_armies


def listing(system: AnyRulebook, game: AnyGame) -> dict[str, Value | None]:
    settings = game.settings
    return {
        "confirm": settings.confirm,
        "remind": settings.remind,
        "deadline": settings.deadline,
        "campaign": settings.campaign,
        **({"whole_battle": settings.whole_battle} if system.has_whole_battles else {}),
        "turns": settings.turns,
        "points_limit": settings.points_limit,
        "lock_armies": settings.lock_armies,
        **{rule.key: rule.value(game) for rule in system.house_rules},
    }


def _wait(seconds: int) -> int | None:
    if seconds and not limits.SHORTEST_WAIT <= seconds <= limits.LONGEST_WAIT:
        raise Refusal(f"A wait can be from {limits.SHORTEST_WAIT} seconds to 365 days.")
    return seconds or None


def _last_turn(game: AnyGame, turn: int) -> int | None:
    if turn and not game.turn <= turn <= limits.TURNS:
        raise Refusal(f"The last turn can be from {game.turn}, which is this one, to {limits.TURNS}. Give 0 for none.")
    return turn or None


def _points(game: AnyGame, limit: int) -> int | None:
    if not 0 <= limit <= values.MOST_POINTS:
        raise Refusal(f"A points limit can be up to {values.MOST_POINTS:,}. Give 0 for none.")
    if limit:
        require_armies_fit(game, limit)
    return limit or None


def house_rule(system: AnyRulebook, typed: str) -> HouseRule:
    known = [rule.key for rule in system.house_rules]
    way_out = f"{system.title} has {series(known) or 'no house settings'}."
    return names.find(typed, system.house_rules, lambda rule: rule.key, "house setting", way_out)


def _value(rule: HouseRule, typed: str) -> str:
    text = values.normalise(typed).removeprefix("+")
    spellings = {value: value for value in rule.meanings}
    spellings |= {word: value for word, value in _SWITCHES.items() if value in rule.meanings}
    with suppress(ValueError):
        if not text.startswith("-"):  # keywords ignore hyphens, but -1 is not 1
            return values.one_of(spellings)(text)
    raise Refusal(f"{rule.key} can't be {quoted(typed)}. It takes {series(rule.meanings, 'or')}.")
