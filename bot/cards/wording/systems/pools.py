"""Combat HQ's pools of dice in words."""

from bot.cards.base.markdown import bold, escape, small_print
from bot.cards.wording.accounts import facts
from bot.game import house_modifiers
from bot.game.events import Modifier
from bot.rules.combat_hq.hands import alike
from bot.rules.combat_hq.pools import NamedPool, Pool, Throw
from bot.text.words import count

_STATS = {"fp": "FP", "at": "AT", "reaction": "Reaction"}
_REASONS = {
    "own": "by the players' modifier",
    "support-fp": "from the support (half its FP)",
    "support-at": "from the support (half its AT)",
    "double": "after a double move",
    "triple": "after a triple move",
    "charging": "for charging",
    "overrun": "for overrunning",
    "afv-against-cover": "for an AFV against medium cover",
    "suppressed": "while suppressed",
    "close-support": "for a close support vehicle",
    "tank-destroyer": "for a tank destroyer",
    "heavy-weapon": "for a heavy weapon",
    "gun": "for a gun",
    "fp-against-armour": "for FP against armour",
    "ambush": "from ambush",
    "uphill": "firing uphill",
    "fell-short": "after an assault that fell short",
    "sustained": "for sustained fire",
    "close": "at close range",
    "long": "at long range",
    "flank": "at the flank or rear",
    "light": "for light cover",
    "medium": "for medium cover",
    "heavy": "for heavy cover",
}


def throw_lines(throw: Throw, success: str = "success", plural: str = "successes", taken: str = "") -> list[str]:
    """`taken` is any fact that the working does not show."""
    faces = sorted(throw.faces, reverse=True)
    hits, misses = (" ".join(map(str, part)) for part in (faces[: throw.successes], faces[throw.successes :]))
    shown = " ".join(filter(None, (hits and f"**{hits}**", misses and f"~~{misses}~~"))) or "no dice"
    sixes = alike(6, throw.sixes) if throw.sixes else "no 6s"
    pool, notes = throw.pool, [taken] if taken else []
    if len(pool.dice_from) > 1 or pool.tn_changes:
        dice, notes = _needing(pool), [escape(_working(pool)), *notes]
    else:
        dice = f"{_STATS[pool.dice_from[0].reason]} {pool.dice}, needing {pool.tn}+"
    lines = [f"{bold(throw.name)} · {dice}", f"{shown} → {count(throw.successes, success, plural)}, {sixes}"]
    return [*lines, small_print(" ".join(notes))] if notes else lines


@facts.register
def _planned(situation: NamedPool) -> list[str]:
    return [f"{situation.name} would roll {_needing(situation.pool)}. {_working(situation.pool)}"]


def _needing(pool: Pool) -> str:
    return f"{_dice(pool.dice)}, needing {pool.tn}+"


def _working(pool: Pool) -> str:
    """`FP 7, 1 die fewer after a double move, 1 easier for charging.`"""
    stat, *others = pool.dice_from
    parts = [f"{_STATS[stat.reason]} {stat.amount}", *map(_more_dice, others), *map(_harder, pool.tn_changes)]
    text = f"{', '.join(parts)}."
    if pool.slide < 0:
        return f"{text} No die shows {pool.raw_tn}, so it is 6s with {_dice(-pool.slide)} fewer."
    if pool.slide > 0:
        return f"{text} A 1 always fails, so it is 2+ with {_dice(pool.slide)} more."
    return text


def _more_dice(change: Modifier) -> str:
    return f"{_dice(abs(change.amount))} {'more' if change.amount > 0 else 'fewer'} {_why(change)}"


def _harder(change: Modifier) -> str:
    return f"{abs(change.amount)} {'harder' if change.amount > 0 else 'easier'} {_why(change)}"


def _why(change: Modifier) -> str:
    name = house_modifiers.name_in(change.reason)
    return f"for “{name}”" if name else _REASONS[change.reason]


def _dice(number: int) -> str:
    return count(number, "die", "dice")
