"""Loading a GRF as JGRPP does, and what `info`, `lint` and the preview make of it."""

import json
from itertools import product

import pytest

import nfogen
from nfogen.chains.formulas import values_under
from nfogen.chains.search import Finder
from nfogen.loader.game import Cause, Stage, Status
from nfogen.loader.jgrpp import version_input
from nfogen.loader.scenarios.inputs import CLIMATE, Scenario
from nfogen.loader.stages import Loader
from nfogen.loader.symbolic.guards import Guards
from nfogen.loader.symbolic.inputs import Inputs
from nfogen.loader.symbolic.run import trace
from nfogen.previewer.features.tracktypes import property_names
from nfogen.spec.jgrpp import FeatureTest
from nfogen.spec.targets import DEFAULT_TARGET, JGRPP, TARGETS

from support.decompiling import contents_of
from support.jgrpp import CAN_MAP, UNLESS_MAPPING, chunk, entries, feature_test, grf, mapping, with_mode
from support.sets import road

MODE = mapping("roadtype_collision_mode", 0xE0)
ORDER = "00 12 01 01 00 1A 2A"
NEEDS_THE_PACK = 'if (!extended_feature_test("road_stops")) { error(FATAL, string(STR_A)); }\n'


def load(contents, target="jgrpp"):
    return Loader([contents]).load(Scenario(target=TARGETS[target]))


@pytest.mark.parametrize(
    ("value", "mode"), [("01 02", 2), ("FF 01 00 01", 1), ("01 03", 0), ("02 01 00", 0), ("00", 0)]
)
def test_a_value_counts_if_its_length_and_size_are_right(value, mode):
    game = load(contents_of(with_mode(value)))
    assert (game.grfs[0].status, game.types[b"AVNU"].numbers["collision_mode"]) == (Status.ACTIVE, mode)


@pytest.mark.parametrize(
    ("chunks", "skip"),
    [
        ([feature_test("road_stops", 31)], "09 9D 01 01 1F 01"),
        ([chunk("FTST", "road_stops", '"B" "SVAL" \\w4 \\d70000')], "09 91 04 03 \\d70000 01"),
        ([mapping("roadtype_extra_flags", 0xE0, more='"B" "SETT" \\w1 05')], "09 8D 01 01 05 01"),
        ([chunk("A5TM", "misc_gui", '"B" "TYPE" \\w1 70 "B" "SVAL" \\w4 \\d5')], "07 91 01 03 05 01"),
    ],
)
def test_each_kind_of_result_is_set_in_the_patch_pack_alone(chunks, skip):
    orders = [
        load(entries(chunks, skip, ORDER), each).types[b"AVNU"].numbers["sort_order"]
        for each in ("jgrpp", DEFAULT_TARGET)
    ]
    assert [each == 0x2A for each in orders] == [True, False]


def test_the_games_own_bits_cannot_be_set():
    contents = entries([feature_test("road_stops", 2)], "09 9D 01 01 02 01", ORDER)
    assert load(contents).types[b"AVNU"].numbers["sort_order"] != 0x2A


def test_a_property_that_nothing_skips_disables_the_grf_in_openttd(game):
    records = [CAN_MAP, MODE], "00 12 01 01 00 E0 01 02"
    assert load(entries(*records)).grfs[0].status is Status.ACTIVE
    assert load(entries(*records), game.target).grfs[0].stop.cause is Cause.JGRPP_PROPERTY
    assert game.report(grf(*records))["grfs"][0]["status"] == "disabled"


def test_an_unknown_property_is_read_past():
    game = load(entries([CAN_MAP, mapping("bumpiness", 0xE0)], UNLESS_MAPPING, "00 12 02 01 00 E0 03 010203 1A 2A"))
    assert game.types[b"AVNU"].numbers["sort_order"] == 0x2A
    assert len(game.grfs[0].foreign) == 1


def test_info_shows_the_properties_under_the_target(project):
    project.compile(road("roadtype_extra_flags: 6; roadtype_collision_mode: 2;"))
    text = project.run("info", "main.nml", "--target", "jgrpp").stdout
    assert "extra flags: no_town_modify, no_tunnels" in text
    assert "collision mode: elevated" in text
    plain = json.loads(project.run("info", "main.nml", "--json").stdout)["types"][-1]
    assert (plain["extra_flags"], plain["collision_mode"]) == ([], "normal")


def test_lint_checks_a_set_for_the_patch_pack_under_its_target(project):
    project.compile(NEEDS_THE_PACK + road("speed_limit: 0; roadtype_collision_mode: 1;"))
    plain = {each.rule: each for each in nfogen.lint("main.nml").findings}
    assert "--target jgrpp" in plain["stops-loading"].hint
    in_pack = {each.rule for each in nfogen.lint("main.nml", target="jgrpp").findings}
    assert "missing-string" in in_pack - plain.keys()
    assert in_pack.isdisjoint({"stops-loading", "not-evaluated", "grf-disabled"})


def test_the_preview_lists_the_properties_under_the_target(project):
    project.compile(NEEDS_THE_PACK + road("roadtype_extra_flags: 4; roadtype_collision_mode: 2;"))
    page = b"".join(nfogen.preview("main.nml", target="jgrpp").files.values())
    assert (b"NO_TUNNELS" in page, b"ROADTYPE_COLLISION_MODE_ELEVATED" in page) == (True, True)
    assert "collision_mode" in property_names(JGRPP)["tram"]
    assert "collision_mode" not in property_names(TARGETS[DEFAULT_TARGET])["tram"]


@pytest.mark.parametrize("target", ["jgrpp", DEFAULT_TARGET])
def test_loading_for_all_scenarios_agrees(target):
    """Three tests that later releases may answer otherwise, and a property that one of them leaves unguarded."""
    by_value = '"B" "SVAL" \\w4 \\d5 "B" "MAXV" \\w2 \\w11'
    chunks = [MODE, feature_test("road_stops", 9, '"B" "MINV" \\w2 \\w12'), chunk("FTST", "road_stops", by_value)]
    records = ["09 9D 01 01 09 01", ORDER, "09 91 01 03 05 01", ORDER, "09 9D 01 00 1F 01", ORDER, "0D 00 00 9D 00"]
    unguarded = ["09 83 01 03 02 01", "00 12 01 01 00 E0 01 02"]
    loader = Loader([entries([*chunks, feature_test("jet_packs", 31)], *records, *unguarded)])
    inputs = Inputs([loader.programs[0].header], Scenario(target=TARGETS[target]))
    traced = trace(loader.programs[0], inputs, Finder(), Guards())
    events = [each for each in traced.events if each.stage is Stage.ACTIVATION]
    sources = [version_input(FeatureTest(name)) for name in (b"road_stops", b"jet_packs")]
    for values in product((10, 11, 12), (0, 1), (0, 2)):
        state = dict(zip((*sources, CLIMATE), values, strict=True))
        (loaded,) = loader.load(inputs.scenario(state)).grfs
        assert values_under(state, traced.stopped) == [loaded.status is not Status.ACTIVE]
        if loaded.status is Status.ACTIVE:
            acted = [each.entry for each in events if values_under(state, each.when) == [1]]
            assert acted == [each.place.entry for each in loaded.given[Stage.ACTIVATION]]
            assert values_under(state, traced.fixed[0x7F, 0]) == [loaded.parameter(0)]
