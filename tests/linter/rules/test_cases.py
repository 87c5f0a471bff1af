"""The cases of the rules that their pages' examples do not show, above all those that must not raise an alarm."""

import pytest

import nfogen
from nfogen.api.lint import lint
from nfogen.grf.container import read_container
from nfogen.grf.content import read_contents, write_contents

from support.linting import ALL_STRINGS, findings, write_set
from support.sets import road

DATE = "introduction_date: date(1900, 1, 1);"
TOWN = "roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD);"
SETS = "".join(f'spriteset(set_{n}, "roads.png") {{ tiles_{n}() }} ' for n in (4, 6, 12, 19, 29)) + "\n"
OTHER = 'spriteset(other, "roads.png") { tiles_19() }\n'
CLEAR = 'spriteset(clear, "roads.png") { ' + "[0, 0, 1, 1, 0, 0] " * 19 + "}\n"


def tram(properties="", graphics="", label="LITE"):
    return road(properties, graphics, label).replace("ROADTYPES", "TRAMTYPES")


def powered(*labels, of="ROAD"):
    return road(f"powered_roadtype_list: {list(labels)};".replace("'", '"'), label=of)


def bus(properties, name="bus"):
    return f"item(FEAT_ROADVEHS, {name}) {{ property {{ climates_available: ALL_CLIMATES; {properties} }} }}\n"


def switch(selector, cases, layer="underlay", before=""):
    text = f"{SETS}{OTHER}{before}switch(FEAT_ROADTYPES, SELF, pick, {selector}) {{ {cases} }}\n"
    return text + road(graphics=f"{layer}: pick;")


BY_TERRAIN = "switch(FEAT_ROADTYPES, SELF, cold, terrain_type) { TILETYPE_NORMAL: set_19; TILETYPE_SNOW: other; }\n"
LATE = "switch(FEAT_ROADTYPES, SELF, late, current_year) { 1951..5000000: other; }\n"
CROSSING = 'spriteset(crossing, "roads.png") { tiles_2() ' + "[] " * 17 + "}\n"
IF_ELRD = 'if (roadtype_available("ELRD"))'
CASES = [
    ("label-on-both-kinds", "error", "game's own tram type", road(label="ELRL")),
    ("label-on-both-kinds", "error", "a road type", road(label="WIRE"), tram(label="WIRE")),
    ("label-on-both-kinds", "note", "no scenario", f"if (climate) {{ {road()} }} else {{ {tram(label='AVNU')} }}"),
    ("missing-label", "warning", "ignores", SETS + road() + "item(FEAT_ROADTYPES) { graphics { depots: set_6; } }"),
    ("edits-built-in-type", "warning", '"ELRL"', SETS + "item(FEAT_TRAMTYPES) { graphics { depots: set_6; } }"),
    ("edits-built-in-type", "note", '"ROAD"', "item(FEAT_ROADTYPES, road, 0) { property { speed_limit: 80 km/h; } }"),
    ("label-used-twice", None, "", road(DATE) + powered("ROAD", of="AVNU").replace(" type_", " more_")),
    ("label-used-twice", None, "", f"if (climate) {{ {road(DATE)} }} else {{ {road(DATE).replace('type_', 'b_')} }}"),
    ("two-labels", "warning", '"PAVD"', road('label: "PAVD";')),
    (
        "alternates-before-label",
        "warning",
        "ignores",
        road() + 'item(FEAT_ROADTYPES) { property { alternative_roadtype_list: ["ELRD"]; label: "WIRE"; } }',
    ),
    ("shadowed-alternate", "note", "own label", road('alternative_roadtype_list: ["AVNU"];')),
    ("shadowed-alternate", "note", "another", road('alternative_roadtype_list: ["ELRD"];'), road(label="ELRD")),
    ("no-vehicle-can-enter", None, "", "roadtypetable { AVNU }" + powered("ROAD", of="AVNU") + bus("road_type: AVNU;")),
    ("no-vehicle-can-enter", None, "", tram('powered_tramtype_list: ["ELRL"];', label="RAIL")),
    ("no-vehicle-can-enter", "note", "WALK", powered("ROAD", of="WALK") + road() + powered("AVNU")),
    ("unknown-label", "warning", '"AVNU"?', road() + powered("avnu")),
    ("unknown-label", "warning", '"AVNU"?', road() + powered("AVNV")),
    ("unknown-label", "warning", '"ROAD"?', powered("R0AD", of="AVNU")),
    ("unknown-label", "note", "vanishes", road(DATE + 'requires_roadtype_list: ["HAUL"];')),
    ("unknown-label", None, "", powered("ELRD")),
    ("unknown-label", None, "", road(label="HAUS") + powered("HAUL")),
    ("unknown-label", "warning", '"ELRD"?', powered("ELDR")),
    ("unknown-label", "warning", '"HAUL"?', powered("Haul")),
    ("unknown-label", None, "", road() + powered("HAUL", "DIRT")),
    ("unknown-label", None, "", road() + powered("AVNU", "AVNE")),
    ("unknown-label", None, "", road(label="RD01") + powered("RD02")),
    ("unknown-label", None, "", road(label="RABN") + powered("RACN", "RADN")),
    ("unknown-label", None, "", powered("MWAY", "HAUL", "DIRT", of="HWAY")),
    ("unknown-label", None, "", f"if (climate) {{ {road(label='GRVL')} }}" + road(label="GRVE") + powered("GRVL")),
    ("wrong-kind-in-list", None, "", road(DATE + 'requires_roadtype_list: ["ELRL"];')),
    (
        "never-available",
        "warning",
        "do not chain",
        road(DATE + 'introduces_roadtype_list: ["SCND"];')
        + road('introduces_roadtype_list: ["THRD"];', label="SCND")
        + road(label="THRD"),
    ),
    ("never-available", "note", "ELRD", road(label="ELRD")),
    ("never-available", None, "", road("roadtype_flags: bitmask(ROADTYPE_FLAG_HIDDEN);")),
    ("never-available", None, "", road() + road('introduces_roadtype_list: ["AVNU"];', label="ROAD")),
    (
        "circular-requirement",
        "warning",
        'through "SCND"',
        road(DATE + 'requires_roadtype_list: ["SCND"];') + road(DATE + 'requires_roadtype_list: ["AVNU"];', "", "SCND"),
    ),
    ("year-as-date", "warning", "date(1930, 1, 1)", bus("introduction_date: 1930;")),
    ("year-as-date", None, "", road("introduction_date: date(5, 1, 1);")),
    ("year-as-date", None, "", road("introduction_date: date(param[0] + 5, 1, 1);")),
    ("speed-without-unit", "warning", "288 km/h", bus("speed: 80;")),
    ("speed-without-unit", "warning", "m/s", road("speed_limit: climate ? 50 : 80;")),
    ("speed-without-unit", "note", "m/s", road("speed_limit: 50 * 10 / 36;")),
    ("speed-without-unit", None, "", road("speed_limit: 0;")),
    ("flag-without-bitmask", "warning", "bitmask(ROADVEH_FLAG_TRAM)", bus("misc_flags: ROADVEH_FLAG_TRAM;")),
    ("flag-without-bitmask", "warning", "HIDDEN", "const F = ROADTYPE_FLAG_HIDDEN;" + road("roadtype_flags: F;")),
    (
        "flag-without-bitmask",
        "warning",
        "commas",
        road("roadtype_flags: bitmask(ROADTYPE_FLAG_NO_HOUSES | ROADTYPE_FLAG_NO_LEVEL_CROSSING);"),
    ),
    ("flag-without-bitmask", None, "", road("roadtype_flags: 1 << ROADTYPE_FLAG_HIDDEN;")),
    ("flag-without-bitmask", None, "", bus("climates_available: climate == CLIMATE_ARCTIC ? ALL_CLIMATES : 0;")),
    ("no-town-road", "warning", "before 1900", road(DATE, label="ROAD")),
    ("no-town-road", None, "", road(DATE, label="ROAD") + road(TOWN)),
    ("tram-without-wires", "note", "LITE", tram() + tram('powered_tramtype_list: ["LITE"];', label="ELRL")),
    (
        "town-road-never-built",
        "note",
        '"FAST" (80 km/h)',
        road(TOWN + "speed_limit: 50 km/h;"),
        road(TOWN + "speed_limit: 80 km/h;", label="FAST"),
    ),
    ("town-road-too-early", "note", "from the start", road(TOWN)),
    ("missing-string", "note", "new_engine_text", road("name: string(STR_A); menu_text: string(STR_A);")),
    ("missing-string", "warning", "0xDC42", road(ALL_STRINGS + "name: 0xDC42;")),
    ("missing-string", None, "", road(label="ROAD")),
    ("needs-newer-game", "note", "before OpenTTD 15", 'badgetable { "surface/gravel" }'),
    ("short-layer", "error", "tunnels, bridges", SETS + tram("", "catenary_front: set_19;", "ELRL")),
    ("short-layer", None, "", SETS + road(graphics="track_overlay: set_4;")),
    ("long-layer", "note", "last 13", SETS + road(graphics="depots: set_19;")),
    ("missing-layer", None, "", SETS + tram(graphics="underlay: set_19; bridge_surfaces: set_6;")),
    ("missing-layer", None, "", SETS + road("", "underlay: set_19;", "ROAD").replace("underlay", "depots")),
    ("layer-never-drawn", "warning", "underlay", SETS + road(graphics="track_overlay: set_19;")),
    ("tram-without-overlay", None, "", CLEAR + tram(graphics="underlay: clear;")),
    ("half-catenary", "note", "behind", SETS + tram("", "catenary_front: set_29;", "ELRL")),
    ("layer-without-sprites", "error", "cursors", switch("town_zone", "4: return 0; set_19;")),
    ("layer-without-sprites", "error", "cursors", switch("town_zone", "4: return town_zone + 1; set_19;")),
    ("layer-without-sprites", "note", "left out", switch("town_zone", "4: set_6;", "depots")),
    ("layer-without-sprites", None, "", switch("current_year % 2", "0: set_19; 1: other;")),
    ("layer-without-sprites", "error", "cursors", switch("(current_year > 1979) + town_zone", "0..4: set_19;")),
    ("layer-without-sprites", "error", "cursors", switch("current_year", "0..1950: set_19; 1952..9999: other;")),
    ("layer-without-sprites", None, "", switch("current_year", "0..1950: set_19; 1951..9999: other;")),
    ("layer-without-sprites", None, "", switch("current_year", "0..1950: set_19; late;", before=LATE)),
    ("layer-without-sprites", "error", "cursors", switch("tramtype", "TRAMTYPE_NO_TRAM: set_19;")),
    ("short-layer", None, "", switch("level_crossing_status", "1: set_4; set_19;")),
    ("short-layer", "error", "has 4", switch("level_crossing_status", "0: set_4; set_19;")),
    ("short-layer", None, "", switch("(railtype != 0xFF) * 8 + town_zone", "8..15: set_4; set_19;")),
    ("short-layer", "error", "has 4", switch("(railtype != 0xFF) * 8 + town_zone", "4..15: set_4; set_19;")),
    ("short-layer", "error", "has 4", switch("tramtype", "TRAMTYPE_NO_TRAM: set_19; set_4;")),
    ("blank-sprite", None, "", switch("railtype", "0xFF: set_19; crossing;", before=CROSSING)),
    ("blank-sprite", "error", "sprite 2", switch("railtype", "0xFF: crossing; set_19;", before=CROSSING)),
    ("layer-without-sprites", None, "", switch("random_bits", "0..1: set_19; 2..3: other;")),
    ("layer-without-sprites", None, "", switch("climate", "CLIMATE_ARCTIC: cold; set_19;", before=BY_TERRAIN)),
    ("layer-without-sprites", "error", "is tropic", switch("climate", "1..2: cold; set_19;", before=BY_TERRAIN)),
    (
        "blank-sprite",
        None,
        "",
        'spriteset(poles, "roads.png") { tiles_19() [] [] [] [] tiles_6() }'
        + tram("", "catenary_back: poles;", "ELRL"),
    ),
    ("changing-gui", "note", "date", switch("current_year", "0..1950: set_12; set_19;", "gui")),
    ("build-date-outside-depot", None, "", switch("build_date", "0..700000: set_6; set_19;", "depots")),
    ("unreachable-case", "warning", "always 0", switch("enhanced_tunnels", "1: other; set_19;")),
    ("unreachable-case", "warning", "0, 1, 2 or 4", switch("terrain_type", "3: other; set_19;")),
    ("unreachable-case", "warning", "ends below", switch("current_year", "1990..1950: other; set_19;")),
    ("unreachable-case", "warning", "from 0 to 11", switch("current_month", "12: other; set_19;")),
    ("unreachable-case", "warning", "remainder", switch("town_zone % 2", "2: other; set_19;")),
    ("unreachable-case", None, "", switch("town_zone", "3..255: other; set_19;")),
    ("overlapping-cases", "note", "loses some", switch("current_year", "0..1950: other; 0..1990: set_29; set_19;")),
    ("overlapping-cases", "warning", "never", switch("town_zone", "0..1: other; 2: other; 1..2: set_29; set_19;")),
    (
        "label-without-table",
        "warning",
        "ELRL",
        "switch(FEAT_ROADVEHS, SELF, pace, current_tramtype) { ELRL: return 9; return 5; }"
        + bus("misc_flags: bitmask(ROADVEH_FLAG_TRAM);")
        + "item(FEAT_ROADVEHS, bus) { graphics { speed: pace; } }",
    ),
    ("label-without-table", "warning", "ELRL", switch("tramtype == ELRL", "1: other; set_19;")),
    ("label-without-table", None, "", switch("tramtype", "TRAMTYPE_NO_TRAM: other; set_19;")),
    ("vehicle-without-type", "warning", "past the end", "roadtypetable { ROAD }" + bus("road_type: 3;")),
    ("vehicle-without-type", "warning", "not a road type", "roadtypetable { ELRL }" + bus("road_type: ELRL;")),
    ("vehicle-without-type", "warning", '"ROAD"?', "roadtypetable { road }" + bus("road_type: road;")),
    ("vehicle-without-type", "note", "fall back", "roadtypetable { ELRD }" + bus("road_type: ELRD;")),
    ("vehicle-without-type", None, "", "roadtypetable { ELRD }" + bus("road_type: ELRD;"), road(label="ELRD")),
    ("vehicle-without-type", None, "", "roadtypetable { WIRED: [ELRD, ROAD] }" + bus("road_type: WIRED;")),
    ("vehicle-without-type", None, "", "tramtypetable { ELRL }" + bus("tram_type: ELRL;")),
    (
        "tram-flag-mismatch",
        "warning",
        'gets "ELRL"',
        "roadtypetable { ROAD } tramtypetable { ELRL }" + bus("road_type: ROAD; misc_flags: bitmask(0);"),
    ),
    ("type-defined-twice", "note", "speed_limit", road("speed_limit: 30 km/h;"), road("speed_limit: 70 km/h;")),
    ("tests-later-label", "error", 'go to "ROAD"', f"{IF_ELRD} {{ {road(DATE)} }}", road(label="ELRD")),
    (
        "tests-later-label",
        "error",
        "although the type is there",
        'if (!roadtype_available("ELRD")) { error(FATAL, string(STR_NEED)); }',
        road(label="ELRD"),
    ),
    ("tests-later-label", None, "", road(label="ELRD"), f"{IF_ELRD} {{ {road(DATE)} }}"),
    ("missing-label", None, "", road(label="GRVL") + f"{IF_ELRD} {{ {road(DATE)} }}", road(label="ELRD")),
    ("stops-loading", "note", '"ELRD"', 'if (!roadtype_available("ELRD")) { error(FATAL, string(STR_NEED)); }'),
    ("unused-block", "note", "switch `pick`", OTHER + "switch(FEAT_ROADTYPES, SELF, pick, town_zone) { other; }"),
    ("property-set-twice", "note", "same value", road(DATE + DATE)),
    ("property-set-twice", "warning", "tram_type", bus("road_type: 0; tram_type: 1;")),
    ("property-set-twice", None, "", road('powered_roadtype_list: ["ROAD"];' * 2)),
    ("property-set-twice", None, "", road(DATE)[:-2] + f"if (climate) {{ property {{ {DATE} }} }} }}"),
]


@pytest.mark.parametrize("case", CASES, ids=[f"{case[0]}-{case[1]}" for case in CASES])
def test_case(project, case):
    rule, severity, words, *sources = case
    found = findings(project, *sources, rule=rule)
    assert [each.severity for each in found] == ([severity] if severity else []), found
    assert all(words in f"{each.message} {each.hint}" for each in found), found


def test_the_slots_are_shared_by_all_grfs(project):
    sets = ["".join(road(label=f"{letter}{n:03}") for n in range(31)) for letter in "AB"]
    (found,) = findings(project, *sets, rule="too-many-types")
    assert (found.location.file, found.location.line) == ("set2.nml", 32)
    assert "31 of them by earlier GRFs" in found.message and "Remove 1" in found.hint


def test_a_disabled_grf_gets_no_findings_that_follow_from_that(project):
    found = findings(project, road(label="WIRE") + tram(label="WIRE").replace("type_", "tram_"))
    assert [(each.rule, each.severity) for each in found] == [("label-on-both-kinds", "error")]


def test_a_missing_grf_block_is_said_once(project):
    project.write("main.nml", "// No header.\n" + road())
    assert [(each.rule, each.severity) for each in lint("main.nml", ignore=["unused-string"]).findings] == [
        ("grf-disabled", "error")
    ]


@pytest.mark.parametrize("as_grf", [False, True])
@pytest.mark.parametrize(
    "text",
    [SETS + road(graphics="tunnels: set_4;"), switch("roadtype", "0: other; set_19;")],
    ids=["layer", "variable"],
)
def test_what_the_target_lacks_is_one_warning(project, text, as_grf):
    (path,) = write_set(project, {"main.nml": text})
    path = project.write("main.grf", nfogen.compile(path).grf) if as_grf else path
    found = lint(path, target="openttd-12", select=["needs-newer-game", "compiler-warning"]).findings
    assert [(each.rule, each.severity) for each in found] == [("needs-newer-game", "warning")]


def test_a_grf_shows_a_bare_speed_and_a_zero_cost_as_notes(project):
    path = project.write("main.grf", project.compile(road("speed_limit: 80; construction_cost: 0;")).grf)
    found = lint(path, select=["speed-without-unit", "suspect-cost"]).findings
    assert [(each.rule, each.severity) for each in found] == [("speed-without-unit", "note"), ("suspect-cost", "note")]


def test_a_translation_with_another_code_of_the_same_size(project):
    files = {"lang/english.lng": "STR_A :{COMMA} lanes\n", "lang/german.lng": "STR_A :{CURRENCY} Spuren\n"}
    sources = write_set(project, files | {"main.nml": ""})
    (found,) = lint(*sources, select=["translation-mismatch"]).findings
    assert (found.location.line, found.related[0].location.line) == (2, 2) and "{CURRENCY}" in found.message


def test_white_is_allowed_by_its_flag(project):
    assert findings(project, 'replace(1332, "white_edge.png") { [0, 0, 8, 8, 0, 0, WHITE] }', rule="pure-white") == []


def test_a_record_that_is_cut_short_disables_the_grf(project):
    contents = read_contents(read_container(project.compile(road(DATE)).grf))
    entry = next(n for n, data in enumerate(contents) if n and data[:2] == b"\x00\x12")
    contents[entry] = contents[entry][:-2]
    (found,) = lint(project.write("cut.grf", write_contents(contents))).findings
    assert (found.rule, found.location.sprite) == ("grf-disabled", entry)
