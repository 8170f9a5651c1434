"""For a player who has been away: the log, what waits for them, and reminders."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.archive.format import Entry
from bot.cards.base import ids
from bot.cards.base.card import DESCRIPTION, ROW, ROWS, Button, Card, Colour, clip, size
from bot.cards.base.layout import link, pages, paragraphs, title, when, within
from bot.cards.base.markdown import bold, escape, remark, small_print
from bot.cards.games.absences import absence_buttons, silence_line
from bot.cards.games.choices import by_urgency, decision_buttons, ping
from bot.cards.wording.decisions import decision_line
from bot.game.absence import silence_of
from bot.game.decisions import Decision
from bot.game.handlers.absences import CheckSilence
from bot.game.state import AnyGame
from bot.text.names import tidy

LOG_LINES = 12
_SUMMARY = 135
"""What leaves room on a page for each line's link and small print."""
_DETAILS = 600


class Logged(NamedTuple):
    seq: int
    roll: int
    """0 for a step of the game, or the number of a roll that was made beside it."""
    at: float
    summary: str
    message: int | None
    undone: bool
    corrected_in: int | None = None
    details: str = ""


class Located(NamedTuple):
    game: AnyGame
    server: int
    channel: int
    message: int | None

    def link(self) -> str:
        return f"{bold(self.game.name)} in <#{self.channel}> · {link('open', self.server, self.channel, self.message)}"


def step_summary(entry: Entry) -> str:
    """Plain text for the log. A note is often all that tells an absent player what a move was."""
    who = entry.actor.name if entry.actor.id else "Deadline"
    who = f"{who}'s plan" if entry.actor.by_plan else who
    note = str(entry.action.get("note") or "").strip()
    says_who = entry.summary.startswith(f"{who} ") or entry.action.get("type") == CheckSilence.tag
    summary = entry.summary if says_who else f"{who} · {entry.summary}"
    summary = tidy(f"{summary}: “{note}”" if note else summary)
    return summary if entry.roll is None else with_nonce(summary, entry.roll, entry.nonce)


def with_nonce(summary: str, roll: int, nonce: str) -> str:
    """The second line of a summary is its small print."""
    return f"{summary}\nroll {roll} · nonce {tidy(nonce)[:20]}"


def fits_a_page(where: Located, lines: Sequence[Logged]) -> bool:
    return sum(size(_log_line(where, line)) + 1 for line in lines) <= DESCRIPTION


def log_card(game_id: int, where: Located, lines: Sequence[Logged], *, heading: str, older: bool, newer: bool) -> Card:
    buttons = [
        Button(label, ids.route("log", game_id, label.lower(), lines[end].seq, lines[end].roll))
        for label, end, more in (("Older", 0, older), ("Newer", -1, newer))
        if more and lines
    ]
    body = "\n".join(_log_line(where, line) for line in lines) or "Nothing has happened since you last acted."
    return Card(title(f"{where.game.name} · {heading}"), body, buttons=tuple(buttons), private=True)


class LeagueWaits(NamedTuple):
    lines: Sequence[str]
    buttons: Sequence[Button]


def waiting_card(
    user: int,
    games: Sequence[tuple[Located, Sequence[Decision]]],
    stranded: Mapping[int, str],
    leagues: LeagueWaits,
    page: int,
) -> Card:
    """`stranded` are the names of games whose channel has been deleted, by id."""
    lines = []
    for where, decisions in games:
        lines += ["", where.link(), *(f"{decision_line(where.game, d)} Asked {when(d.opened)}." for d in decisions)]
        if (silence := silence_of(where.game, user)) and silence.warned is not None:
            lines.append(silence_line(silence))
    lines += leagues.lines
    lost = list(stranded.items())[:ROW]
    lines += [f"\n{bold(name)}: its channel is deleted. `/game import` carries its export on." for _, name in lost]
    rescues = tuple(Button(f"Export {name}", ids.route("rescue", game_id)) for game_id, name in lost)
    book = pages(lines, DESCRIPTION)
    page %= len(book)
    more = (Button("Next page", ids.route("waiting", page + 1)),) if len(book) > 1 else ()
    body = paragraphs(book[page]) or "Nothing waits for you, in any game."
    return Card("Waiting for you", body, buttons=(*more, *leagues.buttons[:ROW], *rescues), private=True)


def reminder_card(
    game_id: int, game: AnyGame, due: Sequence[Decision], users: Mapping[int, Decision], last: bool
) -> Card:
    lines = [f"{decision_line(game, decision)} Asked {when(decision.opened)}." for decision in by_urgency(due)]
    if last:
        lines.append("If a player has gone for good, `/game claim` and `/game replace` go on without them.")
    absent = absence_buttons(game_id, game)
    snooze = () if last else (Button("Snooze", ids.route("snooze", game_id)),)
    return Card(
        title(f"Reminder · {game.name}"),
        within(lines, DESCRIPTION, "… and {} more: see `/waiting`"),
        footer="This is the last reminder." if last else "",
        colour=Colour.ASKING,
        buttons=(
            *decision_buttons(game_id, game, by_urgency(due), ROWS * ROW - 3 - len(absent)),
            *absent,
            *snooze,
            ids.play_button(game_id),
            ids.board_button(game_id),
        ),
        content=ping(game, users),
        pings=tuple(users),
    )


def _log_line(where: Located, line: Logged) -> str:
    label = f"roll {line.roll}" if line.roll else f"step {line.seq}"
    summary, _, small = line.summary.partition("\n")
    what, opening, note = summary.partition(": “")
    text = clip(remark(summary) if line.roll else escape(what + opening) + remark(note), _SUMMARY)
    place = link(label, where.server, where.channel, line.message) if line.message else label
    if line.undone or line.corrected_in:
        text = f"~~{text}~~ ({'undone' if line.undone else f'corrected in step {line.corrected_in}'})"
    entry = f"{place} {text} · {when(line.at)}"
    small = " ".join(filter(None, (clip(line.details, _DETAILS), small)))
    return f"{entry}\n{small_print(escape(small))}" if small else entry
