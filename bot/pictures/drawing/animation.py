"""The battle so far, as a GIF."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image

from bot.cards.base.card import File
from bot.pictures.drawing.frame import Frame
from bot.pictures.drawing.picture import layers
from bot.pictures.view import View
from bot.text.words import count

MOST_BYTES = 6 * 2**20
_PAUSE, _LAST_PAUSE = 900, 3000


def animation(views: Sequence[View], background: bytes | None) -> File:
    """Of one table. If it is too large, every other frame goes, the last staying."""
    file, frames = io.BytesIO(), _frames(views, background)
    pauses = [_PAUSE] * (len(views) - 1) + [_LAST_PAUSE]
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=pauses, loop=0, optimize=False)
    if file.tell() > MOST_BYTES:
        return animation(views[::-2][::-1], background)
    span = " to ".join(dict.fromkeys((views[0].heading, views[-1].heading)))
    return File(
        "battle.gif", file.getvalue(), f"The battle on the whole table, in {count(len(views), 'frame')}. {span}."
    )


def _frames(views: Sequence[View], background: bytes | None) -> Iterator[Image.Image]:
    """All have one palette, so that the ground does not flicker and only what changed is stored."""
    frame = Frame(views[-1].layout.table, 2)
    samples = [layers(view, frame, background)[0] for view in (views[0], views[-1])]
    both = Image.new("RGB", (samples[0].width, 2 * samples[0].height))
    for number in range(2):
        both.paste(samples.pop(), (0, number * both.height // 2))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    del both
    for view in views:
        yield layers(view, frame, background)[0].quantize(palette=palette, dither=Image.Dither.NONE)
