"""Bar charts as small PNGs. Each brings its own background, so that it reads the same in light and dark themes."""

import io
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

MOST_BARS = 40

# A phone shows the picture at about half this size, so no text is under 24 pixels.
_WIDTH, _PANEL, _MARGIN = 720, 270, 24
_HEADING, _TEXT = 30, 26
_GROUND, _INK, _RULE = (36, 39, 46), (240, 242, 245), (120, 126, 138)
_FILLS = ((86, 180, 233), (240, 165, 50), (60, 190, 150))  # told apart with any kind of colour blindness


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    text: str = ""
    """Written over the bar, where there is room."""
    expected: float | None = None
    """Drawn as a line across the bar."""


@dataclass(frozen=True)
class Panel:
    title: str
    bars: Sequence[Bar]
    """Up to MOST_BARS read well."""
    note: str = ""
    """A few words to the right of the title, such as a key."""


def bar_chart(panels: Sequence[Panel]) -> bytes:
    """The panels one above the other. All text is plain."""
    from PIL import Image, ImageDraw  # most commands draw nothing, and Pillow is slow to import

    image = Image.new("RGB", (_WIDTH, _PANEL * len(panels) + _MARGIN // 2), _GROUND)
    pen = ImageDraw.Draw(image)
    for number, panel in enumerate(panels):
        _heading(pen, panel, number * _PANEL)
        _bars(pen, panel.bars, number * _PANEL, _FILLS[number % len(_FILLS)])
    palette = Image.new("P", (1, 1))
    palette.putpalette(_palette())
    file = io.BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def _heading(pen: "ImageDraw", panel: Panel, top: int) -> None:
    font, title = _font(_HEADING), " ".join(panel.title.split())[:100]
    room = _WIDTH - 3 * _MARGIN - _font(_TEXT).getlength(panel.note)
    while len(title) > 1 and font.getlength(title) > room:
        title = title[:-2] + "…"
    pen.text((_MARGIN, top + 46), title, _INK, font, "ls")
    pen.text((_WIDTH - _MARGIN, top + 46), panel.note, _INK, _font(_TEXT), "rs")


def _bars(pen: "ImageDraw", bars: Sequence[Bar], top: int, fill: tuple[int, int, int]) -> None:
    font, base, height = _font(_TEXT), top + _PANEL - 40, _PANEL - 136
    pitch = (_WIDTH - 2 * _MARGIN) / max(1, len(bars))
    reach = [max(bar.value, bar.expected or 0) for bar in bars]
    scale = height / (max(reach, default=0) or 1)
    centres = [_MARGIN + pitch * (number + 0.5) for number in range(len(bars))]
    half = min(pitch * 0.4, 60)
    for bar, x in zip(bars, centres, strict=True):
        if bar.value > 0:
            pen.rectangle((x - half, base - max(2, bar.value * scale), x + half, base), fill)
        if bar.expected is not None:
            y, wing = base - bar.expected * scale, half + pitch * 0.06
            pen.rectangle((x - wing, y - 3, x + wing, y + 3), _INK, _GROUND)
    pen.line((_MARGIN, base + 1, _WIDTH - _MARGIN, base + 1), _RULE, 2)
    for label, x in _spaced([bar.label for bar in bars], centres):
        pen.text((x, base + 30), label, _INK, font, "ms")
    for number in _with_room(bars, reach, pitch):
        x = _inside(centres[number], font.getlength(bars[number].text))
        pen.text((x, base - reach[number] * scale - 10), bars[number].text, _INK, font, "ms")


def _spaced(labels: list[str], centres: list[float]) -> list[tuple[str, float]]:
    """Every label with its place, or every second or third, so that none touches the next."""
    widths = [_font(_TEXT).getlength(label) for label in labels]
    placed = [(label, _inside(x, width), width) for label, x, width in zip(labels, centres, widths, strict=True)]
    for stride in itertools.count(1):
        gaps = (
            x - left - (wide + width) / 2 for (_, left, wide), (_, x, width) in itertools.pairwise(placed[::stride])
        )
        if all(gap >= 12 for gap in gaps):
            break
    return [(label, x) for label, x, _ in placed[::stride]]


def _with_room(bars: Sequence[Bar], reach: list[float], pitch: float) -> Sequence[int]:
    """The bars whose text is written: all of them, or only the tallest, where text would run into a neighbour."""
    if all(_font(_TEXT).getlength(bar.text) + 2 <= pitch for bar in bars):
        return range(len(bars))
    return [reach.index(max(reach))]


def _inside(centre: float, width: float) -> float:
    return min(max(centre, width / 2 + 4), _WIDTH - width / 2 - 4)


def _palette() -> list[int]:
    shades = [
        round(dark + (light - dark) * n / 11) for n in range(12) for dark, light in zip(_GROUND, _INK, strict=True)
    ]
    return shades + [part for colour in (_RULE, *_FILLS) for part in colour]


@cache
def _font(size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(str(files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"), size)
