"""Has a preview page draw the stops that the real game photographs, and compares the two."""

from itertools import product
from unittest import mock

from PIL import ImageChops

from support.ingame import stops
from support.ingame.layout import FACINGS
from support.yard import distance

STATION_BITS = 0x5A3D
_TYPES = ("bus", "truck", "waypoint")
_DRAW = """async (key, pieces, land) => {
    const world = chosenWorld();
    const stop = stopsOf(world).find((each) => each.key === key);
    const built = ({ kinds, ...tile }) => ({ ...stopTile(stop, tile.view, kinds), ...tile });
    const picture = new Picture(world, [...land, ...pieces.flatMap((tiles) => stopSite(tiles.map(built)))]);
    const canvas = document.createElement("canvas");
    await picture.paint(canvas);
    document.body.replaceChildren(canvas);
    window.paintBuilt = () => {
        picture.pieces = picture.pieces.filter((piece) => piece.tile.kind !== "clear");
        document.body.style.background = "#f0f";
        return picture.paint(canvas);
    };
    return [picture.box.left * picture.zoom, picture.box.top * picture.zoom, picture.width, picture.height];
}"""


def photograph(game, *grfs, **options):
    """Like `game.stops`, but every station has `STATION_BITS` as its random bits."""

    def convert(saved, tile, station, *more, usual=stops._convert):
        usual(saved, tile, station, *more)
        (station["waypoint"] or station["normal"])[0]["base"][0]["random_bits"] = STATION_BITS

    with mock.patch.object(stops, "_convert", convert):
        return game.stops(*grfs, picture=True, **options).photo


def _tiles(photo, number, name, names):
    """One piece in the page's terms. A row stands on the first surface that its stop has."""
    kind, shape, way, *surface = name.split()
    if shape == "row":
        surface = next(each for each in names if " on " in each).split()
    elif shape in ("X", "Y"):
        way = shape
    view = [*FACINGS, "X", "Y"].index(way)
    kinds = [each for each in ("road", "tram") if each in surface] or ["road"]
    for tile in photo.tiles(number, name):
        index = tile.on_map[1] * photo.map_width + tile.on_map[0]
        bits = {"tileBits": stops.random_bits(index), "random": (index + 16 * sum(tile.on_map)).bit_count() & 3}
        yield {"x": tile.x, "y": tile.y, "view": view, "type": _TYPES.index(kind), "kinds": kinds, **bits}


def open_page(browser, page, photo, choices):
    colours = f"colour1={photo.company_colour}&colour2={photo.company_colour}"
    browser.open(page, f"stop=none&{choices}&{colours}&stationbits={STATION_BITS}&zoom={photo.zoom}&hide=marks")


def compare(browser, photo, number):
    """Return the page's picture of a stop, the game's, how far apart each pixel is, and how many were compared.

    Pixels through which bare land shows are left out, since the game makes some of it rough.
    """
    names = [piece.name for piece in photo.site.cells[photo.labels.index(number)]]
    pieces = [list(_tiles(photo, number, name, names)) for name in names]
    built = {(tile["x"], tile["y"]) for tiles in pieces for tile in tiles}
    around = {(x + right, y + down) for x, y in built for right, down in product((-1, 0, 1), repeat=2)}
    land = [{"kind": "clear", "x": x, "y": y} for x, y in sorted(around - built)]
    left, top, width, height = browser.call(_DRAW, str(number), pieces, land)
    browser.resize(width, height)
    browser.run("document.body.style.background = '#0f0'")
    ours = browser.screenshot()
    browser.run("paintBuilt()")
    x, y = photo.tile(number, 0, 0).origin
    theirs = photo.image.crop((x + left, y + top, x + left + width, y + top + height))
    compared = distance(ours, browser.screenshot()).point(lambda level: 255 * (level == 0))
    return ours, theirs, ImageChops.darker(distance(ours, theirs), compared), compared.histogram()[255]
