"""The rules that hold for trains, ships and aircraft too."""

import pytest

import nfogen

from support.sets import header

FEATURES = ("FEAT_TRAINS", "FEAT_SHIPS", "FEAT_AIRCRAFT")
SOUND = {
    "name": "string(STR_A)",
    "climates_available": "ALL_CLIMATES",
    "introduction_date": "date(1950, 1, 1)",
    "model_life": "30",
    "speed": "80 km/h",
    "loading_speed": "5",
}


def rules(project, feature, graphics="", **changes):
    fields = "".join(f"{name}: {value};" for name, value in (SOUND | changes).items() if value)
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
    ],
)
def test_all_kinds(project, feature, changes, wanted):
    assert rules(project, feature, **changes) == wanted


def test_only_a_train_needs_a_capacity_for_its_callback(project):
    found = [rules(project, feature, "cargo_capacity: return 9;") for feature in FEATURES[:2]]
    assert found == [{"capacity-never-asked"}, set()]


def test_a_ship_needs_a_loading_speed(project):
    assert rules(project, "FEAT_SHIPS", cargo_capacity="300", loading_speed=None) == {"no-loading-speed"}


def test_lint_names_the_features_that_it_checks_in_part(project):
    rules(project, "FEAT_SHIPS")
    assert "lint has only some rules for FEAT_SHIPS" in project.run("lint", "main.nml").stdout
