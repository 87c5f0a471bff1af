"""Dense sources of the features beyond roads, and ways to damage a source or its records."""

import re

from nfogen.grf.container import read_container
from nfogen.grf.content import read_contents, write_contents

from support.grfs import mutated
from support.sets import header

_START = (
    header("param 1 { cost { type: int; max_value: 2; } }")
    + r"""
    cargotable { PASS, COAL, STEL } badgetable { "a/b" } n = cost * 2;
    spriteset(s, "gfx/sheet.png") { first: [0, 0, 4, 4, -1, 0] last: [4, 0, 4, 4, 0, 0] }
    spritelayout plain { ground { sprite: n; } }
    spritelayout full(a) {
        ground { sprite: 1420 + a; hide_sprite: n; }
        building { sprite: s(last); xoffset: a; zoffset: -3; xextent: 4; }
        childsprite { sprite: s(a); recolour_mode: RECOLOUR_REMAP; palette: 775; yoffset: LOAD_TEMP(2); }
    }
"""
)
_BODIES = {
    "stops": r"""
    switch(FEAT_ROADSTOPS, PARENT, town, [STORE_TEMP(population, 2), LOAD_PERM(n, "ABCD")]) { return; }
    random_switch(FEAT_ROADSTOPS, TILE, r, bitmask(TRIGGER_ROAD_STOP_NEW_CARGO)) { 1: plain; 3: full(town() % 2); }
    switch(FEAT_ROADSTOPS, SELF, w, nearby_tile_view(-1, n) + cargo_rating(PASS)) { 0: r; 1: CB_FAILED; full(view); }
    item(FEAT_ROADSTOPS, halt, 3) {
        property { class: "HALT"; classname: string(STR_B); name: string(STR_A); animation_info: [1, 4]; }
        graphics { availability: has_badge("a/b"); anim_speed: 2; purchase: plain; PASS: full(0); w; }
    }
""",
    "stations": r"""
    spritelayout own { ground { sprite: DEFAULT(1); } building { sprite: CUSTOM(0, n); } }
    switch(FEAT_STATIONS, SELF, w, nearby_tile_station_id(-1, 2)) { 0: s; s; }
    item(FEAT_STATIONS, halt, 3) {
        property {
            class: "HALT"; name: string(STR_A); general_flags: n; cargo_random_triggers: [COAL]; heights: [1, 2];
            tile_flags: [0, 5]; station_layouts: [[[0]], [[2, 3], [0, 1]]]; badges: ["a/b"];
        }
        graphics {
            foundations: s; prepare_layout: STORE_TEMP(1, 2); purchase_prepare_layout: STORE_TEMP(0, 2);
            custom_spritesets: [w]; sprite_layouts: [own, full(1)]; select_sprite_layout: 2; COAL: w; s;
        }
    }
    item(FEAT_STATIONS, copy) { property { class: "HALT"; station_layouts: halt; } graphics { sprite_layouts: halt;
        custom_spritesets: [s]; } }
""",
    "houses": r"""
    switch(FEAT_HOUSES, SELF, w, relative_x + house_tile + same_house_count_town) { 0..1: plain; full(age); }
    item(FEAT_HOUSES, hall, 4, HOUSE_SIZE_2X2) {
        property {
            substitute: 20; name: string(STR_A); building_flags: bitmask(HOUSE_FLAG_ANIMATE); population: n;
            years_available: [1930, 2000]; availability_mask: [ALL_TOWNZONES, ALL_CLIMATES];
            accepted_cargos: [[PASS, 8], [COAL, 1]]; random_colours: [1, 2, 3, 4]; watched_cargo_types: [COAL];
        }
        graphics { graphics_north: plain; construction_check: 1; name: string(STR_B); w; }
    }
    item(FEAT_OBJECTS, mast) {
        property { class: "MISC"; name: string(STR_A); size: [1, 2]; introduction_date: date(1900, 1, 1); }
        graphics { tile_check: nearby_tile_slope(0, 1); purchase: plain; full(view); }
    }
""",
    "industries": r"""
    item(FEAT_CARGOS, ore, 20) {
        property { number: 20; cargo_label: "STEL"; weight: 0.5; sprite: 65535; } graphics { s; }
    }
    item(FEAT_INDUSTRYTILES, shed) { property { substitute: 0; accepted_cargos: [[COAL, 8]]; } graphics { full(1); } }
    tilelayout yard { 0, 0: shed; 1, 0: 7; -1, 2: clear; }
    produce(make, [COAL: incoming_cargo_waiting("COAL");], [STEL: LOAD_PERM(1) + n;], 0)
    produce(old, 1, 2, 3, 4, 5);
    item(FEAT_INDUSTRIES, mill, 2) {
        property {
            substitute: 0; name: string(STR_A); layouts: [yard]; random_sound_effects: [1, 2];
            cargo_types: [accept_cargo("COAL", produce_cargo("STEL", 0.5)), produce_cargo("PASS", 7)];
            conflicting_ind_types: [industry_type(IND_TYPE_NEW, 2)];
        }
        graphics { produce_cargo_arrival: make; produce_256_ticks: old; build_prod_change: industry_count(1); }
    }
    item(FEAT_AIRPORTTILES, apron) { property { substitute: 0; animation_info: [1, 4]; } graphics { plain; } }
    tilelayout field { rotation: DIRECTION_NORTH; 0, 0: apron; 1, 0: 70; }
    item(FEAT_AIRPORTS, strip) { property { override: 0; layouts: [field]; years_available: [1950, 2000]; } }
    disable_item(FEAT_INDUSTRIES, 1, 3);
""",
    "towns": r"""
    town_names(ends) { { text("ton", 3), text("burg", 1) } }
    town_names(9) { { town_names(ends, 2), text("", 1) } }
    town_names { styles: string(STR_A); { text("Green", 1), text("Zürich", 2) } { town_names(9, 1) } }
    snowline(linear) { day_of_year(2, 1): 0; 177: 9; 300: 50 snow%; }
    font_glyph(NORMAL, 123, "gfx/sheet.png") { [0, 0, 4, 4, 0, 0] }
    item(FEAT_CANALS, locks, 1) { property { graphic_flags: 1; } graphics { s; } }
    item(FEAT_BADGES, mark) { property { label: "a/b"; name: string(STR_B); flags: 1; } graphics { s; } }
    item(FEAT_RAILTYPES, rail) { property { label: "RAIL"; powered_railtype_list: ["ELRL"]; } graphics { gui: s; } }
    item(FEAT_TRAINS, engine) { property { track_type: 0; power: n hp; } graphics { articulated_part: engine; s; } }
    item(FEAT_SHIPS, boat) { property { speed: 20 km/h; } graphics { s; } }
    item(FEAT_AIRCRAFT, plane) { property { range: 9; } graphics { rotor: s; s; } }
""",
    "vehicles": r"""
    spritegroup g { loaded: [s]; loading: s; }
    switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1..2: return trailer; return 0x7FFF; }
    switch(FEAT_ROADVEHS, PARENT, old, [STORE_TEMP(n, 0x100), build_year + position_in_consist]) { 0..1950: g; s; }
    random_switch(FEAT_ROADVEHS, BACKWARD_SELF(1), any) { 1: old; 3: g; }
    item(FEAT_ROADVEHS, trailer) { property { climates_available: NO_CLIMATE; length: 4; } graphics { g; } }
    item(FEAT_ROADVEHS, bus, 90) {
        property {
            name: string(STR_A); climates_available: ALL_CLIMATES; introduction_date: date(1950, 1, 1); length: 6;
            speed: 80 km/h; power: 90 hp; cargo_capacity: 30; cargo_allow_refit: [PASS]; default_cargo_type: PASS;
            sprite_id: SPRITE_ID_NEW_ROADVEH; misc_flags: bitmask(ROADVEH_FLAG_2CC); variant_group: trailer;
        }
        graphics { articulated_part: parts; additional_text: string(STR_B); cargo_capacity: n; COAL: g; any; }
    }
""",
    "jgrpp": r"""
    if (!extended_feature_test("action0_roadtype_collision_mode", 1, 3)) { error(NOTICE, string(STR_A)); }
    item(FEAT_ROADTYPES, high) { property { label: "HIGH"; roadtype_extra_flags: n; roadtype_collision_mode: 2; } }
    item(FEAT_TRAMTYPES, line) { property { label: "LINE"; tramtype_collision_mode: 1; } }
    item(FEAT_ROADSTOPS, halt) {
        property { class: "HALT"; height: 4; minimum_bridge_height: [0, 0, 0, 1, 2, 3]; }
        property { disallowed_bridge_pillars: [0, 0, 0, 0, 1, 2]; }
        graphics { plain; }
    }
""",
}
SOURCES = {name: _START + body for name, body in _BODIES.items()}
ODD_VALUES = (
    *("0", "-1", "255", "65536", "0x7FFFFFFF", "1.5", "param[0]", "CB_FAILED"),
    *('""', '"\\00"', "[]", "[[1]]", "\\", "\0", "é"),
)


def mangled(rng, text, odd_values=ODD_VALUES):
    """Most changes put one value in the place of another, so that the source gets past the parser."""
    tokens = re.findall(r'"[^"\n]*"|[\w./]+|\s+|.', text)
    values = [index for index, token in enumerate(tokens) if re.match(r'["\w]', token)]
    for _ in range(rng.choice((1, 1, 2, 3))):
        if rng.random() < 0.8:
            tokens[rng.choice(values)] = rng.choice(odd_values) if rng.random() < 0.5 else tokens[rng.choice(values)]
        else:
            tokens[rng.randrange(len(tokens))] = rng.choice(["", *tokens])
    return "".join(tokens)


def with_damaged_record(rng, grf):
    """Damages one or two records, and leaves the container whole so that every command gets to them."""
    count, *contents = read_contents(read_container(grf))
    records = [index for index, each in enumerate(contents) if isinstance(each, bytes)]
    for index in rng.choices(records, [len(contents[each]) for each in records], k=rng.choice((1, 1, 2))):
        contents[index] = mutated(rng, contents[index]) or contents[index]
    return write_contents([count, *contents])
