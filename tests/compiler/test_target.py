"""What needs a newer game is reported, and the hint for it can be followed."""

import pytest

import nfogen
from nfogen.grf.actions import Properties
from nfogen.loader.game import Status
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario
from nfogen.spec.targets import TARGETS

from support.decompiling import Decompiled
from support.loaded import marked_sets
from support.loading import loaded
from support.sets import ENGLISH, actions, road


def bus(graphics):
    return f"item(FEAT_ROADVEHS, bus) {{ graphics {{ {graphics} }} }}"


def too_new(path, target):
    return [each for each in nfogen.lint(path, target=target).findings if each.rule == "needs-newer-game"]


RANDOM = "random_switch(FEAT_ROADVEHS, SELF, low) { 127: 1; 1: 2; }"
RANDOM += "random_switch(FEAT_ROADVEHS, SELF, high) { independent: low; 3: 1; 1: 2; }"
# The blocks that stay outside a version test, the statement, what is named, the last target without it, the next.
NEWER = [
    ("", bus("name: string(STR_A);"), "the callback `name` needs OpenTTD 13.1", "13", "14"),
    ("", bus("refit: 1;"), "the callback `refit` needs OpenTTD 15.0", "14", "15"),
    ("", road("name: string(STR_PULL);"), "`{FORCE}` in `STR_PULL` needs OpenTTD 14.0", "13", "14"),
    ("", road("name: string(STR_COUNT);"), "`{FORCE}` in `STR_COUNT`", "13", "14"),
    ("", bus("additional_text: string(STR_PULL);"), "`{FORCE}`", "13", "14"),
    ("", "error(NOTICE, string(STR_PULL));", "`{FORCE}`", "13", "14"),
    ("", "param[0] = map_seed;", "`map_seed` needs OpenTTD 13.0", "12", "13"),
    ("", "if (param[0]) { } else if (map_seed & 1) { }", "`map_seed`", "12", "13"),
    ("switch(FEAT_ROADVEHS, SELF, w, map_seed) { 0: 1; 2; }", bus("power: w;"), "`map_seed`", "12", "13"),
    ("", "param[0] = inflation;", "`inflation` needs OpenTTD 1.11", "1.10", "1.11"),
    (RANDOM, bus("power: low; speed: high;"), "past the first 8 random bits", "13", "14"),
    ("", 'badgetable { "a/b" }', "`badgetable` needs OpenTTD 15.0", "14", "15"),
]


@pytest.fixture(autouse=True)
def _strings(project):
    english = ENGLISH + "STR_PULL :Pulls {FORCE}\nSTR_COUNT :{COMMA}\nSTR_N :{COMMA}\n"
    project.write("lang/english.lng", english)
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_COUNT :{FORCE}\n")


@pytest.mark.parametrize(("outside", "statement", "words", "older", "newer"), NEWER, ids=[each[1] for each in NEWER])
def test_the_hint_removes_the_warning(project, outside, statement, words, older, newer):
    (warning,) = project.warnings(outside + statement, target=f"openttd-{older}")
    assert words in warning.message
    guard = warning.hint.split("`")[-2]
    assert project.warnings(f"{outside} {guard} {{ {statement} }}", target=f"openttd-{older}") == []
    assert project.warnings(outside + statement, target=f"openttd-{newer}") == []


@pytest.mark.parametrize(
    "text",
    [
        "param[0] = openttd_version >= version_openttd(13, 0) ? map_seed : 5;",
        "param[0] = openttd_version >= version_openttd(13, 0) && map_seed > 5;",
        "if (openttd_version < version_openttd(13, 0)) { } else if (map_seed) { }",
        "const map_seed = 5; param[0] = map_seed;",
        "switch(FEAT_ROADVEHS, SELF, unused, map_seed) { 0: 1; 2; }",
    ],
)
def test_a_value_that_the_target_never_uses_is_not_reported(project, text):
    assert project.warnings(text, target="openttd-12") == []


def test_a_version_test_does_not_hide_a_variable_in_the_same_expression(project):
    text = "switch(FEAT_ROADTYPES, SELF, w, openttd_version >= version_openttd(15, 0) ? tramtype : 0) { 0: s0; s1; }"
    (warning,) = project.warnings(marked_sets(2) + text + road(graphics="underlay: w;"), target="openttd-14")
    assert "`graphics` block" in warning.hint


def test_older_releases_have_room_for_fewer_strings(project):
    names = [f"name: string(STR_N, {number});" for number in range(2049)]
    assert project.warnings(road("".join(names[1:])), target="openttd-13") == []
    (warning,) = project.warnings(road("".join(names)), target="openttd-13")
    assert "2,048 strings" in warning.message
    assert project.warnings(road("".join(names)), target="openttd-14") == []


@pytest.mark.parametrize(("callback", "flags"), [("name", 1), ("refit", 2)])
def test_the_later_callbacks_disable_a_grf_in_13_0(project, callback, flags):
    text = bus(f"{callback}: 0;")
    (record,) = actions(project.compile(text).grf, Properties)
    assert [(each.number, each.values) for each in record.properties] == [(0x28, (flags,))]
    games = [loaded(project, text).load(Scenario(target=TARGETS[f"openttd-{number}"])) for number in (13, 14)]
    assert [game.grfs[0].status for game in games] == [Status.DISABLED, Status.ACTIVE]
    (finding,) = too_new("main.nml", "openttd-13")
    assert (f"the callback `{callback}`" in finding.message, finding.severity) == (True, nfogen.Severity.ERROR)
    assert not Decompiled(project.compile(text).grf).has_raw


def test_lint_finds_a_callback_that_the_target_never_asks_in_a_grf(project):
    project.write("set.grf", project.compile(bus("refit: 1;")).grf)
    (finding,) = too_new("set.grf", "openttd-14")
    assert "`refit` needs OpenTTD 15.0" in finding.message


BADGES = """
    if (openttd_version >= version_openttd(15, 0)) {
        badgetable { "surface/gravel", "surface/sand" }
        item(FEAT_BADGES, sand) { property { label: "surface/sand"; name: string(STR_A); } }
    }
    item(FEAT_ROADTYPES, track) {
        property { label: "TRAK"; }
        if (openttd_version >= version_openttd(15, 0)) { property { badges: ["surface/sand"]; } }
    }
"""


def test_a_guarded_badge_table_loads_everywhere_and_decodes(project):
    loader = loaded(project, BADGES)
    games = [loader.load(Scenario(target=TARGETS[f"openttd-{number}"])) for number in (13, 15)]
    assert [game.grfs[0].status for game in games] == [Status.ACTIVE, Status.ACTIVE]
    assert too_new("main.nml", "openttd-13") == too_new("main.nml", "openttd-15") == []
    decoded = Decompiled(project.compile(BADGES).grf)
    assert 'if (openttd_version >= version_openttd(15, 0)) { badgetable { "surface/gravel", "surface/sand" }' in decoded
    assert 'badges: ["surface/sand"];' in decoded
    assert not decoded.has_raw


@pytest.mark.parametrize("text", ["if (param[0]) { cargotable { PASS } }", 'item(FEAT_BADGES) { badgetable { "a" } }'])
def test_where_a_table_cannot_stand(project, text):
    assert "cannot be inside" in project.errors(text)[0].message


def test_the_loader_reads_a_value_as_0_in_a_release_that_lacks_it(project):
    loader = loaded(project, road("sort_order: (map_seed != 0) + 2 * inflation;"))
    choices = {Input(Factor.GAME_SETTING, 0x17): 5, Input(Factor.FEATURE_BIT, 0x81): 1}
    games = [loader.load(Scenario(choices, TARGETS[f"openttd-{release}"])) for release in ("1.10", "12", "13")]
    assert [game.types[b"AVNU"].numbers["sort_order"] for game in games] == [0, 2, 3]
