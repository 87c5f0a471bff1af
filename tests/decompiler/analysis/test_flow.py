"""Load-time code comes back as the branches and expressions that it was compiled from."""

import pytest

from support.decompiling import IDENTITY, Decompiled, differences, from_records
from support.peers import nmlc_build
from support.random_sources import SETTINGS, Generator
from support.sets import Project, road

# The settings are named after their strings.
LEVEL, FAST, SIZE = "param_avenue", "param_byway", "param_test_set"


def item(properties):
    return f"item(FEAT_ROADTYPES, road_avnu, 0) {{ property {{ {properties} }} }}"


# Each comes back as it is written here.
PROPERTIES = [
    f"speed_limit: ({LEVEL} * 10 + 20) km/h;",
    f"speed_limit: {SIZE} mph;",
    f"speed_limit: {SIZE} m/s;",
    f"speed_limit: ({FAST} ? 50 : 80) km/h;",
    f"introduction_date: date({SIZE} + 1900, 1, 1);",
    f"introduction_date: ({LEVEL} == 0) ? date(1900, 2, 3) : 0;",
    f"roadtype_flags: !{FAST} ? bitmask(ROADTYPE_FLAG_NO_HOUSES) : bitmask();",
    f"construction_cost: min({LEVEL} * {SIZE}, 9);",
    f"maintenance_cost: ({LEVEL} ^ {SIZE}) >> 1;",
    f"sort_order: {LEVEL} <= {SIZE};",
    'map_colour: param["ABCD", 3] + starting_year;',
]
STATEMENTS = [
    f"if ({LEVEL} == 1) {{ {item('sort_order: 1;')} }} else if ({LEVEL} > 2) {{ {item('sort_order: 2;')} }}"
    f" else {{ {item('sort_order: 3;')} }}",
    f"if ({SIZE} == 3 && climate != CLIMATE_TROPIC) {{ {item('sort_order: 4;')} }} else {{ {item('sort_order: 5;')} }}",
    f'if (roadtype_available("AVNU") || loading_stage == LOADING_STAGE_RESERVE) {{ {item("sort_order: 6;")} }}',
    f'if ({LEVEL} == 3 && !grf_future_status("ABCD")) {{ param[0] = 0; // {LEVEL}\n }}',
    "if (openttd_version < version_openttd(13, 0)) { error(FATAL, REQUIRES_OPENTTD, string(STR_AVENUE)); }",
    f"basecost {{ PR_BUILD_ROAD: {SIZE} - 4; PR_BUILD_SIGNALS: 2; }}",
    "if (year_loaded > 2100) { error(WARNING, string(STR_AVENUE), string(STR_AVENUE), param[2] + 1); exit; }",
    "desert_paved_roads = 1;",
    'engine_override("TS\\01\\01", "ABCD");',
]
NAMED = f"""
    speed_limit_road_avnu = 40;
    if ({SIZE} == 4) {{ speed_limit_road_avnu = 60; }}
    {item("speed_limit: speed_limit_road_avnu km/h;")}
    desert_paved_roads = 0;
    {item("speed_limit: speed_limit_road_avnu mph;")}
"""
TABLE = 'roadtypetable { ROAD, AVNU: ["AVNU", "BYWY", "ROAD"] }'


@pytest.fixture(scope="module", params=["nfogen", "nmlc"])
def round_trip(request, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("loadtime"))
    parts = [TABLE, item('label: "AVNU";'), *STATEMENTS, *map(item, PROPERTIES), NAMED]
    text = "\n".join(parts).replace("STR_AVENUE", "STR_A")
    for new, old in ((LEVEL, "level"), (FAST, "fast"), (SIZE, "size")):
        text = text.replace(new, old)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.folder)
        grf = project.compile(text, SETTINGS).grf
    grf = nmlc_build(project.source) if request.param == "nmlc" else grf
    return grf, Decompiled(grf)


@pytest.mark.parametrize("text", [TABLE, *PROPERTIES, *STATEMENTS, NAMED])
def test_it_comes_back_as_written(round_trip, text):
    assert text in round_trip[1]


def test_no_scratch_parameter_is_left(round_trip):
    decompiled = round_trip[1]
    assert not decompiled.has_raw
    assert decompiled.source.count(" = ") == 5


def test_nmlc_builds_it_to_the_same_behaviour(round_trip, tmp_path):
    grf, decompiled = round_trip
    assert differences(grf, nmlc_build(decompiled.save(tmp_path))) == []


def test_an_else_if_that_nmlc_would_get_wrong_is_nested(project):
    text = f"if (size == 2) {{ {road('sort_order: 1;')} }} else if (level == 0) {{ {road('sort_order: 2;')} }}"
    assert f"}} else {{ if ({LEVEL} == 0) {{" in Decompiled(project.compile(text, SETTINGS).grf)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [("param[5] >= 2", "param[5] >= 2"), ("!(param[5] < 2)", "param[5] >= 2"), ("param[5] > 1", "param[5] > 1")],
)
def test_signed_and_unsigned_conditions_stay_apart(project, condition, expected):
    assert f"if ({expected})" in Decompiled(project.compile(f"if ({condition}) {{ {road()} }}").grf)


def test_a_value_that_is_used_after_its_source_changes_is_saved():
    records = ["0D 7F 01 00 FF \\d1", "0D 00 00 FF 00 \\d7", "06 7F 01 0B FF", '00 12 02 01 00 08 "AVNU" 1A 00']
    decompiled = Decompiled(from_records(IDENTITY, *records))
    assert "earlier_param_0 = param[0]; param[0] = 7;" in decompiled
    assert "sort_order: earlier_param_0 + 1;" in decompiled


def test_a_loop_stays_raw_and_the_rest_does_not(project):
    text = "count = 0; while (count < level) { count = count + 2; }\n" + road("sort_order: count;")
    decompiled = Decompiled(project.compile(text, SETTINGS).grf)
    assert decompiled.source.count("raw {") == 1
    assert "sort_order: param[127];" in decompiled


@pytest.mark.parametrize("record", ["0D 00 80 FF 00 \\d7", "0D 00 09 01 02", "06 00 01 01 FF"])
def test_a_hand_written_trick_stays_raw(record):
    decompiled = Decompiled(from_records(IDENTITY, record, "0C 00", "06 00 01 0B FF", '00 12 02 01 00 08 "AVNU" 1A 00'))
    assert "sort_order: param[0];" in decompiled
    assert decompiled.raw_report.startswith("3 of 5" if record.startswith("06") else "2 of 5")


@pytest.mark.parametrize(
    ("record", "line"), [("0D 01 00 FF 00 \\d2", "param[1] = 2;"), ('0E 01 "ABCD"', 'deactivate("ABCD");')]
)
def test_action_7_does_not_skip_in_the_first_pass(record, line):
    condition = "climate != CLIMATE_TEMPERATE"
    assert f"if ({condition}) {{ {line} }}" in Decompiled(from_records(IDENTITY, "09 83 01 02 00 01", record))
    condition += " || loading_stage == LOADING_STAGE_INITIALIZE"
    assert f"if ({condition}) {{ {line} }}" in Decompiled(from_records(IDENTITY, "07 83 01 02 00 01", record))


@pytest.mark.parametrize("seed", [3, 13])
def test_random_code_decompiles_from_both_compilers(project, seed):
    for grf in (project.compile(Generator(seed).source(), SETTINGS).grf, nmlc_build(project.source)):
        decompiled = Decompiled(grf)
        assert not decompiled.has_raw
    assert differences(grf, nmlc_build(decompiled.save(project.folder / "out"))) == []
