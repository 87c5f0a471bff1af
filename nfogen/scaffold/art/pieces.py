"""The shapes of road that a tile can have, in the order of their sprites."""

import math
from enum import Enum, auto
from typing import NamedTuple

from nfogen.scaffold.art.canvas import MIDDLE, TILE, Canvas, Paint, Point

SIDES = ("NE", "SE", "SW", "NW")
NE, SE, SW, NW = range(4)
LANE = 2.25  # From the centre line to the middle of a vehicle.
_LEVEL = 8
_QUARTER = [step * math.pi / 16 for step in range(9)]


def place(side: int, inward: float, across: float) -> tuple[float, float]:
    """Return the x and y of a point that is measured from one side of the tile."""
    for _ in range(side):
        inward, across = across, TILE - inward
    return inward, across


def measure(side: int, x: float, y: float) -> tuple[float, float]:
    """The reverse of `place`."""
    return place(-side % 4, x, y)


class RouteShape(Enum):
    STRAIGHT = auto()
    CURVE = auto()  # To the side before its own.
    END = auto()


class Route(NamedTuple):
    """A centre line that enters the tile from one side."""

    shape: RouteShape
    side: int

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """Return how far a point is from the line, and how far along it, from 0 to 16."""
        inward, across = measure(self.side, x, y)
        if self.shape is RouteShape.CURVE:
            away, along = math.hypot(inward, across) - MIDDLE, math.atan2(inward, across) * 2 * TILE / math.pi
        elif self.shape is RouteShape.END and inward > MIDDLE:
            away = math.hypot(inward - MIDDLE, across - MIDDLE)
            along = MIDDLE + 3 * math.atan2(inward - MIDDLE, abs(across - MIDDLE))
        else:
            away, along = across - MIDDLE, inward
        return round(abs(away), 4), round(along, 4)

    def parallel(self, offset: float) -> list[tuple[float, float]]:
        """Return a line beside this one. At an end, those of the two sides meet in a loop."""
        radius = MIDDLE + offset
        if self.shape is RouteShape.CURVE:
            points = [(radius * math.sin(angle), radius * math.cos(angle)) for angle in _QUARTER]
        elif self.shape is RouteShape.END:
            loop = [(MIDDLE + abs(offset) * math.sin(a), MIDDLE + offset * math.cos(a)) for a in _QUARTER[::2]]
            points = [(step, radius) for step in range(0, MIDDLE, 2)] + loop
        else:
            points = [(step, radius) for step in range(0, TILE + 1, 2)]
        return [place(self.side, *point) for point in points]


class RoadPiece(NamedTuple):
    name: str
    routes: tuple[Route, ...]
    rises_to: int | None = None

    def above(self, x: float, y: float, height: float = 0) -> Point:
        ground = 0 if self.rises_to is None else _LEVEL * (1 - measure(self.rises_to, x, y)[0] / TILE)
        return x, y, ground + height

    def cover(self, canvas: Canvas, paint: Paint) -> None:
        """Paint the ground by its x and y."""
        corners = self.above(0, 0), self.above(TILE, 0), self.above(0, TILE)
        canvas.face(*corners, lambda a, b: paint(TILE * a, TILE * b))

    def lines(self, offset: float, height: float = 0) -> list[list[Point]]:
        """Return the lines at this distance on both sides of every route."""
        sides = (route.parallel(side) for route in self.routes for side in sorted({-offset, offset}))
        return [[self.above(x, y, height) for x, y in points] for points in sides]


def _joining(name: str, *sides: int) -> RoadPiece:
    curves = [Route(RouteShape.CURVE, side) for side in sides if (side - 1) % 4 in sides]
    straights = [Route(RouteShape.STRAIGHT, side) for side in (NE, NW) if {side, (side + 2) % 4} <= set(sides)]
    return RoadPiece(name, (*straights, *curves))


STRAIGHTS = ALONG_Y, ALONG_X = _joining("NW-SE", NW, SE), _joining("NE-SW", NE, SW)
CROSSROADS = _joining("crossroads", NE, SE, SW, NW)
JUNCTIONS = tuple(_joining(f"T, no {SIDES[gap]}", *(s for s in range(4) if s != gap)) for gap in (SW, SE, NE, NW))
CURVES = tuple(_joining(f"{SIDES[side - 1]}-{SIDES[side]}", (side - 1) % 4, side) for side in (NW, NE, SE, SW))
SLOPES = tuple(RoadPiece(f"up to {SIDES[side]}", STRAIGHTS[1 - side % 2].routes, side) for side in range(4))
ENDS = tuple(RoadPiece(f"end at {SIDES[side]}", (Route(RouteShape.END, side),)) for side in range(4))
PIECES = (*STRAIGHTS, CROSSROADS, *JUNCTIONS, *CURVES, *SLOPES, *ENDS)
BRIDGE_PIECES = (*STRAIGHTS, *SLOPES)
