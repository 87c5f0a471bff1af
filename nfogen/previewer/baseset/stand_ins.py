"""Simple stand-ins for the base set's sprites, in the order of `defaults.py`. What is not here is left undrawn."""

from collections.abc import Sequence
from functools import cache
from random import Random

from PIL import Image as Pillow
from PIL import ImageDraw

from nfogen.previewer.sprites.pixels import Bitmap

Colour = tuple[int, int, int]
Area = tuple[float, float, float, float]  # From x and y to x and y, on a tile of 16 by 16.

GRASS, SNOW, SAND = (104, 148, 72), (222, 230, 238), (212, 184, 128)
_PAVING, _ASPHALT, _BALLAST, _STEEL = (164, 162, 156), (92, 92, 96), (132, 120, 104), (206, 208, 214)
_TIMBER, _STONE, _DARK, _WIRE = (134, 104, 72), (150, 146, 138), (28, 28, 32), (48, 48, 52)
_SIGN = (250, 214, 80)
_SIZE, _ORIGIN = (66, 60), (32, 28)
_WEST, _SOUTH, _EAST, _NORTH = 1, 2, 4, 8
_LEVEL = 8
_RISING = (12, 6, 3, 9)  # The raised corners of a slope towards NE, SE, SW and NW.
# The road bits and the slope of each of the 19 pieces.
_PIECES = (
    *((bits, 0) for bits in (5, 10, 15, 13, 11, 7, 14, 3, 9, 12, 6)),
    *zip((10, 5, 10, 5), _RISING, strict=True),
    *((bits, 0) for bits in (8, 4, 2, 1)),
)
_EDGES = {1: (8, 0), 2: (16, 8), 4: (8, 16), 8: (0, 8)}  # Where each road bit leaves the tile.


class _Tile:
    def __init__(self, slope: int = 0, raised: int = 0) -> None:
        self._slope, self._raised = slope, raised
        self._pixels = Pillow.new("RGBA", _SIZE)
        self._draw = ImageDraw.Draw(self._pixels)

    def bitmap(self) -> Bitmap:
        return Bitmap(self._pixels, -_ORIGIN[0], -_ORIGIN[1])

    def height(self, x: float, y: float) -> float:
        weights = {_NORTH: (16 - x) * (16 - y), _WEST: x * (16 - y), _EAST: (16 - x) * y, _SOUTH: x * y}
        return self._raised + sum(weight for corner, weight in weights.items() if self._slope & corner) * _LEVEL / 256

    def point(self, x: float, y: float, z: float | None = None) -> tuple[int, int]:
        """The pixel of a point. It lies on the surface, unless `z` is given."""
        z = self.height(x, y) if z is None else z
        return round(_ORIGIN[0] + 2 * (y - x) + 0.5), round(_ORIGIN[1] + x + y - z - 0.75)

    def face(self, colour: Colour, corners: Sequence[tuple[float, ...]]) -> "_Tile":
        self._draw.polygon([self.point(*corner) for corner in corners], colour)
        return self

    def patch(self, colour: Colour, area: Area = (0, 0, 16, 16)) -> "_Tile":
        x, y, to_x, to_y = area
        light = sum(
            step for corner, step in ((_WEST, 9), (_NORTH, 4), (_EAST, -9), (_SOUTH, -4)) if self._slope & corner
        )
        return self.face(_lit(colour, light), [(x, y), (to_x, y), (to_x, to_y), (x, to_y)])

    def ground(self, colour: Colour) -> "_Tile":
        self.patch(colour)
        random = Random(self._slope)
        for _ in range(260):
            place = self.point(random.uniform(0.5, 15.5), random.uniform(0.5, 15.5))
            red, green, blue, _ = self._pixels.getpixel(place)  # type: ignore[misc]  # It is RGBA.
            self._draw.point(place, _lit((red, green, blue), random.choice((-5, 4))))
        return self

    def road(self, bits: int, colour: Colour = _ASPHALT, half: int = 4) -> "_Tile":
        for x, y in (edge for bit, edge in _EDGES.items() if bits & bit):
            near, far = 8 - half, 8 + half
            self.patch(colour, (min(x, near), min(y, near), max(x, far), max(y, far)))
        return self

    def lines(self, bits: int, colour: Colour, offsets: Sequence[float], above: int = 0) -> "_Tile":
        """Draw lines along each arm, from the tile's edge to its middle."""
        for x, y in (edge for bit, edge in _EDGES.items() if bits & bit):
            for offset in offsets:
                step_x, step_y = (offset, 0) if x == 8 else (0, offset)
                ends = (x + step_x, y + step_y), (8 + step_x, 8 + step_y)
                self._draw.line([self.point(*end, self.height(*end) + above) for end in ends], colour)
        return self

    def block(self, colour: Colour, area: Area, top: float, bottom: float = 0) -> "_Tile":
        x, y, to_x, to_y = area
        self.face(_lit(colour, -26), [(to_x, y, bottom), (to_x, to_y, bottom), (to_x, to_y, top), (to_x, y, top)])
        self.face(_lit(colour, -10), [(x, to_y, bottom), (to_x, to_y, bottom), (to_x, to_y, top), (x, to_y, top)])
        return self.face(_lit(colour, 8), [(x, y, top), (to_x, y, top), (to_x, to_y, top), (x, to_y, top)])


def _lit(colour: Colour, percent: int) -> Colour:
    red, green, blue = (min(255, each * (100 + percent) // 100) for each in colour)
    return red, green, blue


def _along(axis: int, start: float, end: float, near: float, far: float) -> Area:
    """An area measured along an axis. Axis 0 is Y and 1 is X, as among the pieces."""
    return (start, near, end, far) if axis else (near, start, far, end)


def _rails(tile: _Tile, axis: int) -> _Tile:
    """Draw rails across a road on this axis."""
    return tile.lines(_PIECES[1 - axis][0], _STEEL, (-1.5, 1.5))


def _tramway(tile: _Tile, bits: int) -> _Tile:
    return tile.lines(bits, _STEEL, (-3, -1, 1, 3))


def _tunnel(ground: Colour, direction: int) -> list[Bitmap]:
    """A tunnel's mouth, which is a cutting, and the roof over its far half."""
    axis, faces_viewer = 1 - direction % 2, direction in (0, 3)
    mouth, roof = _Tile(_RISING[direction]).ground(ground), _Tile()
    start, end = (0, 7) if faces_viewer else (9, 16)
    x, y, to_x, to_y = _along(axis, 0, 16, 2, 14)
    mouth.face(_lit(_STONE, -20), [(x, y, 0), (x, y), (to_x, y) if axis else (x, to_y), (to_x, to_y, 0)])
    mouth.face(_ASPHALT, [(x, y, 0), (to_x, y, 0), (to_x, to_y, 0), (x, to_y, 0)])
    roof.block(_STONE, _along(axis, start, end, 2, 14), _LEVEL + 1)
    x, y, to_x, to_y = _along(axis, start + 1, end - 1, 3, 13)
    roof.face(ground, [(*corner, _LEVEL + 1) for corner in ((x, y), (to_x, y), (to_x, to_y), (x, to_y))])
    if faces_viewer:
        arch = ((4, 0), (4, 5), (6, 7), (10, 7), (12, 5), (12, 0))
        roof.face(_DARK, [(end, side, z) if axis else (side, end, z) for side, z in arch])
    return [mouth.bitmap(), _shifted(roof, 15, 15)]


def _deck(tile: _Tile, axis: int) -> _Tile:
    """Draw a bridge's deck, with the wall that holds it up on the near side."""
    ends = ((0, 14), (16, 14)) if axis else ((14, 0), (14, 16))
    tile.face(_lit(_TIMBER, -26), [*ends, *((*end, max(tile.height(*end) - 3, 0)) for end in ends[::-1])])
    return tile.patch(_TIMBER, _along(axis, 0, 16, 2, 14)).road(_PIECES[axis][0])


def _shifted(tile: _Tile, x: int, y: int) -> Bitmap:
    """The tile as a sprite that the game draws from this point."""
    bitmap = tile.bitmap()
    return bitmap._replace(x=bitmap.x - 2 * (y - x), y=bitmap.y - x - y)


def _depot() -> list[Bitmap]:
    def shed(door: Sequence[tuple[float, ...]] = ()) -> _Tile:
        tile = _Tile().block(_STONE, (1, 1, 15, 15), 12)
        return tile.face(_DARK, door) if door else tile

    opening = ((4, 0), (4, 9), (12, 9), (12, 0))
    south_east, south_west = shed([(n, 15, z) for n, z in opening]), shed([(15, n, z) for n, z in opening])
    parts = (
        (_Tile(), 0, 0),
        (south_east, 15, 0),
        (_Tile(), 0, 0),
        (south_west, 0, 15),
        (shed(), 0, 15),
        (shed(), 15, 0),
    )
    return [_shifted(*part) for part in parts]


def _arrows() -> list[Bitmap]:
    """The one-way arrows, which are drawn from the middle of the tile."""
    made = []
    for slopes in ((0, 0), (_RISING[0], _RISING[3]), (_RISING[2], _RISING[1])):
        for axis, slope in zip((1, 0), slopes, strict=True):
            for shape in (((11, 8), (6, 5), (6, 11)), ((5, 8), (10, 5), (10, 11)), ((7, 5), (9, 5), (9, 11), (7, 11))):
                tile = _Tile(slope, raised=-_LEVEL // 2 if slope else 0)
                made.append(
                    _shifted(tile.face(_SIGN, [each if axis else (each[1], 16 - each[0]) for each in shape]), 8, 8)
                )
    return made


def _shelters() -> list[Bitmap]:
    """The shelters on both sides of a road along Y, and then along X."""
    sides = ((0, 13, 13, 0), (0, 0, 0, 0), (1, 0, 0, 0), (1, 13, 0, 13))
    return [
        _shifted(_Tile().block(_STEEL, _along(axis, 5, 11, near + 0.5, near + 2.5), 4), x, y)
        for axis, near, x, y in sides
    ]


@cache
def ground(name: str, colour: Colour) -> dict[str, list[Bitmap]]:
    """The stand-ins for "grass" or for "snow"."""

    def railway(axis: int) -> _Tile:
        return _Tile().ground(colour).road(_PIECES[1 - axis][0], _BALLAST, 3)

    tiles = {
        name: [_Tile(slope).ground(colour) for slope in range(15)],
        f"{name}Road": [_Tile(slope).ground(colour).road(bits) for bits, slope in _PIECES],
        f"{name}Railway": [_rails(railway(axis), axis) for axis in (0, 1)],
        f"{name}Crossing": [_rails(railway(axis).road(_PIECES[axis][0]), axis) for axis in (0, 1)] * 2,
    }
    tunnels = [part for direction in range(4) for part in _tunnel(colour, direction)]
    return _bitmaps(tiles) | {f"{name}Tunnel": tunnels}


def _bitmaps(tiles: dict[str, list[_Tile]]) -> dict[str, list[Bitmap]]:
    return {name: [tile.bitmap() for tile in each] for name, each in tiles.items()}


@cache
def built() -> dict[str, list[Bitmap]]:
    """The stand-ins that every climate shares."""
    bays = [_Tile().patch(_PAVING).road(bit, half=5) for bit in (8, 4, 2, 1)]
    tiles = {
        "pavedRoad": [_Tile(slope).patch(_PAVING).road(bits) for bits, slope in _PIECES],
        "pavedCrossing": [_rails(_Tile().patch(_PAVING).road(_PIECES[axis][0]), axis) for axis in (0, 1)] * 2,
        "rails": [_rails(_Tile(), axis) for axis in (0, 1)],
        "bridgeRamp": [_deck(_Tile(slope), 1 - direction % 2) for direction, slope in enumerate(_RISING)],
        "bridgeHead": [_deck(_Tile(raised=_LEVEL), 1 - direction % 2) for direction in range(4)],
        "bridgeSpan": [_deck(_Tile(raised=3), axis) for axis in (0, 1)],
        "concrete": [_Tile().patch(_PAVING)],
        "busBay": bays,
        "lorryBay": bays,
        "tramOverlay": [_tramway(_Tile(slope), bits) for bits, slope in _PIECES],
        "tramUnderlay": [_tramway(_Tile(slope).road(bits, _BALLAST), bits) for bits, slope in _PIECES],
        "tramBridge": [_tramway(_Tile(slope), bits) for bits, slope in (*_PIECES[:2], *_PIECES[11:15])],
        "frontWires": [
            _Tile(slope).lines(bits, _WIRE, (-2, 2), above=10)
            for bits, slope in (*_PIECES, *((bit, 0) for bit in (2, 1, 8, 4)), *_PIECES[:2], *_PIECES[11:15])
        ],
    }
    depot, shelters = _depot(), _shelters()
    return _bitmaps(tiles) | {
        "depot": depot,
        "wiredDepot": depot,
        "busStop": shelters,
        "lorryStop": shelters,
        "waypoint": shelters,
        "arrows": _arrows(),
    }
