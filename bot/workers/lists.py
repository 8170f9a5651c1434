"""Reading an army list that comes with no game to say which rules it is for."""

from collections.abc import Mapping, Sequence

from bot import limits, rosters
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Recruit
from bot.rules import SYSTEMS


def readings(
    saved: Mapping[str, Sequence[Recruit]], locale: str, filename: str, data: bytes
) -> dict[str, rosters.Roster]:
    """By system, for each of those in `saved` that can read the file."""
    found, reasons = {}, dict[str, list[str]]()
    for key, profiles in saved.items():
        try:
            found[key] = fitting(key, rosters.read_file(SYSTEMS[key], filename, data, locale, profiles))
        except Refusal as reason:
            reasons.setdefault(str(reason), []).append(SYSTEMS[key].title)
    if found:
        return found
    if len(reasons) == 1:
        raise Refusal(next(iter(reasons)))
    each = (f"As {' or '.join(titles)}: {reason.splitlines()[0]}" for reason, titles in reasons.items())
    raise Refusal("\n".join(["No rules can read that list. Give the system option for all that is wrong.", *each]))


def typed(key: str, text: str, saved: Sequence[Recruit]) -> rosters.Roster:
    return fitting(key, rosters.read_text(SYSTEMS[key], text, saved))


def fitting(key: str, roster: rosters.Roster) -> rosters.Roster:
    stands = sum(len(recruits.model_of(SYSTEMS[key], each)[0].stands) for each in roster.recruits)
    if stands > limits.STANDS:
        raise Refusal(f"That list has {stands:,} stands, and a game can have {limits.STANDS:,}. Split it.")
    return roster
