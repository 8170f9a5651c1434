"""Small pieces of English."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def series(items: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    """`A, B and C`. Past `most` items, the rest are counted."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(typed: str) -> str:
    """What a player typed, short enough to repeat in a refusal."""
    typed = " ".join(typed.split())
    return f"“{typed if len(typed) <= 60 else typed[:59] + '…'}”"


def figure(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
