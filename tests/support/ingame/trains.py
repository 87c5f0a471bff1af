"""Reports on the trains, ships and aircraft whose names begin with "Test", and photographs the trains."""

from support.ingame import layout
from support.ingame.layout import Piece
from support.ingame.photo import take_photo

ENGINE_FACTS = (
    *("max_speed", "capacity", "power", "weight", "tractive_effort", "price", "running_cost", "max_age"),
    *("rail_type", "plane_type", "range"),
)
LANE_LENGTH = 7


def build(survey, lanes):
    """Return the vehicles by name, the game's complaints, and a photo of so many trains."""
    folder = survey.folder
    cells = [[Piece("lane", "space", 0, 0, LANE_LENGTH, 0)] for _ in range(lanes)]
    site = layout.square(cells, (LANE_LENGTH + 3, 3), folder.options.climate, ticks=400)
    run = folder.play("trains", None, site, save=True)
    found = {
        name: dict(zip(ENGINE_FACTS, map(int, numbers), strict=True)) | {"refits": sorted(refits.split())}
        for *numbers, refits, name in run.said("engine", len(ENGINE_FACTS) + 2)
    }
    trains = run.said("train", 3)
    for parts, length, name in trains:
        found[name]["built"] = {"parts": int(parts), "length": int(length)}
    return found, run.complaints(), take_photo(folder, folder.saved(), site, [name for *_, name in trains], run)
