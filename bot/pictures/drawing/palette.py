"""Colours. The two sides' differ in lightness as well as hue, and their counters in shape."""

from collections.abc import Sequence

Colour = tuple[int, int, int]

INK, PAPER, WHITE = (32, 34, 38), (250, 248, 238), (255, 255, 255)
SURROUND, ON_SURROUND = (40, 43, 49), (226, 229, 234)
GRASS = (219, 224, 184)
RED, BLUE = (208, 56, 42), (24, 72, 156)
AMBER, GOLD, DANGER = (255, 190, 48), (250, 208, 70), (176, 20, 110)
REACH, HIDDEN = (0, 132, 140), (28, 30, 52)


def side_colours(names: Sequence[str]) -> tuple[Colour, Colour]:
    """A side that is called Blue is never drawn in red."""
    first, second = (name.casefold().split() for name in names)
    return (BLUE, RED) if "blue" in first or "red" in second else (RED, BLUE)
