"""Draws catenary: the poles stand behind vehicles, and the wires hang in front."""

from collections.abc import Sequence

from nfogen.scaffold.art.canvas import COMPANY, MIDDLE, Canvas
from nfogen.scaffold.art.pieces import LANE, NE, NW, SE, SW, RoadPiece, RouteShape, place

WIRE_HEIGHT = 12
TRAM_WIRES = (LANE,)

_WIRE, _ARM, _POLE_LIGHT, _POLE_DARK = 20, 18, 21, 17
_ARM_HEIGHT = WIRE_HEIGHT + 2
_PORTAL_HEIGHT = 6

_Spot = tuple[float, float]
_WEST, _EAST = (14.5, 1.5), (1.5, 14.5)
_CURVE_ARMS: dict[int, tuple[_Spot, _Spot]] = {
    NE: ((1, 1.5), (5, 10)),
    SE: (_EAST, (7.5, 8.5)),
    SW: ((4, 8), (12.5, 11.5)),
    NW: (_WEST, (8.5, 7.5)),
}


def _arm(piece: RoadPiece) -> tuple[_Spot, _Spot]:
    """Return where the pole stands and where its arm ends. A junction has a pole at both ends."""
    shape, side = piece.routes[0].shape, piece.routes[0].side
    if len(piece.routes) > 1:
        return _WEST, _EAST
    if shape is RouteShape.CURVE:
        return _CURVE_ARMS[side]
    along = 12 if shape is RouteShape.END and side in (SE, SW) else 4
    return ((along, 1.5), (along, 11.5)) if side in (NE, SW) else ((1.5, along), (11.5, along))


def poles(canvas: Canvas, piece: RoadPiece, *, owned: bool) -> None:
    """Draw a piece's poles. Only those on the ground are `owned`: the game does not recolour those on bridges."""
    for x, y in _arm(piece)[: 2 if len(piece.routes) > 1 else 1]:
        for shift, grey, colour in ((0, _POLE_DARK, COMPANY[2]), (0.25, _POLE_LIGHT, COMPANY[5])):
            foot = x - shift, y + shift
            canvas.line([piece.above(*foot), piece.above(*foot, _ARM_HEIGHT + 2)], grey)
            if owned:
                canvas.line([piece.above(*foot), piece.above(*foot, 3)], colour)


def wires(canvas: Canvas, piece: RoadPiece, offsets: Sequence[float]) -> None:
    for offset in offsets:
        for points in piece.lines(offset, WIRE_HEIGHT):
            canvas.line(points, _WIRE)
    canvas.line([piece.above(x, y, _ARM_HEIGHT) for x, y in _arm(piece)], _ARM)


def tunnel_wires(canvas: Canvas, heading: int, offsets: Sequence[float]) -> None:
    entrance = (heading + 2) % 4
    for across in (MIDDLE + sign * offset for offset in offsets for sign in (-1, 1)):
        ends = (*place(entrance, 0, across), WIRE_HEIGHT), (*place(entrance, MIDDLE, across), _PORTAL_HEIGHT)
        canvas.line(ends, _WIRE)
