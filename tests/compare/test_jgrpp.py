"""`diff` sees what GRFs do in JGRPP, under every target."""

import pytest

from nfogen.compare.sets import compare

from support.decompiling import contents_of, from_records
from support.jgrpp import (
    CAN_MAP,
    IDENTITY,
    IN_JGRPP,
    ROAD,
    UNLESS_MAPPING,
    chunk,
    feature_test,
    grf,
    mapping,
    with_mode,
)
from support.loading import changes, setting
from support.sets import road

TO_ELEVATED = "ROADTYPE_COLLISION_MODE_NONE -> ROADTYPE_COLLISION_MODE_ELEVATED"


def between(old, new, **options):
    return compare(contents_of(old), contents_of(new), **options)


def branch(test, order):
    return road() + f"if (extended_feature_test({test})) {{ {road(f'sort_order: {order};')} }}"


@pytest.mark.parametrize(("target", "when"), [("openttd-15", (IN_JGRPP,)), ("openttd-13", (IN_JGRPP,)), ("jgrpp", ())])
def test_collision_modes_differ(target, when):
    (found,) = between(with_mode("01 01"), with_mode("01 02"), target=target).differences
    assert (found.aspect, found.change, found.when) == ("roadtype_collision_mode", TO_ELEVATED, when)
    assert found.judged
    assert not found.breaks_saves


def test_numbers_and_defaults_do_not_count():
    assert between(with_mode("01 02"), with_mode("01 02", number=0x90)).same
    assert between(with_mode("01 00"), grf([])).same
    assert between(with_mode("01 07"), with_mode("02 01 00")).same


def test_the_same_number_for_another_name_does():
    found = between(with_mode("01 01"), with_mode("01 01", name="roadtype_extra_flags")).differences
    assert [each.aspect for each in found] == ["roadtype_extra_flags", "roadtype_collision_mode"]


def test_an_ignored_value_does_not_hide_the_one_before(project):
    texts = (
        road() + f"if (mode == 700) {{ {road(f'roadtype_collision_mode: {n}; roadtype_collision_mode: 9;')} }}"
        for n in (1, 2)
    )
    assert changes(project, *texts, setting("mode", 1000)) == [
        ("roadtype_collision_mode", TO_ELEVATED, IN_JGRPP, "setting 0 is 700")
    ]


def test_the_properties_of_stops_are_compared_by_name(project):
    def stop(fields):
        return f'item(FEAT_ROADSTOPS, halt) {{ property {{ class: "HALT"; {fields} }} }}'

    bridge = "minimum_bridge_height: [0, 0, 0, 0, 2, 3];"
    assert changes(project, stop(f"height: 4; {bridge}"), stop(f"{bridge} height: 4;")) == []
    assert changes(project, stop(f"height: 4; {bridge}"), stop(f"{bridge} height: 5;")) == [
        ("height", "4 -> 5", IN_JGRPP)
    ]


def test_branches_are_compared(project):
    assert changes(project, branch('"road_stops"', 1), branch('"road_stops"', 2)) == [
        ("sort_order", "1 -> 2", IN_JGRPP)
    ]
    assert changes(project, branch('"road_stops"', 1), branch('"feature_test"', 1)) == []


def test_a_switch_can_read_the_answer():
    def bus(cost):
        switch = f"02 01 00 81 1D 04 01 01 {cost:02X} 80 01 01 00 80"
        return grf([CAN_MAP], "00 01 02 01 64 06 0F 11 10", switch, "03 01 01 64 00 00 00")

    assert {each.when for each in between(bus(1), bus(2)).differences} == {(IN_JGRPP,)}


def test_a_difference_that_shows_everywhere_is_listed_once(project):
    texts = (road(f"sort_order: {order}; roadtype_collision_mode: 1;") for order in (1, 2))
    assert changes(project, *texts) == [("sort_order", "1 -> 2")]


@pytest.mark.parametrize(
    ("test", "name", "version"), [('"road_stops", 40', "road_stops", 40), ('"jet_packs"', "jet_packs", 1)]
)
def test_branches_for_a_later_release_are_compared(project, test, name, version):
    assert changes(project, branch(test, 1), branch(test, 2)) == [
        ("sort_order", "1 -> 2", IN_JGRPP, f'the version of the feature "{name}" is {version}')
    ]


def test_a_set_that_only_the_patch_pack_loads_is_judged(project):
    stop = 'if (!extended_feature_test("road_stops")) { error(FATAL, string(STR_A)); }\n'
    old = stop + road("sort_order: 1; map_colour: 2;")
    assert changes(project, old, stop + road("map_colour: 2; sort_order: 1;")) == []
    assert changes(project, old, stop + road("map_colour: 2; sort_order: 3;")) == [("sort_order", "1 -> 3", IN_JGRPP)]


def reading_a_mapped_variable(name, result):
    fields = '"B" "FEAT" \\w1 01 "B" "RMSK" \\w4 \\d0 "B" "VMSK" \\w4 \\d255'
    switch = f"02 01 00 81 11 00 00 01 {result:02X} 80 01 01 00 80"
    return grf([chunk("A2VM", name, fields)], "00 01 02 01 64 06 0F 17 80", switch, "03 01 01 64 00 00 00")


def with_a_mapped_feature(value):
    layout = f"02 E0 00 01 FF FF 00 00 {value:02X} 00 00 00 00 00 00 10 10 10"
    chunks = [feature_test("feature_id_mapping", 6), chunk("FIDM", "road_stops", '"B" "FTID" \\w1 E0')]
    return grf(chunks, "09 9D 01 01 06 01", layout)


def skipping_its_test(skip):
    return from_records(skip, CAN_MAP, IDENTITY, ROAD, UNLESS_MAPPING, "00 12 01 01 00 1A 2A")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (with_mode("01 01", name="bumpiness"), with_mode("01 02", name="bumpiness")),
        (with_mode("01 01", name="bumpiness"), with_mode("01 01", name="dampness")),
        (reading_a_mapped_variable("mood", 1), reading_a_mapped_variable("mood", 2)),
        (reading_a_mapped_variable("mood", 1), reading_a_mapped_variable("luck", 1)),
        (with_a_mapped_feature(1), with_a_mapped_feature(2)),
        (grf([]), grf([feature_test("multi_part_ships", 7)])),
        (grf([]), grf([mapping("roadtype_extra_flags", 0x1A)])),
        (skipping_its_test("09 83 01 02 01 01"), skipping_its_test("09 83 01 02 02 01")),
    ],
    ids=range(8),
)
def test_unknown_mappings_are_never_the_same_by_mistake(old, new):
    found = between(old, new)
    assert (found.same, found.judged) == (False, False)


def test_equal_unknown_mappings_leave_the_rest_to_be_judged():
    chunks, use = [CAN_MAP, mapping("bumpiness", 0xE0)], (UNLESS_MAPPING, "00 12 01 01 00 E0 01 05")
    assert between(grf(chunks, *use, "00 12 01 01 00 13 10 00"), grf(chunks, "00 12 01 01 00 13 10 00", *use)).same
