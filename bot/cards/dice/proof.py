"""The cards that hand over a seed or an export."""

from dataclasses import replace

from bot.archive.format import Part, RollRecord, SeedRecord
from bot.cards.base.card import Button, Card, Colour, File
from bot.cards.base.ids import route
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
        "`umpire verify` checks the file of those rolls against it."
    )


def reveal_text(old: SeedRecord, commitment: str) -> str:
    return f"{seed_text(old)}\nNew commitment:\n`{commitment}`"


def reveal_card(who: str, old: SeedRecord, commitment: str) -> Card:
    return Card(title(f"{who} reveals the dice seed"), reveal_text(old, commitment), colour=Colour.DICE)


def restored_card(commitment: str) -> Card:
    lines = (
        "Anything that was played after the backup is gone, and its buttons no longer work. `/board` shows the game.",
        f"The dice now come from a new seed. This is its commitment:\n`{commitment}`",
    )
    return Card("The host restored a backup", "\n".join(lines), colour=Colour.DICE)


def export_card(game: AnyGame, rolls: int, unchecked: int, file: File) -> Card:
    lines = [
        f"Turn {game.turn}: {count(game.seq, 'step')} and {count(rolls, 'roll')}.",
        "`/game import` carries it on in another channel, and `umpire verify` checks it.",
        f"The dice of {count(unchecked, 'roll')} can't be checked until `/dice reveal`." if unchecked else "",
    ]
    return Card(title(f"Export of {game.name}"), "\n".join(filter(None, lines)), files=(file,))


def dice_card(seed: SeedRecord, file: File) -> Card:
    body = "`umpire verify` checks them against the seed."
    return Card(f"The rolls under commitment {seed.commitment[:8]}", body, colour=Colour.DICE, files=(file,))


def as_a_part(card: Card, part: Part | None) -> Card:
    if part is None:
        return card
    if part.last:
        note = f"This is the last of {part.number} parts. Keep them all, and give them in order."
        return replace(card, title=title(f"Part {part.number} · {card.title}"), body=f"{card.body}\n{note}")
    return replace(card, title=title(f"Part {part.number} · {card.title}"), body="The next part follows.")


def dice_button(seed: SeedRecord) -> Button:
    """Attaches the rolls under a revealed seed, should they fail to follow its card."""
    return Button("Dice", route("dice", seed.first, seed.last))
