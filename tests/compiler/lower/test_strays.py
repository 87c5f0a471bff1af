"""A switch may name the wrong feature just where nmlc takes it."""

import pytest

from nfogen.compare.sets import compare

from support.decompiling import contents_of
from support.peers import nmlc, nmlc_build
from support.sets import header

OWN = "switch(FEAT_ROADVEHS, SELF, own, cargo_subtype) { 1: return 7; return 8; }\n"
DROPPED = {
    "only a default": "switch(FEAT_TRAINS, SELF, @, cargo_subtype) { return 5; }",
    "a variable of that feature": "switch(FEAT_HOUSES, SELF, @, age + nearby_tile_slope(0, 1)) { return 5; }",
    "its parent": "switch(FEAT_OBJECTS, PARENT, @, population) { return 5; }",
    "a constant": "switch(FEAT_TRAINS, SELF, @, 2) { 1: return 4; 2: return 5; return 6; }",
    "a constant that it returns": "switch(FEAT_TRAINS, SELF, @, 5) { return; }",
    "cases like the default": "switch(FEAT_TRAINS, SELF, @, cargo_subtype) { 1: return 5; return 5; }",
    "another switch": "switch(FEAT_TRAINS, SELF, @, cargo_subtype) { own; }",
    "a failure": "switch(FEAT_TRAINS, SELF, @, cargo_subtype) { CB_FAILED; }",
    "one random choice": "random_switch(FEAT_TRAINS, SELF, @) { 1: return 5; }",
    "a feature that nfogen has": "switch(FEAT_TRAMTYPES, SELF, @, terrain_type) { return 5; }",
}
TEXT = "switch(FEAT_TRAINS, SELF, @, cargo_subtype) { 1: return string(STR_A); return string(STR_A); }"
UNREACHED = (
    "switch(FEAT_TRAINS, SELF, @, cargo_subtype) { 1: own; return 6; }\n"
    "switch(FEAT_ROADVEHS, SELF, @_user, 1) { 0: @; return 9; }"
)
KEPT = {
    "cases": "switch(FEAT_TRAINS, SELF, s, cargo_subtype) { 1: return 5; return 6; }",
    "no default": "switch(FEAT_TRAINS, SELF, s, cargo_subtype) { 1: return 5; }",
    "a computed result": "switch(FEAT_TRAINS, SELF, s, 1) { return cargo_subtype + 1; }",
    "a store": "switch(FEAT_TRAINS, SELF, s, STORE_TEMP(1, 0)) { return 5; }",
    "triggers": "random_switch(FEAT_TRAINS, SELF, s, bitmask(0)) { 1: return 5; }",
    "a call": "switch(FEAT_TRAINS, SELF, t, 1) { return 5; }\nswitch(FEAT_ROADVEHS, SELF, s, t()) { return; }",
    "behind one": "switch(FEAT_TRAMTYPES, SELF, t, town_zone) { return; }\nswitch(FEAT_ROADVEHS, SELF, s, 1) { t; }",
}


def bus(number, graphics):
    blocks = f"property {{ climates_available: ALL_CLIMATES; }} graphics {{ {graphics} }}"
    return f"item(FEAT_ROADVEHS, bus_{number}, {200 + number}) {{ {blocks} }}\n"


def test_switches_that_stay_out_of_the_grf_build_as_with_nmlc(project):
    switches = [*DROPPED.values(), TEXT, UNREACHED]
    uses = [*(f"cost_factor: s{n};" for n in range(len(DROPPED))), "additional_text: s10;", "cost_factor: s11_user;"]
    text = OWN + "".join(f"{each.replace('@', f's{n}')}\n{bus(n, uses[n])}" for n, each in enumerate(switches))
    built = project.compile(text)
    warned = {each.message.split("`")[1] for each in built.diagnostics}
    assert warned == {"own", *(f"s{n}" for n in range(len(switches)))}
    assert compare(contents_of(nmlc_build(project.source)), contents_of(built.grf)).differences == ()


def test_the_warning_names_both_features(project):
    (warning,) = project.warnings(DROPPED["only a default"].replace("@", "s") + "\n" + bus(0, "cost_factor: s;"))
    assert warning.message == "`s` is a switch for FEAT_TRAINS, but is used for FEAT_ROADVEHS"
    assert warning.location.line == 2


def test_an_unused_switch_of_another_feature_is_a_warning(project):
    (warning,) = project.warnings(
        KEPT["cases"].replace("FEAT_TRAINS", "FEAT_SIGNALS").replace("cargo_subtype", "climate")
    )
    assert warning.message == "`s` is a switch for FEAT_SIGNALS, which nfogen does not support"


@pytest.mark.parametrize("switch", KEPT.values(), ids=KEPT)
def test_a_switch_that_gets_into_the_grf_is_refused_as_by_nmlc(project, switch):
    text = f"{switch}\n{bus(0, 'cost_factor: s;')}"
    (error,) = project.errors(text)
    assert error.message.endswith("but this is FEAT_ROADVEHS")
    project.write("main.nml", header() + text)
    assert "Cannot refer to block" in nmlc("--no-cache", "main.nml", cwd=project.folder, check=False).stderr


UNKNOWN_ARGUMENT = "switch(FEAT_HOUSES, SELF, few, other_class_count_town(ARCTIC_ID + 1)) { 0: return 1; return 0; }\n"


def test_an_unknown_argument_in_an_unused_switch_is_a_warning(project):
    (warning,) = project.compile(UNKNOWN_ARGUMENT).diagnostics
    assert warning.message == "unknown name `ARCTIC_ID`" and "`few`" in warning.hint
    assert nmlc_build(project.source)


@pytest.mark.parametrize(
    "switch", [UNKNOWN_ARGUMENT, "switch(FEAT_HOUSES, SELF, few, 0) { return other_class_count_town(ARCTIC_ID); }"]
)
def test_an_unknown_argument_in_a_used_switch_is_refused(project, switch):
    house = "item(FEAT_HOUSES) { property { substitute: 1; } graphics { construction_check: few; } }"
    assert [each.message for each in project.errors(switch + house)] == ["unknown name `ARCTIC_ID`"]
