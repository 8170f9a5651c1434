"""Many points at once. Each is a complex number in a NumPy array: east is real, and south is imaginary."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Box, Disc, Point

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

Array: TypeAlias = Any


def packed(points: Iterable[Sequence[float]]) -> Array:
    return np.array([complex(point[0], point[1]) for point in points], dtype=complex)


def radii(discs: Iterable[Disc]) -> Array:
    return np.array([disc.size for disc in discs]) / 2


def point_of(number: complex) -> Point:
    return round(number.real), round(number.imag)


def corners_of(shape: "Shape") -> Array:
    return shapely.get_coordinates(shape).view(complex).ravel()


def coordinates(points: Array) -> Array:
    """As Shapely takes them."""
    return np.stack([points.real, points.imag], axis=-1)


def within(shape: "Shape", points: Array) -> Array:
    return shapely.intersects_xy(shape, points.real, points.imag)


def apart(first: Array, second: Array) -> Array:
    """Every distance, with a row for each of the first."""
    return abs(first[:, None] - second)


def circle(count: int) -> Array:
    return np.exp(2j * np.pi / count * np.arange(count))


def unit(vectors: Array) -> Array:
    """Of length 1. East, for one with no length."""
    return np.exp(1j * np.angle(vectors))


def held(box: Box, points: Array, size: Array) -> Array:
    """Each is rounded, and brought in until the box holds a base there."""
    reach = size // 2
    x = np.minimum(np.maximum(points.real.round(), box.west + reach), box.east - reach)
    return x + 1j * np.minimum(np.maximum(points.imag.round(), box.north + reach), box.south - reach)


def around(points: Array, others: Array, margin: Array) -> Array:
    """Which of the others are within a margin of the box that holds the points."""
    x, y = points.real, points.imag
    across = (others.real > x.min() - margin) & (others.real < x.max() + margin)
    return across & (others.imag > y.min() - margin) & (others.imag < y.max() + margin)
