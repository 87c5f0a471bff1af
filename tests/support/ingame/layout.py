"""What is built, and where it lands on the map and in the picture."""

import math
from typing import NamedTuple

MARGIN = 12  # Tiles between the site and the edge of the map, and at least as many to the town.
SMALLEST = 512  # The side of the picture that the game takes with its smallest window.


class Piece(NamedTuple):
    """One build command of game/main.nut, from one tile of a cell to (or facing) another. A "space" is only named."""

    name: str
    command: str
    x: int
    y: int
    to_x: int
    to_y: int
    slot: int = 0  # The road or tram type to build with.
    engine: int = 0  # What the command "vehicle" buys.

    def tiles(self):
        """Return the tiles on which what is judged is drawn."""
        if self.command in ("raise", "rail", "town", "clear roads"):
            return []
        if self.command.endswith(("depot", "bay", "stop", "waypoint")):
            return [(self.x, self.y)]
        xs, ys = sorted((self.x, self.to_x)), sorted((self.y, self.to_y))
        return [(x, y) for x in range(xs[0], xs[1] + 1) for y in range(ys[0], ys[1] + 1)]

    def road_bits(self, x, y):
        """Return the halves of road that it lays on one of its tiles: NW 1, SW 2, SE 4, NE 8."""
        if self.command not in ("road", "full road"):
            return 0
        north, south = (8, 2) if self.y == self.to_y else (1, 4)
        tiles, full = self.tiles(), self.command == "full road"
        return (north if full or (x, y) != tiles[0] else 0) | (south if full or (x, y) != tiles[-1] else 0)


FACINGS = {"NE": (-1, 0), "SE": (0, 1), "SW": (1, 0), "NW": (0, -1)}


def _yard():
    # A hill. Its top has a grid of 4 curves, 4 T-junctions and a crossroads; each side has a
    # plain slope and three one-way slopes, with a flat tile at the foot of each.
    yield Piece("hill", "raise", 2, 2, 6, 6)
    for n in (2, 3, 4):
        yield Piece("junctions", "road", 2, n, 4, n)
        yield Piece("junctions", "road", n, 2, n, 4)
    for side, (dx, dy) in FACINGS.items():
        for n, kind in enumerate(("slope", "one-way up", "one-way down", "no entry"), start=2):
            slope = (1 if dx < 0 else 6, n) if dx else (n, 1 if dy < 0 else 6)
            foot = (slope[0] + dx, slope[1] + dy)
            yield Piece(f"{kind} {side}", "full road", *slope, *foot)
            if kind in ("one-way up", "no entry"):
                yield Piece(f"{kind} {side}", "one-way", *foot, *slope)
            if kind in ("one-way down", "no entry"):
                yield Piece(f"{kind} {side}", "one-way", *slope, *foot)
    yield Piece("straight and dead ends X", "road", 9, 0, 11, 0)
    yield Piece("straight and dead ends Y", "road", 13, 0, 13, 2)
    yield Piece("bridge X", "bridge", 9, 2, 11, 2)
    yield Piece("bridge Y", "bridge", 13, 4, 13, 6)
    yield Piece("tunnel X", "raise", 10, 5, 10, 6)
    yield Piece("tunnel X", "tunnel", 9, 5, 10, 5)
    yield Piece("tunnel Y", "raise", 13, 9, 14, 9)
    yield Piece("tunnel Y", "tunnel", 13, 8, 13, 9)
    for y, command in ((9, "depot"), (11, "bus bay"), (13, "truck bay")):
        for n, (side, (dx, dy)) in enumerate(FACINGS.items()):
            yield Piece(f"{command} {side}", command, 2 * n, y, 2 * n + dx, y + dy)
    for y, command in ((9, "bus stop"), (11, "truck stop")):
        yield Piece(f"{command} X", command, 8, y, 9, y)
        yield Piece(f"{command} Y", command, 10, y, 10, y + 1)
    yield Piece("level crossing X", "rail", 9, 13, 9, 14)
    yield Piece("level crossing X", "road", 8, 13, 10, 13)
    yield Piece("level crossing Y", "rail", 12, 12, 13, 12)
    yield Piece("level crossing Y", "road", 12, 11, 12, 13)
    for command in ("road", "partner"):
        yield Piece("road with tram X", command, 9, 7, 11, 7)
        yield Piece("road with tram Y", command, 14, 11, 14, 13)


class Site(NamedTuple):
    """A grid of cells, each a list of pieces."""

    cells: list
    cell_size: tuple
    columns: int
    height: int = 1
    ticks: int = 120  # Time allowed for building each cell. A command takes a tick.

    @property
    def size(self):
        return self.columns * self.cell_size[0], math.ceil(len(self.cells) / self.columns) * self.cell_size[1]

    @property
    def map_bits(self):
        """The site takes half the map at most, which leaves the other half to the town."""
        x, y = (max(6, math.ceil(math.log2(side + 2 * MARGIN))) for side in self.size)
        return x + 1, y

    @property
    def picture_size(self):
        """In pixels at normal zoom."""
        return max(32 * sum(self.size) + 64, SMALLEST), max(16 * sum(self.size) + 128, SMALLEST)

    @property
    def centre(self):
        """The tile in the middle of the picture."""
        return self.size[0] // 2, self.size[1] // 2

    def corner(self, cell):
        return cell % self.columns * self.cell_size[0], cell // self.columns * self.cell_size[1]

    def tile_indexes(self, cell, piece, corner):
        """Return the number that the game has for each tile of a piece, with the site at this corner of the map."""
        left, top = self.corner(cell)
        return [corner[0] + left + x + ((corner[1] + top + y) << self.map_bits[0]) for x, y in piece.tiles()]

    def pixel(self, x, y, height):
        """Return where the north corner of a tile is in the picture, at normal zoom."""
        x, y = x - self.centre[0], y - self.centre[1]
        return self.picture_size[0] // 2 + 32 * (y - x), self.picture_size[1] // 2 + 16 * (x + y - 1) - 8 * height


def square(cells, cell_size, climate, ticks):
    """Return a site that is about as wide as it is long."""
    columns = min(len(cells), math.ceil(math.sqrt(len(cells) * cell_size[1] / cell_size[0])))
    height = 4 if climate == "arctic" else 1  # Above the snow line.
    return Site(cells, cell_size, columns, height, ticks)


def _for_each(slots, pieces):
    return [[piece._replace(slot=slot) for piece in pieces] for slot in slots]


def yards(slots, climate):
    """A yard for each type, which shows every sprite layer but the toolbar's."""
    return square(_for_each(slots, list(_yard())), (16, 16), climate, ticks=120)


def towns(slots, climate):
    """A town with all five zones for each type, its grid of streets laid in that type."""
    pieces = [Piece("town", "town", 9, 9, 9, 9), Piece("town", "clear roads", 0, 0, 18, 18)]
    for n in range(0, 19, 3):
        pieces += [Piece("streets X", "road", 0, n, 18, n), Piece("streets Y", "road", n, 0, n, 18)]
    return square(_for_each(slots, pieces), (21, 21), climate, ticks=500)


def straights(halves):
    """A run to drive on for each pair of types, near and far. The depot comes first and the far stop last."""
    cells = [
        [
            Piece("depot", "depot", 0, 0, 1, 0, near),
            Piece("near half", "full road", 1, 0, 19, 0, near),
            Piece("far half", "full road", 20, 0, 38, 0, far),
            Piece("near stop", "bus stop", 2, 0, 3, 0, near),
            Piece("far stop", "bus stop", 37, 0, 38, 0, far),
        ]
        for near, far in halves
    ]
    return Site(cells, (40, 2), 1)
