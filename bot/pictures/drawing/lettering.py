"""Words as small images."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.drawing.palette import Colour

Face = Literal["Semibold", "Bold", "SemiboldIt"]
_NO_CHARACTER = "\uffff"


def legible(text: str, most: int, face: Face = "Semibold") -> str:
    """Without emoji and the like. Empty if the font lacks any of its letters or digits."""
    text = unicodedata.normalize("NFC", text)
    if any(letter.isalnum() and not _has(face, letter) for letter in text):
        return ""
    text = " ".join("".join(letter for letter in text if letter.isspace() or _has(face, letter)).split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@lru_cache(maxsize=384)
def words(text: str, size: float, colour: Colour, halo: Colour | None = None, face: Face = "Semibold") -> Image.Image:
    """`size` is in pixels."""
    font, rim = _font(face, round(size)), round(size / 9) if halo else 0
    box = (round(font.getlength(text)) + 2 * rim + 2, round(size * 1.08) + 2 * rim)
    image = Image.new("RGBA", box, (*(halo or colour), 0))
    ImageDraw.Draw(image).text(
        (rim + 1, rim + size * 0.84), text, colour, font, "ls", stroke_width=rim, stroke_fill=halo
    )
    return image


@lru_cache(maxsize=256)
def plate(text: str, size: float, colour: Colour, ground: Colour, *, square: bool = False) -> Image.Image:
    font, height = _font("Bold", round(size)), round(size * 1.2)
    width = max(height, round(font.getlength(text) + size * (0.45 if square else 0.65)))
    shape = Image.new("L", (width * 3, height * 3))
    ImageDraw.Draw(shape).rounded_rectangle(
        (0, 0, width * 3 - 1, height * 3 - 1), height * (0.3 if square else 1.5), 255
    )
    image = Image.new("RGBA", (width, height), ground)
    ImageDraw.Draw(image).text((width / 2, height / 2 + size * 0.33), text, colour, font, "ms")
    image.putalpha(shape.reduce(3))
    return image


def row(parts: Sequence[Image.Image], gap: int) -> Image.Image:
    image = Image.new("RGBA", (sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)))
    left = 0
    for part in parts:
        image.paste(part, (left, (image.height - part.height) // 2))
        left += part.width + gap
    return image


def column(parts: Sequence[Image.Image]) -> Image.Image:
    image = Image.new("RGBA", (max(part.width for part in parts), sum(part.height for part in parts)))
    top = 0
    for part in parts:
        image.paste(part, ((image.width - part.width) // 2, top))
        top += part.height
    return image


@lru_cache(maxsize=4096)
def _has(face: Face, letter: str) -> bool:
    """Pillow draws a character that the font lacks as the same box as one that no font has."""
    font = _font(face, 16)
    return letter.isprintable() and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_CHARACTER))


@cache
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{face}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
