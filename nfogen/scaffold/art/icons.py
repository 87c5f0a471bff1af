"""Draws the toolbar's icons and cursors."""

from nfogen.scaffold.art import depots, surfaces
from nfogen.scaffold.art.canvas import MIDDLE, TILE, Canvas, Pixels
from nfogen.scaffold.art.pieces import ALONG_X, ALONG_Y, CROSSROADS, NE, SW, RoadPiece
from nfogen.scaffold.art.surfaces import Look

ICON_SIZE = 20

_BLACK, _WHITE, _STONE, _GOLD = 1, 15, 9, 66
_POINTER_SIZE = 12


def icons(look: Look) -> dict[str, Pixels]:
    """The icons by name, in the toolbar's order."""
    if look.sleepers:  # So small, only one track can be made out.
        look = look._replace(stripes=(surfaces.Stripe(2.5, surfaces.RAILS[0].colour),), paving=(look.sleepers,))
    depot = Canvas(scale=0.32)
    depots.interior(depot, look, SW)
    depots.shell(depot, look, SW)
    drawn = {
        ALONG_Y.name: _road(look, ALONG_Y),
        ALONG_X.name: _road(look, ALONG_X),
        "auto": _road(look, CROSSROADS),
        "depot": depot,
        "tunnel": _tunnel(look),
        "convert": _convert(look),
    }
    return {name: _centred(canvas.pixels) for name, canvas in drawn.items()}


def cursor(icon: Pixels) -> Pixels:
    pixels = {(x + _POINTER_SIZE, y + _POINTER_SIZE): colour for (x, y), colour in icon.items()}
    inside = {(x, y) for y in range(_POINTER_SIZE + 2) for x in range(y + 1) if y + x // 2 <= _POINTER_SIZE + 1}
    for x, y in inside:
        pixels[x, y] = _WHITE if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= inside else _BLACK
    return pixels


def _road(look: Look, piece: RoadPiece) -> Canvas:
    canvas = Canvas(scale=0.36)
    surfaces.pave(canvas, look, piece)
    surfaces.stripe(canvas, look, piece)
    return canvas


def _tunnel(look: Look) -> Canvas:
    def portal(across: float, up: float) -> int:
        return _BLACK if ((across - 0.5) / 0.33) ** 2 + (up / 0.8) ** 4 < 1 else _STONE

    canvas = _road(look, ALONG_X)
    canvas.face((3, 0, 0), (3, TILE, 0), (3, 0, 3 * MIDDLE), portal)
    return canvas


def _convert(look: Look) -> Canvas:
    canvas, sign = _road(look, ALONG_X), Canvas(scale=0.55)
    surfaces.arrow(sign, ALONG_X, NE)
    canvas.pixels |= {(x, y - 9): _GOLD for x, y in sign.pixels}
    return canvas


def _centred(pixels: Pixels) -> Pixels:
    left, top = ((min(side) + max(side) + 1 - ICON_SIZE) // 2 for side in zip(*pixels, strict=True))
    return {(x - left, y - top): colour for (x, y), colour in pixels.items()}
