"""Decoding what a GRF asks of JGRPP."""

import pytest

from support.decompiling import Decompiled, from_records
from support.jgrpp import CAN_MAP, IDENTITY, INFO, ROAD, UNLESS_MAPPING, chunk, feature_test, grf, mapping, with_mode
from support.loading import setting
from support.sets import road

MODE = mapping("roadtype_collision_mode", 0xE0)
ORDER = "00 12 01 01 00 1A 2A"


def test_our_own_grf_comes_back_byte_for_byte(project):
    text = (
        'if (!extended_feature_test("action0_roadtype_extra_flags", 2)) { error(NOTICE, string(STR_A)); }\n'
        'if (extended_feature_test("road_stops", 0, 6)) { error(WARNING, string(STR_B)); }\n'
        "if (ttd_platform != PLATFORM_OPENTTD) { exit; }\n"
    ) + road("roadtype_extra_flags: 5; roadtype_collision_mode: mode;")
    decoded = Decompiled(project.compile(text, setting("mode", 2)).grf)
    assert (decoded.has_raw, decoded.level) == (False, "identical")
    assert 'if (!extended_feature_test("action0_roadtype_extra_flags", 2))' in decoded
    assert 'if (extended_feature_test("road_stops", 0, 6))' in decoded
    assert (
        'property { label: "AVNU"; '
        "roadtype_extra_flags: bitmask(ROADTYPE_EXTRA_FLAG_NO_SCRIPT_BUILD, ROADTYPE_EXTRA_FLAG_NO_TUNNELS); "
        "roadtype_collision_mode: param_0; }"
    ) in decoded
    assert "property_mapping" not in decoded


@pytest.mark.parametrize(
    "data",
    [
        with_mode("01 02", number=0x90),
        grf(
            [mapping("roadtype_collision_mode", 0xE0, more='"B" "SETT" \\w1 04')],
            "09 8D 01 01 04 01",
            "00 12 01 01 00 E0 01 02",
        ),
        grf(
            [chunk("FTST", "property_mapping", '"B" "SVAL" \\w4 \\d9'), MODE],
            "09 91 04 03 \\d9 01",
            "00 12 01 01 00 E0 01 02",
        ),
        grf([CAN_MAP, MODE], UNLESS_MAPPING, "00 12 02 01 00 E0 01 02 1A 2A"),
        grf(
            [CAN_MAP, MODE, chunk("FIDM", "road_stops", '"B" "FTID" \\w1 14')],
            UNLESS_MAPPING,
            "00 12 01 01 00 E0 01 02",
        ),
        from_records(INFO[:-3] + CAN_MAP[2:-3] + MODE[2:], IDENTITY, ROAD, UNLESS_MAPPING, "00 12 01 01 00 E0 01 02"),
    ],
    ids=["another number", "a success bit", "a value", "a mixed record", "an idle mapping", "one Action 14"],
)
def test_other_encodings_come_back_by_name(data):
    decoded = Decompiled(data)
    assert (decoded.has_raw, decoded.level) == (False, "same behaviour")
    assert "roadtype_collision_mode: ROADTYPE_COLLISION_MODE_ELEVATED;" in decoded


@pytest.mark.parametrize("head", [[INFO, CAN_MAP], [INFO[:-3] + CAN_MAP[2:]]], ids=["apart", "in one record"])
def test_an_unknown_mapping_stays_raw_and_the_rest_does_not(head):
    uses = UNLESS_MAPPING, "00 12 01 01 00 EF 02 01 02", UNLESS_MAPPING, "00 12 01 01 00 E0 01 02"
    decoded = Decompiled(from_records(*head, mapping("bumpiness", 0xEF), MODE, IDENTITY, ROAD, *uses))
    assert decoded.raw_report.startswith("4 of ")
    assert 'grf { grfid: "TS\\01\\01";' in decoded
    assert 'if (extended_feature_test("property_mapping")) { raw {' in decoded
    assert '"bumpiness" of JGRPP: 2 bytes' in decoded
    assert "roadtype_collision_mode: ROADTYPE_COLLISION_MODE_ELEVATED;" in decoded


@pytest.mark.parametrize(
    "data",
    [
        with_mode("02 01 00"),
        with_mode("01 09"),
        grf([MODE], "00 12 01 01 00 E0 01 02"),
        grf([feature_test("road_stops", 9)], "09 9D 04 02 \\dx201 01", ORDER),
        grf([], CAN_MAP, UNLESS_MAPPING, ORDER),
    ],
    ids=["wrong length", "too large", "never skipped", "the whole variable", "after Action 8"],
)
def test_the_chunks_stay_where_their_numbers_matter(data):
    decoded = Decompiled(data)
    assert "feature tests and mappings for JGRPP" in decoded
    assert 'label: "AVNU";' in decoded
    assert "grf {" in decoded
