"""One picture while it is drawn."""

from collections.abc import Callable

from PIL import Image

from bot.pictures.drawing.frame import Frame
from bot.pictures.drawing.labels import Labels
from bot.pictures.drawing.palette import side_colours
from bot.pictures.view import View
from bot.tabletop.geometry import Vector

_SMALLEST_COUNTER, _SMALLEST_CLOSE_UP, _SMALLEST_STAND = 16, 20, 2.5


class Canvas:
    """The part that shows the table. Captions wait until everything that they must not cover is known."""

    def __init__(self, view: View, frame: Frame, image: Image.Image) -> None:
        self.view, self.frame, self.image, self.point = view, frame, image, frame.point
        self.colours, self.labels = side_colours(view.sides), Labels(image.size, frame.point)
        self.captions: list[Callable[[], object]] = []
        self.solid: list[tuple[Vector, float]] = []
        """The centre and radius of all that no label may cover."""

    def size_of(self, base: int, *, alone: bool) -> float:
        """In pixels. A unit of one stand is drawn larger than life where it would be too small to read."""
        smallest = _SMALLEST_CLOSE_UP if self.view.focus else _SMALLEST_COUNTER
        return max(base * self.frame.scale, (smallest if alone else _SMALLEST_STAND) * self.point)
