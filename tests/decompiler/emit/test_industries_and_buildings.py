"""Industries, airports, houses and stations, whose items compile to more than their rows say."""

from nfogen.spec.variables import GAME_SETTINGS

from support import mutants
from support.decompiling import Decompiled, from_both_compilers
from support.sets import ENGLISH

INDUSTRY = """
item(FEAT_INDUSTRYTILES, yard) { property { substitute: 0; } graphics { tile_a; } }
tilelayout small { 0, 0: yard; 1, 0: 7; -1, 2: clear; }
produce(old, waiting_cargo_1, 0, 0, waiting_cargo_1 * 2, 0);
produce(make, [COAL: incoming_cargo_waiting("COAL");], [MAIL: LOAD_PERM(3) / 2; PASS: LOAD_TEMP(127);])
switch(FEAT_INDUSTRIES, SELF, is_far, kind, least, industry_distance(kind) > least) { 1: return 1; return 0; }
switch(FEAT_INDUSTRIES, SELF, work, [STORE_TEMP(9, 127), STORE_PERM(is_far(1, 9) + 2 * is_far(2, 20), 3)]) { make; }
switch(FEAT_INDUSTRIES, SELF, site, is_far(0, 5) && nearby_tile_height(2, 9) > 1 ? 0x400 : 0x401) { return; }
switch(FEAT_INDUSTRIES, SELF, suffix, extra_callback_info2) { 0: return string(STR_A); return 0x3800 + string(STR_B); }
item(FEAT_INDUSTRIES, mill) {
    property {
        substitute: 0; layouts: [small];
        cargo_types: [accept_cargo("COAL", produce_cargo("MAIL", 0.375)), produce_cargo("PASS", 7)];
    }
    graphics {
        produce_256_ticks: work; produce_cargo_arrival: old; location_check: site; cargo_subtype_display: suffix;
    }
}
tilelayout east { rotation: DIRECTION_EAST; 0, 0: 3; }
item(FEAT_AIRPORTS, strip) { property { override: 0; layouts: [east]; } }
"""
HOUSE = """
item(FEAT_HOUSES, cottage, 5) {
    property {
        substitute: 1; building_flags: bitmask(HOUSE_FLAG_ANIMATE, HOUSE_FLAG_PROTECTED); years_available: [1950, -1];
        accepted_cargos: [[MAIL, 2]];
    }
    graphics {
        construction_check: same_class_count_town + nearest_house_matching_criterion(9, 1) < house_type_id;
        default: tile_a;
    }
}
"""


def test_an_industry_an_airport_and_a_house_need_no_raw_block(project):
    for decoded in from_both_compilers(project, mutants.PRELUDE + INDUSTRY + HOUSE):
        for text in (
            "0, 0: industry_tile_0; 1, 0: 7; -1, 2: clear;",
            "rotation: DIRECTION_EAST; 0, 0: 3;",
            'produce_cargo("MAIL", 0), produce_cargo("PASS", 7), accept_cargo("COAL", produce_cargo("MAIL", 0.375)),',
            '[COAL: incoming_cargo_waiting("COAL");], [MAIL: LOAD_PERM(3) / 2; PASS: LOAD_TEMP(127);], 0',
            "waiting_cargo_1, 0, 0, waiting_cargo_1 * 2, 0, 0);",
            "produce_cargo_arrival:",
            "produce_256_ticks:",
            "industry_distance(LOAD_TEMP(",
            "nearby_tile_height(2, 9)",
            "(0x3800 + string(",
            "building_flags: bitmask(HOUSE_FLAG_ANIMATE, HOUSE_FLAG_PROTECTED);",
            "years_available: [1950, -1];",
            "accepted_cargos: [[MAIL, 2]];",
            "nearest_house_matching_criterion(9, 1)",
            "house_type_id",
        ):
            assert text in decoded


def test_only_what_the_rows_cannot_say_of_a_large_house_and_a_station_stays_raw(project):
    house = "property { substitute: 74; population: 37; } graphics { tile_a; }"
    station = 'class: "TEST"; name: string(STR_A); classname: string(STR_B); station_layouts: [[[0, 2]]];'
    text = f"item(FEAT_HOUSES, it, 0, HOUSE_SIZE_2X1) {{ {house} }}"
    text += f"item(FEAT_STATIONS, halt) {{ property {{ {station} }} graphics {{ sprite_layouts: [tile_a, tile_b]; }} }}"
    decoded = Decompiled(project.compile(mutants.PRELUDE + text).grf)
    _, *reasons = decoded.raw_report.splitlines()
    assert {each.rpartition("): ")[2] for each in reasons} == {
        "nfogen does not join the tiles of a large house.",
        "nfogen does not write a station's `sprite_layouts`.",
    }
    for field in ("population: 37;", 'class: "TEST";', " name: string(", "classname: string(", "[[[0, 2]]];"):
        assert field in decoded


def test_a_choice_of_strings_keeps_its_strings_and_graphics_need_no_default(project):
    project.write("lang/english.lng", ENGLISH + mutants.LANGUAGE)
    first, second = "string(STR_A)", "string(STR_B)"
    choices = f"(current_year > 1 ? {second} : {first}) | (current_year > 2 ? {first} : {second}) << 16"
    product = f"(build_year > 5) * {second} + (build_year < 4) * {first}"
    text = f"""switch(FEAT_TRAINS, SELF, top, [STORE_TEMP({choices}, 0x100), STORE_TEMP({product}, 0x101)]) {{
            0: return {second};
            return current_year > 4 ? {first} - 0xD000 : string(STR_C) - 0xD000;
        }}
        item(FEAT_TRAINS, engine) {{ graphics {{ additional_text: top; default: a; }} }}
        item(FEAT_TRAINS, heading) {{ graphics {{ purchase: b; }} }}"""
    for decoded in from_both_compilers(project, mutants.PRELUDE + text):
        for year in (1, 2):
            assert f"(current_year > {year}) ? string(" in decoded
        assert decoded.source.count(" - 0xD000)") == 2
        assert "(build_year > 5) * string(" in decoded


def test_the_size_of_the_map_and_a_number_on_the_way_to_a_text(project):
    parts = [name for name, row in GAME_SETTINGS.items() if row.shift]
    text = f"""switch(FEAT_INDUSTRIES, SELF, limit, {" + ".join(f"current_year / {name}" for name in parts)}) {{
            0: return 1; return 0;
        }}
        switch(FEAT_INDUSTRIES, SELF, top, [STORE_TEMP(limit(), 3), current_year > LOAD_TEMP(3)]) {{
            0: return string(STR_B); return string(STR_A);
        }}
        item(FEAT_INDUSTRIES, mill) {{ property {{ substitute: 0; }} graphics {{ extra_text_industry: top; }} }}"""
    for decoded in from_both_compilers(project, text):
        assert [name for name in parts if name not in decoded] == []
        assert "0: return 1; return 0;" in decoded


def test_a_failure_in_the_town_s_scope_needs_no_block(project):
    text = """switch(FEAT_INDUSTRIES, PARENT, top, population) { 0..9: return 1; CB_FAILED; }
        item(FEAT_INDUSTRIES, mill) { property { substitute: 0; } graphics { colour: top; } }"""
    for decoded in from_both_compilers(project, text):
        assert "{ 0..9: return 1; }" in decoded and "produce" not in decoded
