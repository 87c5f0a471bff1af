"""Builds a GRF's objects, stations, airports and industries, lets a town build its houses, and photographs them."""

import struct

from support.ingame import findings, layout
from support.ingame.layout import Piece
from support.ingame.photo import take_photo

CELL = (14, 14)
# A script can choose a station only through its GRF's callback 18. This one answers with variable 85, the distance.
CHOOSE_STATION = (bytes.fromhex("02 04 00 81 85 00 FF 00 0000"), bytes.fromhex("03 04 00 00 0000"))
SECTION_OFFSET = 10  # In a file of container 2. The records end 4 bytes before the sprites begin.


def with_station_choice(grf):
    added = b"".join(struct.pack("<IB", len(record), 0xFF) + record for record in CHOOSE_STATION)
    (offset,) = struct.unpack_from("<I", grf, SECTION_OFFSET)
    first, end = SECTION_OFFSET + 4, SECTION_OFFSET + offset
    return grf[:SECTION_OFFSET] + struct.pack("<I", offset + len(added)) + grf[first:end] + added + grf[end:]


def _cells(objects, stations, airports, town, industries):
    for index in range(objects):
        views = (Piece(f"view {n}", "object", 5 * n, 0, 5 * n + 3, 3, slot=n, engine=index) for n in range(2))
        yield f"object {index}", list(views)
    for number in stations:
        along_x, along_y = Piece("X", "station X", 0, 0, 2, 1), Piece("Y", "station Y", 6, 0, 7, 2)
        yield f"station {number}", [each._replace(engine=number) for each in (along_x, along_y)]
    for index in range(airports):
        yield f"airport {index}", [Piece("airport", "airport", 0, 0, 5, 5, engine=index)]
    for index in range(industries):
        yield f"industry {index}", [Piece("industry", "industry", 0, 0, 5, 5, engine=index)]
    if town:
        yield "town", [Piece("town", "houses", 0, 0, CELL[0] - 1, CELL[1] - 1)]


def build(survey, objects, stations, airports, town, industries):
    """Return the facts of each piece by its cell's label, the game's complaints, and a photo."""
    folder, cells = survey.folder, dict(_cells(objects, stations, airports, town, industries))
    site = layout.square(list(cells.values()), CELL, folder.options.climate, ticks=20)
    run = folder.play("buildings", None, site, save=True)
    found = {label: {"refused": each} for label, each in zip(cells, findings.refusals(run, site), strict=True)}
    for cell, piece, key, value in run.said("fact", 4):
        found[list(cells)[int(cell)]].setdefault(piece, {})[key] = int(value) if value.isdigit() else value
    return found, run.complaints(), take_photo(folder, folder.saved(), site, list(cells), run)
