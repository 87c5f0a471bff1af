"""Draws what lies on the ground: paving, rails and markings."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.scaffold.art.canvas import MIDDLE, Canvas, Point, speckled
from nfogen.scaffold.art.pieces import ALONG_X, LANE, RoadPiece, RouteShape, measure

_WHITE, _RED = 14, 182
_SHADE = (3, 2, 1)


class Stripe(NamedTuple):
    """A line on both sides of the centre line."""

    offset: float
    colour: int
    shadow: int = 0
    dashed: bool = False


class Look(NamedTuple):
    """The colours and shape of one road type or tram type."""

    paving: Sequence[int]
    verge: Sequence[int]  # A 0 among these frays the edge.
    stripes: Sequence[Stripe]
    walls: tuple[int, int, int]  # Of the depot, dark to light.
    sleepers: int = 0
    half_width: float = 4.75


RAILS = Stripe(LANE - 0.75, 11, shadow=3), Stripe(LANE + 0.75, 11, shadow=3)
ASPHALT = Look((3, 4, 4, 4, 4, 16), (8, 9, 9), (Stripe(0, 13, dashed=True),), walls=(72, 74, 76))
SNOWY_ASPHALT = ASPHALT._replace(paving=(8, 9, 9, 10, 11, 21), verge=(13, 14, 14))
BALLAST = Look((5, 6, 6, 34, 35, 35), (0, 5, 34, 6), RAILS, walls=(34, 36, 38), sleepers=105)


def pave(canvas: Canvas, look: Look, piece: RoadPiece) -> None:
    piece.cover(canvas, lambda x, y: _paving(look, piece, x, y))


def _paving(look: Look, piece: RoadPiece, x: float, y: float) -> int:
    places = [route.locate(x, y) for route in piece.routes]
    away = min(places)[0]
    if away > look.half_width:
        return 0
    if away > look.half_width - 0.5:
        return speckled(look.verge, x, y)
    if look.sleepers and any(abs(off - LANE) < 1.5 and along % 2 < 0.75 for off, along in places[:2]):
        return look.sleepers
    return speckled(look.paving, x, y)


def stripe(canvas: Canvas, look: Look, piece: RoadPiece) -> None:
    """Draw the rails or the lane markings. Dashes leave the middle of a junction clear."""
    for each in look.stripes:
        for points in piece.lines(each.offset, height=-1) if each.shadow else ():
            canvas.line(points, each.shadow)
    for each in look.stripes:
        for points in _dashes(piece, each.offset) if each.dashed else piece.lines(each.offset):
            canvas.line(points, each.colour)


def _dashes(piece: RoadPiece, offset: float) -> list[list[Point]]:
    if len(piece.routes) == 1:
        return [dash for points in piece.lines(offset) for dash in (points[1:3], points[5:7])]
    straights = piece._replace(routes=tuple(route for route in piece.routes if route.shape is RouteShape.STRAIGHT))
    return [dash for points in straights.lines(offset) for dash in (points[:2], points[-2:])]


def tunnel_floor(canvas: Canvas, look: Look, piece: RoadPiece, heading: int) -> None:
    def paint(x: float, y: float) -> int:
        colour, depth = _paving(look, piece, x, y), MIDDLE - measure(heading, x, y)[0]
        return _SHADE[min(int(depth), 2)] if colour and depth > 0 else colour

    piece.cover(canvas, paint)


def bay(canvas: Canvas, look: Look, entrance: int) -> None:
    def paint(x: float, y: float) -> int:
        inward, across = measure(entrance, x, y)
        away = abs(across - MIDDLE)
        if away > 5.5 or inward > 13.5:
            return 0
        return _WHITE if 1.75 < away < 2.25 and 5 < inward < 12 else speckled(look.paving, x, y)

    ALONG_X.cover(canvas, paint)


def arrow(canvas: Canvas, piece: RoadPiece, heading: int) -> None:
    def paint(x: float, y: float) -> int:
        from_edge, across = measure(heading, x, y)
        half_width = (from_edge - 3) * 0.6 if from_edge < MIDDLE else 0.75
        return _WHITE if from_edge < 13 and abs(across - MIDDLE) < half_width else 0

    piece.cover(canvas, paint)


def no_entry(canvas: Canvas, piece: RoadPiece) -> None:
    def paint(x: float, y: float) -> int:
        along, across = (value - MIDDLE for value in measure(piece.routes[0].side, x, y))
        if along**2 + across**2 > 12:
            return 0
        return _WHITE if abs(along) < 0.75 and abs(across) < 2.5 else _RED

    piece.cover(canvas, paint)
