"""NFO for a GRF that uses JGRPP's additions."""

import pytest

from nfogen.nfo.decode import decode_nfo

from support.jgrpp import CAN_MAP, UNLESS_MAPPING, feature_test, grf, mapping, with_mode

MODE = mapping("roadtype_collision_mode", 0xE0)
USE = "00 12 01 01 00 E0 01 02"


def warnings(data):
    return [each.message for each in decode_nfo(data, "test.grf", verify=True).diagnostics]


def test_comments_name_the_tests_and_properties():
    data = grf([feature_test("road_stops", 4, '"B" "MINV" \\w2 \\w6'), MODE], UNLESS_MAPPING, USE)
    text = decode_nfo(data, "test.grf", verify=True).files["main.nfo"].decode()
    assert "feature tests and mappings for JGRPP" in text
    assert "// lowest version: 6" in text
    assert 'if !extended_feature_test("road_stops", 6), skip' in text
    assert "// roadtype_collision_mode of JGRPP: ROADTYPE_COLLISION_MODE_ELEVATED" in text


@pytest.mark.parametrize(
    "data",
    [
        with_mode("01 02"),
        with_mode("03 01 02 03", name="bumpiness"),
        grf([CAN_MAP, MODE], "09 9D 01 01 04 20", "0C 00", USE, "10 20"),
        grf([CAN_MAP, MODE], "09 9D 01 01 04 00", USE),
    ],
    ids=["known", "unknown", "to a label", "to the end"],
)
def test_a_skipped_property_is_no_fault(data):
    assert warnings(data) == []


@pytest.mark.parametrize(
    "skips", [(), (UNLESS_MAPPING, "0C 00"), ("09 9D 01 00 04 01",)], ids=["none", "short", "reversed"]
)
def test_a_property_that_openttd_meets_is_one(skips):
    (message,) = warnings(grf([CAN_MAP, MODE], *skips, USE))
    assert "only JGRPP has property E0 of a road type, and nothing skips it in OpenTTD" in message
