"""The rules that hold for trains, ships and aircraft too."""

import re

import pytest

import nfogen
from nfogen.linter.engine.registry import all_rules

from support.linting import example_and_fix, findings, write_set
from support.sets import header

FEATURES = ("FEAT_TRAINS", "FEAT_SHIPS", "FEAT_AIRCRAFT")
SOUND = {
    "name": "string(STR_A)",
    "climates_available": "ALL_CLIMATES",
    "introduction_date": "date(1950, 1, 1)",
    "model_life": "30",
    "speed": "80 km/h",
    "loading_speed": "5",
    "vehicle_life": "20",
    "cost_factor": "50",
}
OWN = {
    "FEAT_TRAINS": {"power": "900 hp", "weight": "60 ton", "tractive_effort_coefficient": "0.3"},
    "FEAT_SHIPS": {"cargo_capacity": "100"},
    "FEAT_AIRCRAFT": {"acceleration": "20", "passenger_capacity": "100"},
}
# Their examples have properties that only road vehicles have, so the tests below stand in.
WITH_OWN_CASES = ("vehicle-cannot-move", "missing-vehicle-property", "empty-sprite-group", "vehicle-without-cargo")
OF_PARTS = ("rejected-result", "unavailable-vehicle-variable")  # Only a train has the callbacks in their examples.
PROMISED = [
    (rule.name, kind)
    for rule in all_rules().values()
    for sentence in re.findall(r"The rule also checks ([^.]*)", rule.page)
    for kind in re.findall("train|ship|aircraft", sentence)
    if rule.name not in WITH_OWN_CASES and (kind == "train" or rule.name not in OF_PARTS)
]


def rules(project, feature, graphics="", **changes):
    fields = "".join(f"{name}: {value};" for name, value in (SOUND | OWN[feature] | changes).items() if value)
    block = f"graphics {{ {graphics} }}" if graphics else ""
    project.write("main.nml", header() + f"item({feature}, it, 200) {{ property {{ {fields} }} {block} }}")
    return {each.rule for each in nfogen.lint("main.nml").findings} - {"unused-string", "not-evaluated"}


@pytest.mark.parametrize("feature", FEATURES)
@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ({}, set()),
        ({"name": None}, {"vehicle-without-name"}),
        ({"climates_available": None}, {"vehicle-without-climate"}),
        ({"variant_group": "200"}, {"variant-loop"}),
        ({"variant_group": "201"}, {"variant-without-group"}),
        ({"retire_early": "30"}, {"vehicle-retires-at-once"}),
        ({"introduction_date": "1950"}, {"year-as-date"}),
        ({"speed": "22"}, {"speed-without-unit"}),
        ({"cost_factor": None}, {"missing-vehicle-property"}),
        ({"vehicle_life": None}, {"missing-vehicle-property"}),
    ],
)
def test_all_kinds(project, feature, changes, wanted):
    assert rules(project, feature, **changes) == wanted


def test_only_a_train_needs_a_capacity_for_its_callback(project):
    found = [rules(project, feature, "cargo_capacity: return 9;", cargo_capacity="0") for feature in FEATURES[:2]]
    assert found == [{"capacity-never-asked"}, set()]


def as_kind(text, kind):
    """An example for road vehicles, for another kind."""
    text = text.replace("FEAT_ROADVEHS", f"FEAT_{kind.upper()}{'' if kind == 'aircraft' else 'S'}")
    text = text.replace("RUNNING_COST_ROADVEH", "RUNNING_COST_DIESEL").replace("ROADVEH", kind.upper())
    text = re.sub(r"(, |return )100\b", r"\g<1>200", text)
    text = text if kind == "train" else re.sub(r"(power|weight): [^;]*;", "", text)
    return text.replace("cargo_capacity", "passenger_capacity") if kind == "aircraft" else text


@pytest.mark.parametrize(("name", "kind"), PROMISED)
def test_a_page_that_names_another_kind_holds_for_it(project, name, kind):
    *versions, options = example_and_fix(all_rules()[name])
    if (name, kind) == ("purchase-list-differs", "aircraft"):
        versions = [{"main.nml": each["main.nml"].replace("cargo_capacity", "speed")} for each in versions]
    for files, fires in zip(versions, (True, False), strict=True):
        sources = write_set(project, {file: as_kind(text, kind) for file, text in files.items()})
        found = nfogen.lint(*sources, select=[name], **options).findings
        assert {each.rule for each in found} == ({name} if fires else set()), found


@pytest.mark.parametrize(
    ("feature", "changes", "wanted"),
    [
        ("FEAT_TRAINS", {"tractive_effort_coefficient": None}, {"vehicle-cannot-move"}),
        ("FEAT_TRAINS", {"weight": None}, {"vehicle-cannot-move"}),
        ("FEAT_TRAINS", {"weight": None, "extra_power_per_wagon": "200 hp"}, set()),
        ("FEAT_TRAINS", {"weight": "256 ton", "speed": None}, set()),
        ("FEAT_TRAINS", {"power": None, "weight": None, "vehicle_life": None, "cargo_capacity": "30"}, set()),
        ("FEAT_TRAINS", {"running_cost_factor": "90"}, {"missing-vehicle-property"}),
        ("FEAT_TRAINS", {"default_cargo_type": "DEFAULT_CARGO_FIRST_REFITTABLE"}, {"vehicle-without-cargo"}),
        ("FEAT_SHIPS", {"default_cargo_type": "DEFAULT_CARGO_FIRST_REFITTABLE"}, {"vehicle-without-cargo"}),
        ("FEAT_SHIPS", {"speed": None}, {"vehicle-cannot-move"}),
        ("FEAT_SHIPS", {"speed": "128 km/h", "running_cost_factor": "90"}, set()),
        ("FEAT_AIRCRAFT", {"acceleration": None}, {"vehicle-cannot-move"}),
        ("FEAT_AIRCRAFT", {"refittable_cargo_classes": "bitmask(CC_HAZARDOUS)"}, {"vehicle-without-cargo"}),
    ],
)
def test_what_one_kind_needs(project, feature, changes, wanted):
    assert rules(project, feature, **changes) == wanted


@pytest.mark.parametrize("feature", FEATURES)
def test_callbacks_are_run(project, feature):
    assert rules(project, feature, "cost_factor: return current_speed;") == {"unavailable-vehicle-variable"}
    assert rules(project, feature, "additional_text: return 0x500;") == {"rejected-result"}


@pytest.mark.parametrize(("track", "severity"), [("RAIL", "warning"), ("MGLV", "note")])
def test_an_engine_for_maglev_track_needs_no_tractive_effort(project, track, severity):
    engine = f"climates_available: ALL_CLIMATES; power: 900 hp; weight: 60 ton; track_type: {track};"
    source = f"railtypetable {{ MGLV, RAIL }} item(FEAT_TRAINS, it, 200) {{ property {{ {engine} }} }}"
    assert [each.severity for each in findings(project, source, rule="vehicle-cannot-move")] == [severity]


@pytest.mark.parametrize(("feature", "wanted"), [("FEAT_TRAINS", {"cached-value-changes"}), ("FEAT_SHIPS", set())])
def test_only_a_ship_is_asked_for_its_speed_after_loading(project, feature, wanted):
    speeds = "speed: return cargo_count > 10 ? 40 : 80; purchase_speed: return 80;"
    assert rules(project, feature, speeds, cargo_capacity="30") == wanted


def test_a_ship_needs_a_loading_speed(project):
    assert rules(project, "FEAT_SHIPS", cargo_capacity="300", loading_speed=None) == {"no-loading-speed"}


def test_lint_names_the_features_that_it_checks_in_part(project):
    rules(project, "FEAT_SHIPS")
    assert "lint does not check all states on the move of FEAT_SHIPS" in project.run("lint", "main.nml").stdout
