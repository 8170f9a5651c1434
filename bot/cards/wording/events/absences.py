"""Silence, absence and time away, in words."""

from collections.abc import Iterable
from datetime import UTC, datetime

from bot.cards.base.layout import when
from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Scene, account, particulars, request
from bot.game.absence import Unasked, absent_sides, present_sides
from bot.game.handlers.absences import CountBegun, Forfeited, FoundAbsent, Present, Warned, WarningLost, WentAway
from bot.game.people import Player
from bot.text.words import series


def named(players: Iterable[Player]) -> str:
    return series((player.name for player in players), most=4)


def day(time: float) -> str:
    """For plain text, in which Discord shows no timestamp."""
    date = datetime.fromtimestamp(time, UTC)
    return f"{date.day} {date:%B %Y}"


def _until(time: float) -> str:
    return f"<t:{int(time)}:f>"


@account.register
def _warned(event: Warned, scene: Scene) -> Account:
    lines = [
        f"Without a sign of life {when(event.absent_at)}, the others may replace {escape(named(event.players))} "
        "or claim the game.",
        "Any order or answer will do, or **I'm here**. **Away…** asks for more time.",
    ]
    return Account(f"Warning: no word from {named(event.players)}", lines)


@account.register
def _found_absent(event: FoundAbsent, scene: Scene) -> Account:
    if scene.game.ending or not any(each.player in event.players for each in scene.game.silences):
        return Account(lines=[f"{escape(named(event.players))} gave no sign of life for 72 hours, after a warning."])
    lines = ["There was no sign of life for 72 hours, in spite of a warning."]
    if not present_sides(scene.game):
        lines.append("Nobody is left to play. The game is kept, and goes on when someone comes back.")
    else:
        claim = "**Claim the game**, let the computer take over, " if absent_sides(scene.game) else ""
        lines.append(
            f"The others may now {claim}name a substitute with `/game replace`, or wait. "
            "Anyone who is watching may offer to take over."
        )
    return Account(f"Absent: {named(event.players)}", lines)


@account.register
def _warning_lost(event: WarningLost, scene: Scene) -> Account:
    why = "I could not post it here in time, so it does not count. The 72 hours start again with the next step."
    return Account(f"The warning to {named(event.players)} did not arrive", [why])


@account.register
def _count_begun(event: CountBegun, scene: Scene) -> Account:
    line = f"There has been no warning yet. I will post one, and the game can be claimed {when(event.absent_at)}."
    return Account(f"{scene.author} is waiting for {named(event.players)}", [line])


@account.register
def _present(event: Present, scene: Scene) -> Account:
    return Account(f"{event.player.name} is {'back' if event.was_away else 'still here'}")


@request.register
def _ask_for_time(event: WentAway, scene: Scene) -> str:
    return f"be away until {day(event.until)}"


@particulars.register
def _on_being_away(event: WentAway, scene: Scene) -> list[str]:
    return [f"Until {_until(event.until)}, their side would have no deadline, no reminder and no warning."]


@account.register
def _went_away(event: WentAway, scene: Scene) -> Account:
    line = f"The clocks of their side start afresh on {_until(event.until)}. They can still play meanwhile."
    return Account(f"{event.player.name} is away until {day(event.until)}", [line])


@account.register
def _forfeited(event: Forfeited, scene: Scene) -> Account:
    playing = f"The game goes on between {series(map(scene.side, event.playing))}."
    return Account(f"{series(map(scene.side, event.sides))} forfeited", [escape(playing)], small=scene.entered_by)


@account.register
def _unasked(event: Unasked, scene: Scene) -> Account:
    return Account(small=[f"No consent was needed from {escape(series(map(scene.side, event.sides)))}, being absent."])
