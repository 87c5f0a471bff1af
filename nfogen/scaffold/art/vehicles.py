"""Draws a tram or a bus, from eight sides."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from nfogen.scaffold.art.canvas import COMPANY, Canvas, Point
from nfogen.scaffold.art.wires import WIRE_HEIGHT

HEADINGS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
ROOF = 7

# Where the middle of a vehicle must be, from the point that the game moves, to keep to its lane.
_MIDDLES = ((1.5, 1.5), (3.25, 1), (2, 2), (1, 3.25))
_HALF_LENGTH, _HALF_WIDTH = 4, 1.3
_GLASS, _LAMP, _TAIL_LAMP, _TYRE, _METAL = 128, 52, 183, 1, 2


class Body(NamedTuple):
    band: int  # The colour round the windows, in shade.
    roof: int
    wheels: Sequence[float]  # From the middle.
    collector: Sequence[Sequence[Point]]  # Lines of points: ahead, aside and up.


_PANTOGRAPH = ((0, 0, ROOF), (-1.25, 0, 9.5), (0, 0, WIRE_HEIGHT)), ((0, -1, WIRE_HEIGHT), (0, 1, WIRE_HEIGHT))
TRAM = Body(band=37, roof=10, wheels=(-1.25, 0, 1.25), collector=_PANTOGRAPH)
BUS = Body(band=12, roof=12, wheels=(-2.4, 2.4), collector=())


def vehicle(canvas: Canvas, body: Body, heading: int) -> None:
    angle = math.pi * (5 - heading) / 4
    cos, sin = math.cos(angle), math.sin(angle)
    x, y = _MIDDLES[heading % 4]

    def at(ahead: float, aside: float, z: float) -> Point:
        return x + ahead * cos - aside * sin, y + ahead * sin + aside * cos, z

    length, width = _HALF_LENGTH, _HALF_WIDTH
    corners = [(length, width), (-length, width), (-length, -width), (length, -width)]
    paints = partial(_flank, body), partial(_end, body, _TAIL_LAMP), partial(_flank, body), partial(_end, body, _LAMP)
    for start, end, paint in zip(corners, corners[1:] + corners[:1], paints, strict=True):
        first, second = at(*start, 0), at(*end, 0)
        facing_x, facing_y = second[1] - first[1], first[0] - second[0]
        if facing_x + facing_y > 0.01:
            canvas.face(first, second, at(*start, ROOF), partial(paint, facing_y > facing_x - 0.01))
    rear, front, beside = at(-length, -width, ROOF), at(length, -width, ROOF), at(-length, width, ROOF)
    canvas.face(rear, front, beside, lambda a, b: body.roof + 2 * (0.1 < a < 0.9 and 0.25 < b < 0.75))
    for points in body.collector:
        canvas.line([at(*point) for point in points], _METAL)


def _panel(body: Body, lit: bool, z: float) -> int:
    return body.band + lit if z >= 4 else COMPANY[3 + 2 * lit - (z < 2)]


def _flank(body: Body, lit: bool, along: float, up: float) -> int:
    z, ahead = up * ROOF, (2 * along - 1) * _HALF_LENGTH
    if z < 1.5 and any(abs(ahead - wheel) < 0.6 for wheel in body.wheels):
        return _TYRE
    if z < 1:
        return 0
    return _GLASS + lit if 4 <= z < 6 and 0.2 < along * 5 % 1 < 0.85 else _panel(body, lit, z)


def _end(body: Body, lamp: int, lit: bool, along: float, up: float) -> int:
    z, aside = up * ROOF, abs(along - 0.5)
    if z < 1:
        return 0
    if 2 <= z < 3 and 0.2 < aside < 0.42:
        return lamp
    return _GLASS + lit if 4 <= z < 6 and aside < 0.42 else _panel(body, lit, z)
