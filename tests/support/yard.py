"""Has a preview page draw the yards that the real game photographs, and compares the two."""

import json
from functools import reduce
from unittest import mock

from PIL import Image, ImageChops

from nfogen.grf.content import count_record, recolour_table, write_contents

from support.ingame import layout
from support.ingame.layout import FACINGS, Piece

_DIRECTIONS = list(FACINGS.values())
_WIDTH, _DEPTH = 24, 20
# What the harness's yard lacks: level bridge heads, and more tiles with both road and tram.
_MORE = (
    Piece("level bridge X", "raise", 17, 1, 18, 2),
    Piece("level bridge X", "raise", 21, 1, 22, 2),
    Piece("level bridge X", "bridge", 18, 1, 20, 1),
    Piece("level bridge Y", "raise", 17, 5, 18, 6),
    Piece("level bridge Y", "raise", 17, 9, 18, 10),
    Piece("level bridge Y", "bridge", 17, 6, 17, 8),
    Piece("shared stop", "bus stop", 21, 6, 21, 7),
    Piece("shared stop", "partner", 21, 5, 21, 7),
    Piece("shared stop", "road", 21, 5, 21, 7),
    *(Piece("shared junction", command, 19, 13, 21, 13) for command in ("road", "partner")),
    *(Piece("shared junction", command, 20, 12, 20, 14) for command in ("road", "partner")),
    Piece("shared bridge", "bridge", 3, 17, 5, 17),
    Piece("shared bridge", "partner", 2, 17, 3, 17),
    Piece("shared tunnel", "raise", 11, 17, 11, 18),
    Piece("shared tunnel", "tunnel", 10, 17, 11, 17),
    Piece("shared tunnel", "partner", 9, 17, 10, 17),
)
_DRAW = """async (tiles) => {
    const typed = (tile) => ({ ...tile, road: typesByLabel.get(tile.road), tram: typesByLabel.get(tile.tram) });
    const picture = new Picture(chosenWorld(), tiles.map(typed));
    const canvas = document.createElement("canvas");
    await picture.paint(canvas);
    document.body.replaceChildren(canvas);
    window.paintBuilt = () => {
        const bare = ["clear", "railway", "span"];
        picture.pieces = picture.pieces.filter((piece) => piece.layer !== "ground" || !bare.includes(piece.tile.kind));
        document.body.style.background = "#f0f";
        return picture.paint(canvas);
    };
    return [picture.box.left * picture.zoom, picture.box.top * picture.zoom, picture.width, picture.height];
}"""


def _as_previewed():
    """A GRF that leaves the game only the preview's rail type, and its company colour, which changes no pixel."""
    records = [b"\x14CINFOBPALS\x01\0D\0\0", b"\x08\x08NFJ\x02blue\0\0"]
    records += [b"\x0a\x01\x10\x07\x03", *[recolour_table(bytes(range(256)))] * 16]
    records += [b"\x00\x10\x02\x01%c\x08%s\x10\x04" % each for each in enumerate((b"ELRL", b"MONO", b"MGLV"), 1)]
    return write_contents([count_record(len(records)), *records])


def photograph(game, *grfs, types, **options):
    def yards(slots, climate, usual=layout.yards):
        site = usual(slots, climate)
        cells = [[*cell, *(piece._replace(slot=cell[0].slot) for piece in _MORE)] for cell in site.cells]
        return site._replace(cells=cells, cell_size=(_WIDTH, _DEPTH), ticks=2 * site.ticks)

    with mock.patch.object(layout, "yards", yards):
        return game.photograph(*grfs, _as_previewed(), types=types, **options)


def _direction(piece):
    return _DIRECTIONS.index(
        tuple((far > near) - (far < near) for near, far in zip(piece[2:4], piece[4:6], strict=True))
    )


def _built(piece, x, y):
    """The tile that a piece other than plain road leaves here."""
    direction, first = _direction(piece), (x, y) == piece[2:4]
    axis, vehicle = 1 - direction % 2, "lorry" if "truck" in piece.command else "bus"
    if piece.command == "bridge" and not first and (x, y) != piece[4:6]:
        return {"kind": "span", "axis": axis}
    kind = "head" if piece.command == "bridge" else piece.command.split()[-1]
    return {"kind": kind, "direction": direction if first else direction ^ 2, "axis": axis, "vehicle": vehicle}


def tiles_of(photo, label, kind):
    """The yard of a "road" or "tram" type, in the page's terms."""
    other, partner = ("tram", "ELRL") if kind == "road" else ("road", "ROAD")
    tiles = {}
    for x in range(-1, _WIDTH):
        for y in range(-1, _DEPTH):
            seen = photo.tile(label, x, y)
            random = (seen.on_map[1] * photo.map_width + seen.on_map[0] + 16 * sum(seen.on_map)).bit_count() & 3
            tiles[x, y] = {"x": x, "y": y, "z": seen.height, "slope": seen.slope, "kind": "clear", "random": random}
    for piece in photo.site.cells[photo.labels.index(label)]:
        if kind == "tram" and piece.command in ("one-way", "bus bay", "truck bay"):
            continue
        if piece.command == "road" and photo.refused[label].get(piece.name) == "ERR_ROADTYPE_DISALLOWS_CROSSING":
            continue
        if piece.command == "rail":
            tiles[piece.x, piece.y] |= {"kind": "railway", "axis": 1 - _direction(piece) % 2}
        if piece.command in ("bridge", "tunnel"):
            _add_approaches(tiles, piece, {kind: label})
        if piece.name in ("shared bridge", "shared tunnel"):
            for place in piece.tiles():
                tiles[place][other] = partner
        for place in piece.tiles():
            _build(tiles[place], piece, {other: partner} if piece.command == "partner" else {kind: label})
    for tile in tiles.values():
        if tile["kind"] == "span":  # The game asks the southern head.
            tile["random"] = tiles[tile["x"] + tile["axis"], tile["y"] + 1 - tile["axis"]]["random"]
    return list(tiles.values())


def _add_approaches(tiles, piece, types):
    """Scripts get half a tile of road before each end."""
    direction = _direction(piece)
    for (x, y), towards in ((piece[2:4], direction), (piece[4:6], direction ^ 2)):
        step_x, step_y = _DIRECTIONS[towards]
        tile = tiles[x - step_x, y - step_y]
        tile |= {"kind": "plain", "bits": tile.get("bits", 0) | 8 >> towards, **types}


def _build(tile, piece, types):
    place = tile["x"], tile["y"]
    if piece.command == "one-way":
        tile["oneWay"] = tile.get("oneWay", 0) | (2 if _direction(piece) in (0, 1) else 1)
        return
    if tile["kind"] == "railway":
        tile |= {"kind": "crossing", "axis": 1 - tile["axis"]}
    elif piece.command not in ("road", "full road", "partner"):
        tile |= _built(piece, *place)
    elif tile["kind"] in ("clear", "plain"):
        laid = piece._replace(command="road") if piece.command == "partner" else piece
        tile |= {"kind": "plain", "bits": tile.get("bits", 0) | laid.road_bits(*place)}
    tile |= types


def compare(browser, page, choices, photo, label, tiles=None):
    """Return how far each pixel of the page is from the game's, and which were compared. Both lie as the photo does."""
    browser.open(page, f"{choices}&zoom={photo.zoom}&hide=marks")
    kind = browser.run(f"typesByLabel.get({json.dumps(label)}).kind")
    left, top, width, height = browser.call(_DRAW, tiles or tiles_of(photo, label, kind))
    browser.resize(width, height)
    origin = photo.tile(label, 0, 0).origin

    def screenshot():
        whole = Image.new("RGB", photo.image.size)
        whole.paste(browser.screenshot(), (origin[0] + left, origin[1] + top))
        return whole

    ours = screenshot()
    browser.run("paintBuilt()")  # Bare land is left out, since the game makes some of it rough, and fences railways.
    built = distance(ours, screenshot()).point(lambda level: 255 * (level == 0))
    drawn = Image.new("L", built.size)
    drawn.paste(255, (origin[0] + left, origin[1] + top, origin[0] + left + width, origin[1] + top + height))
    compared = ImageChops.darker(built, drawn)
    return ImageChops.darker(distance(ours, photo.image), compared), compared


def distance(first, second):
    return reduce(ImageChops.lighter, ImageChops.difference(first, second).split())


def inner_box(photo, tile):
    """A rectangle from verge to verge in the far half of a level tile. Hedges reach into the near half."""
    left, top, right, _ = photo.box(tile)
    return left + 17 * photo.zoom, top + 8 * photo.zoom, right - 17 * photo.zoom, top + 15 * photo.zoom
