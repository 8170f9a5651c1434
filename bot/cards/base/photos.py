"""A photo of the table, made small enough to keep."""

import io
from typing import TYPE_CHECKING

from bot.errors import Refusal
from bot.text.words import quoted

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

_LONGEST_SIDE = 1600
_BAND = 64
_MOST_PIXELS = 30_000_000
"""After the reduction that JPEG offers for free, so that any phone's photo passes."""


def shrink(name: str, data: bytes) -> bytes:
    """An upright JPEG without the original's metadata, which may say where it was taken."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            longest = max(image.size)
            image.draft(
                "RGB", (-(-_LONGEST_SIDE * image.width // longest), -(-_LONGEST_SIDE * image.height // longest))
            )
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(_reduced(image))
            # A new image has no metadata, and white shows a map that was drawn on nothing.
            flat, small = Image.new("RGB", upright.size, "white"), io.BytesIO()
            flat.paste(upright, mask=upright)
            flat.save(small, "JPEG", quality=85)
    except Image.DecompressionBombError:
        raise Refusal(f"{quoted(name)} has over {_MOST_PIXELS // 10**6} megapixels. Send a smaller picture.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(f"I can't read {quoted(name)} as a picture. Send a JPEG, PNG, WebP or GIF.") from None
    return small.getvalue()


def _reduced(image: "Picture") -> "Picture":
    """A band at a time, because scaling a picture that has transparency first copies the whole of it."""
    from PIL import Image

    factor = -(-max(image.size) // (2 * _LONGEST_SIDE))
    reduced = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, _BAND * factor):
        band = image.crop((0, top, image.width, min(image.height, top + _BAND * factor)))
        reduced.paste(band.convert("RGBA").reduce(factor), (0, top // factor))
    reduced.info["exif"] = image.getexif().tobytes()
    image.close()
    reduced.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return reduced
