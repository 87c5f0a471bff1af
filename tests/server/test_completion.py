"""Completion offers what fits its place."""

import pytest

from nfogen.server.answers.completion import MAX_SUGGESTIONS, complete
from nfogen.server.answers.cursor import Cursor
from nfogen.server.model.index import Index
from nfogen.spec.features import ITEM_FEATURES

from support.editing import CURSOR, with_edits
from support.sets import header

START = f"""#define BUSES FEAT_ROADVEHS
#define TWICE(x) (2 * x)
{header("param { wet { type: bool; } }")}
const ROADS = FEAT_ROADTYPES;
cargotable {{ PASS, MAIL }}
roadtypetable {{ AVNU }}
template tile(left) {{ top: [left, 0, 8, 8, 0, 0] }}
spriteset(plain, "gfx/sheet.png") {{ tile(0) }}
switch(FEAT_ROADTYPES, SELF, by_snow, terrain_type) {{ plain; }}
switch(FEAT_ROADVEHS, SELF, by_age, age_in_days) {{ plain; }}
item(FEAT_ROADVEHS, bus) {{}}
"""
ROAD, BUS = "item(FEAT_ROADTYPES, a) {", "item(FEAT_ROADVEHS, a) {"
# The text being written, what is offered, and what is not.
CASES = [
    ("¦", "item switch cargotable", "property speed_limit"),
    (f"{ROAD} ¦", "property graphics if", "switch"),
    ("item(FEAT_ROADTYPES, a) // Allman\n{\n property\n {\n ¦", "speed_limit", "power"),
    ("switch(FEAT_ROADTYPES, SELF, a, terrain_type)\n{\n ¦", "TILETYPE_SNOW return", "by_age"),
    ("item(¦", "FEAT_ROADTYPES FEAT_TRAMTYPES", "bus"),
    (f"{ROAD} property {{ ¦", "speed_limit powered_roadtype_list TWICE", "powered_tramtype_list power underlay"),
    (f"{ROAD} if (wet) {{ property {{ sort_order: 1; /* }} */ sp¦ }}", "speed_limit", "label"),
    (f"{ROAD} property {{\n sort_order: 1\n ¦", "speed_limit", "bitmask"),
    ("item(BUSES, a) { property { TWICE(1)\n ¦", "power", "speed_limit"),
    ("item(ROADS, a) { graphics { ¦", "underlay gui", "PASS default"),
    (f"{BUS} graphics {{ ¦", "default articulated_part MAIL", "underlay"),
    (f"{ROAD} property {{ roadtype_flags: bitmask(¦", "ROADTYPE_FLAG_CATENARY", "TRAMTYPE_FLAG_CATENARY CC_MAIL"),
    (f"{ROAD} property {{ roadtype_flags: bitmask(1,\n ROAD¦", "ROADTYPE_FLAG_HIDDEN", "ROADVEH_FLAG_TRAM"),
    (f"{ROAD} property {{ sort_order: CC_M¦", "CC_MAIL", ""),
    (f"{BUS} property {{ sprite_id: ¦", "SPRITE_ID_NEW_ROADVEH wet ROADS", "SPRITE_ID_NEW_TRAIN age_in_days"),
    (f"{BUS} property {{ climates_available: ¦", "ALL_CLIMATES CLIMATE_ARCTIC bitmask", "CC_MAIL"),
    (f"{BUS} property {{ speed: 80 ¦", "km/h mph", "hp bitmask"),
    (f"{BUS} property {{ road_type: ¦", "AVNU", "PASS"),
    (f"{BUS} property {{ cargo_allow_refit: [PASS, ¦", "MAIL", "AVNU"),
    (f"{BUS} property {{ variant_group: ¦", "bus", "plain"),
    (f"{BUS} property {{ name: ¦", "STR_A string", "plain"),
    (f"{BUS} property {{ name: string(¦", "STR_A STR_B", "string wet"),
    (f'{ROAD} property {{ powered_roadtype_list: ["¦', "AVNU ROAD", "PASS gfx/"),
    ('a = cargotype("¦")', "MAIL COAL", "AVNU"),
    (f"{ROAD} graphics {{ underlay: ¦", "plain by_snow", "by_age tile"),
    (f"{BUS} graphics {{ articulated_part: return ¦", "CB_RESULT_NO_MORE_ARTICULATED_PARTS by_age", "by_snow"),
    ("switch(FEAT_ROADVEHS, ¦", "SELF PARENT", "bus"),
    ("random_switch(FEAT_ROADVEHS, ¦", "BACKWARD_SELF", "bus"),
    ("switch(FEAT_ROADTYPES, SELF, a, n, n + ¦)", "terrain_type current_year n hasbit", "age_in_days"),
    ("switch(FEAT_OBJECTS, PARENT, a, ¦)", "population", "tile_slope"),
    ("switch(FEAT_ROADTYPES, SELF, a, terrain_type == ¦", "TILETYPE_SNOW", "CC_MAIL"),
    ("switch(FEAT_ROADTYPES, SELF, a, terrain_type) { ¦", "TILETYPE_SNOW default plain", "CC_MAIL"),
    ("switch(FEAT_ROADTYPES, SELF, a, n, n) { 1: return n ? 1 : ¦", "n terrain_type", "default"),
    ('spriteset(a, "¦', "gfx/ lang/", "main.pnml"),
    ('spriteset(a, "GFX\\s¦")', "sheet.png", "gfx/"),
    ('spriteset(a, "a.png") { tile(0) ¦', "tile", "min"),
    ("template t(x, y) { top: [¦", "x y NOCROP ROADS", "tile left"),
    ("alternative_sprites(¦", "plain", "by_snow"),
    ("alternative_sprites(plain, ¦", "ZOOM_LEVEL_IN_4X", "BIT_DEPTH_32BPP"),
    ("spritelayout a { building { ¦", "sprite zextent", "ground"),
    ("spritelayout a { ground { sprite: plain(¦", "top", ""),
    ("spritegroup a { loaded: [¦", "plain", "by_age"),
    ("grf { ¦", "grfid param", "def_value"),
    ("grf { param 1 { a { ¦", "def_value", "grfid"),
    ("grf { param { a { type: ¦", "int bool", "wet"),
    ("cargotable { PASS, ¦", "COAL", "ROAD"),
    ("error(¦", "FATAL", "wet"),
    ("#inc¦", "include", "if"),
    ('#include "¦', "main.pnml", "sheet.png"),
    ("#ifdef ¦", "BUSES", "wet"),
    (f"#define M(v) {BUS} \\\n property {{ ¦", "power v", "speed_limit"),
    ("// item(¦", "", "FEAT_ROADTYPES item"),
    ("/* a\n ¦", "", "item"),
]


def labels(editor, name, place):
    return [each.label for each in editor.ask("completion", name, place).items]


def test_each_place_gets_what_fits(project, editor):
    project.write("main.pnml", START)
    editor.open("main.pnml")
    wrong = {}
    for typed, offered, withheld in CASES:
        written = f"// typed\n{typed}"
        editor.type("main.pnml", editor.texts["main.pnml"], START + written.replace(CURSOR, ""), wait=False)
        found = set(labels(editor, "main.pnml", written))
        if mistakes := (set(offered.split()) - found) | (set(withheld.split()) & found):
            wrong[typed] = mistakes
    assert wrong == {}


def test_the_best_come_first_and_replace_the_word(editor):
    editor.open("main.nml", f"{header()}{ROAD} property {{ /* 🚌 */ name: STR_; roadtype_flags: ; }} }}")
    assert labels(editor, "main.nml", "flags: ¦")[0].startswith("ROADTYPE_FLAG_")
    item = next(each for each in editor.ask("completion", "main.nml", "name: STR_¦").items if each.label == "STR_B")
    assert item.detail == "Byway"
    assert "/* 🚌 */ name: string(STR_B);" in with_edits(editor.texts["main.nml"], [item.text_edit])


def test_an_included_file_knows_the_block_that_includes_it(project, editor):
    project.write("main.pnml", f'{header()}{BUS} property {{\n#include "shared.pnml"\n}} }}')
    project.write("shared.pnml", "length: 8;\n")
    editor.open("shared.pnml")
    assert "cargo_capacity" in labels(editor, "shared.pnml", "8;\n¦")


def test_a_long_list_is_cut_and_says_so(editor):
    editor.open("main.nml", "".join(f"const c{n} = 1;\n" for n in range(MAX_SUGGESTIONS + 1)) + "a = c;")
    found = editor.ask("completion", "main.nml", "a = c¦")
    assert (len(found.items), found.is_incomplete) == (MAX_SUGGESTIONS, True)


@pytest.mark.parametrize("feature", ITEM_FEATURES.values(), ids=lambda each: each.name)
def test_every_row_is_offered_and_has_values(feature):
    def names(text):
        return {each.name for each in complete(Cursor("a.nml", text, len(text), Index())).suggestions}

    item, switch = f"item({feature.name}, a) {{", f"switch({feature.name}, SELF, a,"
    properties = {row.name for row in feature.properties if row.name and row.in_game}
    assert names(f"{item} property {{") == properties
    assert names(f"{item} graphics {{") >= {row.name for row in (*feature.layers, *feature.callbacks)}
    assert names(switch) >= {row.name for row in feature.variables if row.in_game}
    for name in properties:
        assert names(f"{item} property {{ {name}: ") >= {"min"}
    for name in feature.notations.results:
        assert "CB_FAILED" in names(f"{item} graphics {{ {name}: ")
    for row in feature.variables:
        assert "default" in names(f"{switch} {row.name}) {{") or "(" in row.name


def test_in_a_language_file(project, editor):
    project.write("main.nml", header() + "a = string(STR_NEW);")
    project.write("custom_tags.txt", "VERSION :1")
    project.write("lang/german.lng", "")
    editor.open("lang/german.lng", "##gr\n##grflangid ger\nSTR_A :{\nSTR\n")
    assert labels(editor, "lang/german.lng", "##gr¦")[0] == "##grflangid"
    assert editor.ask("completion", "lang/german.lng", "ger¦").items[0].text_edit.new_text == "0x02"
    assert {"VERSION", "COMMA", "BLUE"} <= set(labels(editor, "lang/german.lng", "{¦"))
    assert labels(editor, "lang/german.lng", "\nSTR¦\n") == ["STR_NAME", "STR_DESC", "STR_B", "STR_NEW"]
