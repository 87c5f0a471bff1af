"""Draws what stands at the edges of a road stop: shelters, hedges and signs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nfogen.scaffold.art.canvas import COMPANY, TILE, Canvas, Paint, Point, speckled
from nfogen.scaffold.art.pieces import NE, NW, SE, SW

DEPTH = 3  # Of a platform, from the tile's edge.
_KERB, _EAVES = 1, 9
_SLABS, _LEAVES = (10, 10, 11, 10, 9), (82, 83, 84, 84, 85)
_GLASS, _STEEL, _WOOD, _WHITE, _YELLOW, _RED = 132, 3, 109, 15, 67, 182


class Edge(NamedTuple):
    """One side of a tile. A point is measured along it, towards the viewer, then inward from it, then up."""

    canvas: Canvas
    side: int

    @property
    def is_near(self) -> bool:
        return self.side in (SE, SW)

    def point(self, along: float, inward: float, z: float) -> Point:
        across = TILE - inward if self.is_near else inward
        return (along, across, z) if self.side in (NW, SE) else (across, along, z)

    def block(self, first: Point, last: Point, top: Paint, shade: int, light: int) -> None:
        """A box between two corners. The sun is in the south-east."""
        (x, to_x), (y, to_y), (z, to_z) = map(sorted, zip(self.point(*first), self.point(*last), strict=True))
        self.canvas.face((to_x, y, z), (to_x, to_y, z), (to_x, y, to_z), lambda a, b: shade)
        self.canvas.face((x, to_y, z), (to_x, to_y, z), (x, to_y, to_z), lambda a, b: light)
        self.canvas.face((x, y, to_z), (to_x, y, to_z), (x, to_y, to_z), top)

    def pane(self, start: float, end: float, inward: float, low: float, high: float, paint: Paint) -> None:
        """An upright face along the side."""
        corners = (start, inward, low), (end, inward, low), (start, inward, high)
        corner, first, second = (self.point(*each) for each in corners)
        self.canvas.face(corner, first, second, paint)

    def post(self, along: float, inward: float, height: float) -> None:
        self.canvas.line([self.point(along, inward, z) for z in (_KERB, height)], _STEEL)


def pavement(canvas: Canvas) -> None:
    canvas.face((0, 0, 0), (TILE, 0, 0), (0, TILE, 0), lambda a, b: speckled(_SLABS, a * TILE, b * TILE) - 1)


def shelter(edge: Edge) -> None:
    _platform(edge)
    _roofed(edge, 2, 11, posts=(2, 6.5, 11))
    edge.post(14, 2, 11)
    edge.pane(13, 15.5, 2, 8, 12, lambda a, b: _YELLOW if 0.25 < b < 0.75 else COMPANY[3])


def canopy(edge: Edge) -> None:
    """A shelter from end to end, which joins that of the next tile."""
    _platform(edge)
    _roofed(edge, 0, TILE, posts=(2, 6, 10, 14))


def hedge(edge: Edge) -> None:
    edge.block((3.5, 0.5, 0), (12.5, 2, 4), lambda a, b: speckled(_LEAVES, 9 * a, 9 * b) + 1, 81, 83)


def sign(edge: Edge) -> None:
    """A chequered board, for a waypoint."""
    for along in (5.5, 10.5):
        edge.post(along, 1.5, 6)
    lit = edge.side not in (NE, SW)
    edge.pane(5, 11, 1.5, 5, 11, lambda a, b: _WHITE - (not lit) if (int(a * 4) + int(b * 2)) % 2 else _RED + lit)
    edge.pane(5, 11, 1.5, 11, 12, lambda a, b: COMPANY[4])


def _platform(edge: Edge) -> None:
    edge.block((0, 0, 0), (TILE, DEPTH, _KERB), lambda a, b: speckled(_SLABS, a * TILE, b * TILE), 6, 8)


def _roofed(edge: Edge, start: float, end: float, posts: Sequence[float]) -> None:
    lit = edge.side in (NW, SE)

    def wall() -> None:
        edge.pane(start, end, 0.5, 2, _EAVES, lambda a, b: COMPANY[2 + lit] if b < 0.25 else _GLASS + lit - (b > 0.7))
        for along in posts:
            edge.post(along, 0.5, _EAVES)

    def bench() -> None:
        edge.block((start + 2, 1, 2), (end - 2, 2, 3), lambda a, b: _WOOD + 1, _WOOD - 3, _WOOD - 2)

    steps: tuple[Callable[[], None], ...] = (bench, wall) if edge.is_near else (wall, bench)
    for step in steps:
        step()
    edge.block((start, 0, _EAVES), (end, DEPTH, _EAVES + 1), lambda a, b: COMPANY[5], COMPANY[1], COMPANY[3])
