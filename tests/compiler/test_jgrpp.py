"""Compiling feature tests and properties for the JGRPP patch pack."""

import pytest

import nfogen
from nfogen.grf.actions.extensions import read_extensions
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec import jgrpp
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.targets import JGRPP

from support.decompiling import contents_of
from support.jgrpp import CAN_MAP, UNLESS_MAPPING, as_bytes, feature_test, mapping
from support.loading import compiled, setting
from support.sets import header, road

ELEVATED = "roadtype_collision_mode: ROADTYPE_COLLISION_MODE_ELEVATED;"
TRAM = """item(FEAT_TRAMTYPES, line) { property {
    label: "LINE";
    tramtype_extra_flags: bitmask(TRAMTYPE_EXTRA_FLAG_NO_SCRIPT_BUILD, TRAMTYPE_EXTRA_FLAG_NO_TRAIN_COLLISION);
    tramtype_collision_mode: TRAMTYPE_COLLISION_MODE_NONE;
} }
"""
STOP = """item(FEAT_ROADSTOPS, halt) { property {
    height: 4;
    class: "HALT";
    minimum_bridge_height: [0, 0, 0, 0, 2, 3];
    disallowed_bridge_pillars: [
        0, 0, 0, 0, bitmask(RST_BRIDGE_PILLAR_FLAG_EDGE_NW), bitmask(RST_BRIDGE_PILLAR_FLAG_CORNER_S)
    ];
} }
"""


def last_type(project, text, target, settings="", **options):
    project.compile(text, settings)
    found = nfogen.info("main.nml", target=target, **options)
    assert found.grfs[0].status == "active"
    return found.types[-1]


def test_a_property_is_mapped_and_skipped_outside_the_patch_pack(project):
    _, chunks, *_, label, skip, mode = contents_of(project.compile(road(ELEVATED)).grf)
    assert [chunks, label, skip, mode] == as_bytes(
        '14 "C" "A0PM" "T" "NAME" 7F "roadtype_collision_mode" 00 "B" "FEAT" \\w1 12 "B" "PROP" \\w1 EF 00'
        ' "C" "FTST" "T" "NAME" 7F "property_mapping" 00 "B" "SETP" \\w1 04 00 00',
        '00 12 01 01 00 08 "AVNU"',
        UNLESS_MAPPING,
        "00 12 01 01 00 EF 01 02",
    )


def test_trams_use_the_names_of_roads_in_the_grf(project):
    contents = contents_of(project.compile(TRAM).grf)
    mapped = {key: row.mapped_as for key, row in read_extensions(contents).mapped.items()}
    assert mapped == {(0x13, 0xEF): b"roadtype_extra_flags", (0x13, 0xEE): b"roadtype_collision_mode"}
    assert contents[-1:] == as_bytes("00 13 02 01 00 EF 01 09 EE 01 01")


def test_the_properties_of_road_stops(project):
    built = project.compile(STOP)
    contents = contents_of(built.grf)
    assert built.diagnostics == ()
    assert {key: row.mapped_as for key, row in read_extensions(contents).mapped.items()} == {
        (0x14, 0xEF): b"roadstop_height",
        (0x14, 0xEE): b"roadstop_min_bridge_height",
        (0x14, 0xED): b"roadstop_disallowed_bridge_pillars",
    }
    assert contents[-2:] == as_bytes(
        UNLESS_MAPPING, "00 14 03 01 00 EF 01 04 EE 06 00 00 00 00 02 03 ED 06 00 00 00 00 80 02"
    )


def test_a_stop_keeps_the_last_of_two_ways_to_give_its_bridge_heights(project):
    def heights(text):
        game = Loader([compiled(project, text)]).load(Scenario(target=JGRPP))
        values = game.grfs[0].road_stops[0].values.values()
        return {each.key: each.stored for each in values if each.key in ("heights", "minimum_bridge_height")}

    own = 'item(FEAT_ROADSTOPS, halt) { property { class: "HALT"; heights: [1, 1, 1, 1, 1, 1]; } }\n'
    assert heights(own + STOP) == {"minimum_bridge_height": (0, 0, 0, 0, 2, 3)}
    assert heights(STOP + own) == {"heights": (1,) * 6}


def test_a_setting_can_give_the_value(project):
    text, settings = road("roadtype_collision_mode: mode + 1; sort_order: mode;"), setting("mode", 1)
    types = [last_type(project, text, "jgrpp", settings, parameters={0: value}) for value in (0, 1)]
    assert [(each.collision_mode, each.sort_order) for each in types] == [("none", 0), ("elevated", 1)]


@pytest.mark.parametrize(
    ("arguments", "holds"),
    [
        ('"road_stops"', 1),
        ('"action0_roadtype_extra_flags", 2', 1),
        ('"action0_roadtype_extra_flags", 3', 0),
        ('"action0_roadtype_extra_flags", 0, 1', 0),
        ('"action0_roadtype_extra_flags", 1, 2', 1),
        ('"jet_packs"', 0),
        ('"jet_packs", 0, 0', 1),
    ],
)
def test_a_feature_test_holds_only_in_the_patch_pack(project, arguments, holds):
    text = road(f"sort_order: 10 + extended_feature_test({arguments});")
    assert last_type(project, text, "jgrpp").sort_order == 10 + holds
    assert last_type(project, text, "openttd-15").sort_order == 10


def many_tests(count):
    """A road whose cost counts the tests that hold: those that ask for a version up to 10."""
    steps = "".join(
        f'if (extended_feature_test("road_stops", {n})) {{ held = held + 1; }}\n' for n in range(count, 0, -1)
    )
    return f"held = 0;\n{steps}" + road("construction_cost: held;")


def test_tests_past_the_last_bit_still_work(project):
    assert last_type(project, many_tests(30), "jgrpp").construction_cost == 10
    assert last_type(project, many_tests(30), "openttd-15").construction_cost == 0


def test_a_test_above_the_grf_block_has_its_answer_in_time(project):
    project.write("main.nml", 'if (!extended_feature_test("road_stops")) { exit; }\n' + header() + road())
    statuses = [nfogen.info("main.nml", target=target).grfs[0].status for target in ("jgrpp", "openttd-15")]
    assert statuses == ["active", "disabled"]


@pytest.mark.parametrize("use", [ELEVATED, 'map_colour: extended_feature_test("road_stops");'])
def test_the_platform_is_still_openttd(project, use):
    text = "known = ttd_platform == PLATFORM_OPENTTD;\n" + road(f"sort_order: known; {use}")
    assert last_type(project, text, "jgrpp").sort_order == 1


def test_raw_chunks_are_used_again_and_keep_their_numbers(project):
    chunks = [feature_test("road_stops", 4), feature_test("property_mapping", 7), mapping("roadtype_extra_flags", 0xEF)]
    raw = "raw {\n" + "".join(f"-1 * 0 {each}\n" for each in chunks) + "}\n"
    own = 'roadtype_extra_flags: 4; sort_order: extended_feature_test("feature_test") + 2 * hasbit(ttd_platform, 4);'
    found = last_type(project, raw + road(ELEVATED + own), "jgrpp")
    assert (found.extra_flags, found.collision_mode, found.sort_order) == (("no_tunnels",), "elevated", 3)
    contents = contents_of(project.compile(raw + road(ELEVATED + own)).grf)
    assert contents[-2:] == as_bytes("09 9D 01 01 07 01", "00 12 02 01 00 EE 01 02 EF 01 04")
    assert as_bytes(CAN_MAP)[0] not in contents


def test_the_target_changes_no_byte(project):
    assert project.compile(road(ELEVATED), target="jgrpp").grf == project.compile(road(ELEVATED)).grf
    assert project.warnings(road(ELEVATED), target="openttd-13") == []
    (error,) = project.errors(road(ELEVATED), target="wiki-2019")
    assert error.message == "`roadtype_collision_mode` is not in the 2019 wiki page"


@pytest.mark.parametrize(
    ("text", "message", "hint"),
    [
        ('x = extended_feature_test("road_stop");', "knows no feature of JGRPP", "road_stops"),
        ('x = extended_feature_test("road_stops", 3, 2);', "never holds", "lowest"),
        ('x = extended_feature_test("more_action2_ids");', "a form that nfogen does not write", "Remove"),
        (road("roadtype_collision_mode: 3;"), "JGRPP ignores the value 3", "ROADTYPE_COLLISION_MODE_"),
    ],
)
def test_warnings(project, text, message, hint):
    (warning,) = project.warnings(text)
    assert message in warning.message
    assert hint in warning.hint


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = extended_feature_test();", "extended_feature_test"),
        ("x = extended_feature_test(5);", "must be a string"),
        ('x = extended_feature_test("a\\00b");', "zero byte"),
        ('x = extended_feature_test("road_stops", 65536);', "65535"),
        ('x = extended_feature_test("road_stops", param[0]);', "a version"),
        (road("roadtype_extra_flags: 256;"), "from 0 to 255"),
        (road("tramtype_extra_flags: 1;"), "a road type has no property `tramtype_extra_flags`"),
        ("item(FEAT_ROADSTOPS, s) { property { minimum_bridge_height: [1, 2]; } }", "needs 6 entries, not 2"),
        ("item(FEAT_ROADSTOPS, s) { property { minimum_bridge_height: [1, 1, 1, 1, 1, 256]; } }", "from 0 to 255"),
        (road("256: 1;"), "a road type has no property `256`"),
    ],
)
def test_mistakes(project, text, message):
    (error,) = project.errors(text)
    assert message in error.message + error.hint
    assert error.location.line == 2


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("item(FEAT_NEWLANDSCAPE, rocks) { }", "FEAT_NEWLANDSCAPE", "feature"),
        ("item(FEAT_GLOBALVARS) { }", "FEAT_GLOBALVARS", "feature"),
        ("switch(FEAT_TOWN, SELF, s, 1) { return; }", "FEAT_TOWN", "feature"),
        ("switch(FEAT_ROADVEHS, BACKWARD_SELF(1), s, 1) { return; }", "BACKWARD_SELF", "scope"),
        ("switch(FEAT_ROADSTOPS, SELF, s, one_way_info) { return; }", "one_way_info", "variable"),
        (
            "switch(FEAT_ROADSTOPS, SELF, s, nearby_tile_road_bits(0, 1)) { return; }",
            "nearby_tile_road_bits",
            "variable",
        ),
        ("switch(FEAT_ROADSTOPS, PARENT, s, population_uncapped) { return; }", "population_uncapped", "variable"),
        ("x = RST_OWI_NO_ENTRY;", "RST_OWI_NO_ENTRY", "constant"),
        (road("extra_aspects: 1;"), "extra_aspects", "property"),
        ('replacenew(MISC_GUI, "gfx/sheet.png") { [0, 0] }', "MISC_GUI", "type of sprites"),
    ],
)
def test_other_additions_are_named_as_the_patch_packs(project, text, name, kind):
    (error,) = project.errors(text)
    assert error.message == f"`{name}` is a {kind} of the JGRPP patch pack, which nfogen does not support"


def test_no_refused_constant_is_one_that_nfogen_has():
    patterns = tuple(each.removesuffix("*") for each in jgrpp.other_names("constant"))
    assert [name for name in CONSTANTS if name.startswith(patterns)] == []


def test_plain_openttd_skips_it_all(project, game):
    text = many_tests(30) + road(f"sort_order: 9; {ELEVATED}", label="HIGH") + TRAM + STOP
    report = game.report(project.compile(text).grf)
    assert report["grfs"][0]["status"] == "active"
    assert {"AVNU", "HIGH", "LINE"} <= report["types"].keys()
