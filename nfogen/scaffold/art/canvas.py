"""Draws lines and flat faces as the game's camera sees them.

A tile is 16 by 16: x runs to the south-west, y to the south-east, and z up, in pixels. Colours are indices into
the DOS palette, and 0 draws nothing.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from zlib import crc32

TILE = 16
MIDDLE = 8
COMPANY = range(198, 206)  # Dark to light. The game turns these into the owner's colour.

Point = tuple[float, float, float]
Pixels = dict[tuple[int, int], int]  # By their offset from the tile's north corner.
Paint = Callable[[float, float], int]


def speckled(colours: Sequence[int], a: float, b: float) -> int:
    """One of the colours, at random but always the same for one place."""
    return colours[(crc32(b"%d %d" % (a * 4, b * 4)) * 40503 >> 16) % len(colours)]


class Canvas:
    def __init__(self, scale: float = 1) -> None:
        self.pixels: Pixels = {}
        self._scale = scale

    def face(self, corner: Point, first: Point, second: Point, paint: Paint) -> None:
        """Fill the parallelogram from `corner` to two others. `paint` is given how far along each side, 0 to 1."""
        (x, y), (x1, y1), (x2, y2) = map(self._project, (corner, first, second))
        area = (x1 - x) * (y2 - y) - (y1 - y) * (x2 - x)
        if abs(area) < 0.01:
            return
        for column, row in product(_span(x, x1, x2, x1 + x2 - x), _span(y, y1, y2, y1 + y2 - y)):
            a = round(((column - x) * (y2 - y) - (row - y) * (x2 - x)) / area, 6)
            b = round(((row - y) * (x1 - x) - (column - x) * (y1 - y)) / area, 6)
            if 0 <= a < 1 and 0 <= b < 1 and (colour := paint(a, b)):
                self.pixels[column, row] = colour

    def line(self, points: Sequence[Point], colour: int) -> None:
        for (x, y), (to_x, to_y) in pairwise(map(self._project, points)):
            if abs(to_x - x) > abs(to_y - y):
                self.pixels |= dict.fromkeys(_steps(x, y, to_x, to_y), colour)
            elif to_y != y:
                self.pixels |= {(column, row): colour for row, column in _steps(y, x, to_y, to_x)}

    def _project(self, point: Point) -> tuple[float, float]:
        x, y, z = (self._scale * value for value in point)
        # Rounded, so that the last digit of a sine cannot move a pixel from one machine to the next.
        return round(2 * (y - x) + 0.5, 4), round(x + y - z - 1, 4)


def _span(*ends: float) -> range:
    return range(math.ceil(min(ends)), math.floor(max(ends)) + 1)


def _steps(long: float, short: float, to_long: float, to_short: float) -> list[tuple[int, int]]:
    slope = (to_short - short) / (to_long - long)
    return [(step, math.floor(short + slope * (step - long) + 0.5)) for step in _span(long, to_long)]
