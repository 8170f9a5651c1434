"""What must hold after any number of crashes, between what the channels show and what the database holds."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tests.standin.world import Message, World

_ROLL = re.compile(r"roll (\d+) · [0-9a-f]{8}$")
_STEP = re.compile(r"^Turn \d+ · step (\d+)")
_GAME = re.compile(r"^board:(\d+)")


class Roll(NamedTuple):
    channel: int
    number: int
    nonce: str


class Step(NamedTuple):
    channel: int
    game: int | None
    """None on a card that does not name its game: the last of each."""
    seq: int
    title: str


class Shown(NamedTuple):
    roll: Roll | None
    step: Step | None
    repost: bool


@dataclass
class Evidence:
    shown: list[Shown]
    """Oldest first in each channel."""
    rolls: list[Roll]
    steps: list[Step]
    last_rolls: dict[int, int]
    integrity: list[str]

    def summary(self) -> str:
        reposts = sum(card.repost for card in self.shown)
        firsts = {card[:2] for card in self.shown if not card.repost}
        rescued = len({card[:2] for card in self.shown} - firsts)
        return (
            f"{len(self.steps):,} steps, {len(self.rolls):,} rolls, {len(self.shown):,} cards. "
            f"{reposts:,} cards were re-posts, and {rescued:,} results were shown only by one."
        )


def gather(database: Path, world: World) -> Evidence:
    public = (message for channel in world.channels.values() for message in channel.messages if not message.only_for)
    answered = {message.id: reply.id for reply in world.replies.values() for message in reply.messages}
    with closing(sqlite3.connect(database)) as connection:
        ask = connection.execute
        rows = ask("SELECT channel, number, record FROM roll")
        rolls = [Roll(channel, number, json.loads(record)["nonce"]) for channel, number, record in rows]
        nonces = {(roll.channel, roll.number): roll.nonce for roll in rolls}
        cards = (_read(message, answered.get(message.id), nonces) for message in public)
        steps = ask("SELECT game.channel, game.id, seq, entry FROM step JOIN game ON game.id = step.game")
        return Evidence(
            [card for card in cards if card.roll or card.step],
            rolls,
            [Step(channel, game, seq, _letters(json.loads(entry)["summary"])) for channel, game, seq, entry in steps],
            dict(ask("SELECT id, last_roll FROM channel")),
            [line for (line,) in ask("PRAGMA integrity_check")],
        )


def shown_cards_are_stored(evidence: Evidence) -> list[str]:
    """A step is known by its game, its number and its headline. A game's first and last cards have other titles."""
    stored: set[object] = {None, *evidence.rolls, *evidence.steps}
    stored |= {step._replace(title="") for step in evidence.steps}
    stored |= {step._replace(game=None, title="") for step in evidence.steps}
    return [f"{part} is not stored" for card in evidence.shown for part in card[:2] if part not in stored]


def stored_rolls_are_shown(evidence: Evidence) -> list[str]:
    unmarked, seen = Counter(card.roll for card in evidence.shown if not card.repost), {c.roll for c in evidence.shown}
    hidden = [f"{roll} was never shown" for roll in evidence.rolls if roll not in seen]
    return hidden + [f"{roll} was repeated with no mark" for roll in evidence.rolls if unmarked[roll] > 1]


def roll_numbers_run_on(evidence: Evidence) -> list[str]:
    nonces = defaultdict(set)
    for roll in (*evidence.rolls, *filter(None, (card.roll for card in evidence.shown))):
        nonces[roll.channel, roll.number].add(roll.nonce)
    problems = [f"roll {key} was used twice" for key, used in nonces.items() if len(used) > 1]
    for channel, last in evidence.last_rolls.items():
        if sorted(roll.number for roll in evidence.rolls if roll.channel == channel) != list(range(1, last + 1)):
            problems.append(f"the rolls of channel {channel} are not 1 to {last}")
    return problems


def database_is_sound(evidence: Evidence) -> list[str]:
    return [] if evidence.integrity == ["ok"] else evidence.integrity or ["the integrity check said nothing"]


CHECKS: dict[str, Callable[[Evidence], list[str]]] = {
    "every card that was shown is in its game": shown_cards_are_stored,
    "every stored roll was shown, and each repeat is marked": stored_rolls_are_shown,
    "no roll number is skipped or used twice": roll_numbers_run_on,
    "the database passes its integrity check": database_is_sound,
}


def _read(message: Message, interaction: str | None, stored: Mapping[tuple[int, int], str]) -> Shown:
    """A roll's nonce is the interaction that its card answers. Any other card is sent from the database."""
    repost = message.content.startswith("Re-post")
    channel, embed = int(message.channel.id), next(iter(message.embeds), {})
    footer, roll, step = embed.get("footer", {}).get("text", ""), None, None
    if found := _ROLL.search(footer):
        number = int(found[1])
        roll = Roll(channel, number, interaction if interaction and not repost else stored.get((channel, number), ""))
    if found := _STEP.search(footer):
        ids = (part.get("custom_id", "") for row in message.components for part in row["components"])
        game, seq = next((int(named[1]) for each in ids if (named := _GAME.match(each))), None), int(found[1])
        step = Step(channel, game, seq, _letters(embed["title"]) if game and seq > 1 else "")
    return Shown(roll, step, repost)


def _letters(title: str) -> str:
    """Without Markdown's escapes, and short enough that a card has not clipped it."""
    return re.sub(r"\W", "", title)[:100]
