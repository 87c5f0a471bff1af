"""A screenshot of a site, and where each tile is in it."""

from typing import NamedTuple

from PIL import Image, ImageChops

from support.ingame import findings
from support.ingame.layout import Site


class Tile(NamedTuple):
    x: int  # In its cell, as layout.py counts.
    y: int
    pieces: tuple  # The names of what was built on it.
    road_bits: int  # Of the yard's type on a plain tile: NW 1, SW 2, SE 4, NE 8.
    slope: int  # The raised corners: W 1, S 2, E 4, N 8.
    height: int  # Of its lowest corner, in levels above the site.
    on_map: tuple  # Its x and y on the map, which fix its random bits.
    origin: tuple  # The pixel that a ground sprite's offsets count from.


class Photo(NamedTuple):
    """Each cell of the site goes by a label: that of its road or tram type, or the ID of its stop or vehicle."""

    image: Image.Image  # RGB.
    site: Site
    labels: list
    corner: tuple  # Of the site, on the map.
    ground: dict
    zoom: int
    refused: dict  # By label, the game's reason for each piece that it did not build.
    complaints: list  # What the game logged about sprites while drawing.
    company_colour: int  # From 0, dark blue, to 15, white. The second colour is the same.

    @property
    def map_width(self):
        return 1 << self.site.map_bits[0]

    def tile(self, label, x, y):
        cell = self.labels.index(label)
        pieces = [piece for piece in self.site.cells[cell] if (x, y) in piece.tiles()]
        bits = 0
        for piece in pieces:
            bits |= piece.road_bits(x, y)
        left, top = self.site.corner(cell)
        height, slope = self.ground.get((left + x, top + y), (0, 0))
        origin = tuple(self.zoom * side for side in self.site.pixel(left + x, top + y, height))
        on_map = self.corner[0] + left + x, self.corner[1] + top + y
        return Tile(x, y, tuple(dict.fromkeys(piece.name for piece in pieces)), bits, slope, height, on_map, origin)

    def tiles(self, label, name=None):
        """Return every tile on which this type, stop or vehicle is drawn, or only those of the piece with a name."""
        pieces = [piece for piece in self.site.cells[self.labels.index(label)] if name in (None, piece.name)]
        assert pieces, f"{label} has no piece called {name}"
        places = {place for piece in pieces for place in piece.tiles()}
        return [self.tile(label, x, y) for x, y in sorted(places)]

    def box(self, tile, above=0):
        """Return the rectangle of a level tile, and `above` it so many pixels of normal zoom."""
        (x, y), zoom = tile.origin, self.zoom
        return x - 31 * zoom, y - above * zoom, x + 33 * zoom, y + 31 * zoom

    def differences(self, other):
        if self.image.size != other.image.size:
            yield f"pixels: the pictures differ in size, {self.image.size} != {other.image.size}"
            return
        difference = ImageChops.difference(self.image, other.image)
        if not difference.getbbox():
            return
        yield f"pixels: the pictures differ within {difference.getbbox()}"
        for label in self.labels:
            near = (tile for tile in self.tiles(label) if difference.crop(self.box(tile, above=16)).getbbox())
            if names := dict.fromkeys(name for tile in near for name in tile.pieces):
                yield f"pixels: {label}: near {', '.join(names)}"


def take_photo(folder, saved, site, labels, built):
    """Photograph a saved game, in which the run `built` laid out the site."""
    image, drawn = folder.photograph(saved, site, built.corner)
    refused = dict(zip(labels, findings.refusals(built, site), strict=True))
    ground, colour = findings.ground(built), saved.records("PLYR")[0]["colour"]
    return Photo(image, site, labels, built.corner, ground, folder.options.zoom, refused, drawn.complaints(), colour)
