"""Properties, units and targets."""

import pytest

from nfogen import Severity
from nfogen.grf.actions import Properties
from nfogen.spec.describe import describe
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import WIRE_SIZES, Kind
from nfogen.spec.units import UNITS, speed_steps

from support.loaded import load, marked_sets
from support.sets import actions, road

ROWS = [
    (feature, row)
    for feature in ITEM_FEATURES.values()
    for row in feature.properties
    if row.name
    and row.in_game
    and not row.mapped_as
    and (feature.noun, row.number) not in (("house", 0x09), ("house", 0x21))  # See test_tile_features.py.
    and row.value.kind not in (Kind.NAME, Kind.STRING, Kind.ZERO, Kind.LABEL_INDICES, Kind.TILE_LAYOUTS)
    and row.value.kind is not Kind.CARGO_FLOWS  # Four rows share one list. See test_industries.py.
]
SAMPLES = {Kind.LABEL: [b"A\x01_z"], Kind.LABELS: [(), (b"ROAD", b'a"\\\xff')], Kind.INDICES: [(1, 2)]}
SAMPLES |= {Kind.TEXT: [b"power/wire"], Kind.SHORTENING: [0, 7], Kind.SOUNDS: [(), (3, 72)]}
SAMPLES |= {Kind.NUMBERS: [(), (0, 255), (7,) * 300], Kind.ANIMATION: [0, 0x1FC, 0x1FD, 0xFF00]}
SAMPLES |= {Kind.CARGO_AMOUNTS: [(), ((0, 8), (3, 1))], Kind.PLATFORM_LAYOUTS: [(((0, 2),), ((4,), (6,)))]}
# Rows that do not take every value, or that write another row for some.
OWN_SAMPLES = {
    ("station", "tile_flags"): [(7,) * 10],
    ("house", "substitute"): [0, 109],
    ("house", "override"): [0, 109],
}


def stored(grf):
    return {number: values[0] for action in actions(grf, Properties) for number, values, _ in action.properties}


@pytest.mark.parametrize(("feature", "row"), ROWS, ids=[f"{feature.noun}-{row.number:02X}" for feature, row in ROWS])
def test_every_row_compiles_back_from_its_description(project, feature, row):
    largest = (1 << 8 * WIRE_SIZES.get(row.wire, 1)) - 1
    meaning, numbers = row.value, [each for each in (64, 101, largest // 2 + 2, largest) if each > row.value.only_above]
    for whole in meaning.values[-3:]:  # Several rows share it.
        text = f"item({feature.name}) {{ property {{ {row.name}: {whole}; }} }}"
        assert stored(project.compile(text).grf)[row.number] == (whole & meaning.bits) >> meaning.shift
    for value in () if meaning.bits else OWN_SAMPLES.get((feature.noun, row.name), SAMPLES.get(meaning.kind, numbers)):
        text = describe(row, value)
        text = f"[0, {text}]" if row.value.element else text
        assert (
            stored(project.compile(f"item({feature.name}) {{ property {{ {row.name}: {text}; }} }}").grf)[row.number]
            == value
        ), text


@pytest.mark.parametrize(
    ("written", "raw"),
    [("50 km/h", 100), ("200km/h", 398), ("50 mph", 160), ("20 m/s", 144), ("80 nfo", 80), ("80", 573), ("0", 0)],
)
def test_speeds(project, written, raw):
    assert stored(project.compile(road(f"speed_limit: {written};")).grf)[0x14] == raw


def test_a_speed_from_a_setting_rounds_as_in_nmlc(project):
    grf = project.compile(road("speed_limit: param[0] km/h;")).grf
    assert load(grf, parameters=[50]).types[b"AVNU"].numbers["speed_limit"] == 99


@pytest.mark.parametrize("unit", ["km/h", "mph", "m/s"])
def test_exact_units_equal_the_constant(project, unit):
    grf = project.compile(road(f"speed_limit: param[0] {unit};"), exact_units=True).grf
    figures = [*range(0, 60), *range(165, 180), 344, 500, 2000]
    found = [load(grf, parameters=[figure]).types[b"AVNU"].numbers["speed_limit"] for figure in figures]
    assert found == [speed_steps(figure, 2, UNITS[unit]) for figure in figures]


def test_item_ids(project):
    text = "item(FEAT_ROADTYPES, a, 1) {} item(FEAT_ROADTYPES, b) {} item(FEAT_TRAMTYPES, c) {}"
    text += "".join(f"item(FEAT_ROADTYPES, {name}) {{ property {{ 0x1A: 1; }} }}" for name in "adb")
    assert [action.first for action in actions(project.compile(text).grf, Properties)] == [1, 2, 0]


def test_base_costs(project):
    grf = project.compile("basecost { PR_BUILD_VEHICLE: -1; PR_BUILD_ROAD: param[0] - 8; param[0]: 16; }").grf
    costs = {key[2]: value.stored for key, value in load(grf, parameters=[11]).grfs[0].globals.items()}
    assert costs == {2: 11, 11: 24} | dict.fromkeys(range(15, 20), 7)


def test_badges(project):
    text = marked_sets(1) + 'badgetable { "a/b", "power/wire" }' + road('badges: ["power/wire"];')
    text += 'item(FEAT_BADGES, b) { property { label: "power/wire"; name: string(STR_A); } graphics { s0; } }'
    game = load(project.compile(text).grf)
    assert game.types[b"AVNU"].badges == (b"power/wire",)
    assert game.badges[b"power/wire"].layers


def types(count, feature="ROAD"):
    return "".join(
        f'item(FEAT_{feature}TYPES) {{ property {{ label: "{feature[0]}{n:03}"; }} }}\n' for n in range(count)
    )


@pytest.mark.parametrize(("target", "most"), [("openttd-15", 63), ("nrt-2017", 13), ("wiki-2019", 62), ("draft", 15)])
def test_types_that_fit_a_target(project, target, most):
    assert len(actions(project.compile(types(most), target=target).grf, Properties)) == most
    assert [error.location.line for error in project.errors(types(most + 1), target=target)] == [most + 2]


def test_built_in_labels_take_no_further_room(project):
    assert project.compile(types(13) + road(label="ROAD") + road(label="ELRD"), target="nrt-2017").grf


def test_the_shared_pool_is_a_warning(project):
    assert project.warnings(types(31) + types(30, "TRAM")) == []
    assert "63 slots" in project.warnings(types(31) + types(31, "TRAM"))[0].message
    assert "both" in project.warnings(road(label="ELRL"))[0].message
    assert "strict" in project.errors(road(label="ELRL"), strict=True)[0].message


@pytest.mark.parametrize(("target", "raw"), [("nrt-2017", 160), ("wiki-2019", 80), ("draft", 80)])
def test_older_targets_write_their_own_unit_and_say_so(project, target, raw):
    built = project.compile(road("speed_limit: 50 mph;"), target=target, strict=True)
    assert stored(built.grf)[0x14] == raw
    assert [(each.severity, "no released game" in each.message) for each in built.diagnostics] == [
        (Severity.NOTE, True)
    ]


@pytest.mark.parametrize(
    ("text", "taken_by", "refused_by"),
    [
        (road("curve_speed_multiplier: 1;"), "draft", "openttd-15"),
        (road('compatible_roadtype_list: ["ROAD"];'), "draft", "wiki-2019"),
        (road("roadtype_flags: bitmask(ROADTYPE_FLAG_HIDDEN);"), "wiki-2019", "nrt-2017"),
        (marked_sets(1) + road(graphics="tunnels: s0;"), "draft", "wiki-2019"),
        (road("badges: [];"), "draft", "nrt-2017"),
        (types(1, "TRAM"), "nrt-2017", "draft"),
    ],
)
def test_what_a_target_refuses(project, text, taken_by, refused_by):
    assert project.compile(text, target=taken_by).grf
    assert len(project.errors(text, target=refused_by)) == 1


NEW = road("badges: [];")
OLD_GAME = "openttd_version < version_openttd(15, 0)"


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (NEW, 1),
        (f"if (param[0]) {{ {NEW} }}", 1),
        (f"if (openttd_version >= version_openttd(13, 0)) {{ {NEW} }}", 1),
        (f"if (openttd_version >= version_openttd(15, 0) && param[0]) {{ {NEW} }}", 0),
        (f"if ({OLD_GAME}) {{ }} else {{ {NEW} }}", 0),
        (f"if ({OLD_GAME}) {{ }} {NEW}", 1),
        (f'if (ttd_platform != PLATFORM_OPENTTD || {OLD_GAME}) {{ error(FATAL, REQUIRES_OPENTTD, "15"); }} {NEW}', 0),
        (f"old = {OLD_GAME}; if (!old) {{ {NEW} }}", 0),
    ],
)
def test_a_version_test_guards_what_the_target_lacks(project, text, warnings):
    assert len(project.warnings(text, target="openttd-14")) == warnings
    assert project.warnings(text, target="openttd-15") == []


def test_a_new_variable_is_guarded_where_it_is_used(project):
    text = marked_sets(2) + "switch(FEAT_ROADTYPES, SELF, new, tramtype) { 0: s0; s1; }\n"
    text += f"switch(FEAT_ROADTYPES, SELF, either, {OLD_GAME}) {{ 1: s0; new; }}\n"
    assert project.warnings(text + road(graphics="underlay: either;"), target="openttd-13") == []
    assert "`tramtype`" in project.warnings(text + road(graphics="underlay: new;"), target="openttd-13")[0].message


def bus(properties):
    return f"item(FEAT_ROADVEHS, bus) {{ property {{ {properties} }} }}"


def test_flags_can_be_a_complement(project):
    text = bus("climates_available: ~bitmask(CLIMATE_TOYLAND); non_refittable_cargo_classes: ~1 & ~4;")
    assert stored(project.compile(text).grf) == {0x06: 0xF7, 0x1E: 0xFFFA, 0x16: 0}
    assert "from 0 to 255" in project.errors(bus("climates_available: -1;"))[0].message


def test_the_constants_of_other_vehicles_are_known(project):
    text = bus("misc_flags: bitmask(TRAIN_FLAG_2CC, SHIP_FLAG_AUTOREFIT); sprite_id: SPRITE_ID_NEW_TRAIN;")
    assert stored(project.compile(text).grf) == {0x1C: 0x12, 0x0E: 0xFD}


def test_a_property_by_its_number(project):
    assert stored(project.compile(bus("0x11: 5;")).grf) == {0x11: 5}
    assert "no property `22`" in project.errors(bus("0x16: 5;"))[0].message


def items_with(feature, *lines):
    return "".join(f"item({feature}, i{n}) {{ property {{ {line} }} }}\n" for n, line in enumerate(lines))


def test_a_number_that_comes_again_is_stored_as_it_is_alone(project):
    lines = ["speed: 50;", "speed: 50 km/h;", "speed: 50 mph;", "speed: 50.0 mph;", "power: 50;", "speed: 50 km/h;"]
    together = actions(project.compile(items_with("FEAT_ROADVEHS", *lines)).grf, Properties)
    alone = [actions(project.compile(items_with("FEAT_ROADVEHS", line)).grf, Properties)[-1] for line in lines]
    assert [each.properties for each in together[-len(lines) :]] == [each.properties for each in alone]


def test_a_warning_about_a_number_comes_at_each_place(project):
    found = project.warnings(items_with("FEAT_TRAINS", "weight: 1500 ton;", "weight: 1500 ton;"))
    assert ["drops the high byte" in each.message for each in found] == [True, True]


def test_a_guarded_use_of_a_newer_property_does_not_excuse_a_later_one(project):
    item = items_with("FEAT_ROADVEHS", "variant_group: 1;")
    text = f"if (openttd_version >= version_openttd(13, 0)) {{ {item} }} {item}"
    assert ["needs OpenTTD 13" in each.message for each in project.warnings(text, target="openttd-1.10")] == [True]
