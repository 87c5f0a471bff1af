import json
import random

import pytest

from nfogen.compare.sets import compare
from nfogen.grf.content import Sprite, write_contents
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tramtypes import TRAM_TYPES
from nfogen.spec.rows import Kind

from support.grfs import RECORDS
from support.loading import IDENTITY, changes, compiled, records, setting, sprite_set
from support.peers import nmlc_build
from support.sets import ENGLISH, header, road

SETS = sprite_set("a", x=0) + sprite_set("b", x=8) + sprite_set("c", x=16)
VALUES = {
    Kind.STRING: ("string(STR_A)", "string(STR_B)"),
    Kind.LABELS: ('["AAAA"]', '["BBBB"]'),
    Kind.SPEED: ("80 km/h", "81 km/h"),
    Kind.DATE: ("date(1950, 1, 1)", "date(1950, 1, 2)"),
    Kind.LABEL_INDICES: ('["a/b"]', '["a/c"]'),
}
ROWS = [(each, row) for each in (ROAD_TYPES, TRAM_TYPES) for row in each.properties[1:] if row.in_game]


def layer(on, cases, before=""):
    return f"{SETS}{before} switch(FEAT_ROADTYPES, SELF, top, {on}) {{ {cases} }} {road(graphics='underlay: top;')}"


@pytest.mark.parametrize(("feature", "row"), ROWS, ids=[f"{each.name}-{row.name}" for each, row in ROWS])
def test_each_property_is_seen(project, feature, row):
    old, new = (
        'badgetable { "a/b", "a/c" }'
        f'item({feature.name}, it) {{ property {{ label: "AVNU"; {row.name}: {value}; }} }}'
        for value in VALUES.get(row.value.kind, (1, 2))
    )
    assert [each[0] for each in changes(project, old, new)] == [row.name]


def test_changes_are_in_the_authors_terms(project):
    old = road('speed_limit: 80 km/h; powered_roadtype_list: ["ROAD"];')
    new = road('speed_limit: 60 mph; powered_roadtype_list: ["HAUL"]; introduction_date: date(1950, 2, 3);')
    assert changes(project, old, new) == [
        ("powered_roadtype_list", "gains HAUL; loses ROAD"),
        ("speed_limit", "80 km/h (50 mph) -> 96 km/h (60 mph)"),
        ("introduction_date", "none -> date(1950, 2, 3)"),
    ]


def test_ids_order_and_spelled_out_defaults_are_no_difference(project):
    old = SETS + road("name: string(STR_A); menu_text: string(STR_B); map_colour: 4;", "underlay: a; depots: b;")
    new = (
        sprite_set("b", x=8)
        + sprite_set("a", x=0)
        + """item(FEAT_ROADTYPES, other, 40) {
        property { label: "AVNU"; map_colour: 9; menu_text: string(STR_B); speed_limit: 0; } graphics { depots: b; }
        property { name: string(STR_A); map_colour: 4; } graphics { underlay: a; } }"""
    )
    assert changes(project, old, new) == []


def test_a_change_names_only_the_conditions_that_it_needs(project):
    old, new = (
        road("map_colour: other;", label="ELSE") + f"if (era == 2 && climate == 1) {{ {road(f'map_colour: {n};')} }}"
        for n in (3, 4)
    )
    found = changes(project, old, new, setting("era", 3) + setting("other", 15))
    assert found == [("map_colour", "3 -> 4", "setting 0 is 2", "the climate is arctic")]


@pytest.mark.parametrize(
    ("test", "condition"),
    [
        ("traffic_side == TRAFFIC_SIDE_LEFT", "the driving side is left"),
        ("year_loaded == 1888", "the year is 1888"),
        ("param[9] == 41", "parameter 9 is 41"),
        ('grf_future_status("ABCD")', 'GRF "ABCD" is loaded '),
        ('param["ABCD", 1] == 5', 'parameter 1 of GRF "ABCD" is 5'),
        ('roadtype_available("HAUL")', 'the roadtype "HAUL" is defined elsewhere'),
        ("openttd_version < version_openttd(1, 11, 0)", "the release is OpenTTD 1.10"),
    ],
)
def test_a_change_is_found_behind_any_condition(project, test, condition):
    old, new = (road() + f"if ({test}) {{ {road(f'map_colour: {n};', label='ROAD')} }}" for n in (3, 4))
    ((_, change, when),) = changes(project, old, new)
    assert change == "3 -> 4" and when.startswith(condition)


def test_one_translation_is_seen(project):
    grfs = []
    for text in ("Allee", "Straße"):
        project.write("lang/german.lng", f"##grflangid 0x02\nSTR_A :{text}\n")
        grfs.append(compiled(project, road("name: string(STR_A);")))
    assert [each.change for each in compare(*grfs).differences] == ['in german, "Allee" -> "Straße"']


@pytest.mark.parametrize(
    ("template", "aspect"),
    [
        ("error(WARNING, string(STR_%s));", "messages"),
        ("basecost { PR_BUILD_ROAD: %s; }", "basecost PR_BUILD_ROAD"),
        ('deactivate("ABC%s");', "deactivate"),
        ('replace(1313, "gfx/sheet.png") { [%s, 0, 8, 8, 0, 0] }', "replace"),
        ('replacenew(TRAMWAY, "gfx/sheet.png", 4) { [%s, 0, 8, 8, 0, 0] }', "replacenew TRAMWAY"),
        ('item(FEAT_BADGES, it) { property { label: "a/b"; name: string(STR_%s); } }', "name"),
        ('item(FEAT_BADGES, it) { property { label: "a/b"; flags: %s; } }', "flags"),
    ],
)
def test_what_a_grf_does_beside_types_is_seen(project, template, aspect):
    old, new = (f"const A = 1; const B = 2; {template % letter}" for letter in "AB")
    assert [each[0] for each in changes(project, old, new)] == [aspect]


def test_settings_are_compared(project):
    old, new = compiled(project, "", setting("era", 3)), compiled(project, "", setting("era", 4, 1))
    assert [each[1:3] for each in compare(old, new).differences] == [("max_value", "3 -> 4"), ("def_value", "0 -> 1")]


@pytest.mark.parametrize(
    ("new", "breaks"), [("AAAA BBBB CCCC", False), ("BBBB AAAA", True), ("CCCC AAAA BBBB", True), ("AAAA", True)]
)
def test_moved_and_dropped_labels_break_saved_games(project, new, breaks):
    grfs = (compiled(project, "".join(road(label=each) for each in text.split())) for text in ("AAAA BBBB", new))
    found = compare(*grfs).differences
    assert found and any(each.breaks_saves for each in found) == breaks


@pytest.mark.parametrize(
    ("on", "old", "new", "where"),
    [
        ("terrain_type", "4: a; b;", "4: c; b;", "terrain_type is TILETYPE_SNOW"),
        ("town_zone", "1..2: a; b;", "1..3: a; b;", "town_zone is TOWNZONE_INNER_SUBURB"),
        ("current_year", "0..1949: a; b;", "0..1950: a; b;", "current_year is 1950"),
        ("(current_year - 1900) / 7", "3..11: a; b;", "3..12: a; b;", "current_year is 1990"),
        ("build_date / 1000", "700: a; b;", "700..701: a; b;", "build_date is date(1922, 1, 4)"),
        (
            "random_bits == 2 && level_crossing_status",
            "1: a; b;",
            "1: c; b;",
            "status is LEVEL_CROSSING_CLOSED and random_bits is 2",
        ),
    ],
)
def test_a_change_on_one_kind_of_tile_is_seen(project, on, old, new, where):
    ((aspect, change),) = changes(project, layer(on, old), layer(on, new))
    assert aspect == "underlay" and change.endswith(where)


ZONE_FIRST = layer("town_zone", "0: a; by_snow;", "switch(FEAT_ROADTYPES, SELF, by_snow, terrain_type) { 4: b; c; }")
BY_ZONE = "switch(FEAT_ROADTYPES, SELF, %s, town_zone) { %s }"


@pytest.mark.parametrize(
    ("new", "same"),
    [
        (layer("terrain_type", "4: s; t;", BY_ZONE % ("s", "0: a; b;") + BY_ZONE % ("t", "1..4: c; a;")), True),
        (layer("terrain_type", "4: s; t;", BY_ZONE % ("s", "0: a; b;") + BY_ZONE % ("t", "1..3: c; a;")), False),
        (layer("town_zone == 0 ? 0 : 1 + (terrain_type > 2)", "0: a; 2: b; c;"), True),
        (layer("town_zone == 0 ? 0 : 1 + (terrain_type > 1)", "0: a; 2: b; c;"), False),
        (
            layer(
                "[STORE_TEMP(terrain_type, 3), town_zone]",
                "0: a; s;",
                "switch(FEAT_ROADTYPES, SELF, s, LOAD_TEMP(3)) { 4: b; c; }",
            ),
            True,
        ),
        (
            layer(
                "[STORE_TEMP(terrain_type, 3), town_zone]",
                "0: a; s;",
                "switch(FEAT_ROADTYPES, SELF, s, LOAD_TEMP(2)) { 4: b; c; }",
            ),
            False,
        ),
    ],
)
def test_chains_are_judged_by_what_they_select(project, new, same):
    assert (changes(project, ZONE_FIRST, new) == []) == same


def test_a_reordered_table_is_no_difference(project):
    old, new, other = (
        f"roadtypetable {{ {table} }}" + layer("roadtype", f"{case}: a; b;")
        for table, case in (("ROAD, AVNU", "AVNU"), ("AVNU, ROAD", "AVNU"), ("AVNU, ROAD", "ROAD"))
    )
    assert changes(project, old, new) == []
    assert changes(project, old, other)


def test_records_of_other_features_are_equal_or_beyond_judging():
    def signal(speed, *more):
        return records(IDENTITY, *more, f"00 0E 01 01 05 09 {speed}")

    assert compare(signal("6400"), signal("6400", "0C")).same
    assert not compare(signal("6400"), signal("6500")).judged
    assert not compare(*(signal("00DC", f"04 00 FF 01 00DC {letter} 00") for letter in ("41", "42"))).judged


def test_sets_that_never_load_are_not_called_the_same():
    assert not compare(*(records(IDENTITY, "0B 03 7F FF 4100", f"00 12 01 01 00 16 0{n}") for n in (1, 2))).judged


def test_exit_codes_and_text(project):
    project.write("a.grf", project.compile(road("speed_limit: top;"), setting("top", 300)).grf)
    project.write("b.grf", project.compile(road("speed_limit: top + 0 * climate;"), setting("top", 300)).grf)
    project.write("c.nml", header(setting("top", 300)) + "\n" + road(label="NEWR"))
    for name in "de":
        project.write(f"{name}.grf", write_contents(records(IDENTITY, f"00 0E 01 01 05 09 {name}000")))
    runs = [
        project.run("diff", *pair.split()) for pair in ("a.grf b.grf", "a.grf c.nml", "d.grf e.grf", "a.grf no.grf")
    ]
    assert [run.exit_code for run in runs] == [0, 1, 2, 2]
    assert "road type AVNU\n  removed\n    breaks saved games" in runs[1].stdout
    assert "road type NEWR\n  added\n    at c.nml:3:" in runs[1].stdout
    assert runs[0].stdout == "The sets behave the same.\nCompared in 1 scenario. Nothing was sampled.\n"
    assert json.loads(project.run("diff", "--json", "d.grf", "e.grf").stdout)["verdict"] == "unknown"


def test_each_source_uses_the_files_beside_it(project):
    project.write("v2/main.nml", header() + road("name: string(STR_A);"))
    project.write("v2/lang/english.lng", ENGLISH.replace("Avenue", "Boulevard"))
    project.compile(road("name: string(STR_A);"))
    assert 'name: "Avenue" -> "Boulevard"' in project.run("diff", "main.nml", "v2/main.nml").stdout


def test_nmlcs_build_is_the_same_as_ours(project):
    text = layer("current_year > 1950 && era ? town_zone : random_bits + era", "0..1: a; 3: b; c;")
    text += f"if (era > 1) {{ {road('speed_limit: (era * 30) km/h;', label='FAST')} }}"
    text += "else { error(NOTICE, string(STR_B)); }"
    project.compile(text, setting("era", 3))
    project.write("nmlc.grf", nmlc_build(project.source, "-c"))
    done = project.run("diff", "nmlc.grf", "main.nml")
    assert (done.exit_code, done.stdout.splitlines()[0]) == (0, "The sets behave the same.")


def test_a_long_chain_is_followed_to_its_end():
    def chain(last):
        links = [f"02 12 00 85 24 00 FFFF 01 0000 {n:02X}07 FFFF 0100" for n in range(200)] * 10
        sets = ["01 12 02 01", Sprite(()), b"\0", "02 12 01 01 00 0000", f"02 12 00 01 00 {last}"]
        return records(IDENTITY, *sets, *links, "03 12 01 00 01 02 0000 0000")

    assert [each.aspect for each in compare(chain("0000"), chain("0100")).differences] == ["underlay"]


def test_damaged_records_get_a_verdict(project):
    sound = compiled(project, layer("era + town_zone", "1: a; b;"), setting("era", 2))
    sound += [each for each in RECORDS if each[0] in (0x00, 0x02, 0x03, 0x04, 0x0D)]
    rng, verdicts = random.Random(2), set()
    for _ in range(40):
        index = rng.choice([n for n, each in enumerate(sound) if isinstance(each, bytes)])
        data = bytearray(sound[index])
        data[rng.randrange(len(data))] = rng.choice((0, 1, 0x7F, 0x80, 0xFE, 0xFF, rng.randrange(256)))
        found = compare(sound, [*sound[:index], bytes(data), *sound[index + 1 :]], budget=4)
        verdicts.add((found.same, found.judged))
    assert verdicts == {(True, True), (False, True), (False, False)}


def test_speeds_have_one_form_and_are_told_apart(project):
    for name, speed in (("a", 158), ("b", 159), ("c", 180)):
        project.write(f"{name}.grf", project.compile(road(f"speed_limit: {speed} nfo;")).grf)
    assert "79 km/h (49 mph) -> 90 km/h (56 mph)" in project.run("diff", "b.grf", "c.grf").output
    assert "79 km/h (49 mph), stored as 158 -> 159" in project.run("diff", "a.grf", "b.grf").output
