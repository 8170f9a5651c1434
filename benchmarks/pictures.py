"""How long a close-up takes to draw, against the time that Pillow takes just to save it as a PNG.

python -m benchmarks.pictures
"""

import io
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import psutil
from PIL import Image

from bot.game.actions import MoveTo
from bot.pictures.drawing.terrain import ground
from bot.pictures.subjects import Subject, Table, of_step
from bot.workers.pictures import draw
from tests.support.maps import on_a_map
from tests.support.match import Match

MOST_RATIO, MOST_BYTES = 3, 300_000
_KINDS = ("wood", "hill", "ruins", "rough", "building")


def crowded() -> Match:
    """30 units of 6 stands, within a move or two of each other, among 25 pieces."""
    pieces = []
    for number in range(25):
        x, y, kind = 8 + number % 5 * 35, 6 + number // 5 * 23, _KINDS[(number + number // 5) % 5]
        corners = (
            ((0, 0), (8, 0), (8, 5), (0, 5)) if kind == "building" else ((0, 5), (8, 0), (20, 3), (22, 12), (6, 15))
        )
        pieces.append((kind, " ".join(f"{x + east},{y + south}" for east, south in corners)))
    units = [
        (f"{name} {number + 1}", side, "stands 6 caf +2 move 15cm", f"{40 + number % 8 * 14},{y + number // 8 * way}")
        for name, side, y, way in (("Tactical", "Red", 44, -12), ("Assault", "Blue", 70, 12))
        for number in range(15)
    ]
    return on_a_map("imperius", *units, pieces=pieces)


def step(match: Match, number: int = 4) -> Subject:
    subject = of_step(match.do(MoveTo(f"Tactical {number}", "12 S")))
    assert subject
    return subject


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def main() -> None:
    match = crowded()
    draw(Table(match.game), None)
    rows = []
    for number in range(1, 9):
        subject = step(match, number)
        ground.cache_clear()
        first, again = (_milliseconds(partial(draw, subject, None)) for _ in range(2))
        data = draw(subject, None).data
        image = Image.open(io.BytesIO(data)).copy()
        rows.append((first, again, _milliseconds(partial(image.save, io.BytesIO(), "PNG")), len(data)))
    first, again, floor, _ = map(statistics.median, zip(*rows, strict=True))
    largest = max(row[3] for row in rows)
    print(f"saving alone            {floor:5.1f} ms")
    print(f"a close-up, new ground  {first:5.1f} ms  {first / floor:.1f} times (at most {MOST_RATIO})")
    print(f"a close-up, same ground {again:5.1f} ms  {again / floor:.1f} times")
    print(f"the whole table         {_milliseconds(partial(draw, Table(match.game), None)):5.1f} ms")
    print(f"the largest close-up    {largest // 1000} KB (under {MOST_BYTES // 1000})")
    print(f"this process            {psutil.Process().memory_info().rss // 10**6} MB")
    sys.exit(first / floor > MOST_RATIO or largest >= MOST_BYTES)


if __name__ == "__main__":
    main()
