"""The game makes the same of both compilers' objects, stations, houses, airports and industries, as the source says."""

import pytest
from PIL import Image

from nfogen.spec.palettes import COLOURS, DOS, SCREEN_COLOURS

from support.peers import nmlc_build

# Each sprite is a square of one colour, which neither the base set nor recolouring gives to so many pixels.
SQUARES = {
    "object": (0x11, 0x29),
    "station": (0x3E, 0x23, 0x70, 0x84),
    "house": (0x90, 0x9B, 0xAB, 0xB4),
    "airport": (0xBD,),
    "industry": (0x49, 0x57),
}
INDICES = [index for indices in SQUARES.values() for index in indices]
SIDE = 12

SETS = "".join(
    f'spriteset({name}_set, "gfx/squares.png") {{'
    + "".join(f"[{SIDE * INDICES.index(index)}, 0, {SIDE}, {SIDE}, -6, 0]" for index in indices)
    + "}\n"
    for name, indices in SQUARES.items()
)
SOURCE = """
cargotable { PASS, MAIL, GOOD, SLAG }

spritelayout object_tile(raised) {
    ground { sprite: GROUNDSPRITE_CONCRETE; }
    building { sprite: object_set(view); zoffset: raised; hide_sprite: relative_pos == relative_coord(0, 0); }
}
switch(FEAT_OBJECTS, SELF, object_tiles, object_count(tower) > 0 && nearby_tile_is_same_object(0, 0)) {
    1: object_tile(4 * relative_x);
    CB_FAILED;
}
item(FEAT_OBJECTS, tower) {
    property {
        class: "TEST"; classname: string(STR_B); name: string(STR_A); climates_available: ALL_CLIMATES;
        size: [3, 2]; num_views: 2; build_cost_multiplier: 10;
    }
    graphics { object_tiles; }
}

spritelayout platform(track, index) {
    ground { sprite: GROUNDSPRITE_RAIL_X - track; }
    building {
        sprite: station_set(index + LOAD_TEMP(1));
        hide_sprite: platform_position_from_start(PLATFORM_SAME_STATION) == 2;
    }
}
spritelayout hall { ground { sprite: GROUNDSPRITE_CONCRETE; } building { sprite: CUSTOM(0, 2); } }
switch(FEAT_STATIONS, SELF, custom, terrain_type) { TILETYPE_NORMAL: station_set; house_set; }
item(FEAT_STATIONS, first) {
    property {
        class: "TEST"; classname: string(STR_B); name: string(STR_A);
        station_layouts: [[[0, 0, 0], [2, 0, 0]]];
    }
    graphics {
        sprite_layouts: [platform(0, 0), platform(1, 1), hall, hall];
        custom_spritesets: [custom];
    }
}
item(FEAT_STATIONS, second) {
    property { class: "TEST"; name: string(STR_B); station_layouts: [[[0, 0, 0], [0, 0, 0]]]; }
    graphics { prepare_layout: STORE_TEMP(2, 1); sprite_layouts: first; custom_spritesets: [custom]; }
}

disable_item(FEAT_HOUSES);
spritelayout house_part { ground { sprite: GROUNDSPRITE_NORMAL; } building { sprite: house_set(house_tile); } }
spritelayout house_south { ground { sprite: GROUNDSPRITE_NORMAL; } building { sprite: house_set; } }
item(FEAT_HOUSES, block, 3, HOUSE_SIZE_2X2) {
    property {
        substitute: 20; population: 37; years_available: [1900, 2100]; probability: 1;
        building_flags: bitmask(HOUSE_FLAG_NOT_SLOPED, HOUSE_FLAG_PROTECTED);
        availability_mask: [ALL_TOWNZONES, ALL_CLIMATES]; accepted_cargos: [[GOOD, 3]];
    }
    graphics { graphics_south: house_south; construction_check: house_type_id == 3; house_part; }
}

spritelayout apron {
    ground { sprite: GROUNDSPRITE_CONCRETE; }
    building { sprite: airport_set(0); hide_sprite: relative_y; }
}
item(FEAT_AIRPORTTILES, apron_tile) { property { substitute: 0; } graphics { apron; } }
tilelayout field {
    rotation: DIRECTION_NORTH;
    0, 0: apron_tile; 1, 0: apron_tile; 2, 0: 0; 3, 0: 24; 0, 1: apron_tile; 3, 2: 0;
}
item(FEAT_AIRPORTS, strip) {
    property { override: 0; layouts: [field]; years_available: [0, 0xFFFF]; catchment_area: 7; maintenance_cost: 33; }
}

item(FEAT_CARGOS, slag, 20) {
    property { number: 20; cargo_label: "SLAG"; type_name: string(STR_B); weight: 1.5; price_factor: 102; }
}
disable_item(FEAT_INDUSTRIES);
spritelayout shed { ground { sprite: GROUNDSPRITE_CONCRETE; } building { sprite: industry_set(relative_x > 0); } }
item(FEAT_INDUSTRYTILES, shed_tile) { property { substitute: 0; } graphics { shed; } }
tilelayout sheds { 0, 0: shed_tile; 1, 0: shed_tile; 2, 0: shed_tile; }
// It uses a negative amount, because a script can read only what waits to be used.
produce(gain, [MAIL: incoming_cargo_waiting("MAIL") - 7 * layout_num;], [SLAG: 3;])
item(FEAT_INDUSTRIES, works) {
    property {
        substitute: 0; name: string(STR_A); layouts: [sheds]; prob_map_gen: 0; conflicting_ind_types: [];
        cargo_types: [accept_cargo("MAIL"), produce_cargo("SLAG", 0)];
    }
    graphics { produce_256_ticks: gain; }
}
"""


def colour(index):
    return tuple(SCREEN_COLOURS[3 * index : 3 * index + 3])


def squares(photo, label, piece, indices):
    """How many squares of each colour stand on a piece."""
    origins = (tile.origin for tile in photo.tiles(label, piece))
    boxes = [photo.image.crop((x - SIDE, y - SIDE, x + SIDE, y + SIDE + 2)).getcolors(1 << 16) for x, y in origins]
    filled = [found for counts in boxes for count, found in counts if count >= SIDE**2]
    return [filled.count(colour(index)) for index in indices]


@pytest.fixture
def builds(project):
    sheet = Image.new("P", (SIDE * len(INDICES), SIDE))
    sheet.putpalette(COLOURS[DOS])
    for place, index in enumerate(INDICES):
        sheet.paste(index, (SIDE * place, 0, SIDE * (place + 1), SIDE))
    sheet.save(project.source.parent / "gfx/squares.png")
    return project.compile(SETS + SOURCE).grf, nmlc_build(project.source)


def test_both_builds_give_the_values_and_the_picture_of_the_source(builds, game_15):
    wanted = {"objects": 1, "stations": [0, 1], "airports": 1, "industries": 1, "town": True}
    ours, theirs = (game_15.buildings(grf, **wanted) for grf in builds)
    assert (ours._replace(photo=None), list(ours.photo.differences(theirs.photo))) == (theirs._replace(photo=None), [])
    found, photo = ours.by_id, ours.photo
    assert (ours.grfs[0]["status"], ours.complaints) == ("active", [])
    assert {label: each["refused"] for label, each in found.items() if each["refused"]} == {}

    assert found["object 0"]["view 0"]["views"] == 2
    assert [squares(photo, "object 0", f"view {n}", SQUARES["object"]) for n in range(2)] == [[5, 0], [0, 5]]

    assert [squares(photo, "station 0", axis, SQUARES["station"]) for axis in "XY"] == [[3, 0, 1, 0], [0, 3, 1, 0]]
    assert [squares(photo, "station 1", axis, SQUARES["station"]) for axis in "XY"] == [[0, 0, 4, 0], [0, 0, 0, 4]]

    assert found["airport 0"]["airport"] == {"width": 4, "height": 3, "catchment": 7, "maintenance": 33}
    assert squares(photo, "airport 0", "airport", SQUARES["airport"]) == [2]

    works = found["industry 0"]["industry"]
    assert (works["waiting MAIL"], works["weight SLAG"], works["makes SLAG"] > 0) == (7, 24, True)
    assert squares(photo, "industry 0", "industry", SQUARES["industry"]) == [1, 2]

    town = found["town"]["town"]
    assert town["population"] in range(37, 37 * town["houses"] + 1, 37)  # Some may be under construction.
    assert (town["GOOD"], town["PASS"]) == (3 * 4 * town["houses"], 0)
    assert all(squares(photo, "town", "town", SQUARES["house"]))
