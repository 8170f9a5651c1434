"""Who has fallen silent, who is absent, and who is away by agreement. `handlers/absences.py` keeps the records."""

from bot.game.events import Event
from bot.game.people import Player
from bot.game.state import AnyGame, Silence

HOUR = 3600
ABSENT_AFTER = 72 * HOUR
NOTICE = 24 * HOUR
"""From a warning to the absence, however late the warning comes."""


class Unasked(Event, tag="unasked"):
    """These sides would have had to agree, but are absent."""

    sides: tuple[int, ...]


def silence_of(game: AnyGame, user: int) -> Silence | None:
    return next((silence for silence in game.silences if silence.player.id == user), None)


def is_absent(game: AnyGame, user: int) -> bool:
    """Waited for and silent for 72 hours, in spite of a warning. It lasts until their next sign of life."""
    silence = silence_of(game, user)
    return silence is not None and silence.absent


def absentees(game: AnyGame) -> list[Player]:
    return [silence.player for silence in game.silences if silence.absent]


def absent_sides(game: AnyGame) -> list[int]:
    """Those still in the game for which nobody is left to answer."""
    return [side for side in game.contenders if all(is_absent(game, p.id) for p in game.seats.answering_for(side))]


def present_sides(game: AnyGame) -> list[int]:
    """Those that could play on."""
    return [side for side in game.in_action if side not in absent_sides(game)]


def may_go_on(game: AnyGame, user: int) -> bool:
    """Whether someone may go on without the absent. Neither another absentee nor a beaten army gains by an absence."""
    side = game.seats.side_of(user)
    return not is_absent(game, user) and (side is None or side in game.in_action)


def may_replace(game: AnyGame, asker: int, user: int) -> bool:
    """Whether `asker` can hand on the place of `user` unasked."""
    return is_absent(game, user) and may_go_on(game, asker)


def goes_unasked(game: AnyGame, asker: int, terms: Event, side: int) -> bool:
    """Whether what `asker` wants goes ahead without a side, because that is absent."""
    return terms.passes_the_absent() and side in absent_sides(game) and may_go_on(game, asker)


def next_stage(silence: Silence) -> float | None:
    """When it earns its warning or, after that, becomes an absence."""
    if silence.absent:
        return None
    return silence.since + ABSENT_AFTER - NOTICE if silence.warned is None else silence.warned + NOTICE


def absent_at(silence: Silence) -> float:
    """If nothing is heard, and the warning is on time."""
    return silence.since + ABSENT_AFTER if silence.warned is None else silence.warned + NOTICE


def away_until(game: AnyGame, side: int) -> float:
    """A side's clocks stand still while any of its people is away. 0 if none has said so."""
    people = game.seats.answering_for(side)
    return max((each.until for each in game.away if any(each.player.id == p.id for p in people)), default=0)
