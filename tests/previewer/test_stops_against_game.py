"""The page's stops and waypoints, in Chromium, against screenshots of the real game."""

from pathlib import Path
from random import Random

import pytest
from PIL import Image

import nfogen

from support import stop_yard
from support.sets import sheet
from support.stops import stop

EXAMPLES = Path(__file__).parents[2] / "examples"
TYPES = [EXAMPLES / name / "main.nml" for name in ("roads", "trams")]
# Each is shown as bits, in a row of dots for each.
VARIABLES = (
    "var[0x40, 0, 0xFF] | stop_type << 4 | terrain_type << 8 | animation_frame << 12 | drawn_in_gui << 15",
    "road_type | tram_type << 8",
    "has_road | has_tram << 1 | company_colour1 << 2 | facilities << 8",
    "random_bits_station",
    "random_bits_tile | var[0x8A, 0, 0xFF] << 8",
    "nearby_tile_road_stop_info(1, 0)",
    "nearby_tile_road_stop_info(0, -1) >> 8",
    "nearby_tile_class(-1, 0) | nearby_tile_class(0, 1) << 4 | nearby_tile_class(0, 0) << 8",
    "nearby_tile_info(0, 0)",
    "nearby_tile_grfid(0, 1) >> 12",
    "nearby_tile_road_stop_id(-1, 0) ^ nearby_tile_animation_frame(0, 1) << 8",
    "cargo_amount_waiting(PASS) | var[0x62, 0, 0xFF, 0] << 4 | airport_type << 12",
    "var[0x64, 0, 0xFFFF, 0]",
)
SETS = f"""
cargotable {{ PASS }}
roadtypetable {{ ROAD, ELRD }}
spriteset(dots, "gfx/sheet.png") {{ {"".join(f"[{4 * n}, 9, 3, 1, -7, 0] " for n in range(16))} }}
spriteset(boards, "gfx/sheet.png") {{ {"".join(f"[{n}, {n}, 30, 24, {n - 15}, {-12 - n}] " for n in range(6))} }}
spriteset(poster, "gfx/sheet.png") {{ [0, 0, 12, 9, -2, -3] }}
spriteset(fine, "gfx/sheet.png") {{ [0, 0, 20, 16, -9, -7] [3, 3, 9, 9, 1, 2] }}
alternative_sprites(fine, ZOOM_LEVEL_IN_4X, BIT_DEPTH_32BPP, "gfx/colours.png", "gfx/mask.png") {{
    [0, 0, 81, 63, -37, -29] [5, 5, 35, 37, 6, 9]
}}
spriteset(tables) {{ recolour_sprite {{ 1..99: 40; }} recolour_sprite {{ 100..200: 80; }} }}
replace(1421, "gfx/sheet.png") {{ [0, 0, 50, 25, -25, 3] }}
"""
# On the map the game reads a child's offset as signed, so 247 is 9 to the left.
# A screenshot is drawn in strips, and a child only with its parent, so no child reaches above or below its parent.
LAYOUTS = """
spritelayout families {
    ground { sprite: view < 4 ? 2692 + view : 1313; recolour_mode: RECOLOUR_REMAP; palette: PALETTE_BARE_LAND; }
    childsprite { sprite: dots(1); xoffset: 3; yoffset: 20; }
    childsprite { sprite: dots(2); xoffset: 247; yoffset: 12; }
    building { sprite: boards(view); xoffset: 12; yoffset: view; zoffset: 2; xextent: 3; yextent: 3; zextent: 9; }
    childsprite { sprite: poster; xoffset: 20; yoffset: 9; recolour_mode: RECOLOUR_REMAP; palette: tables(view % 2); }
    building { sprite: boards(2); hide_sprite: view % 2; xextent: 16; yextent: 2; zextent: 20; }
    childsprite { sprite: dots(3); xoffset: 252; yoffset: view; }
    building {
        sprite: fine(0); xoffset: 3; yoffset: 13; xextent: 0; yextent: 3; zextent: 0;
        recolour_mode: RECOLOUR_REMAP; palette: PALETTE_USE_DEFAULT;
    }
    childsprite { sprite: fine(1); xoffset: 2; yoffset: 3; recolour_mode: RECOLOUR_REMAP; palette: PALETTE_CC_RED; }
    building { sprite: 1406; xoffset: 8; yoffset: 8; xextent: 1; yextent: 1; zextent: 30; }
}
spritelayout plain { ground { sprite: 1421; } building { sprite: boards(view + 2); xextent: 2; yextent: 2; } }
spritelayout glass {
    ground { sprite: GROUNDSPRITE_CONCRETE; }
    childsprite { sprite: boards(0); yoffset: 18; recolour_mode: RECOLOUR_TRANSPARENT; palette: PALETTE_TRANSPARENT; }
}
switch(FEAT_ROADSTOPS, SELF, by_mode, STORE_TEMP(random_bits_tile % 4 + 4 * (view % 2), 0x100)) { plain; }
random_switch(FEAT_ROADSTOPS, TILE, by_tile) { 1: families; 1: plain; }
random_switch(FEAT_ROADSTOPS, SELF, by_station) { 1: families; 1: by_tile; }
switch(FEAT_ROADSTOPS, SELF, failing, view) { 9: plain; return 0; }
"""
GLASS = 10


def _shown_as_bits(name, values):
    """A layout in which each four bits of these values pick a dot."""
    children = (
        f"childsprite {{ sprite: dots((({value}) >> {4 * n}) & 15); xoffset: {4 * n}; yoffset: {row + 9}; }}"
        for row, value in enumerate(values)
        for n in range(4)
    )
    return f"spritelayout {name} {{ ground {{ sprite: GROUNDSPRITE_CONCRETE; }} {' '.join(children)} }}\n"


def _source():
    by_register = "general_flags: bitmask(RST_GENERAL_FLAG_DRAW_MODE_REGISTER);"
    bare = "draw_mode: 0; general_flags: bitmask(RST_GENERAL_FLAG_NO_CATENARY);"
    with_ground = "draw_mode: bitmask(RST_DRAW_FLAG_WAYPOINT_GROUND);"
    items = [
        ("", "families;", "TEST"),
        (with_ground, "families;", "WAYP"),
        (bare, "bits;", "TEST"),
        (f"{with_ground} general_flags: bitmask(RST_GENERAL_FLAG_NO_CATENARY);", "bits;", "WAYP"),
        (by_register, "by_mode;", "TEST"),
        (by_register, "by_mode;", "WAYP"),
        ("", "by_station;", "TEST"),
        (bare, "failing;", "TEST"),
        ("", "failing;", "WAYP"),
        ("general_flags: bitmask(RST_GENERAL_FLAG_BUILD_MENU_TRAM_ONLY);", "PASS: families; plain;", "TEST"),
        ("", "glass;", "TEST"),
    ]
    stops = (stop(*item, number) for number, item in enumerate(items))
    return SETS + LAYOUTS + _shown_as_bits("bits", VARIABLES) + "".join(stops)


def assert_same(browser, photo, number, shades=0):
    _, _, distance, compared = stop_yard.compare(browser, photo, number)
    assert distance.getextrema()[1] <= shades, (number, distance.getbbox())
    assert compared > 5_000 * photo.zoom**2


@pytest.fixture(scope="module")
def types():
    return [nfogen.compile(source).grf for source in TYPES]


def test_the_example_is_the_same_pixel_for_pixel(game_15, browser, page, types):
    source = EXAMPLES / "stops/main.nml"
    photo = stop_yard.photograph(game_15, nfogen.compile(source).grf, *types, road="ELRD", tram="3RDC")
    stop_yard.open_page(browser, page(source, *TYPES, baseset=True), photo, "onroad=ELRD&ontram=3RDC")
    assert photo.labels == [0, 1, 2]
    for number in photo.labels:
        assert_same(browser, photo, number)


def test_layouts_variables_and_flags_are_the_same(game_15, browser, page, project, types):
    random = Random(0)
    colours = Image.frombytes("RGB", (128, 128), random.randbytes(128 * 128 * 3))
    colours.putalpha(Image.frombytes("1", colours.size, random.randbytes(128 * 128 // 8)).convert("L"))
    project.write("gfx/colours.png", colours)
    project.write("gfx/mask.png", sheet((128, 128)))
    grf = project.compile(_source()).grf
    written = page("main.nml", *TYPES, baseset=Path(game_15.program).with_name("baseset"))  # With its own waypoints.
    for choices, options in (
        ("onroad=ELRD&ontram=3RDC", {"road": "ELRD", "tram": "3RDC"}),
        ("onroad=ROAD&ontram=ELRL&terrain=snow", {"climate": "arctic", "zoom": 2, "ids": [1, 2]}),
    ):
        photo = stop_yard.photograph(game_15, grf, *types, **options)
        stop_yard.open_page(browser, written, photo, choices)
        assert photo.labels == options.get("ids", list(range(GLASS + 1)))
        for number in photo.labels:
            assert_same(browser, photo, number, shades=1 if number == GLASS else 0)
