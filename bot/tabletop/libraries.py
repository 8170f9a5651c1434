"""Shapely and NumPy, loaded when first used, so that a bot whose games have no map spends no memory on them."""

from typing import TYPE_CHECKING

import lazy_loader

if TYPE_CHECKING:
    import numpy
    import shapely
else:
    numpy, shapely = lazy_loader.load("numpy"), lazy_loader.load("shapely")

__all__ = ["numpy", "shapely"]
