"""The cards that hand over a seed or an export."""

from bot.archive.format import Archive, RollRecord, SeedRecord
from bot.cards.base.card import Card, Colour, File
from bot.cards.base.layout import title
from bot.game.state import AnyGame
from bot.text.words import count


def proof(roll: RollRecord) -> str:
    """For a footer. The roll's nonce is in the log and the export."""
    return f"roll {roll.number} · {roll.commitment[:8]}"


def seed_text(old: SeedRecord) -> str:
    covered = "no roll" if old.first is None else f"roll {old.first}"
    if old.last != old.first:
        covered += f" to roll {old.last}"
    return (
        f"The seed behind commitment {old.commitment[:8]} covers {covered}:\n`{old.seed}`\n"
        "`umpire verify` checks the attached file against it."
    )


def reveal_text(old: SeedRecord, commitment: str) -> str:
    return f"{seed_text(old)}\nNew commitment:\n`{commitment}`"


def reveal_card(who: str, old: SeedRecord, commitment: str, files: tuple[File, ...]) -> Card:
    return Card(title(f"{who} reveals the dice seed"), reveal_text(old, commitment), colour=Colour.DICE, files=files)


def restored_card(commitment: str) -> Card:
    lines = (
        "Anything that was played after the backup is gone, and its buttons no longer work. `/board` shows the game.",
        f"The dice now come from a new seed. This is its commitment:\n`{commitment}`",
    )
    return Card("The host restored a backup", "\n".join(lines), colour=Colour.DICE)


def export_card(game: AnyGame, archive: Archive, files: tuple[File, ...]) -> Card:
    secret = {seed.commitment for seed in archive.seeds if seed.seed is None}
    unchecked = sum(roll.commitment in secret for roll in archive.rolls)
    lines = [
        f"Turn {game.turn}: {count(game.seq, 'step')} and {count(len(archive.rolls), 'roll')}.",
        "`/game import` carries it on in another channel, and `umpire verify` checks it.",
        f"The dice of {count(unchecked, 'roll')} can't be checked until `/dice reveal`." if unchecked else "",
    ]
    return Card(title(f"Export of {game.name}"), "\n".join(filter(None, lines)), files=files)
