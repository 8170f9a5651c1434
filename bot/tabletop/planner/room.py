"""Which of many places are free for a stand."""

from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Box
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, apart, around, held, packed, radii, within

_BATCH = 256


class Room:
    def __init__(self, site: Site, box: Box | None = None) -> None:
        self.box, self.closed = box or site.ground.layout.table, site.ground.closed(site.going)
        self.others = packed([*site.friends, *site.enemies])
        self.kept = np.concatenate([radii(site.friends), radii(site.enemies) + site.stand_off])
        """How far from the centre of each of the others a base must keep."""
        self.is_enemy = np.arange(len(self.others)) >= len(site.friends)

    def free(self, points: Array, size: Array) -> Array:
        """As `Site.obstacle_at` rules. The points are whole micrometres, and `size` is one for all or one for each."""
        size = np.broadcast_to(size, points.shape)
        box, reach = self.box, size // 2
        free = (held(box, points, size) == points) & (2 * reach <= min(box.east - box.west, box.south - box.north))
        free &= ~within(self.closed, points)
        for first in range(0, len(points), _BATCH):
            part = slice(first, first + _BATCH)
            near = around(points[part], self.others, self.kept + size.max() / 2)
            free[part] &= (apart(points[part], self.others[near]) - size[part, None] / 2 > self.kept[near] - 0.5).all(1)
        return free

    def backing(self, points: Array, sizes: Array, way: complex, *, friends: bool) -> tuple[float, bool]:
        """How far back stands must go together to be clear, and whether it is an enemy that they then stop at."""
        minded = self.is_enemy | friends
        seen = (points[:, None] - self.others[minded]) / way
        reach = self.kept[minded] + sizes[:, None] / 2
        stand, other = np.nonzero(abs(seen.imag) < reach - 1)
        half = np.sqrt((reach[stand, other] + 1) ** 2 - seen.imag[stand, other] ** 2)
        entries, exits = seen.real[stand, other] - half, seen.real[stand, other] + half
        back, enemy = 0.0, False
        while (crowding := (entries + 2 < back) & (back < exits - 2)).any():
            worst = np.where(crowding, exits, 0).argmax()
            back, enemy = float(exits[worst]), bool(self.is_enemy[minded][other[worst]])
        return back, enemy
