"""Seeded tables for the planner's tests. They are rougher than any that the bot lays: pieces overlap and cross."""

import cmath
import math
import random

from bot.tabletop.geometry import gap, groups
from bot.tabletop.ground import Ground
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.model import Box, Disc, Going, Layout, Piece
from bot.tabletop.moves import Site

GOING = Going(frozenset({"wood", "rough", "ruins"}), frozenset({"building"}))
CHAIN = 2 * INCH
BASE = 25 * MM


def inches(*lengths):
    return tuple(round(length * INCH) for length in lengths)


def stand(x, y, size=BASE):
    return Disc(*inches(x, y), size)


def block(name, kind, west, north, east, south):
    return Piece(name, kind, (inches(west, north), inches(east, north), inches(east, south), inches(west, south)))


def line(name, kind, *points):
    return Piece(name, kind, tuple(inches(*point) for point in points))


def site_of(*terrain, friends=(), enemies=(), size=(72, 48)):
    width, height = inches(*size)
    zones = (Box(0, 0, width, 10 * INCH), Box(0, height - 10 * INCH, width, height))
    return Site(Ground(Layout(width, height, "in", zones, terrain)), GOING, tuple(friends), tuple(enemies), INCH)


def blob(rng, name, kind, size, corners, radius):
    radius *= rng.uniform(0.5, 1.3)
    centre = complex(*(rng.uniform(radius, side - radius) for side in size))
    turn, squash = cmath.rect(1, rng.uniform(0, 7)), rng.uniform(0.3, 1)
    points = (cmath.rect(radius * rng.uniform(0.7, 1), math.tau * corner / corners) for corner in range(corners))
    points = (centre + turn * complex(point.real, point.imag * squash) for point in points)
    return Piece(name, kind, tuple(inches(point.real, point.imag) for point in points))


def seeded_site(seed, pieces=25, enemies=90, friends=30, corners=12, size=(72, 48), radius=5):
    rng = random.Random(seed)
    kinds = ("wood", "wood", "rough", "ruins", "building", "building", "water", "hill")
    terrain = [blob(rng, f"Piece {n}", rng.choice(kinds), size, corners, radius) for n in range(pieces - 1)]
    terrain.append(line("Road", "road", *((x * size[0], rng.uniform(0.2, 0.8) * size[1]) for x in (0, 0.5, 1))))
    site = site_of(*terrain, size=size)
    stands = []
    while len(stands) < enemies + friends:
        x, y = rng.uniform(1, size[0] - 4), rng.uniform(1, size[1] - 3)
        unit = [stand(x + 1.2 * (n % 3), y + 1.2 * (n // 3)) for n in range(6)]
        near = [other for other in stands if gap(unit[0], other) < 5 * INCH]
        if not any(gap(disc, other) < 0 for disc in unit for other in near):
            stands += unit
    return Site(site.ground, GOING, tuple(stands[enemies:]), tuple(stands[:enemies]), INCH)


def free_stand(rng, site, size=BASE, near=None, reach=12 * INCH):
    layout = site.ground.layout
    while True:
        disc = Disc(rng.randrange(layout.width), rng.randrange(layout.height), size)
        if near:
            disc = disc.at(tuple(at + rng.randint(-reach, reach) for at in near.centre))
        if not site.obstacle_at(disc):
            return disc


def assert_stand_clear(site, discs, chains=1):
    site = site.near(discs, 0)
    assert [site.beside(*discs[:n]).obstacle_at(disc) for n, disc in enumerate(discs)] == [None] * len(discs)
    assert groups(discs, CHAIN) <= chains
