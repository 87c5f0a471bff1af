"""Settings, climates, years and driving sides; what cannot be known; and folding."""

import pytest

from nfogen import Severity
from nfogen.api.lint import lint

from support.linting import findings, write_set
from support.sets import road

SETTINGS = """
    param { style { type: int; name: string(STR_STYLE); min_value: 0; max_value: 3; def_value: 0; } }
    param { wires { type: bool; name: string(STR_WIRES); def_value: 1; }
            lamps { type: bool; name: string(STR_LAMPS); } }
"""
SETS = 'spriteset(whole, "roads.png") { tiles_6() } spriteset(short, "roads.png") { tiles_4() }\n'


def short_if(condition):
    return f"{SETS}if ({condition}) {{ {road(graphics='depots: short;')} }}"


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("1", ""),
        ("climate == CLIMATE_ARCTIC", ", when the climate is arctic"),
        ("climate != CLIMATE_TOYLAND", ", when the climate is temperate, arctic or tropic"),
        ("traffic_side == TRAFFIC_SIDE_LEFT", ", when the driving side is left"),
        ("style >= 2", ", when the setting `style` is 2 or 3"),
        ("wires", ", when the setting `wires` is on"),
        ("style == 3 && !wires", ", when the setting `style` is 3 and the setting `wires` is off"),
        ("style == 1 && wires", ", when the setting `style` is 1 and the setting `wires` is on"),
        ("lamps && climate == CLIMATE_TROPIC", ", when the setting `lamps` is on and the climate is tropic"),
    ],
)
def test_a_finding_names_what_it_depends_on_and_nothing_else(project, condition, words):
    bystander = road("speed_limit: 40 + style + lamps + wires + climate km/h;", label="ELSE")
    (found,) = findings(project, short_if(condition) + bystander, rule="short-layer", settings=SETTINGS)
    assert found.message == f'`depots` of "AVNU" needs 6 sprites, but this set has 4{words}'


def test_either_of_two_causes_is_named(project):
    (found,) = findings(project, short_if("lamps || style == 2"), rule="short-layer", settings=SETTINGS)
    assert "when the setting `style` is 2" in found.message and "when the setting `lamps` is on" in found.message
    assert ", or when " in found.message


@pytest.mark.parametrize(
    ("condition", "words"), [("1", "with no word of why"), ("lamps", "why, when the setting `lamps` is on")]
)
def test_what_an_older_game_does_is_tried_in_every_scenario(project, condition, words):
    text = road("speed_limit: 40 + style km/h;") + f"if ({condition}) {{ {road('badges: [];', label='BDGE')} }}"
    (found,) = findings(project, text, rule="needs-newer-game", settings=SETTINGS)
    assert found.message.endswith(words)


@pytest.mark.parametrize("stop", [road(label="ELRL"), "error(FATAL, string(STR_NO));"], ids=["disabled", "refuses"])
@pytest.mark.parametrize("stops_if", ["style == 2", "style != 2"])
@pytest.mark.parametrize(("condition", "words"), [("1", ""), ("lamps", ", when the setting `lamps` is on")])
def test_a_setting_that_only_stops_the_grf_is_no_condition(project, stop, stops_if, condition, words):
    text = f"if ({stops_if}) {{ {stop} }}" + short_if(condition)
    (found,) = findings(project, text, rule="short-layer", settings=SETTINGS)
    assert found.message == f'`depots` of "AVNU" needs 6 sprites, but this set has 4{words}'


def test_a_setting_that_only_changes_the_grade_is_no_condition(project):
    text = road("roadtype_flags: lamps ? bitmask(ROADTYPE_FLAG_TOWN_BUILD) : 0;")
    (found,) = findings(project, text, rule="never-available", settings=SETTINGS)
    assert found.severity is Severity.WARNING and "lamps" not in found.message


def test_a_year_is_tried(project):
    (found,) = findings(project, short_if("year_loaded == 1873"), rule="short-layer")
    assert found.message.endswith("when the year is 1873")


def test_a_setting_inside_a_switch_is_tried(project):
    text = SETS + "switch(FEAT_ROADTYPES, SELF, pick, style) { 3: short; whole; }\n" + road(graphics="depots: pick;")
    (found,) = findings(project, text, rule="short-layer", settings=SETTINGS)
    assert found.message.endswith("when the setting `style` is 3") and found.location.line == 3


def test_a_short_set_behind_a_calculation_is_found(project):
    switch = "switch(FEAT_ROADTYPES, SELF, pick, current_year % 7) { 3: short; whole; }\n"
    assert len(findings(project, SETS + switch + road(graphics="depots: pick;"), rule="short-layer")) == 1


def test_a_set_for_one_climate_is_explored_in_that_climate(project):
    text = "if (climate != CLIMATE_TROPIC) { error(FATAL, string(STR_HOT)); }\n" + short_if("style == 2 && lamps")
    found = {each.rule: each for each in findings(project, text, settings=SETTINGS)}
    assert "`style` is 2 and the setting `lamps` is on" in found["short-layer"].message
    assert found["stops-loading"].severity is Severity.NOTE
    assert found["stops-loading"].message.endswith("when the climate is temperate, arctic or toyland")


def test_the_budget_holds_and_the_result_says_so(project):
    (source,) = write_set(project, {"main.nml": road("speed_limit: 40 + style + traffic_side km/h;")}, SETTINGS)
    whole, sample = lint(source), lint(source, budget=3)
    assert (whole.scenarios, whole.complete) == (8, True)
    assert (sample.scenarios, sample.complete) == (3, False)
    assert "as a sample" in project.run("lint", "--budget", 3, source).stdout


@pytest.mark.parametrize("condition", ["map_size > 4096", "map_size <= 4096", "inflation", "!inflation"])
def test_rules_are_silent_on_the_unknown_and_the_report_says_so(project, condition):
    found = findings(project, short_if(condition), ignore=["unused-block"])
    assert [(each.rule, each.location.line) for each in found] == [("not-evaluated", 3)]


@pytest.mark.parametrize("condition", ["inflation", "!inflation"])
def test_nothing_is_missed_that_an_unknown_may_supply(project, condition):
    date = "item(FEAT_ROADTYPES, type_AVNU) { property { introduction_date: date(1900, 1, 1); } }"
    assert findings(project, road() + f"if ({condition}) {{ {date} }}", rule="never-available") == []


def test_what_holds_whatever_the_unknown_is_still_reported(project):
    text = SETS + road(graphics="depots: short;") + f"if (inflation) {{ {road(label='ELSE')} }}"
    assert len(findings(project, text, rule="short-layer")) == 1


def test_a_fault_that_a_setting_lifts_is_a_note(project):
    wires = 'spriteset(poles, "roads.png") { tiles_29() }\n'
    text = wires + road("roadtype_flags: wires ? bitmask(ROADTYPE_FLAG_CATENARY) : 0;", "catenary_front: poles;")
    (found,) = findings(project, text, rule="layer-never-drawn", settings=SETTINGS)
    assert found.severity is Severity.NOTE and found.message.endswith("`wires` is off")


def test_repeats_of_one_cause_fold_and_keep_their_places(project):
    text = SETS + "".join(road(graphics="depots: short;", label=label) for label in ("ONE_", "TWO_", "TRE_"))
    (found,) = findings(project, text, rule="short-layer")
    assert found.location.line == 3 and found.message.endswith('; likewise "TWO_" and "TRE_"')
    assert [(each.location.line, each.message) for each in found.related] == [
        (2, "4 sprites"),
        (4, 'likewise "TWO_"'),
        (5, 'likewise "TRE_"'),
    ]


def test_a_finding_in_a_macro_names_the_call(project):
    text = "#define TYPE(id) item(FEAT_ROADTYPES, id) { property { label: #id; speed_limit: 50; } }\nTYPE(GRVL)\n"
    (found,) = findings(project, text, rule="speed-without-unit")
    assert (found.location.line, found.related[0].location.line) == (2, 3)
    assert findings(project, text.rstrip() + " // nfogen: ignore\n", rule="speed-without-unit") == []


def test_a_switch_of_the_game_that_the_set_insists_on_hides_nothing(project):
    guard = 'if (dynamic_engines == 0) { error(FATAL, USED_WITH, "dynamic_engines"); exit; }\n'
    found = findings(project, guard + road("introduction_date: 1965;"), select=["year-as-date", "not-evaluated"])
    assert [each.rule for each in found] == ["year-as-date"]
