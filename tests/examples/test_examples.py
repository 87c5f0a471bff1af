"""The examples compile cleanly, and do in the real game what their comments say."""

import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

import nfogen
from nfogen.scaffold.art.canvas import COMPANY
from nfogen.scaffold.art.pieces import SE, SW
from nfogen.spec.palettes import COLOURS, DOS, SCREEN_COLOURS

from support import peers
from support.game import UNUSED_DEFAULT, Trip

EXAMPLES = Path(__file__).parents[2] / "examples"
NAMES = ("roads", "stops", "trams", "tramway", "trolleybus")


@cache
def grf(name):
    return nfogen.compile(EXAMPLES / name / "main.nml").grf


@cache
def sheets():
    return runpy.run_path(str(EXAMPLES / "draw.py"))["sheets"]()


def summary(report, kind):
    return {
        label: (entry["name"], entry["max_speed"] // 2, entry["flags"], set(entry["has_power_on"]))
        for label, entry in report["types"].items()
        if entry["kind"] == kind
    }


def shown(photo, tile, sprite):
    """The share of a sprite's pixels that are on the screen where they belong."""
    x, y = tile.origin
    found = [
        photo.image.getpixel((x + right, y + down)) == tuple(SCREEN_COLOURS[3 * colour : 3 * colour + 3])
        for (right, down), colour in sprite.pixels.items()
        if colour not in COMPANY
    ]
    return sum(found) / len(found)


@pytest.mark.parametrize("name", NAMES)
def test_passes_strict_lint(name):
    command = [sys.executable, "-m", "nfogen", "lint", "--strict", "main.nml"]
    done = subprocess.run(command, cwd=EXAMPLES / name, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", NAMES)
def test_compiles_with_nmlc_without_a_warning(name, tmp_path):
    done = peers.nmlc("-n", f"--cache-dir={tmp_path}", "--grf", tmp_path / "out.grf", "main.nml", cwd=EXAMPLES / name)
    assert "warning" not in done.stdout + done.stderr


def test_the_game_sees_no_difference_from_nmlc(game):
    assert game.differences(grf("trolleybus"), peers.nmlc_build(EXAMPLES / "trolleybus/main.nml")) == []


def test_the_committed_sheets_are_what_draw_py_draws():
    assert set(sheets()) == {path.relative_to(EXAMPLES).as_posix() for path in EXAMPLES.glob("*/gfx/*")}
    for name, rows in sheets().items():
        with Image.open(EXAMPLES / name) as image:
            assert bytes(image.getpalette()) == COLOURS[DOS]
            for row, column, sprite in ((r, c, s) for r, each in enumerate(rows) for c, s in enumerate(each.sprites)):
                left, top, cell = 4 + 70 * column, 32 + 100 * row, sprite.box
                data = image.crop((left, top, left + cell.width, top + cell.height)).tobytes()
                saved = {(cell.left + n % cell.width, cell.top + n // cell.width): c for n, c in enumerate(data) if c}
                assert saved == sprite.pixels, f"{name}, row {row}: {sprite.name}"


def test_the_game_finds_each_road_type(game):
    report = game.report(grf("roads"))
    assert [(each["status"], {*each["complaints"]} - {UNUSED_DEFAULT}) for each in report["grfs"]] == [
        ("active", set())
    ]
    assert summary(report, "road") == {
        "ROAD": ("Road", 0, ["town_build"], {"ROAD", "ELRD"}),
        "ELRD": ("Electrified road", 80, ["catenary"], {"ELRD"}),
        "OFFR": ("Dirt road", 40, [], {"OFFR", "ROAD", "ELRD", "HAUL"}),
        "HAUL": ("Haul road", 60, ["no_level_crossing", "no_houses"], {"HAUL"}),
    }
    roads = [report["types"][label] for label in ("ELRD", "OFFR", "HAUL")]
    assert [(road["available"], road["maintenance_factor"]) for road in roads] == [(True, 24), (True, 6), (True, 20)]


def test_the_game_finds_each_tram_type(game):
    report = game.report(grf("trams"))
    assert [(each["status"], {*each["complaints"]} - {UNUSED_DEFAULT}) for each in report["grfs"]] == [
        ("active", set())
    ]
    assert summary(report, "tram") == {
        "RAIL": ("Plain tramway", 50, [], {"RAIL", "ELRL", "3RDR", "3RDC", "3ORC"}),
        "ELRL": ("Tramway", 0, ["catenary", "no_houses"], {"ELRL", "3RDC"}),
        "3RDR": ("Third-rail tramway", 90, ["no_level_crossing", "no_houses"], {"3RDR", "3RDC"}),
        "3RDC": ("Dual-supply tramway", 90, ["catenary", "no_level_crossing", "no_houses"], {"3RDC"}),
        "3ORC": ("Either-supply tramway", 0, ["hidden"], {"3ORC", "ELRL", "3RDR", "3RDC"}),
    }
    available = [report["types"][label]["available"] for label in ("RAIL", "3RDR", "3RDC", "3ORC")]
    assert available == [True, True, True, False]


def test_a_vehicle_with_orders_drives_each_new_type_at_its_speed_limit(game):
    limits = {"ELRD": 80, "OFFR": 40, "HAUL": 60, "RAIL": 50, "3RDR": 90, "3RDC": 90}
    outcomes = game.drive(grf("roads"), grf("trams"), trips=[Trip(label) for label in limits])
    assert [(each.arrived, each.top_speed) for each in outcomes] == [(True, limit) for limit in limits.values()]


def test_the_trolleybus_and_the_tram_drive_but_not_on_plain_road(game):
    trips = [
        Trip("ELRD", "Trolleybus"),
        Trip("ELRL", "Tram"),
        Trip("ROAD", "Trolleybus"),
        Trip("ELRD", "Trolleybus", then="ROAD"),
        Trip("ELRD", "Foster Bus", then="ROAD"),
    ]
    trolleybus, tram, in_plain_depot, past_the_wires, bus = game.drive(grf("trolleybus"), trips=trips)
    assert (trolleybus.arrived, trolleybus.top_speed) == (True, 64)
    assert (tram.arrived, tram.top_speed) == (True, 56)
    assert (in_plain_depot.refused, in_plain_depot.bought) == ({}, False)
    assert (past_the_wires.top_speed, past_the_wires.arrived) == (64, False)
    assert bus.arrived


def test_dirt_road_lies_exactly_on_its_tiles_and_turns_white_in_snow(game):
    rows = sheets()["roads/gfx/dirt.png"]
    photo = game.photograph(grf("roads"), types=["OFFR"], climate="arctic")
    for number, place in {0: (13, 1), 1: (10, 0), 2: (3, 3), 7: (2, 4), 10: (2, 2), 11: (6, 2), 17: (9, 0)}.items():
        snow, ruts = rows[6].sprites[number], rows[1].sprites[number]
        assert shown(photo, photo.tile("OFFR", *place), snow._replace(pixels=snow.pixels | ruts.pixels)) == 1


def test_the_default_tramway_is_replaced_in_full(game):
    rows = sheets()["tramway/gfx/tramway.png"]
    sprites = [sprite for row in rows for sprite in row.sprites]
    assert len(sprites) == 119
    photo = game.photograph(grf("tramway"), types=["ELRL"])
    assert photo.complaints == []
    # Track, wires and poles on a straight, on a slope and on a bridge ramp. Each hides a little of the others.
    for place, numbers in {(10, 0): (28, 57, 85), (6, 2): (38, 68, 72), (11, 2): (109, 99, 103)}.items():
        for number in numbers:
            assert shown(photo, photo.tile("ELRL", *place), sprites[number]) > 0.7, number


def test_each_stop_is_built_in_its_views_and_a_row_gets_one_roof(game_15):
    grounds, shelters, _, canopies, signs = (row.sprites for row in sheets()["stops/gfx/stops.png"])
    built = game_15.stops(grf("stops"), picture=True)
    assert ([each["status"] for each in built.grfs], built.complaints) == (["active"], [])
    assert [(len(each["views"]), each["refused"]) for each in built.by_id.values()] == [(12, {}), (8, {}), (8, {})]
    in_front = {
        (0, "bus bay NE"): shelters[SW],
        (0, "bus row X"): shelters[SE],
        (1, "bus stop Y on road"): shelters[SW],
        (1, "bus row X"): canopies[SE],
        (1, "bus row Y"): canopies[SW],
        (2, "waypoint X on road"): signs[SE],
    }
    for piece, sprite in in_front.items():
        assert shown(built.photo, built.photo.tiles(*piece)[-1], sprite) == 1, piece
    assert shown(built.photo, *built.photo.tiles(0, "bus bay SW"), grounds[SW]) > 0.5
