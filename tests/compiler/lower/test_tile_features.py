"""Houses of several tiles, a station's layouts and `tilelayout`: against nmlc, and their mistakes."""

import pytest

from nfogen.compare.sets import compare
from nfogen.grf.actions import Properties

from support import mutants
from support.decompiling import contents_of
from support.loading import compiled
from support.peers import nmlc_build
from support.sets import actions

PRELUDE = mutants.PRELUDE + mutants.BOTH + "\n"
HOUSE = """
    building_flags: bitmask(HOUSE_FLAG_ANIMATE, HOUSE_FLAG_CHURCH, HOUSE_FLAG_ONLY_SE, HOUSE_FLAG_PROTECTED);
    years_available: [1900 + n, 2300]; population: n; mail_multiplier: 4; name: string(STR_A); probability: 1.5;
    availability_mask: [ALL_TOWNZONES, bitmask(CLIMATE_ARCTIC, ABOVE_SNOWLINE)]; building_class: 3;
    minimum_lifetime: 9; random_colours: [1, 2, n & 15, 4]; animation_info: [ANIMATION_LOOPING, 128];
    watched_cargo_types: [MAIL]; accepted_cargos: [[PASS, 8], [COAL, 1]]; refresh_multiplier: 2;
"""
HOUSE_GRAPHICS = """
    graphics_west: tile_b; graphics_east: staged; construction_check: n > 3; destruction: 0; protection: age < 9;
    colour: house_tile + 4 * relative_y + 16 * same_class_count_town + house_type_id; random_trigger: anew; staged;
"""
LAYOUTS = """
switch(FEAT_STATIONS, SELF, frame, step, animation_frame * step) { 0..3: return 1; return 0; }
switch(FEAT_STATIONS, SELF, busy, [STORE_TEMP(9, 1), (tile_type + 1) * company_num - frame(2) * frame(3)]) {
    1: a; both;
}
spritegroup piles { little: [a, b]; lots: [b]; }
spritegroup heaps { lots: [a, b]; }
spritelayout rich(index, x) {
    ground { sprite: DEFAULT(index); }
    childsprite { sprite: CUSTOM(1, LOAD_TEMP(1)); hide_sprite: pbs_reserved; xoffset: x; }
    building { sprite: both(x & animation_frame); yoffset: nearby_tile_height(1, 0); zoffset: index; always_draw: 1; }
    building { sprite: 1000 + tile_type; recolour_mode: RECOLOUR_REMAP; palette: CUSTOM(0); hide_sprite: 0; }
    childsprite { sprite: DEFAULT(); recolour_mode: RECOLOUR_TRANSPARENT; palette: b(0); }
}
"""
SOURCE = f"""
spritelayout staged {{ ground {{ sprite: both; }} building {{ sprite: both(0); }} }}
random_switch(FEAT_HOUSES, SELF, anew, bitmask(TRIGGER_HOUSE_TILELOOP)) {{ 1: return 0; 1: return 1; }}
item(FEAT_HOUSES, late, 1) {{ property {{ substitute: 1; }} graphics {{ tile_a; }} }}
item(FEAT_HOUSES, wide, -1, HOUSE_SIZE_2X1) {{ property {{ substitute: 74; override: 76; {HOUSE} }}
    graphics {{ {HOUSE_GRAPHICS} }} }}
item(FEAT_HOUSES, small) {{ property {{ substitute: 1; {HOUSE} }} graphics {{ {HOUSE_GRAPHICS} }} }}
item(FEAT_HOUSES, deep, 9, HOUSE_SIZE_1X2) {{ property {{ substitute: 7; {HOUSE} }} graphics {{ {HOUSE_GRAPHICS} }} }}
item(FEAT_HOUSES, large, -1, HOUSE_SIZE_2X2) {{ property {{ substitute: 20; {HOUSE} }}
    graphics {{ {HOUSE_GRAPHICS} }} }}
disable_item(FEAT_HOUSES, 30, 31);
disable_item(FEAT_AIRPORTS);
{LAYOUTS}
item(FEAT_STATIONS, plain) {{
    property {{ class: "TEST"; name: string(STR_A); general_flags: bitmask(STAT_FLAG_EXTENDED_FOUNDATIONS); }}
    graphics {{
        sprite_layouts: [rich(0, 1), rich(1, terrain_type), tile_a, rich(n & 1, 1)];
        custom_spritesets: [piles, busy];
        prepare_layout: [STORE_TEMP(animation_frame & 1, 1), STORE_TEMP(2, 2)];
        purchase_prepare_layout: STORE_TEMP(1, 1);
        foundations: b; select_sprite_layout: 2; MAIL: heaps; busy;
    }}
}}
if (on) {{
    item(FEAT_STATIONS, shared, 300) {{
        property {{ class: "TEST"; classname: string(STR_B); name: string(STR_B); station_layouts: plain; }}
        graphics {{ sprite_layouts: plain; custom_spritesets: [a, b]; purchase: a; }}
    }}
}}
item(FEAT_AIRPORTTILES, apron, 7) {{ property {{ substitute: 0; }} }}
tilelayout east {{ 0, 0: apron; rotation: DIRECTION_EAST; 1, 0: 3 + 4; 2, 0: clear; }}
item(FEAT_AIRPORTS, strip) {{ property {{ override: 0; layouts: [plan_a, east]; }} }}
"""


def station(graphics="", properties=""):
    return f'item(FEAT_STATIONS, it) {{ property {{ class: "TEST"; {properties} }} graphics {{ {graphics or "a;"} }} }}'


def house(properties, head="it"):
    return f"item(FEAT_HOUSES, {head}) {{ property {{ {properties} }} }}"


def airport(lines):
    return f"tilelayout plan {{ {lines} }} item(FEAT_AIRPORTS, it) {{ property {{ override: 0; layouts: [plan]; }} }}"


def stored(grf, number):
    return [each.values for action in actions(grf, Properties) for each in action.properties if each.number == number]


def test_the_same_as_nmlc(project):
    ours = compiled(project, PRELUDE + SOURCE, mutants.SETTINGS)
    found = compare(contents_of(nmlc_build(project.source)), ours)
    assert [each.summary for each in found.differences] == []
    assert not found.undecided


def test_an_empty_item_of_a_bridge_only_names_its_id(project):
    text = "item(FEAT_BRIDGES, girder, 9) {} item(FEAT_BRIDGES, wood) {}" + house("population: girder + wood;")
    assert stored(project.compile(text).grf, 0x0B) == [(9,)]
    (error,) = project.errors("item(FEAT_BRIDGES, girder, 9) { property { 8: 1; } }")
    assert "`raw` block" in error.hint


def test_a_canal_without_an_id_is_told_what_it_replaces(project):
    canal = "item(FEAT_CANALS, {}) {{ property {{ graphic_flags: 1; }} }}"
    (warning,) = project.warnings(canal.format("cliffs, WF_WATERCLIFFS") + canal.format("banks"))
    assert warning.message == "this canal has no ID, and gets `WF_LOCKS`"


def test_each_tile_of_a_house_gets_its_share(project):
    grf = project.compile(
        PRELUDE + house(f"substitute: 20; {HOUSE} population: 7;", "it, 0, HOUSE_SIZE_2X2"), mutants.SETTINGS
    ).grf
    expected = {0x08: (20, 21, 22, 23), 0x09: (0x70, 0x20, 0x20, 0x20), 0x19: (3, 2, 2, 2), 0x0B: (7, 0, 0, 0)}
    assert {number: stored(grf, number)[-1] for number in expected} == expected


def test_a_house_knows_an_id_above_255(project):
    """nmlc keeps only 8 bits of it."""
    text = PRELUDE + "item(FEAT_HOUSES, it, 300) { property { substitute: 1; } graphics { colour: @; tile_a; } }"
    assert not compare(*(compiled(project, text.replace("@", each)) for each in ("house_type_id", "300"))).differences


def test_a_station_takes_a_base_sprite_from_a_setting(project):
    """nmlc patches the wrong bytes of the property."""
    text = "spritelayout top { ground { sprite: @; } }" + station("sprite_layouts: [tile_a, top];")
    fixed, computed = (PRELUDE + "track = 1012;" + text.replace("@", each) for each in ("1012", "track"))
    assert not compare(compiled(project, fixed), compiled(project, computed)).differences


def test_a_call_in_a_layout_keeps_the_other_values(project):
    text = "switch(FEAT_STATIONS, SELF, frame, step, step + tile_type) { return; }"
    text += "spritelayout top(i) { ground { sprite: both(@); } building { sprite: both(i); } }"
    text = PRELUDE + text + station("sprite_layouts: [top(1), top(0)];")
    sources = (text.replace("@", each) for each in ("frame(2)", "(2 + tile_type) & 0x7FFF"))
    assert not compare(*(compiled(project, each) for each in sources)).differences


def test_lint_takes_a_mask_of_tile_types(project):
    project.compile(mutants.sprite_set("a", 8) + station(properties="draw_pylon_tiles: STAT_ALL_TILES;"))
    found = project.run("lint", "main.nml").output
    assert "not-evaluated" in found and "flag-without-bitmask" not in found


SEVEN_SETS = "".join(
    f"spriteset(s{n}) {{ [] }} spritelayout l{n} {{ ground {{ sprite: s{n}(0); }} }}" for n in range(7)
)
MANY_VALUES = "".join(
    f"building {{ sprite: a(0); xoffset: tile_type + {n}; yoffset: company_num + {n}; }}" for n in range(63)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (house("substitute: 20;"), "must be an original house of HOUSE_SIZE_1X1, and 20 is not"),
        (house("substitute: 1;", "it, 0, HOUSE_SIZE_2X2"), "Those are 20, 32, 40."),
        (house("", "it, 0, 1"), "a house cannot have the size 1"),
        (house("", "it, 0, HOUSE_SIZE_2X2") + house("", "other, 3"), "the ID 3 already belongs to a house"),
        (house("", "it, 0, HOUSE_SIZE_2X2") + house(""), "give the same size again"),
        (house("", "it, 4095, HOUSE_SIZE_2X1"), "at most 4096 houses"),
        (house("building_flags: bitmask(4);"), "are for the house's size"),
        (house("years_available: 1950;"), "must be a list of two years"),
        (house("random_colours: [1, 2, 3];"), "must be a list of 4 numbers"),
        (house("accepted_cargos: [PASS, 8];"), "a list of up to 16 pairs"),
        (house("accepted_cargos: [[PASS, 256]];"), "an amount must be from 0 to 255"),
        ("item(FEAT_OBJECTS, it, 0, 0) {}", "item(feature, name, ID)"),
        ("item(FEAT_OBJECTS) { property { size: [1, 16]; } }", "number 2 of `size` must be from 1 to 15"),
        ("switch(FEAT_HOUSES, SELF, s, cargo_accepted_nearby_ever(PASS, 1)) { a; }", "(cargo, x, y)"),
        ("switch(FEAT_HOUSES, SELF, s, nearest_house_matching_criterion(64, 0)) { a; }", "from 1 to 63"),
        ("switch(FEAT_HOUSES, PARENT, s, house_tile) { a; }", "It belongs to the house."),
        (station("anim_speed: platform_number_from_middle(PLATFORM_SAME_DIRECTION);"), "(PLATFORM_SAME_SECTION)`"),
        (station("anim_speed: platform_length;"), "platform_length(PLATFORM_SAME_STATION)"),
        (station("sprite_layouts: [tile_a];"), "an even number of layouts"),
        (station("sprite_layouts: [tile_a, a];"), "expected a `spritelayout`"),
        (station("sprite_layouts: 5;"), "no station above has the ID 5"),
        (station("sprite_layout: [tile_a, tile_a];"), "Did you mean `sprite_layouts`"),
        (station("tile_a;"), "List it in `sprite_layouts`"),
        (
            "spritelayout l { ground { sprite: CUSTOM(1); } }"
            + station("sprite_layouts: [l, l]; custom_spritesets: [a];"),
            "uses `CUSTOM(1)`",
        ),
        (SEVEN_SETS + station("sprite_layouts: [l0, l1, l2, l3, l4, l5, l6, l6];"), "at most 6 sprite sets"),
        (
            f"spritelayout l {{ {MANY_VALUES} }}"
            "spritelayout m { ground { sprite: both(tile_type); hide_sprite: pbs_enabled; }"
            "building { sprite: both(pbs_reserved); } }" + station("sprite_layouts: [l, m];"),
            "more registers than the game has",
        ),
        (
            "spritelayout l { ground { sprite: DEFAULT(0); } } item(FEAT_OBJECTS) { graphics { l; } }",
            "cannot use `DEFAULT`",
        ),
        ("spritegroup g { little: [a]; }" + station("g;"), "or only lots"),
        (station(properties="station_layouts: [[[0, 2], [0]]];"), "differ in length"),
        (station(properties="station_layouts: [[0, 2]];"), "a list of 1 to 255 tile types"),
        (station(properties="disabled_length: bitmask(9);"), "from 0 to 511"),
        (airport("0, 0: 1;"), "`plan` needs a `rotation`"),
        (airport("rotation: 1; 0, 0: 1;"), "cannot have the rotation 1"),
        (airport("rotation: 0; 0, 128: 1;"), "for the end of the layout"),
        (airport("rotation: 0; 0, 0: it;"), "`it` is not an item of FEAT_AIRPORTTILES"),
        (airport("rotation: 0; 0, 0: 1;").replace("[plan]", "[plann]"), "Did you mean `plan`"),
        (airport("rotation: 0; 0, 0: 1;") + "tilelayout plan { 0, 0: 1; }", "the tile layout `plan`"),
    ],
    ids=lambda text: text[-40:],
)
def test_mistake(project, text, message):
    (error,) = project.errors(PRELUDE + text)
    assert message in f"{error.message} {error.hint}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('item(FEAT_STATIONS) { property { cargo_threshold: 1; class: "TEST"; } }', "the game disables the GRF"),
        (station(properties="station_layouts: [[[3]]];"), "is stored as 2"),
        (house("", "it, 254, HOUSE_SIZE_2X1"), "a house's ID above 254 needs OpenTTD 15.0"),
        (station(properties=f"tile_flags: {[0] * 10};"), "`tile_flags` needs OpenTTD 15.0"),
    ],
    ids=lambda text: text[-40:],
)
def test_warning(project, text, message):
    warnings = project.warnings(mutants.sprite_set("a", 8) + text, target="openttd-13")
    assert [each.message for each in warnings if message in each.message]
