"""The sprites of each layer, in the order that the game wants them."""

from collections.abc import Callable, Sequence
from functools import partial

from nfogen.scaffold.art import depots, icons, stops, surfaces, vehicles, wires
from nfogen.scaffold.art.canvas import Canvas
from nfogen.scaffold.art.pieces import (
    ALONG_X,
    ALONG_Y,
    BRIDGE_PIECES,
    NE,
    NW,
    PIECES,
    SE,
    SIDES,
    SLOPES,
    STRAIGHTS,
    SW,
    RoadPiece,
)
from nfogen.scaffold.art.sheet import Box, Row, SheetDrawing
from nfogen.scaffold.art.surfaces import Look

_TILE = Box(64, 64, -31, -32)
_ICON = Box(icons.ICON_SIZE, icons.ICON_SIZE)
_CURSOR = Box(32, 32)
_VEHICLE = Box(32, 30, -15, -18)
_GUIDE = 15


def _tile(name: str, piece: RoadPiece, draw: Callable[[Canvas], None] | None = None) -> SheetDrawing:
    canvas, ground = Canvas(), Canvas()
    if draw:
        draw(canvas)
    piece.cover(ground, lambda x, y: _GUIDE)
    inside = ground.pixels
    edge = {(x, y): _GUIDE for x, y in inside if (x, y - 1) not in inside or (x, y + 1) not in inside}
    return SheetDrawing(name, _TILE, canvas.pixels, edge)


def _each(pieces: Sequence[RoadPiece], step: Callable[..., None]) -> list[SheetDrawing]:
    return [_tile(piece.name, piece, partial(step, piece=piece)) for piece in pieces]


def _each_side(prefix: str, step: Callable[[Canvas, int], None]) -> list[SheetDrawing]:
    sprites = []
    for side, name in enumerate(SIDES):
        canvas = Canvas()
        step(canvas, side)
        sprites.append(_tile(f"{prefix} {name}", ALONG_X)._replace(pixels=canvas.pixels))
    return sprites


def underlay(look: Look) -> Row:
    return Row("underlay", _each(PIECES, partial(surfaces.pave, look=look)))


def overlay(look: Look) -> Row:
    return Row("track_overlay", _each(PIECES, partial(surfaces.stripe, look=look)))


def bridge_surfaces(look: Look) -> Row:
    return Row("bridge_surfaces", _each(BRIDGE_PIECES, partial(surfaces.pave, look=look)))


def tunnels(look: Look) -> Row:
    def draw(canvas: Canvas, side: int) -> None:
        surfaces.tunnel_floor(canvas, look, STRAIGHTS[1 - side % 2], side)

    return Row("tunnels", _each_side("into", draw))


def roadstops(look: Look) -> Row:
    return Row("roadstops", _each_side("entry", lambda canvas, side: surfaces.bay(canvas, look, side)))


def direction_markings() -> Row:
    sprites = []
    for along_x, along_y in ((ALONG_X, ALONG_Y), (SLOPES[NE], SLOPES[NW]), (SLOPES[SW], SLOPES[SE])):
        for piece, headings in ((along_x, (SW, NE)), (along_y, (NW, SE))):
            for side in headings:
                sprites.append(_tile(f"only {SIDES[side]}", piece, partial(surfaces.arrow, piece=piece, heading=side)))
            sprites.append(_tile("no entry", piece, partial(surfaces.no_entry, piece=piece)))
    return Row("direction_markings: level, rising to the north, rising to the south", sprites)


def depot_buildings(look: Look, *, floor: bool = True) -> Row:
    sprites = []
    for side in (SE, SW, NE, NW):
        name, shell = SIDES[side], partial(depots.shell, look=look, exit_side=side)
        if side in (SE, SW):
            interior = partial(depots.interior, look=look, exit_side=side, floor=floor)
            sprites += [_tile(f"{name}, back", ALONG_X, interior), _tile(f"{name}, front", ALONG_X, shell)]
        else:
            sprites.append(_tile(name, ALONG_X, shell))
    return Row("depots, by their exit", sprites)


def gui(look: Look) -> Row:
    drawn = icons.icons(look).items()
    sprites = [SheetDrawing(name, _ICON, icon, {}) for name, icon in drawn]
    sprites += [SheetDrawing(name, _CURSOR, icons.cursor(icon), {}) for name, icon in drawn]
    return Row("gui: icons, then cursors", sprites)


def catenary(offsets: Sequence[float]) -> list[Row]:
    """The front and the back layer, for wires at these distances from the centre line."""
    hang = partial(wires.wires, offsets=offsets)
    front = _each(PIECES, hang) + _each_side("tunnel", partial(wires.tunnel_wires, offsets=offsets))
    back = _each(PIECES, partial(wires.poles, owned=True)) + [_tile("unused", ALONG_X)] * len(SIDES)
    back += _each(BRIDGE_PIECES, partial(wires.poles, owned=False))
    return [
        Row("catenary_front; the last six are for bridges", front + _each(BRIDGE_PIECES, hang)),
        Row("catenary_back; the last six are for bridges", back),
    ]


def views(title: str, body: vehicles.Body) -> Row:
    sprites = []
    for heading, name in enumerate(vehicles.HEADINGS):
        canvas = Canvas()
        vehicles.vehicle(canvas, body, heading)
        sprites.append(SheetDrawing(name, _VEHICLE, canvas.pixels, {}))
    return Row(title, sprites)


def essentials(look: Look) -> list[Row]:
    """The rows that every type's sheet starts with."""
    return [underlay(look), overlay(look), bridge_surfaces(look), depot_buildings(look), gui(look)]


def bay_grounds(look: Look) -> Row:
    def draw(canvas: Canvas, side: int) -> None:
        stops.pavement(canvas)
        surfaces.bay(canvas, look, side)

    return Row("the ground of a bay", _each_side("entry", draw))


def stop_edges(title: str, draw: Callable[[stops.Edge], None]) -> Row:
    return Row(title, _each_side("side", lambda canvas, side: draw(stops.Edge(canvas, side))))


def bus_stop(look: Look) -> list[Row]:
    return [bay_grounds(look), stop_edges("shelters", stops.shelter), stop_edges("hedges", stops.hedge)]
